"""Entering and correcting the cards of the deal on screen."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from scoring import Card, Rank, Runs, Suit, parse_table
from scoring.table import SIZE
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import devices
from serpentina.storage.deal import Deal

Place = Annotated[int, Field(ge=0, lt=SIZE)]


@action(Target.NOTHING)
def tap_in(device: Device) -> None:
    if not device.state.new:
        device.begin(Deal()).select(0)


@action(Target.NOTHING)
def type_in(device: Device, text: str) -> None:
    device.begin(Deal(parse_table(text).cards))


@action(Target.NOTHING)
def drop_photo(device: Device, upload: str) -> None:
    """The photo may be on its way still, or may have just arrived. Neither makes a deal."""
    state = device.state
    has_arrived = not devices.is_first_delivery(device.connection, upload)
    if has_arrived and state.new and state.upload == (upload, state.new.id):
        if state.new.earlier:
            state.new.undo()
        else:
            state.new = None


@action(Target.DRAFT)
def select(device: Device, cell: Place) -> None:
    device.draft.tap_cell(cell)


@action(Target.DRAFT)
def press(
    device: Device, rank: Rank | None = None, suit: Suit | None = None, enter: bool = False
) -> None:
    """With Enter, the key also finishes the card."""
    device.draft.press(rank, suit)
    if enter:
        device.draft.finish_card()


@action(Target.DRAFT)
def choose(device: Device, cell: Place, rank: Rank, suit: Suit) -> None:
    device.draft.choose(cell, Card(rank, suit))


@action(Target.DRAFT)
def confirm(device: Device, cell: Place, rank: Rank, suit: Suit) -> None:
    """Vouches for the card that was asked about, and for no other that has come to lie there."""
    draft, card = device.draft, Card(rank, suit)
    if draft.deal.cards[cell] == card:
        draft.change(draft.deal.with_card(cell, card))
        if draft.selected is not None:
            draft.select(None)


@action(Target.DRAFT)
def start_swap(device: Device) -> None:
    draft = device.draft
    cell = draft.selected
    draft.finish_card()
    draft.select(cell)
    draft.swapping = cell is not None


@action(Target.DRAFT)
def undo(device: Device) -> None:
    device.draft.undo()


@action(Target.DRAFT)
def use_counted(device: Device) -> None:
    device.draft.change(replace(device.draft.deal, agreed=False))


@action(Target.DRAFT)
def read_as(device: Device, runs: Runs) -> None:
    """For a deal outside any match. In a match, the reading is the match's."""
    device.draft.deal = device.draft.deal.scored(runs)
