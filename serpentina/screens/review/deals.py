"""The deals that a screen reviews: one or a match's, real or played against the app."""

from dataclasses import dataclass
from functools import lru_cache

from scoring import Review, Runs, Table, review
from scoring.corners import likely_start
from scoring.play import laid_out
from scoring.position import Position
from scoring.table import Cell
from serpentina.screens.taps.device import Device
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match
from serpentina.storage.practice import Practice, PracticeDeal

_remembered_review = lru_cache(256)(review)  # The screen is drawn again every second.


@dataclass(frozen=True)
class Reviewed:
    number: int
    table: Table
    runs: Runs
    start: Cell
    is_guessed: bool = False  # The corner.
    practised: PracticeDeal | None = None

    @property
    def review(self) -> Review:
        return _remembered_review(self.table, self.runs, self.start)

    @property
    def position(self) -> Position:
        return Position.of_table(self.table, self.start)

    @property
    def name(self) -> str:
        """So that a late tap cannot mean another deal than it showed."""
        return " ".join(map(str, self.position.played))


def on_screen(device: Device, match: Match | None, draft: Draft | None) -> list[Reviewed]:
    """Without those whose corner has to be asked for."""
    state = device.state
    if state.game:
        return of_game(state.game)
    if state.page == "review" and match:
        return _with_corners(*_tables_and_starts(match), match.runs, range(1, match.next_number))
    if not draft or not (editor := device.editor_of(draft)).reviewing or editor.choosing_corner:
        return []
    return _of_draft(draft, match if match and match.id == draft.match else None, state.last_start)


def of_game(game: Practice) -> list[Reviewed]:
    numbered = [(at, deal) for at, deal in enumerate(game.deals, 1) if deal.is_over]
    return [
        Reviewed(number, laid_out(deal.played, deal.start), game.runs, deal.start, practised=deal)
        for number, deal in {"match": numbered, "deal": numbered[-1:], None: []}[game.reviewing]
    ]


def _of_draft(draft: Draft, match: Match | None, last_start: Cell | None) -> list[Reviewed]:
    deal = draft.deal
    if not (table := deal.table) or not table.has_suits:
        return []
    number = match.number_for(deal.id) if match else 1
    tables, given = _tables_and_starts(match) if match else ({}, {})
    tables[number] = table
    given.pop(number, None)
    if deal.start:
        given[number] = deal.start
    elif last_start and len(tables) == 1:
        given[number - 1] = last_start
    return _with_corners(tables, given, deal.runs, range(number, number + 1))


def _tables_and_starts(match: Match) -> tuple[dict[int, Table], dict[int, Cell]]:
    counted = dict(enumerate(match.counted_deals, 1))
    tables = {
        at: deal.table for at, deal in counted.items() if deal.table and not deal.without_suit
    }
    return tables, {number: start for number in tables if (start := counted[number].start)}


def _with_corners(
    tables: dict[int, Table], given: dict[int, Cell], runs: Runs, numbers: range
) -> list[Reviewed]:
    return [
        Reviewed(number, tables[number], runs, start, is_guessed=number not in given)
        for number in numbers
        if number in tables and (start := given.get(number) or likely_start(number, tables, given))
    ]
