"""How two players stand after all their matches, and how one stands against all opponents."""

from sqlite3 import Connection
from typing import NamedTuple

from serpentina.storage import listings
from serpentina.storage.caching import cached
from serpentina.storage.names import by_side
from serpentina.storage.records import Kind, Record, records_in
from serpentina.storage.standings import Tally, by_player, leads, tally
from serpentina.storage.summary import Summary


class Rivalry(NamedTuple):
    sides: tuple[Tally, Tally]  # The left player and the right.
    leads: list[int]  # The left player's, in matches won: 0, and then after each match.
    records: dict[Kind, Record]
    matches: list[Summary]  # The latest first.

    @property
    def names(self) -> tuple[str, str]:
        return self.sides[0].name, self.sides[1].name


class Career(NamedTuple):
    tally: Tally
    rivalries: list[Rivalry]  # The most played first.
    best_deals: list[tuple[str, int]]  # Those with the most points, each by match and number.


@cached
def between(connection: Connection, names: tuple[str, str]) -> Rivalry | None:
    played = listings.between(connection, names)
    return _rivalry(played) if played else None


@cached
def career_of(connection: Connection, name: str) -> Career:
    """`name` is spelled as it is remembered."""
    played = listings.of_player(connection, name)
    own, against = tally(name, played), by_player(played)
    rivalries = [_rivalry(met) for opponent, met in sorted(against.items()) if opponent != name]
    most = max(own.scored, default=0)
    best_deals = [
        (match.id, number)
        for match in played
        for number, points in match.deals()
        if points == most and match.director(number) == name
    ]
    return Career(own, sorted(rivalries, key=lambda one: -len(one.matches)), best_deals)


def _rivalry(played: list[Summary]) -> Rivalry:
    left, right = by_side(*played[0].names)
    return Rivalry(
        (tally(left, played), tally(right, played)),
        leads(left, played),
        records_in(played),
        played[::-1],
    )
