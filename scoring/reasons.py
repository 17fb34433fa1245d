"""Why one card is better than another, as facts about the two endings that best play makes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import product
from typing import NamedTuple

from scoring.advice import Sample, advice_from
from scoring.cards import Card
from scoring.combinations import Combination, combinations_among
from scoring.play import CORNERS, Role, in_cells
from scoring.position import Position, is_answer
from scoring.shapes import Runs
from scoring.solver import played_out
from scoring.table import Cell
from scoring.view import View

GUESSES_EXPLAINED = 6


class Link(StrEnum):
    """How a card leads to a pair or run. The most direct comes first."""

    COMPLETES = auto()  # All its other cards lay on the table.
    JOINS = auto()  # The card is in it, and some of the others come later.
    FORCES = auto()  # The only legal answer to the card is in it.
    SAVES = auto()  # The other card, which stays in the hand, is in it.
    ALLOWS = auto()


@dataclass(frozen=True)
class Ending:
    card: Card  # The one that is being compared.
    end: Position
    cells: tuple[Card | None, ...]
    combinations: tuple[Combination, ...]

    @property
    def points(self) -> int:
        return sum(found.points for found in self.combinations)


@dataclass(frozen=True)
class Reason:
    position: Position
    card: Card  # The one to explain.
    high: Ending  # The better one for the Director.
    low: Ending
    found: Combination  # What the high ending has and the low one lacks.
    rest: Combination | None  # A shorter run that the low ending has in its place.
    link: Link

    @property
    def endings(self) -> tuple[Ending, Ending]:
        """The better one for the player on turn, and the worse."""
        is_director = self.position.role is Role.DIRECTOR
        return (self.high, self.low) if is_director else (self.low, self.high)


def explain(
    position: Position,
    cards: tuple[Card, Card],
    runs: Runs,
    start: Cell = CORNERS[0],
    played: Sequence[Card] = (),
) -> Reason:
    """Explains the first of two `cards` that differ in value.

    Among equally good cards, its ending keeps to the deal as it was `played`, and the other
    ending keeps to that one. So they differ no more than they must.
    """
    endings = []
    for card in cards:
        end = played_out(position.after(card), runs, played)
        played, cells = end.played, in_cells(end.played, start)
        endings.append(Ending(card, end, cells, combinations_among(cells, runs)))
    low, high = sorted(endings, key=lambda ending: ending.points)
    reasons = (
        Reason(
            position, cards[0], high, low, found, rest, _link(position.turn, high, low.card, found)
        )
        for found, rest in _greatest_gains(high.combinations, low.combinations)
    )
    return min(reasons, key=lambda reason: list(Link).index(reason.link))


def _greatest_gains(
    high: Sequence[Combination], low: Sequence[Combination]
) -> list[tuple[Combination, Combination | None]]:
    """Each is weighed against the one in `low` that shares most of its cards, if there is one."""

    def shared(both: tuple[Combination, Combination]) -> float:
        one, other = ({*found.cards} for found in both)
        common, fewest = len(one & other), min(len(one), len(other))
        is_alike = both[0].kind is both[1].kind and 2 * common >= fewest
        return is_alike * common / len(one | other)

    twins: dict[Combination, Combination] = {}
    for one, other in sorted(filter(shared, product(high, low)), key=shared, reverse=True):
        if one not in twins and other not in twins.values():
            twins[one] = other
    gains = {
        one: one.points - (twins[one].points if one in twins else 0)
        for one in high
        if not any(one.kind is other.kind and {*one.cards} <= {*other.cards} for other in low)
    }
    most = max(gains.values())
    return [(one, twins.get(one) if most > 0 else None) for one in gains if gains[one] == most]


def _link(turn: int, ending: Ending, other: Card, found: Combination) -> Link:
    after = ending.end.before(turn + 1)
    if ending.card in found.cards:
        return Link.COMPLETES if {*found.cards} <= {*after.played} else Link.JOINS
    if is_answer(after.turn) and len(after.legal) == 1 and after.legal[0] in found.cards:
        return Link.FORCES
    return Link.SAVES if other in found.cards else Link.ALLOWS


class Contrast(NamedTuple):
    """Two cards to explain, with a guess at the hidden cards under which the first is better."""

    better: Card
    worse: Card
    guess: tuple[Card, ...] = ()

    def explained(self, view: View, runs: Runs, start: Cell = CORNERS[0]) -> Reason:
        return explain(view.position(self.guess), (self.better, self.worse), runs, start)


def typical(
    view: View, samples: Sequence[Sample], better: Card, worse: Card, runs: Runs
) -> Contrast:
    """With a guess that gives the commonest reason. `better` must be better on some sample."""
    sign = view.role.sign
    guesses = [one.hidden for one in samples if sign * (one.values[better] - one.values[worse]) > 0]
    contrasts = [Contrast(better, worse, tuple(sorted(one))) for one in guesses[:GUESSES_EXPLAINED]]
    found = {one: one.explained(view, runs).found.cards for one in contrasts}
    counts = Counter(found.values())
    return max(found, key=lambda one: (counts[found[one]], {*one.guess}.isdisjoint(found[one])))


def of_advice(view: View, samples: Sequence[Sample], runs: Runs) -> Contrast | None:
    """The best card against the next that is worse. `None` if no card is."""
    best, *others = advice_from(samples, view.role).options
    worse = next((one.card for one in others if one.expected != best.expected), None)
    return typical(view, samples, best.card, worse, runs) if worse else None
