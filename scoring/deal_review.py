"""Reviews a finished deal: its revokes, its score under best play, and its costly plays."""

from dataclasses import dataclass

from scoring.cards import Card
from scoring.play import Play, laid_out, plays
from scoring.position import Position
from scoring.referee import Revoke, revokes
from scoring.shapes import Runs
from scoring.solver import best_card, played_out, value
from scoring.table import Table


@dataclass(frozen=True)
class TurningPoint:
    """A play that changed what the Director could reach with best play from there on."""

    play: Play
    before: int
    after: int
    best: Card

    @property
    def gain(self) -> int:
        return abs(self.after - self.before)


@dataclass(frozen=True)
class Review:
    total: int
    par: int  # The Director's points if both play best with all cards open.
    revokes: tuple[Revoke, ...]
    turning_points: tuple[TurningPoint, ...]  # Up to the first revoke.
    best_table: Table  # What best play makes. Of equally good cards, it keeps the one played.


def review(table: Table, runs: Runs | str = Runs.SHEET, start: tuple[int, int] = (0, 0)) -> Review:
    """`start` is the corner where the Director led.

    >>> from scoring import parse_table
    >>> result = review(parse_table("5H JD 2C 8S 8D 8H / 5C 2D 4C 3S 5D KH"))
    >>> result.total, result.par
    (14, 8)
    """
    played, broken = plays(table, start), revokes(table, start)
    end, runs = Position.of_table(table, start), Runs(runs)
    reach = reachable(end, runs)
    turning_points = tuple(
        TurningPoint(played[turn], reach[turn], reach[turn + 1], best_card(end.before(turn), runs))
        for turn in end.turns_before_revoke
        if reach[turn + 1] != reach[turn]
    )
    best = played_out(end.before(0), runs, preferred=end.played)
    return Review(reach[-1], reach[0], broken, turning_points, laid_out(best.played, start))


def reachable(end: Position, runs: Runs) -> list[int]:
    """The Director's points under best play before each card, and at last the points scored."""
    return [value(end.before(turn), runs) for turn in range(end.turn + 1)]
