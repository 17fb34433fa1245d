"""The order of play, to draw on a board."""

from typing import NamedTuple

from scoring.play import snake
from scoring.table import CELLS


class Snake(NamedTuple):
    numbers: list[int]  # For each cell, row by row, the number of its play.
    line: str  # An SVG polyline's points, with a cell as the unit.


def snake_of(start: tuple[int, int]) -> Snake:
    order = snake(start)
    line = " ".join(f"{column + 0.5},{row + 0.5}" for row, column in order)
    return Snake([order.index(cell) + 1 for cell in CELLS], line)
