"""Reviews a finished deal: its revokes, its score under best play, and its costly plays."""

from dataclasses import dataclass

from scoring.cards import Card
from scoring.combinations import score
from scoring.play import Play, laid_out, plays
from scoring.position import Position
from scoring.referee import Revoke, revokes
from scoring.shapes import Runs
from scoring.solver import Solver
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
    end = Position.of_table(table, start)
    solver = Solver(end, Runs(runs))
    legal = played[: broken[0].answer.number - 1] if broken else played
    values = [solver.value(end.before(turn)) for turn in range(len(legal) + 1)]
    turning_points = tuple(
        TurningPoint(play, values[turn], values[turn + 1], solver.best_card(end.before(turn)))
        for turn, play in enumerate(legal)
        if values[turn + 1] != values[turn]
    )
    best = end.before(0)
    for card in end.played:
        best = best.after(solver.best_card(best, preferred=card))
    return Review(
        score(table, runs).total, values[0], broken, turning_points, laid_out(best.played, start)
    )
