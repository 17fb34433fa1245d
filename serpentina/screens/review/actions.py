"""Opening reviews, and naming what they need: the suits, and the card that was played first."""

from dataclasses import replace

from scoring import Card, Suit
from scoring.errors import InputError
from scoring.play import CORNERS
from scoring.table import CELLS, Cell
from serpentina.screens.deal.entering import Place
from serpentina.screens.errors import ScreenProblem
from serpentina.screens.match.recording import open_deal
from serpentina.screens.review.deals import to_ask
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import matches
from serpentina.storage.match import Match


@action(Target.DRAFT)
def show_review(device: Device) -> None:
    editor = device.editor_of(device.draft)
    editor.select(None)
    editor.reviewing, editor.choosing_corner = True, False


@action(Target.DRAFT)
def give_suit(device: Device, suit: Suit) -> None:
    """Sets the suit of the first card without one. After the last, a recorded deal is saved."""
    with device.editing() as (_, draft):
        before, cell = draft.deal, next(iter(draft.deal.without_suit), None)
        card = None if cell is None else before.cards[cell]
        if cell is None or not card or Card(card.rank, suit) in before.cards:
            return
        draft.change(before.with_card(cell, Card(card.rank, suit)))
    if draft.is_correction and not draft.deal.without_suit:
        match = device.target
        if (number := match.number_of(before.id)) and match.deal(number).says_the_same_as(before):
            device.save(match.with_deal_replaced(number, draft.deal))


@action(Target.MATCH)
def review_deal(device: Device, deal: str) -> None:
    open_deal(device, device.target.id, deal)
    show_review(device)


@action(Target.DRAFT)
def choose_corner(device: Device) -> None:
    device.editor_of(device.draft).choosing_corner = True


@action(Target.DRAFT)
def set_start(device: Device, cell: Place) -> None:
    """A recorded deal keeps its corner at once, since no score depends on it."""
    with device.editing() as (editor, draft):
        draft.deal, editor.choosing_corner = replace(draft.deal, start=_corner(cell)), False
    if draft.is_correction and (number := device.target.number_of(draft.deal.id)):
        _keep_start(device, number, _corner(cell))


@action(Target.MATCH)
def set_start_of(device: Device, deal: str, table: str, cell: Place, known: str = "") -> None:
    """`table` and the `known` first card are as they were shown. A tap on that card unsays it."""
    match = device.target
    number, found = match.number_of(deal), match.find(deal)
    if not (number and found and found.table) or str(found.table) != table:
        raise InputError(ScreenProblem.MATCH_CHANGED)
    start = None if str(found.cards[cell]) == known else _corner(cell)
    first_card = str(found.table[found.start]) if found.start else ""
    if first_card != known and found.start != start:  # Another phone has said otherwise.
        raise InputError(ScreenProblem.MATCH_CHANGED)
    match = _keep_start(device, number, start)
    if device.state.page in ("review", "first_cards"):
        device.state.page = "first_cards" if to_ask(match) else "review"


def _keep_start(device: Device, number: int, start: Cell | None) -> Match:
    match = device.target
    changed = match.with_deal_replaced(number, replace(match.deal(number), start=start))
    if changed != match:
        matches.save(device.connection, changed)
    return changed


def _corner(cell: int) -> Cell:
    if CELLS[cell] not in CORNERS:
        raise InputError(ScreenProblem.BOARD_CHANGED)
    return CELLS[cell]
