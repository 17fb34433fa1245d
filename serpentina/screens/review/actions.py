"""Opening reviews, naming the corner where play began, and trying a play again."""

from dataclasses import replace
from typing import cast

from scoring import Card, Suit
from scoring.errors import InputError
from scoring.play import CORNERS, ROLES
from scoring.table import CELLS, Cell
from scoring.view import PART
from serpentina.screens.deal.entering import Place
from serpentina.screens.errors import ScreenProblem
from serpentina.screens.match.recording import open_deal
from serpentina.screens.review import deals as reviews
from serpentina.screens.review.deals import Reviewed
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import matches
from serpentina.storage.practice import Origin, Practice, PracticeDeal, ReviewPage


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
        draft.deal, editor.choosing_corner = replace(draft.deal, start=_corner(device, cell)), False
    if draft.is_correction and (number := device.target.number_of(draft.deal.id)):
        set_start_of(device, number, cell)


@action(Target.SHEET)
def set_start_of(device: Device, number: int, cell: Place) -> None:
    match = device.target
    deal = replace(match.deal(number), start=_corner(device, cell))
    matches.save(device.connection, match.with_deal_replaced(number, deal))


def _corner(device: Device, cell: int) -> Cell:
    if CELLS[cell] not in CORNERS:
        raise InputError(ScreenProblem.BOARD_CHANGED)
    device.state.last_start = CELLS[cell]
    return CELLS[cell]


@action(Target.NOTHING)
def try_again(device: Device, deal: str, play: int) -> None:
    """`deal` names one of the reviewed deals on screen by its plays."""
    shown = reviews.on_screen(device, device.match_on_screen(), device.draft_on_screen())
    if not (chosen := next((one for one in shown if one.name == deal), None)):
        raise InputError(ScreenProblem.BOARD_CHANGED)
    state = device.state
    (point,) = (turn for turn in chosen.review.turning_points if turn.play.number == play)
    origin = Origin(play - 1, chosen.review.total, point.before, cast(ReviewPage, state.page))
    state.games["retry"] = Practice([_resumed(chosen, origin.turn)], chosen.runs, origin=origin)
    state.page = "retry"


def _resumed(deal: Reviewed, turn: int) -> PracticeDeal:
    """A real deal's hidden cards are unknown, so it is replayed with all cards open."""
    end = deal.position
    give, three = end.defender[:PART], end.defender[PART:]
    dealt = deal.practised or PracticeDeal(
        ROLES[turn], (*end.director, *give), three, give, is_split=True, is_open=True
    )
    return replace(dealt, role=ROLES[turn], played=end.played[:turn], judgements={})
