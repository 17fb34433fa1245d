"""The referee's and the solver's findings, for the screen."""

from functools import lru_cache
from typing import NamedTuple

from scoring import Table, review
from scoring.play import CORNERS, snake
from scoring.referee import Revoke
from scoring.table import CELLS
from serpentina.storage.draft import Draft

_remembered_review = lru_cache(32)(review)  # The screen is drawn again every second.


class Snake(NamedTuple):
    numbers: list[int]  # Of each cell's play, in reading order.
    line: str  # SVG points, in cells.


def snake_of(start: tuple[int, int]) -> Snake:
    order = snake(start)
    line = " ".join(f"{column + 0.5},{row + 0.5}" for row, column in order)
    return Snake([order.index(cell) + 1 for cell in CELLS], line)


class ReviewView:
    corners = tuple(map(CELLS.index, CORNERS))

    def __init__(self, draft: Draft, table: Table) -> None:
        deal = draft.deal
        start = None if draft.choosing_corner else deal.start
        self.unsure = deal.unsure
        self.snake = snake_of(start) if start else None
        self.result = _remembered_review(table, deal.runs, start) if start else None

    def to_check(self, revoke: Revoke) -> list[int]:
        """The cells read with doubt on which this complaint rests."""
        cells = [play.cell for play in (revoke.lead, revoke.answer, *revoke.could_have_followed)]
        return [cell for cell in map(CELLS.index, cells) if cell in self.unsure]
