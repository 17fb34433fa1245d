"""Entering and correcting the cards of the deal on screen."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from scoring import Card, Rank, Suit, TableError, parse_table
from scoring.errors import TableProblem
from scoring.notation import cards_in
from scoring.table import SIZE, check_fit_one_deck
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
    device.state.dialog = None
    if not device.draft_on_screen():
        blank = opening.as_next_deal(device, Draft(Deal()), device.load(device.version.match))
        if draft := opening.offer(device, blank):
            device.editor_of(draft).select(0)


@action(Target.NOTHING)
def paste_table(device: Device, text: str) -> None:
    opening.begin(device, Deal(parse_table(text).cards))


@action(Target.NOTHING)
def drop_photo(device: Device, upload: str) -> None:
    """The photo may still be on its way, or have just arrived. Once somebody edits it, it stays."""
    devices.mark_processed(device.connection, upload)
    draft = device.draft_on_screen()
    if draft and device.state.upload == (upload, draft.id + draft.fingerprint):
        if draft.earlier:
            undo(device)
        else:
            drafts.erase(device.connection, draft.id)


@action(Target.DRAFT)
def select(device: Device, cell: Place) -> None:
    with device.editing() as (editor, draft):
        editor.tap_cell(draft, cell)


@action(Target.DRAFT)
def press(device: Device, rank: Rank | None = None, suit: Suit | None = None) -> None:
    with device.editing() as (editor, draft):
        if rank:
            editor.press_rank(draft, rank)
        if suit:
            editor.press_suit(draft, suit)


@action(Target.DRAFT)
def type_cards(device: Device, text: str, is_finished: bool = False) -> None:
    """The board follows each keystroke. Mistakes are named only once the text is finished."""
    with device.editing() as (editor, draft):
        if (first := editor.selected) is None:
            return
        cards, mistake = _typed_so_far(text, first)
        editor.type(draft, cards)
        if is_finished:
            editor.select_gap(draft, first)
    if is_finished and mistake:
        device.show_error(mistake)


def _typed_so_far(text: str, first: int) -> tuple[list[Card], TableError | None]:
    """The cards before the first mistake, and that mistake."""
    cards: list[Card] = []
    try:
        for card in cards_in(text):
            check_fit_one_deck([*cards, card])
            cards.append(card)
    except TableError as mistake:
        return cards, mistake
    if len(cards) >= SIZE:
        try:
            parse_table(text)
        except TableError as mistake:  # With rows of five and seven, say, no card's place is sure.
            return [], mistake
    elif first + len(cards) > SIZE:
        return cards, TableError(TableProblem.CARD_COUNT, count=first + len(cards))
    return cards, None


@action(Target.DRAFT)
def choose(device: Device, cell: Place, rank: Rank, suit: Suit | None = None) -> None:
    with device.editing() as (editor, draft):
        editor.choose(draft, cell, Card(rank, suit))


@action(Target.DRAFT)
def confirm(device: Device, cell: Place, rank: Rank, suit: Suit | None = None) -> None:
    """Confirms only the card that was asked about. Another may lie in its cell by now."""
    with device.editing() as (editor, draft):
        if draft.deal.cards[cell] == (card := Card(rank, suit)):
            draft.change(draft.deal.with_card(cell, card))
            if editor.selected is not None:
                editor.select(None)


@action(Target.DRAFT)
def start_swap(device: Device) -> None:
    editor = device.editor_of(device.draft)
    editor.select(editor.selected)
    editor.swapping = editor.selected is not None


@action(Target.DRAFT)
def undo(device: Device) -> None:
    with device.editing() as (editor, draft):
        editor.undo(draft)


@action(Target.DRAFT)
def use_counted(device: Device) -> None:
    with device.editing() as (_, draft):
        draft.change(replace(draft.deal, agreed=False))
