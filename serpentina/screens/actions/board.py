"""Entering and correcting the cards of the deal on screen."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from scoring import Card, Rank, Runs, Suit, parse_table
from scoring.errors import InputError
from scoring.play import CORNERS
from scoring.table import CELLS, SIZE
from serpentina.screens.actions.visit import Visit, with_deal
from serpentina.storage import matches
from serpentina.storage.desks import Draft
from serpentina.storage.errors import MatchProblem
from serpentina.storage.records import MAX_POINTS, Deal

UNDO_STEPS = 20
Place = Annotated[int, Field(ge=0, lt=SIZE)]


def tap_in(visit: Visit) -> None:
    if not visit.desk.new:
        visit.begin(Deal())
        select(visit, 0)


def type_in(visit: Visit, text: str) -> None:
    visit.begin(Deal(parse_table(text).cards))


def select(visit: Visit, cell: Place) -> None:
    if not (draft := visit.desk.draft):
        return
    first, cards = draft.selected, draft.deal.cards
    if draft.swapping and first is not None:
        if first != cell:
            _put(draft, {first: cards[cell], cell: cards[first]}, checked=(first, cell))
        draft.selected = None
    else:
        draft.selected = cell
    draft.swapping, draft.displaced, draft.reviewing = False, None, False


def choose(visit: Visit, cell: Place, rank: Rank, suit: Suit) -> None:
    """A card that lies elsewhere moves here, and the player is asked what lies there."""
    if not (draft := visit.desk.draft):
        return
    card, cards = Card(rank, suit), draft.deal.cards
    elsewhere = [place for place, other in enumerate(cards) if other == card and place != cell]
    _put(draft, {**dict.fromkeys(elsewhere), cell: card}, checked=(cell,))
    gaps = [place for place in (*range(cell, SIZE), *range(cell)) if not draft.deal.cards[place]]
    draft.selected = next(iter(elsewhere or gaps), None)
    draft.swapping = False
    draft.displaced = (card, cards[cell]) if elsewhere else None


def confirm(visit: Visit, cell: Place) -> None:
    if draft := visit.desk.draft:
        _put(draft, {}, checked=(cell,))
        draft.selected = None


def start_swap(visit: Visit) -> None:
    if draft := visit.desk.draft:
        draft.swapping = draft.selected is not None


def undo(visit: Visit) -> None:
    if (draft := visit.desk.draft) and draft.earlier:
        before = replace(draft.earlier.pop(), start=draft.deal.start).scored(draft.deal.runs)
        gaps = [place for place, card in enumerate(before.cards) if not card]
        draft.selected = None if draft.selected is None else next(iter(gaps), None)
        draft.deal, draft.swapping, draft.displaced = before, False, None


def agree(visit: Visit, points: str) -> None:
    if draft := visit.desk.draft:
        _change(draft, replace(draft.deal, points=typed_points(points), agreed=True))
        visit.desk.dialog = None


def use_counted(visit: Visit) -> None:
    if draft := visit.desk.draft:
        _change(draft, replace(draft.deal, agreed=False))


def read_as(visit: Visit, runs: Runs) -> None:
    """For a deal outside any match. In a match, the reading is the match's."""
    if (draft := visit.desk.draft) and not draft.match:
        draft.deal = draft.deal.scored(runs)


def set_start(visit: Visit, cell: Place | None = None) -> None:
    """A recorded deal keeps its corner at once, since no score depends on it."""
    start = None if cell is None else CELLS[cell]
    if not (draft := visit.desk.draft) or start not in (None, *CORNERS):
        return
    draft.deal = replace(draft.deal, start=start)
    if draft.recorded and draft.match:
        draft.recorded = replace(draft.recorded, start=start)
        match = visit.match(draft.match)
        stored = replace(match.deals[draft.number - 1], start=start)
        matches.save(visit.connection, with_deal(match, draft.number, stored))


def typed_points(text: str) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) <= MAX_POINTS):
        raise InputError(MatchProblem.BAD_POINTS, limit=MAX_POINTS)
    return int(digits)


def _put(draft: Draft, placed: Mapping[int, Card | None], checked: tuple[int, ...]) -> None:
    deal = draft.deal
    sights = tuple(
        replace(sight, unsure=False) if sight and place in checked else sight
        for place, sight in enumerate(deal.sights)
    )
    cards = tuple(placed.get(place, card) for place, card in enumerate(deal.cards))
    sighting = replace(deal.sighting, cells=sights) if deal.sighting else None
    _change(draft, replace(deal, cards=cards, sighting=sighting))


def _change(draft: Draft, deal: Deal) -> None:
    if (deal := deal.scored()) != draft.deal:
        draft.earlier = [*draft.earlier, draft.deal][-UNDO_STEPS:]
        draft.deal = deal


ACTIONS = (
    tap_in,
    type_in,
    select,
    choose,
    confirm,
    start_swap,
    undo,
    agree,
    use_counted,
    read_as,
    set_start,
)
