"""Which card to play, from what its player can know: perfect-information Monte Carlo (PIMC).

It samples the other player's hidden cards, solves each sample with both hands open, and ranks the
legal cards by their mean result.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random

from scoring.cards import Card
from scoring.forecast import Forecast
from scoring.incremental import Incremental, run_to_end
from scoring.play import Role
from scoring.shapes import Runs
from scoring.solver import Solver
from scoring.view import View, sample_hidden

# In units of `Forecast.work`. A time limit would make a seed's advice depend on the machine.
WORK_BUDGET = 200_000
MIN_SAMPLES, MAX_SAMPLES = 6, 96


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
    return run_to_end(advise_incrementally(view, Runs(runs), seed))


def advise_incrementally(
    view: View, runs: Runs, seed: int, max_samples: int = MAX_SAMPLES
) -> Incremental[Advice]:
    totals: Counter[Card] = Counter()
    count = 1
    if view.unseen_count:
        forecast = Forecast(len(view.played), runs)
        samples = sample_hidden(view.candidates(), view.unseen_count, Random(seed))
        for count, sample in enumerate(samples, 1):
            totals.update(forecast.values(view.position(sample)))
            if count == max_samples or (count >= MIN_SAMPLES and forecast.work >= WORK_BUDGET):
                break
            yield
    else:
        solver = Solver(position := view.position(), runs)
        for card in position.legal:
            totals[card] = solver.value(position.after(card))
            yield
    ranked = sorted(totals, key=totals.__getitem__, reverse=view.role is Role.DIRECTOR)
    return Advice(view.role, tuple(CardOption(card, totals[card] / count) for card in ranked))
