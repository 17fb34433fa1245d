"""Fits cards to two rows of six from their geometry alone.

The cards are first mapped to a view from overhead, in which each is 1 × 1. There, every way to
read two lines of cards as the table gets a cost, and the cheapest wins if no other comes close.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from scoring.table import COLUMNS, SIZE
from vision.errors import NoTableError
from vision.geometry import Floats, Quad, area, axes, project

FEWEST_CARDS = SIZE - 2
SHORTEST_ROW, LONGEST_LINE = COLUMNS - 2, 9
STEEPEST_LINE, LINE_REACH = 0.3, 0.48  # Against the cards' own edges, and in card sizes.
WIDEST_ROW_GAP = 4.5

# Costs are squared deviations, each over what is usual for it.
EMPTY_CELL_COST = 7.0
USUAL_STEP_ERROR, USUAL_SWAY, USUAL_ROW_SHIFT, USUAL_COLUMN_ERROR = 0.22, 0.22, 0.3, 0.35
DEAREST_TABLE = 45.0
CLEAR_LEAD = 2.5


@dataclass(frozen=True)
class Grid:
    """For each cell in reading order, its card's index, and where a card lies or would lie."""

    members: tuple[int | None, ...]
    quads: tuple[Quad, ...]


@dataclass(frozen=True)
class _Row:
    members: tuple[int | None, ...]
    spots: Floats  # Of all six cells, along the row and across it.
    cost: float


@dataclass(frozen=True)
class _Fit:
    members: tuple[int | None, ...]
    spots: Floats
    cost: float


class UnclearTableError(NoTableError):
    """Several tables fit equally well. `rivals` say where a second look could settle it."""

    def __init__(self, count: int, rivals: list[Grid]) -> None:
        super().__init__("unclear_table", count=count)
        self.rivals = rivals


def fit_grid(quads: list[Quad], fewest: int = FEWEST_CARDS) -> Grid:
    if len(quads) < fewest:
        raise NoTableError("too_few_cards", count=len(quads))
    to_overhead = _overhead_view(quads)
    spots = project(to_overhead, np.array(quads)).mean(1)
    # Cards nearly always stand side by side, but may lie end to end.
    fits = [
        *_fits(spots),
        *(_Fit(f.members, f.spots[:, ::-1], f.cost) for f in _fits(spots[:, ::-1])),
    ]
    fits = [
        fit for fit in fits if fit.members.count(None) <= SIZE - fewest and fit.cost < DEAREST_TABLE
    ]
    if not fits:
        raise NoTableError("no_table", count=len(quads))
    cheapest = min(fit.cost for fit in fits)
    close = [
        _as_in_photo(fit, quads, to_overhead) for fit in fits if fit.cost < cheapest + CLEAR_LEAD
    ]
    rivals = list({grid.members: grid for grid in close}.values())
    if len(rivals) > 1:
        raise UnclearTableError(len(quads), rivals)
    return rivals[0]


def _overhead_view(quads: list[Quad]) -> Floats:
    """All cards are one size, so how their areas change across the photo tells the slant."""
    centres = np.array([quad.mean(0) for quad in quads], np.float64)
    nearness = np.cbrt([area(quad) for quad in quads])
    middle, reach = centres.mean(0), centres.std(0).max() + 1
    offsets = (centres - middle) / reach
    change = np.clip(nearness / np.median(nearness) - 1, -0.4, 0.4)
    slope = np.linalg.solve(
        offsets.T @ offsets + 0.05 * np.eye(2), offsets.T @ (change - change.mean())
    )
    centring = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, reach]]) / reach
    level = np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]) @ centring

    sides = np.array([axes(quad) for quad in project(level, np.array(quads))])
    flat = sides.reshape(len(quads), 4)
    flat = flat / np.linalg.norm(flat, axis=1, keepdims=True)
    agreement = flat @ flat.T
    like_typical = agreement[np.abs(agreement).sum(1).argmax()]
    typical = np.median(sides * np.where(like_typical < 0, -1, 1)[:, None, None], axis=0)
    to_card_sizes = np.eye(3)
    to_card_sizes[:2, :2] = np.linalg.pinv(typical.T)
    return np.asarray(to_card_sizes @ level)


def _fits(spots: Floats) -> Iterator[_Fit]:
    lines = [(line, _rows(line, spots)) for line in _lines(spots)]
    for (first, tops), (second, bottoms) in combinations(lines, 2):
        if len({*first, *second}) < FEWEST_CARDS - 1:
            continue
        for top in tops:
            for bottom in bottoms:
                members = top.members + bottom.members
                cards = [member for member in members if member is not None]
                if len(set(cards)) == len(cards):
                    cost = top.cost + bottom.cost + _facing_cost(top, bottom)
                    yield _Fit(members, np.vstack([top.spots, bottom.spots]), cost)


