"""A deal's pairs and runs as a player counts them, each with an outline round its cards."""

from collections.abc import Collection, Iterable
from itertools import product
from typing import NamedTuple

from scoring import Combination
from scoring.combinations import Kind
from scoring.table import Cell

RUN_COLOURS = 3
INSETS = (0.02, 0.075, 0.13)  # In cell widths. Outlines that share a card lie one inside another.
CELL_ASPECT = 0.78


class Counted(NamedTuple):
    found: Combination
    so_far: int  # The points up to and including this one.
    colour: str  # A class in cards.css.
    outline: str  # An SVG path, with a cell as the unit.
    lane: int  # Those that share a card have different ones, as far as there are enough.


def counted(found: Iterable[Combination]) -> list[Counted]:
    result: list[Counted] = []
    taken: set[tuple[Cell, float]] = set()
    for one in found:
        inset = min(INSETS, key=lambda inset: sum((cell, inset) in taken for cell in one.cells))
        taken |= {(cell, inset) for cell in one.cells}
        runs = sum(earlier.found.kind is Kind.RUN for earlier in result)
        colour = "pair" if one.kind is Kind.PAIR else f"run-{runs % RUN_COLOURS}"
        so_far = one.points + (result[-1].so_far if result else 0)
        result.append(Counted(one, so_far, colour, _outline(one.cells, inset), INSETS.index(inset)))
    return result


def _outline(cells: Collection[tuple[int, int]], inset: float) -> str:
    """One stroke for each side of a cell that faces out of the shape."""
    strokes = []
    for (row, column), (down, right) in product(cells, ((0, 1), (0, -1), (1, 0), (-1, 0))):
        if (row + down, column + right) in cells:
            continue
        ends = []
        for along_y, along_x in ((right, down), (-right, -down)):
            beside = row + along_y, column + along_x
            # The side ends short at an outer corner, and goes on further at an inner one.
            turn = -1 if beside not in cells else (beside[0] + down, beside[1] + right) in cells
            x = column + (1 + right + along_x) / 2 + inset * (turn * along_x - right)
            y = row + (1 + down + along_y) / 2 + inset * CELL_ASPECT * (turn * along_y - down)
            ends.append(f"{x:.3g} {y:.3g}")
        strokes.append(f"M{ends[0]}L{ends[1]}")
    return "".join(strokes)
