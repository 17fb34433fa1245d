"""Fits cards to two rows of six from their geometry alone.

The cards are first mapped to a view from overhead, in which each is 1 × 1. There, every way to
read two lines of cards as the table gets a cost, and the cheapest wins if no other comes close.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from scoring.table import COLUMNS, ROWS, SIZE
from vision.geometry import UNIT_SQUARE, Floats, Quad, area, axes, project

FEWEST_CARDS = SIZE - 2
SHORTEST_ROW, LONGEST_LINE = COLUMNS - 2, 9
ROWS_FOR_EACH_LENGTH, ROWS_FOR_EACH_LINE = 4, 6  # The cheapest few are kept.

# Distances are in card sizes, and slopes against the cards' own edges.
SHORTEST_LINE, STEEPEST_LINE, LINE_REACH = 2, 0.3, 0.48
TIGHTEST_PITCH = 0.8
NARROWEST_ROW_GAP, WIDEST_ROW_GAP = 0.7, 4.5
TINY = 1e-3

# A card that seems this much nearer or farther than the rest is rather misdrawn than slanted.
MOST_NEARNESS_CHANGE = 0.4
SLANT_DAMPING = 0.05  # Cards in a single line say nothing of the slant across it.

# Costs are squared deviations, each over what is usual for it.
EMPTY_CELL_COST = 7.0
USUAL_STEP_ERROR, USUAL_SWAY, USUAL_ROW_SHIFT, USUAL_COLUMN_ERROR = 0.22, 0.22, 0.3, 0.35
USUAL_CROWDING = 0.05
MAX_TABLE_COST = 45.0
MIN_COST_MARGIN = 2.5


@dataclass(frozen=True)
class Grid:
    """For each cell in reading order, its card's index, and where a card lies or would lie."""

    members: tuple[int | None, ...]
    quads: tuple[Quad, ...]


class _Fit(NamedTuple):
    """A row, or a whole table."""

    members: tuple[int | None, ...]
    spots: Floats  # Of all its cells, along the row and across it.
    cost: float


def fit_grids(quads: list[Quad], fewest: int = FEWEST_CARDS) -> list[Grid]:
    """The table that the cards make; or none; or several that fit about as well, the best first."""
    if len(quads) < fewest:
        return []
    to_overhead = _overhead_view(quads)
    spots = project(to_overhead, np.array(quads)).mean(1)
    # Cards nearly always stand side by side, but may lie end to end.
    end_to_end = [fit._replace(spots=fit.spots[:, ::-1]) for fit in _fits(spots[:, ::-1], fewest)]
    fits = sorted([*_fits(spots, fewest), *end_to_end], key=lambda fit: fit.cost)
    close = [fit for fit in fits if fit.cost < fits[0].cost + MIN_COST_MARGIN]
    grids = [_as_in_photo(fit, quads, to_overhead) for fit in close]
    return list({grid.members: grid for grid in grids}.values())


def _overhead_view(quads: list[Quad]) -> Floats:
    """All cards are one size, so how their areas change across the photo tells the slant."""
    centres = np.array([quad.mean(0) for quad in quads], np.float64)
    nearness = np.cbrt([area(quad) for quad in quads])
    middle, reach = centres.mean(0), centres.std(0).max() + 1
    offsets = (centres - middle) / reach
    change = np.clip(
        nearness / np.median(nearness) - 1, -MOST_NEARNESS_CHANGE, MOST_NEARNESS_CHANGE
    )
    slope = np.linalg.solve(
        offsets.T @ offsets + SLANT_DAMPING * np.eye(2), offsets.T @ (change - change.mean())
    )
    centring = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, reach]]) / reach
    level = np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]) @ centring

    sides = np.array([axes(quad) for quad in project(level, np.array(quads))])
    flat = sides.reshape(len(quads), -1)
    flat = flat / np.linalg.norm(flat, axis=1, keepdims=True)
    agreement = flat @ flat.T
    like_typical = agreement[np.abs(agreement).sum(1).argmax()]
    typical = np.median(sides * np.where(like_typical < 0, -1, 1)[:, None, None], axis=0)
    to_card_sizes = np.eye(3)
    to_card_sizes[:2, :2] = np.linalg.pinv(typical.T)
    return np.asarray(to_card_sizes @ level)


