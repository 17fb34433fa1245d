"""Entering and correcting the cards of the deal on screen."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from scoring import Card, Rank, Runs, Suit, parse_table
from scoring.table import SIZE
from serpentina.screens.deal import opening
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import devices, drafts
from serpentina.storage.deal import Deal
from serpentina.storage.draft import Draft

Place = Annotated[int, Field(ge=0, lt=SIZE)]


@action(Target.NOTHING)
def tap_in(device: Device) -> None:
    if not device.draft_on_screen():
        blank = opening.as_next_deal(device, Draft(Deal()), device.load(device.version.match))
        if draft := opening.offer(device, blank):
            device.editor_of(draft).select(0)


@action(Target.NOTHING)
def type_in(device: Device, text: str) -> None:
    opening.begin(device, Deal(parse_table(text).cards))


@action(Target.NOTHING)
def drop_photo(device: Device, upload: str) -> None:
    """The photo may still be on its way, or may have just arrived. Neither makes a deal."""
    devices.note_delivery(device.connection, upload)
    draft = device.draft_on_screen()
    if draft and device.state.upload == (upload, draft.id):
        if draft.earlier:
            undo(device)
        else:
            drafts.erase(device.connection, draft.id)


@action(Target.DRAFT)
def select(device: Device, cell: Place) -> None:
    with device.editing() as (editor, draft):
        editor.tap_cell(draft, cell)


@action(Target.DRAFT)
def press(
    device: Device, rank: Rank | None = None, suit: Suit | None = None, enter: bool = False
) -> None:
    """With Enter, the key also finishes the card."""
    with device.editing() as (editor, draft):
        editor.press(draft, rank, suit)
        if enter:
            editor.finish_card(draft)


@action(Target.DRAFT)
def choose(device: Device, cell: Place, rank: Rank, suit: Suit) -> None:
    with device.editing() as (editor, draft):
        editor.choose(draft, cell, Card(rank, suit))


@action(Target.DRAFT)
def confirm(device: Device, cell: Place, rank: Rank, suit: Suit) -> None:
    """Confirms only the card that was asked about. Another may lie in its cell by now."""
    with device.editing() as (editor, draft):
        if draft.deal.cards[cell] == (card := Card(rank, suit)):
            draft.change(draft.deal.with_card(cell, card))
            if editor.selected is not None:
                editor.select(None)


@action(Target.DRAFT)
def start_swap(device: Device) -> None:
    with device.editing() as (editor, draft):
        cell = editor.selected
        editor.finish_card(draft)
        editor.select(cell)
        editor.swapping = cell is not None


@action(Target.DRAFT)
def undo(device: Device) -> None:
    with device.editing() as (editor, draft):
        editor.undo(draft)


@action(Target.DRAFT)
def use_counted(device: Device) -> None:
    with device.editing() as (_, draft):
        draft.change(replace(draft.deal, agreed=False))


@action(Target.DRAFT)
def count_as(device: Device, runs: Runs) -> None:
    """For a deal outside any match. In a match, the rule for runs is the match's."""
    with device.editing() as (_, draft):
        draft.deal = draft.deal.scored(runs)
