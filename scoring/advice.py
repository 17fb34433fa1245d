"""Which card to play, from what its player can know: perfect-information Monte Carlo (PIMC).

It samples the other player's hidden cards, solves each sample with both hands open, and ranks the
legal cards by their mean result.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import NamedTuple

from scoring.cards import Card
from scoring.forecast import Forecast
from scoring.incremental import Incremental, run_to_end
from scoring.play import Role
from scoring.shapes import Runs
from scoring.solver import best_first
from scoring.view import View, sample_hidden

# In units of `Forecast.work`. A time limit would make a seed's advice depend on the machine.
WORK_BUDGET = 200_000
MIN_SAMPLES, MAX_SAMPLES = 6, 96


class Sample(NamedTuple):
    hidden: tuple[Card, ...]  # A guess at the other's hidden cards.
    values: Mapping[Card, int]  # The Director's points after each legal card.


@dataclass(frozen=True)
class CardOption:
    card: Card
    expected: float  # The Director's points.


@dataclass(frozen=True)
class Advice:
    role: Role
    options: tuple[CardOption, ...]  # Every legal card, best first.

    @property
    def card(self) -> Card:
        return self.options[0].card


def advise(view: View, runs: Runs | str = Runs.SHEET, seed: int = 0) -> Advice:
    """Raises `TableError` for a position that legal play cannot reach.

    >>> from scoring import parse_view
    >>> advice = advise(parse_view("8S 8D / JD 2C 8H / 3S 4C / 5H 5C 2D"))
    >>> advice.role.value, sorted(option.card for option in advice.options)
    ('director', [<2C>, <8D>, <JD>])
    """
    view.check()
    return advice_from(run_to_end(sampled(view, Runs(runs), seed)), view.role)


def sampled(
    view: View, runs: Runs, seed: int = 0, most: int = MAX_SAMPLES
) -> Incremental[list[Sample]]:
    forecast, samples = Forecast(len(view.played), runs), []
    for hidden in sample_hidden(view.candidates(), view.unseen_count, Random(seed)):
        samples.append(Sample(tuple(hidden), forecast.values(view.position(hidden))))
        if len(samples) == most or (len(samples) >= MIN_SAMPLES and forecast.work >= WORK_BUDGET):
            break
        yield
    return samples


def advice_from(samples: Sequence[Sample], role: Role) -> Advice:
    means = {card: fmean(one.values[card] for one in samples) for card in samples[0].values}
    ranked = best_first(means, means, role)
    return Advice(role, tuple(CardOption(card, means[card]) for card in ranked))