def _fits(spots: Floats, fewest: int) -> list[_Fit]:
    """The tables that come close to the cheapest, from every two rows that share no card."""
    rows = [row for line in _lines(spots) for row in _rows(line, spots)]
    if len(rows) < ROWS:
        return []
    holds = np.array([[card in row.members for card in range(len(spots))] for row in rows], float)
    counts = holds.sum(1)
    possible = (holds @ holds.T == 0) & (counts[:, None] + counts >= fewest)
    tops, bottoms = np.nonzero(np.triu(possible))
    cells, own = np.array([row.spots for row in rows]), np.array([row.cost for row in rows])
    costs = own[tops] + own[bottoms] + _facing_costs(cells[tops], cells[bottoms])
    kept = costs < min(MAX_TABLE_COST, costs.min(initial=np.inf) + MIN_COST_MARGIN)
    return [
        _Fit(rows[top].members + rows[bottom].members, cells[[top, bottom]].reshape(SIZE, -1), cost)
        for top, bottom, cost in zip(tops[kept], bottoms[kept], costs[kept], strict=True)
    ]


def _lines(spots: Floats) -> list[tuple[int, ...]]:
    """Sets of cards that lie along a line, each from left to right."""
    order = np.argsort(spots[:, 0])
    x, y = spots[order].T
    runs, rises = x - x[:, None], y - y[:, None]
    left, right = np.nonzero((runs > SHORTEST_LINE) & (np.abs(rises) < STEEPEST_LINE * runs))
    slopes = rises[left, right] / runs[left, right]
    lines = np.unique(np.abs(rises[left] - runs[left] * slopes[:, None]) < LINE_REACH, axis=0)
    lines = lines[(lines.sum(1) >= SHORTEST_ROW) & (lines.sum(1) <= LONGEST_LINE)]
    is_within = lines.astype(float) @ ~lines.T == 0
    return [tuple(order[line].tolist()) for line in lines[is_within.sum(1) == 1]]


@cache
def _choices(cards: int, kept: int) -> tuple[Floats, Floats]:
    """Every way to put `kept` of a line's cards into the six cells, in order."""
    picks = np.array(list(combinations(range(cards), kept)))
    columns = np.array(list(combinations(range(COLUMNS), kept)))
    return np.repeat(picks, len(columns), 0), np.tile(columns, (len(picks), 1))


def _rows(line: tuple[int, ...], spots: Floats) -> list[_Fit]:
    """The few cheapest ways to read a line as a row."""
    options = []
    for kept in range(SHORTEST_ROW, min(len(line), COLUMNS) + 1):
        picks, columns = _choices(len(line), kept)
        cards = np.array(line)[picks]
        strides = np.diff(columns)[:, :, None]
        moves = np.diff(spots[cards], axis=1)
        step = moves.sum(1) / strides.sum(1)
        pitch = np.maximum(step[:, 0], TINY)
        errors = moves - strides * step[:, None]
        costs = (
            ((errors[:, :, 0] / pitch[:, None] / USUAL_STEP_ERROR) ** 2).sum(1)
            + ((errors[:, :, 1] / USUAL_SWAY) ** 2).sum(1)
            + (np.maximum(TIGHTEST_PITCH - pitch, 0) / USUAL_CROWDING) ** 2
            + EMPTY_CELL_COST * (COLUMNS - kept)
        )
        cheapest = np.argsort(costs)[:ROWS_FOR_EACH_LENGTH]
        options += [(costs[i], cards[i], columns[i], step[i]) for i in cheapest]
    rows = []
    for cost, cards, columns, step in sorted(options, key=lambda one: one[0])[:ROWS_FOR_EACH_LINE]:
        nearest = np.abs(np.arange(COLUMNS)[:, None] - columns).argmin(1)
        cells = spots[cards[nearest]] + (np.arange(COLUMNS) - columns[nearest])[:, None] * step
        placed = dict(zip(columns.tolist(), cards.tolist(), strict=True))
        rows.append(_Fit(tuple(map(placed.get, range(COLUMNS))), cells, float(cost)))
    return rows


def _facing_costs(tops: Floats, bottoms: Floats) -> Floats:
    """For each two rows, how far their cells are from lying opposite each other."""
    across = bottoms - tops
    spans = np.ptp(tops[:, :, 0], axis=1) + np.ptp(bottoms[:, :, 0], axis=1)
    pitch = np.maximum(spans / ROWS / (COLUMNS - 1), TINY)
    shift, gap = across.mean(1).T
    errors = across - across.mean(1, keepdims=True)
    errors[:, :, 0] /= pitch[:, None]
    costs = ((errors / USUAL_COLUMN_ERROR) ** 2).sum((1, 2))
    costs += (shift / pitch / USUAL_ROW_SHIFT) ** 2
    return np.where((abs(gap) > NARROWEST_ROW_GAP) & (abs(gap) < WIDEST_ROW_GAP), costs, np.inf)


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
