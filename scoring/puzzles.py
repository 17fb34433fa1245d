"""Endings with all cards open, in which exactly one card is best."""

from enum import StrEnum, auto
from random import Random

from scoring.cards import DECK, Card
from scoring.combinations import combinations_among
from scoring.forecast import Forecast
from scoring.play import CORNERS, Role, in_cells
from scoring.position import HAND_SIZE, Position
from scoring.reasons import Link, explain
from scoring.shapes import RANK_COUNT, Runs
from scoring.solver import best_first
from scoring.table import SIZE

FEWEST_CHOICES, LEAST_GAIN = 3, 2
RANKS_DEALT = 9  # Neighbouring ones, so that more is at stake.


class Grade(StrEnum):
    EASY = auto()  # Three cards in hand, and the pair or run at stake can be completed at once.
    MEDIUM = auto()  # Three cards, and it comes later.
    HARD = auto()  # Four cards, and it comes later.


def find_puzzle(seed: str, grade: Grade, role: Role, runs: Runs) -> Position:
    """It draws only on `Random.random`, the one method that is the same in every Python."""
    rng, is_director = Random(seed), role is Role.DIRECTOR
    turn = (4 if is_director else 5) if grade is Grade.HARD else (7 if is_director else 6)
    forecast = Forecast(turn, runs)
    while True:
        lowest = int(rng.random() * RANK_COUNT)
        near = (card for card in DECK if (card.rank - lowest) % RANK_COUNT < RANKS_DEALT)
        cards = tuple(sorted(near, key=lambda _: rng.random()))
        position = Position(cards[:HAND_SIZE], cards[HAND_SIZE:SIZE])
        while position.turn < turn:
            position = position.after(position.legal[0])
        if len(position.legal) < FEWEST_CHOICES:
            continue
        if grade is Grade.EASY and not _has_one_plain_choice(position, runs):
            continue
        points = forecast.values(position)
        best, second, *_ = best_first(points, points, role)
        if abs(points[best] - points[second]) < LEAST_GAIN:
            continue
        is_at_once = explain(position, (best, second), runs).link is Link.COMPLETES
        if is_at_once == (grade is Grade.EASY):
            return position


def _has_one_plain_choice(position: Position, runs: Runs) -> bool:
    """Just one card scores at once for the Director, or just one does not for the Defender."""

    def scores(card: Card) -> bool:
        cells = in_cells(position.after(card).played, CORNERS[0])
        return any(card in found.cards for found in combinations_among(cells, runs))

    return [*map(scores, position.legal)].count(position.role is Role.DIRECTOR) == 1
