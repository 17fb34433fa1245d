"""What players have won and scored in some matches. The phone and the Season page both ask here."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from sqlite3 import Connection

from serpentina.storage import results
from serpentina.storage.caching import cached
from serpentina.storage.periods import Span
from serpentina.storage.results import Result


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

    def add(self, result: Result) -> None:
        seat, winner = result.names.index(self.name), result.standing.winner
        self.played += 1
        self.scored.update(result.points[seat::2])
        self.conceded.update(result.points[1 - seat :: 2])
        if winner == seat:
            self.wins, self.streak = self.wins + 1, self.streak + 1
            self.longest_streak = max(self.longest_streak, self.streak)
        elif winner is not None:
            self.losses, self.streak = self.losses + 1, 0


def tally(name: str, played: Iterable[Result]) -> Tally:
    """`played` has only this player's matches."""
    found = Tally(name)
    for result in played:
        found.add(result)
    return found


def by_player(played: Iterable[Result]) -> dict[str, list[Result]]:
    found: dict[str, list[Result]] = {}
    for result in played:
        for name in result.names:
            found.setdefault(name, []).append(result)
    return found


def ranked(played: Iterable[Result]) -> list[Tally]:
    """By wins, fewest losses and the balance of points. Matches under way count for points."""
    return sorted(
        (tally(name, own) for name, own in by_player(played).items()),
        key=lambda one: (-one.wins, one.losses, one.conceded.points - one.scored.points, one.name),
    )


@cached
def within(connection: Connection, span: Span) -> list[Tally]:
    return ranked(results.within(connection, span))


def leads(name: str, played: Iterable[Result]) -> list[int]:
    """Wins less losses: 0, and then after each match that this player won or lost."""
    steps = (
        1 if result.names[winner] == name else -1
        for result in played
        if name in result.names and (winner := result.standing.winner) is not None
    )
    return list(accumulate(steps, initial=0))
