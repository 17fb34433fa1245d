"""Finds pairs and runs among twelve ranks.

A shape is a bitboard: a set of cells, with the top left as bit 0. The solver scores
thousands of tables for each review, which is why this works on bare integers.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache, reduce
from itertools import combinations
from operator import or_

from scoring.table import COLUMNS, SIZE

PAIR_POINTS = 2
SHORTEST_RUN = 3
RANK_COUNT = 13
EMPTY = 0  # The rank of a cell that is still to be played.
TOP_ROW = (1 << COLUMNS) - 1
_LEFT_EDGE = 1 | 1 << COLUMNS
_RIGHT_EDGE = _LEFT_EDGE << COLUMNS - 1

TOUCHING = tuple(
    (first, second)
    for first, second in combinations(range(SIZE), 2)
    if second - first == COLUMNS or (second - first == 1 and second != COLUMNS)
)


class Runs(StrEnum):
    """The run rule: which runs count when they share cards. See docs/rules.md."""

    SHEET = "sheet"
    EVERY = "every"
    STRAIGHT = "straight"


def places(shape: int) -> list[int]:
    return [place for place in range(SIZE) if shape >> place & 1]


@cache
def is_connected(shape: int, diagonally: bool = False) -> bool:
    """Whether a flood fill from one of its cells reaches all the others."""
    reached, before = shape & -shape, 0
    while reached != before:
        before = reached
        along = reached | (reached & ~_RIGHT_EDGE) << 1 | (reached & ~_LEFT_EDGE) >> 1
        facing = along if diagonally else reached
        reached = (along | facing << COLUMNS | facing >> COLUMNS) & shape
    return reached == shape


def is_in_one_row(shape: int) -> bool:
    return shape <= TOP_ROW or not shape & TOP_ROW


def in_rank_order(shape: int, ranks: Sequence[int]) -> list[int]:
    """The places of a pair or run from its first card to its last, as in K-A-2."""
    members = places(shape)
    present = {ranks[place] for place in members}
    lowest = next(rank for rank in present if (rank - 2) % RANK_COUNT + 1 not in present)
    return sorted(members, key=lambda place: (ranks[place] - lowest) % RANK_COUNT)


def pairs(ranks: Sequence[int]) -> list[int]:
    return [1 << a | 1 << b for a, b in TOUCHING if ranks[a] == ranks[b] != EMPTY]


def sequences(ranks: Sequence[int]) -> list[list[int]]:
    """For each stretch of consecutive ranks on the table, every way to take one card of each."""
    cells: dict[int, list[int]] = {}
    for place, rank in enumerate(ranks):
        cells.setdefault(rank, []).append(1 << place)
    cells.pop(EMPTY, None)
    stretches = []
    for lowest in sorted(cells):
        shapes, rank, length = cells[lowest], lowest, 1
        while (rank := rank % RANK_COUNT + 1) in cells:
            shapes = [shape | cell for shape in shapes for cell in cells[rank]]
            length += 1
            if length >= SHORTEST_RUN:
                stretches.append(shapes)
    return stretches


def runs(ranks: Sequence[int], run_rule: Runs) -> list[int]:
    groups = [found for shapes in sequences(ranks) if (found := list(filter(is_connected, shapes)))]
    if run_rule is Runs.STRAIGHT:
        groups = [list(filter(is_in_one_row, shapes)) for shapes in groups]
    every = [shape for shapes in groups for shape in shapes]
    counted: list[int] = []
    for shapes in groups:
        longest = [shape for shape in shapes if not lies_inside(shape, every)]
        counted += _smallest_cover(longest) if run_rule is Runs.SHEET else longest
    return counted


def lies_inside(shape: int, others: Sequence[int]) -> bool:
    return any(shape & other == shape != other for other in others)


def _smallest_cover(shapes: list[int]) -> Sequence[int]:
    everything = reduce(or_, shapes, 0)
    for count in range(2, len(shapes)):
        for choice in combinations(shapes, count):
            if reduce(or_, choice) == everything:
                return choice
    return shapes


def points(ranks: Sequence[int], run_rule: Runs) -> int:
    return PAIR_POINTS * len(pairs(ranks)) + sum(run.bit_count() for run in runs(ranks, run_rule))
