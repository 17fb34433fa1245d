"""A table's score, with the pairs and runs that make it up, and those that nearly counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from scoring import shapes
from scoring.cards import Card, Rank
from scoring.shapes import EMPTY, PAIR_POINTS, Runs
from scoring.table import CELLS, SIZE, Cell, Table


class Kind(StrEnum):
    PAIR = "pair"
    RUN = "run"


class Miss(StrEnum):
    DIAGONAL_PAIR = "diagonal_pair"
    DIAGONAL_RUN = "diagonal_run"
    NO_NEW_CARD = "no_new_card"  # Left out by the `sheet` run rule.
    NOT_STRAIGHT = "not_straight"  # Left out by the `straight` run rule.


@dataclass(frozen=True)
class Combination:
    """`cards` go up in rank, with K-A-2 in that order, and `cells` say where each lies."""

    kind: Kind
    cards: tuple[Card, ...]
    cells: tuple[Cell, ...]

    @property
    def points(self) -> int:
        return PAIR_POINTS if self.kind is Kind.PAIR else len(self.cards)

    @property
    def wraparound(self) -> bool:
        return {Rank.KING, Rank.ACE, Rank.TWO} <= {card.rank for card in self.cards}


@dataclass(frozen=True)
class NearMiss:
    reason: Miss
    cards: tuple[Card, ...]
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Score:
    runs: Runs
    combinations: tuple[Combination, ...]
    near_misses: tuple[NearMiss, ...]

    @property
    def total(self) -> int:
        return sum(combination.points for combination in self.combinations)


def score(table: Table, runs: Runs | str = Runs.SHEET) -> Score:
    """
    >>> from scoring import parse_table
    >>> result = score(parse_table("KS AS 2S 5S 7S 9S / 7H 9H JH 7D 5H JD"))
    >>> result.total, result.combinations[0].cards, result.combinations[0].wraparound
    (3, (<KS>, <AS>, <2S>), True)
    """
    runs, ranks = Runs(runs), _ranks(table.cards)
    misses = _misses(ranks, runs, shapes.runs(ranks, runs))
    return Score(
        runs,
        combinations_among(table.cards, runs),
        tuple(NearMiss(why, *_members(table.cards, shape)) for why, shape in misses),
    )


def combinations_among(cards: Sequence[Card | None], runs: Runs) -> tuple[Combination, ...]:
    """The pairs and runs of a table that may still have empty cells."""
    ranks = _ranks(cards)
    found = [(Kind.PAIR, pair) for pair in shapes.pairs(ranks)]
    found += [(Kind.RUN, run) for run in sorted(shapes.runs(ranks, runs), key=shapes.places)]
    return tuple(Combination(kind, *_members(cards, shape)) for kind, shape in found)


def _ranks(cards: Sequence[Card | None]) -> list[int]:
    return [card.rank.value if card else EMPTY for card in cards]


def _members(cards: Sequence[Card | None], shape: int) -> tuple[tuple[Card, ...], tuple[Cell, ...]]:
    places = shapes.in_rank_order(shape, _ranks(cards))
    return tuple(filter(None, (cards[at] for at in places))), tuple(CELLS[at] for at in places)


def _misses(ranks: list[int], runs: Runs, counted: list[int]) -> list[tuple[Miss, int]]:
    equal = [1 << a | 1 << b for a, b in combinations(range(SIZE), 2) if ranks[a] == ranks[b]]
    misses = [(Miss.DIAGONAL_PAIR, pair) for pair in equal if _only_diagonally(pair)]

    every = shapes.runs(ranks, Runs.EVERY)
    left_out = Miss.NO_NEW_CARD if runs is Runs.SHEET else Miss.NOT_STRAIGHT
    misses += [(left_out, run) for run in every if run not in counted]

    # Diagonals would allow dozens of runs. Keep the longest that bring in a card not yet shown.
    diagonal = [
        shape for group in shapes.sequences(ranks) for shape in group if _only_diagonally(shape)
    ]
    shown = {place for run in every for place in shapes.places(run)}
    for shape in sorted(diagonal, key=int.bit_count, reverse=True):
        if not shown.issuperset(shapes.places(shape)):
            misses.append((Miss.DIAGONAL_RUN, shape))
            shown.update(shapes.places(shape))
    return misses


def _only_diagonally(shape: int) -> bool:
    return shapes.is_connected(shape, diagonally=True) and not shapes.is_connected(shape)
