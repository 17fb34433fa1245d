"""Which card to play, from what its player can know."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from scoring.cards import Card
from scoring.forecast import Forecast
from scoring.play import Role
from scoring.shapes import Runs
from scoring.solver import Solver
from scoring.thought import Thought, concluded
from scoring.view import View, guesses

WORK = 200_000  # As `Forecast` counts it. Not time, so that a seed gives the same on any machine.
FEWEST_GUESSES, MOST_GUESSES = 6, 96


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
    return concluded(advising(view, Runs(runs), seed))


def advising(view: View, runs: Runs, seed: int, most: int = MOST_GUESSES) -> Thought[Advice]:
    """Each card's mean over guesses at the hidden cards, each played out with open hands."""
    totals: Counter[Card] = Counter()
    count = 1
    if view.unseen_count:
        forecast = Forecast(len(view.played), runs)
        tried = guesses(view.candidates(), view.unseen_count, Random(seed))
        for count, guess in enumerate(tried, 1):
            totals.update(forecast.values(view.position(guess)))
            if count == most or (count >= FEWEST_GUESSES and forecast.work >= WORK):
                break
            yield
    else:
        solver = Solver(position := view.position(), runs)
        for card in position.legal:
            totals[card] = solver.value(position.after(card))
            yield
    ranked = sorted(totals, key=totals.__getitem__, reverse=view.role is Role.DIRECTOR)
    return Advice(view.role, tuple(CardOption(card, totals[card] / count) for card in ranked))
