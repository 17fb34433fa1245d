"""The corner where play began, as `review --start` names it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from statistics import fmean

from scoring.play import CORNERS
from scoring.table import Cell

Outline = Sequence[tuple[float, float]]


class Start(StrEnum):
    TOP_LEFT = "top-left"
    TOP_RIGHT = "top-right"
    BOTTOM_LEFT = "bottom-left"
    BOTTOM_RIGHT = "bottom-right"

    @property
    def cell(self) -> Cell:
        """This corner's cell in a typed table."""
        return CORNERS[list(Start).index(self)]

    def cell_in_photo(self, outlines: Mapping[Cell, Outline]) -> Cell:
        """The cell of the card in this corner of the photo, whichever way the rows run."""
        right, down = (1 if self.cell.column else -1), (1 if self.cell.row else -1)
        return max(CORNERS, key=lambda cell: fmean(right * x + down * y for x, y in outlines[cell]))
