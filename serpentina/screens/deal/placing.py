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
    with device.editing() as (_, draft):
        draft.left_out = sorted({*draft.left_out} ^ {stray})


@action(Target.DRAFT)
def lay_out(device: Device, cards: str) -> None:
    with device.editing() as (editor, draft):
        offered = {rescue.written(deal): deal for deal in rescue.layouts(draft)}
        if not draft.deal.is_refused or cards not in offered:
            raise InputError(ScreenProblem.BOARD_CHANGED)
        # The layouts are cached by the deal's content, which leaves out its id.
        draft.change(replace(offered[cards], id=draft.deal.id))
        editor.select(next(iter(draft.deal.gaps), None))


@action(Target.DRAFT)
def place_by_hand(device: Device) -> None:
    with device.editing() as (editor, draft):
        photo = draft.deal.photo
        draft.change(replace(draft.deal, photo=photo and replace(photo, refusal=None)))
        editor.select(0)


@action(Target.DRAFT)
def place_stray(device: Device, stray: int) -> None:
    with device.editing() as (editor, draft):
        spot = draft.deal.photo.free_strays.get(stray) if draft.deal.photo else None
        if spot and spot.candidates and editor.selected is not None:
            editor.choose(draft, editor.selected, spot.candidates[0], spot)
