"""Putting the cards that a photo showed into their cells, where the reading could not."""

from dataclasses import replace

from scoring.errors import InputError
from serpentina.screens.deal import rescue
from serpentina.screens.errors import ScreenProblem
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action


@action(Target.DRAFT)
def leave_out(device: Device, stray: int) -> None:
    """Or takes it back in."""
    device.draft.left_out = sorted({*device.draft.left_out} ^ {stray})


@action(Target.DRAFT)
def lay_out(device: Device, cards: str) -> None:
    draft = device.draft
    offered = {rescue.written(deal): deal for deal in rescue.layouts(draft)}
    if not rescue.is_refused(draft) or cards not in offered:
        raise InputError(ScreenProblem.BOARD_CHANGED)
    draft.change(offered[cards])
    draft.select(next(iter(draft.deal.gaps), None))


@action(Target.DRAFT)
def place_by_hand(device: Device) -> None:
    draft = device.draft
    draft.change(
        replace(draft.deal, photo=draft.deal.photo and replace(draft.deal.photo, refusal=None))
    )
    draft.select(0)


@action(Target.DRAFT)
def place_stray(device: Device, stray: int) -> None:
    draft = device.draft
    spot = draft.deal.photo.free_strays.get(stray) if draft.deal.photo else None
    if spot and spot.candidates and draft.selected is not None:
        draft.choose(draft.selected, spot.candidates[0], spot)
