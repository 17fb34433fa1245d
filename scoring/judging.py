"""Judges each play of a finished deal by what its player could know."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from math import comb, sqrt
from statistics import fmean, variance

from scoring.advice import Sample, sampled
from scoring.cards import Card
from scoring.incremental import Incremental
from scoring.play import CORNERS, ROLES, Role
from scoring.position import Position
from scoring.reasons import Contrast, Reason, explain, typical
from scoring.shapes import Runs
from scoring.solver import best_first, values
from scoring.table import Cell
from scoring.view import View

NOISE = 0.5  # Two choices this close in expected points are equally good.
STANDARD_ERRORS = 2  # A lead within this many may come from the luck of the samples.


class Verdict(StrEnum):
    MISTAKE = auto()
    HINDSIGHT = auto()  # It cost points, but its player could not tell.
    GOOD = auto()  # It was the only best card, and its player could tell.


@dataclass(frozen=True)
class Judgement:
    turn: int
    verdict: Verdict
    contrast: Contrast  # It has a guess only for a mistake that happened to cost nothing.
    points: int = 0  # By which the better card is better with all cards open.
    margin: float = 0  # And on average, by what the player could see.

    @property
    def role(self) -> Role:
        return ROLES[self.turn]

    def explained(
        self, end: Position, runs: Runs, hidden: Collection[Card] = (), start: Cell = CORNERS[0]
    ) -> Reason:
        position, (better, worse, guess) = end.before(self.turn), self.contrast
        if guess:
            position = View.of(position, hidden).position(guess)
        cards = (better, worse) if self.verdict is Verdict.GOOD else (worse, better)
        return explain(position, cards, runs, start, end.played)


def judge(
    end: Position, runs: Runs, hidden: Collection[Card] = ()
) -> Incremental[tuple[Judgement, ...]]:
    """The plays worth a word, up to the first revoke. `hidden` is empty if nobody knows it."""
    found = []
    for turn in end.turns_before_revoke:
        if len(end.before(turn).legal) > 1:
            found.append((yield from _judged(end.before(turn), end.played[turn], runs, hidden)))
    return tuple(filter(None, found))


def _judged(
    position: Position, card: Card, runs: Runs, hidden: Collection[Card]
) -> Incremental[Judgement | None]:
    turn, role, exact = position.turn, position.role, values(position, runs)
    others = best_first((other for other in exact if other != card), exact, role)
    gains = {other: role.sign * (exact[other] - exact[card]) for other in others}
    if not hidden and not gains[others[0]]:
        return None
    view = View.of(position, hidden or (*position.director, *position.defender))
    samples = yield from sampled(view, runs)
    margins = {other: _clear_margin(view, samples, other, card) for other in others}
    # Where nobody knows what lay open, a card must be better both unseen and open.
    if better := [other for other in others if margins[other] > 0 and (hidden or gains[other] > 0)]:
        best = max(better, key=lambda other: (gains[other], margins[other]))
        is_lucky = gains[best] <= 0
        contrast = typical(view, samples, best, card, runs) if is_lucky else Contrast(best, card)
        return Judgement(turn, Verdict.MISTAKE, contrast, max(gains[best], 0), margins[best])
    if gains[others[0]] > 0:
        return Judgement(turn, Verdict.HINDSIGHT, Contrast(others[0], card), gains[others[0]])
    worse = next((other for other in others if margins[other] < 0), None)
    if worse and gains[others[0]] < 0 and max(margins.values()) <= 0:
        return Judgement(turn, Verdict.GOOD, Contrast(card, worse), -gains[worse], -margins[worse])
    return None


def _clear_margin(view: View, samples: Sequence[Sample], card: Card, other: Card) -> float:
    """By how much `card` is better on average, or 0 if the samples cannot tell the two apart."""
    gains = [view.role.sign * (one.values[card] - one.values[other]) for one in samples]
    # The finite population correction: samples that cover every possibility leave no error.
    untried = 1 - len(gains) / comb(len(view.candidates()), view.unseen_count)
    error = sqrt(variance(gains) / len(gains) * untried) if untried > 0 else 0
    mean = fmean(gains)
    return mean if abs(mean) > max(NOISE, STANDARD_ERRORS * error) else 0
