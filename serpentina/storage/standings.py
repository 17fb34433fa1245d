"""What players have won and scored in some matches. The phone and the Season page both ask here."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from sqlite3 import Connection

from serpentina.storage import listings
from serpentina.storage.caching import cached
from serpentina.storage.periods import Span
from serpentina.storage.summary import Summary


class Histogram(Counter[int]):
    """How many deals had each number of points."""

    @property
    def points(self) -> int:
        return sum(points * deals for points, deals in self.items())

    @property
    def average(self) -> float | None:
        return self.points / self.total() if self else None


@dataclass
class Tally:
    name: str
    played: int = 0
    wins: int = 0
    losses: int = 0
    streak: int = 0  # Wins since the last loss. A match without a winner breaks no streak.
    longest_streak: int = 0
    scored: Histogram = field(default_factory=Histogram)  # As Director.
    conceded: Histogram = field(default_factory=Histogram)  # As Defender.

    def add(self, match: Summary) -> None:
        seat, winner = match.names.index(self.name), match.standing.winner
        self.played += 1
        self.scored.update(match.points[seat::2])
        self.conceded.update(match.points[1 - seat :: 2])
        if winner == seat:
            self.wins, self.streak = self.wins + 1, self.streak + 1
            self.longest_streak = max(self.longest_streak, self.streak)
        elif winner is not None:
            self.losses, self.streak = self.losses + 1, 0


def tally(name: str, played: Iterable[Summary]) -> Tally:
    """`played` has only this player's matches."""
    found = Tally(name)
    for match in played:
        found.add(match)
    return found


def by_player(played: Iterable[Summary]) -> dict[str, list[Summary]]:
    found: dict[str, list[Summary]] = {}
    for match in played:
        for name in match.names:
            found.setdefault(name, []).append(match)
    return found


def ranked(played: Iterable[Summary]) -> list[Tally]:
    """By wins, fewest losses and the balance of points. Matches under way count for points."""
    return sorted(
        (tally(name, own) for name, own in by_player(played).items()),
        key=lambda one: (-one.wins, one.losses, one.conceded.points - one.scored.points, one.name),
    )


@cached
def within(connection: Connection, span: Span) -> list[Tally]:
    return ranked(listings.within(connection, span))


def leads(name: str, played: Iterable[Summary]) -> list[int]:
    """Wins less losses: 0, and then after each match that this player won or lost."""
    steps = (
        1 if match.names[winner] == name else -1
        for match in played
        if name in match.names and (winner := match.standing.winner) is not None
    )
    return list(accumulate(steps, initial=0))
