"""Fits cards to two rows of six from their geometry alone.

The cards are first mapped to a view from overhead, in which each is 1 × 1. There, every way to
take two lines of cards for the table gets a cost, and the cheapest wins if no other comes close.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from scoring.table import COLUMNS, ROWS, SIZE
from vision import thresholds
from vision.geometry import UNIT_SQUARE, Floats, Quad, project
from vision.plane import CARD_SIZE, overhead_view

MIN_CARDS, MIN_ROW = SIZE - 2, COLUMNS - 2  # A table or a row may lack two cards.
MAX_LINE, MAX_ROWS_PER_LINE = COLUMNS + 3, 6  # These bound the work for a crowd of cards.
# What counts as two rows. Distances are in card sizes, and slopes against the cards' own edges.
MAX_SLOPE, MIN_PITCH, MAX_ROW_GAP = 0.3, 0.7, 4.5


@dataclass(frozen=True)
class Grid:
    """For each cell in reading order, its card's index, and where a card lies or would lie."""

    members: tuple[int | None, ...]
    quads: tuple[Quad, ...]

    @property
    def gaps(self) -> list[Quad]:
        return [quad for at, quad in zip(self.members, self.quads, strict=True) if at is None]


class _Fit(NamedTuple):
    """A row, or a whole table."""

    members: tuple[int | None, ...]
    spots: Floats  # Of all its cells, along the row and across it.
    cost: float


def fit_grids(quads: list[Quad], min_cards: int = MIN_CARDS) -> list[Grid]:
    """The table that the cards make; or none; or several that fit about as well, the best first."""
    if len(quads) < min_cards:
        return []
    to_overhead = np.diag([*1 / CARD_SIZE, 1]) @ overhead_view(quads)
    spots = project(to_overhead, np.array(quads)).mean(1)
    # Cards nearly always stand side by side, but may lie end to end.
    end_to_end = [
        fit._replace(spots=fit.spots[:, ::-1]) for fit in _fits(spots[:, ::-1], min_cards)
    ]
    fits = sorted([*_fits(spots, min_cards), *end_to_end], key=lambda fit: fit.cost)
    close = [fit for fit in fits if fit.cost < fits[0].cost + thresholds.MIN_COST_MARGIN]
    grids = [_as_in_photo(fit, quads, to_overhead) for fit in close]
    return list({grid.members: grid for grid in grids}.values())


def _fits(spots: Floats, min_cards: int) -> list[_Fit]:
    """The tables that come close to the cheapest, from every two rows that share no card."""
    rows = [row for line in _lines(spots) for row in _rows(line, spots)]
    if len(rows) < ROWS:
        return []
    holds = np.array([[card in row.members for card in range(len(spots))] for row in rows], float)
    counts = holds.sum(1)
    possible = (holds @ holds.T == 0) & (counts[:, None] + counts >= min_cards)
    tops, bottoms = np.nonzero(np.triu(possible))
    cells, own = np.array([row.spots for row in rows]), np.array([row.cost for row in rows])
    costs = own[tops] + own[bottoms] + _facing_costs(cells[tops], cells[bottoms])
    kept = costs < min(
        thresholds.MAX_TABLE_COST, costs.min(initial=np.inf) + thresholds.MIN_COST_MARGIN
    )
    return [
        _Fit(rows[top].members + rows[bottom].members, cells[[top, bottom]].reshape(SIZE, -1), cost)
        for top, bottom, cost in zip(tops[kept], bottoms[kept], costs[kept], strict=True)
    ]


def _lines(spots: Floats) -> list[tuple[int, ...]]:
    """Sets of cards that lie along a line, each from left to right."""
    order = np.argsort(spots[:, 0])
    x, y = spots[order].T
    runs, rises = x - x[:, None], y - y[:, None]
    left, right = np.nonzero(
        (runs > (MIN_ROW - 1) * MIN_PITCH) & (np.abs(rises) < MAX_SLOPE * runs)
    )
    slopes = rises[left, right] / runs[left, right]
    lines = np.unique(np.abs(rises[left] - runs[left] * slopes[:, None]) < 1 / 2, axis=0)
    lines = lines[(lines.sum(1) >= MIN_ROW) & (lines.sum(1) <= MAX_LINE)]
    is_within = lines.astype(float) @ ~lines.T == 0
    return [tuple(order[line].tolist()) for line in lines[is_within.sum(1) == 1]]