def _lines(spots: Floats) -> list[tuple[int, ...]]:
    """Sets of cards that lie along a line, each from left to right."""
    order = np.argsort(spots[:, 0])
    x, y = spots[order].T
    found = set()
    for left, right in combinations(range(len(x)), 2):
        run, rise = x[right] - x[left], y[right] - y[left]
        if run > 2 and abs(rise) < STEEPEST_LINE * run:
            on_line = np.abs(y - y[left] - (x - x[left]) * rise / run) < LINE_REACH
            found.add(tuple(order[on_line].tolist()))
    lines = sorted(line for line in found if SHORTEST_ROW <= len(line) <= LONGEST_LINE)
    return [line for line in lines if not any(set(line) < set(other) for other in lines)]


@cache
def _choices(cards: int, kept: int) -> tuple[Floats, Floats]:
    """Every way to put `kept` of a line's cards into the six cells, in order."""
    picks = np.array(list(combinations(range(cards), kept)))
    columns = np.array(list(combinations(range(COLUMNS), kept)))
    return np.repeat(picks, len(columns), 0), np.tile(columns, (len(picks), 1))


def _rows(line: tuple[int, ...], spots: Floats) -> list[_Row]:
    """The few cheapest ways to read a line as a row."""
    options = []
    for kept in range(SHORTEST_ROW, min(len(line), COLUMNS) + 1):
        picks, columns = _choices(len(line), kept)
        cards = np.array(line)[picks]
        strides = np.diff(columns)[:, :, None]
        moves = np.diff(spots[cards], axis=1)
        step = moves.sum(1) / strides.sum(1)
        pitch = np.maximum(step[:, 0], 1e-3)
        errors = moves - strides * step[:, None]
        costs = (
            ((errors[:, :, 0] / pitch[:, None] / USUAL_STEP_ERROR) ** 2).sum(1)
            + ((errors[:, :, 1] / USUAL_SWAY) ** 2).sum(1)
            + (np.maximum(0.8 - pitch, 0) * 20) ** 2
            + EMPTY_CELL_COST * (COLUMNS - kept)
        )
        options += [(costs[i], cards[i], columns[i], step[i]) for i in np.argsort(costs)[:4]]
    rows = []
    for cost, cards, columns, step in sorted(options, key=lambda option: option[0])[:6]:
        nearest = np.abs(np.arange(COLUMNS)[:, None] - columns).argmin(1)
        cells = spots[cards[nearest]] + (np.arange(COLUMNS) - columns[nearest])[:, None] * step
        placed = dict(zip(columns.tolist(), cards.tolist(), strict=True))
        rows.append(_Row(tuple(map(placed.get, range(COLUMNS))), cells, float(cost)))
    return rows


def _facing_cost(top: _Row, bottom: _Row) -> float:
    across = bottom.spots - top.spots
    pitch = max((np.ptp(top.spots[:, 0]) + np.ptp(bottom.spots[:, 0])) / 2 / (COLUMNS - 1), 1e-3)
    shift, gap = across.mean(0)
    if not 0.7 < abs(gap) < WIDEST_ROW_GAP:
        return np.inf
    errors = (across - (shift, gap)) / (pitch, 1) / USUAL_COLUMN_ERROR
    return float((errors**2).sum() + (shift / pitch / USUAL_ROW_SHIFT) ** 2)


def _as_in_photo(fit: _Fit, quads: list[Quad], to_overhead: Floats) -> Grid:
    """Orders the cells as they lie. Rows that run down the photo are read from the top."""
    square = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
    expected = project(np.linalg.pinv(to_overhead), fit.spots[:, None] + square)
    cells = [
        guess if member is None else quads[member]
        for member, guess in zip(fit.members, expected, strict=True)
    ]
    centres = np.array(cells).mean(1).reshape(2, COLUMNS, 2)
    order = np.arange(SIZE).reshape(2, COLUMNS)
    along, down = (centres[:, -1] - centres[:, 0]).mean(0), (centres[1] - centres[0]).mean(0)
    if along[np.abs(along).argmax()] < 0:
        order, along = order[:, ::-1], -along
    if along[0] * down[1] < along[1] * down[0]:
        order = order[::-1]
    return Grid(
        tuple(fit.members[cell] for cell in order.flat), tuple(cells[cell] for cell in order.flat)
    )
