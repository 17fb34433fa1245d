"""The deals that a screen reviews. A real deal is one only once its first card is known."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

from scoring import Card, Runs, Table
from scoring.errors import InputError
from scoring.match_review import player_in
from scoring.play import Role, laid_out
from scoring.position import Position
from scoring.solver import value
from scoring.table import Cell
from serpentina.screens.taps.device import Device
from serpentina.storage import listings, matches
from serpentina.storage.caching import cached
from serpentina.storage.checksums import hash_of
from serpentina.storage.deal import Deal
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match
from serpentina.storage.names import player_key
from serpentina.storage.periods import Calendar
from serpentina.storage.practice import Practice, PracticeDeal

MONTHS, MATCHES_A_MONTH = 12, 10  # Of a player's latest, for their progress and their puzzles.


@dataclass(frozen=True)
class Reviewed:
    end: Position
    runs: Runs
    start: Cell
    number: int = 1
    match: str | None = None
    practised: PracticeDeal | None = field(default=None, compare=False)

    @property
    def hidden(self) -> tuple[Card, ...]:
        """Empty for a real deal, of which nobody knows."""
        return tuple(sorted(self.practised.hidden)) if self.practised else ()

    @cached_property
    def name(self) -> str:
        """Of all that its judgement depends on. A late tap cannot mean another deal by it."""
        return hash_of(f"{self.end.played} {self.runs} {self.hidden}".encode())

    @property
    def table(self) -> Table:
        return laid_out(self.end.played, self.start)

    @property
    def par(self) -> int:
        return value(self.end.before(0), self.runs)


class OwnDeal(NamedTuple):
    deal: Reviewed
    role: Role
    month: date = date.min


def on_screen(device: Device, match: Match | None, draft: Draft | None) -> list[Reviewed]:
    state = device.state
    if game := state.game:
        return {"match": of_game(game), "deal": of_game(game)[-1:], None: []}[game.reviewing]
    if state.page == "review" and match:
        return of_match(match)
    if not draft or not (editor := device.editor_of(draft)).reviewing or editor.choosing_corner:
        return []
    if match and match.id == draft.match:
        return _of_deal(draft.deal, match.number_for(draft.deal.id), match.id)
    return _of_deal(draft.deal)


def of_match(match: Match) -> list[Reviewed]:
    numbered = enumerate(match.counted_deals, 1)
    return [one for number, deal in numbered for one in _of_deal(deal, number, match.id)]


def _of_deal(deal: Deal, number: int = 1, match: str | None = None) -> list[Reviewed]:
    if not (deal.start and deal.table) or deal.without_suit:
        return []
    end = Position.of_table(deal.table, deal.start)
    return [Reviewed(end, deal.runs, deal.start, number, match)]


def to_ask(match: Match) -> list[int]:
    """The deals that lack only their first card."""
    numbered = enumerate(match.counted_deals, 1)
    return [at for at, deal in numbered if deal.table and not (deal.without_suit or deal.start)]


def of_game(game: Practice) -> list[Reviewed]:
    return [practised(deal, game.runs, at) for at, deal in enumerate(game.deals, 1) if deal.is_over]


def practised(deal: PracticeDeal, runs: Runs, number: int = 1) -> Reviewed:
    return Reviewed(Position.of_plays(deal.played), runs, deal.start, number, practised=deal)


@cached
def of_player(connection: Connection, name: str, calendar: Calendar) -> list[OwnDeal]:
    """The latest match first."""
    found: list[OwnDeal] = []
    taken: Counter[date] = Counter()
    for played in reversed(listings.of_player(connection, name)):
        month = calendar.day_of(played.started).replace(day=1)
        if month not in taken and len(taken) == MONTHS:
            break
        if taken[month] == MATCHES_A_MONTH:
            continue
        taken[month] += 1
        seat = [*map(player_key, played.names)].index(player_key(name))
        with suppress(InputError):  # One damaged match must not hide the others.
            match = matches.load(connection, played.id)
            for deal in of_match(match) if match else ():
                (role,) = (role for role in Role if player_in(deal.number, role) == seat)
                found.append(OwnDeal(deal, role, month))
    return found