@cache
def _choices(cards: int, kept: int) -> tuple[Floats, Floats]:
    """Every way to put `kept` of a line's cards into the six cells, in order."""
    picks = np.array(list(combinations(range(cards), kept)))
    columns = np.array(list(combinations(range(COLUMNS), kept)))
    return np.repeat(picks, len(columns), 0), np.tile(columns, (len(picks), 1))


def _rows(line: tuple[int, ...], spots: Floats) -> list[_Fit]:
    """The few cheapest ways to take a line for a row."""
    options = []
    for kept in range(MIN_ROW, min(len(line), COLUMNS) + 1):
        picks, columns = _choices(len(line), kept)
        cards = np.array(line)[picks]
        strides = np.diff(columns)[:, :, None]
        moves = np.diff(spots[cards], axis=1)
        step = moves.sum(1) / strides.sum(1)
        errors = moves - strides * step[:, None]
        costs = _cost(errors, step[:, 0]) + thresholds.EMPTY_CELL_COST * (COLUMNS - kept)
        cheapest = np.argsort(costs)[:MAX_ROWS_PER_LINE]
        options += [(costs[i], cards[i], columns[i], step[i]) for i in cheapest]
    rows = []
    for cost, cards, columns, step in sorted(options, key=lambda one: one[0])[:MAX_ROWS_PER_LINE]:
        nearest = np.abs(np.arange(COLUMNS)[:, None] - columns).argmin(1)
        cells = spots[cards[nearest]] + (np.arange(COLUMNS) - columns[nearest])[:, None] * step
        placed = dict(zip(columns.tolist(), cards.tolist(), strict=True))
        rows.append(_Fit(tuple(map(placed.get, range(COLUMNS))), cells, float(cost)))
    return rows


def _facing_costs(tops: Floats, bottoms: Floats) -> Floats:
    """For each two rows, how far their cells are from lying opposite each other."""
    across = bottoms - tops
    spans = np.ptp(tops[:, :, 0], axis=1) + np.ptp(bottoms[:, :, 0], axis=1)
    offset = across.mean(1, keepdims=True)
    # Each column's error is shared by its two cards. The rows' shift along the table counts once.
    errors = np.concatenate([(across - offset) / np.sqrt(ROWS), offset * (1, 0)], axis=1)
    costs, gap = _cost(errors, spans / ROWS / (COLUMNS - 1)), np.abs(offset[:, 0, 1])
    return np.where((gap > MIN_PITCH) & (gap < MAX_ROW_GAP), costs, np.inf)


def _cost(errors: Floats, pitch: Floats) -> Floats:
    """Errors along a row count as shares of its pitch, the step from one card to the next."""
    along, across = errors[..., 0] / np.maximum(pitch, MIN_PITCH)[:, None], errors[..., 1]
    costs = (along**2 + across**2).sum(1) / thresholds.PLACING_ERROR**2
    return np.where(pitch > MIN_PITCH, costs, np.inf)


def _as_in_photo(fit: _Fit, quads: list[Quad], to_overhead: Floats) -> Grid:
    """Orders the cells as they lie. Rows that run down the photo are read from the top."""
    card = UNIT_SQUARE - UNIT_SQUARE.mean(0)
    expected = project(np.linalg.pinv(to_overhead), fit.spots[:, None] + card)
    cells = [
        guess if member is None else quads[member]
        for member, guess in zip(fit.members, expected, strict=True)
    ]
    centres = np.array(cells).mean(1).reshape(ROWS, COLUMNS, -1)
    order = np.arange(SIZE).reshape(ROWS, COLUMNS)
    along, down = (centres[:, -1] - centres[:, 0]).mean(0), (centres[1] - centres[0]).mean(0)
    if along[np.abs(along).argmax()] < 0:
        order, along = order[:, ::-1], -along
    if along[0] * down[1] < along[1] * down[0]:
        order = order[::-1]
    return Grid(
        tuple(fit.members[cell] for cell in order.flat), tuple(cells[cell] for cell in order.flat)
    )
