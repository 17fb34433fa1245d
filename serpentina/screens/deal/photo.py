"""A stored photo, cropped to its cards and turned so that its rows lie as the board's do."""

from itertools import combinations
from math import dist

import numpy as np

from scoring.table import CELLS, COLUMNS
from serpentina.screens.deal.count import Counted
from serpentina.storage.deal import Corners, DealPhoto
from vision.geometry import axes, shorter_side

ROOM = 0.04  # Round the cards, as a share of their span.
LABEL_SHARE = 0.45
LANES = 0, 0.5, -0.5  # From a card's middle, in label sizes.


class PhotoView:
    def __init__(self, photo: DealPhoto) -> None:
        self.photo = photo
        self.url = f"api/photos/{photo.id}.jpg"
        self.is_turned = self._rows_run_down()
        quads = [spot.corners for spot in (*photo.cells, *photo.strays) if spot]
        whole = np.array([(0, 0), photo.size], float)
        corners = np.concatenate(quads) if quads else whole
        # A gap at the end of both rows lies outside the cards that were found.
        room = np.ptp(corners, axis=0).max() * (ROOM if all(photo.cells) else 6 * ROOM)
        reach = np.concatenate([whole, corners])  # A gap may lie out of the frame.
        (left, top), (right, bottom) = np.clip(
            [corners.min(0) - room, corners.max(0) + room], reach.min(0), reach.max(0)
        )
        if self.is_turned:
            left, top, right, bottom = top, -right, bottom, -left
        self.view_box = f"{left:.0f} {top:.0f} {right - left:.0f} {bottom - top:.0f}"

    def _rows_run_down(self) -> bool:
        along = np.zeros(2)
        for row in (self.photo.cells[:COLUMNS], self.photo.cells[COLUMNS:]):
            if centres := [np.mean(spot.corners, axis=0) for spot in row if spot]:
                along += centres[-1] - centres[0]
        return bool(abs(along[1]) > abs(along[0]))

    @staticmethod
    def label_place(corners: Corners) -> tuple[float, float, float]:
        """The middle of a card, and a size for writing on it."""
        quad = np.array(corners)
        x, y = quad.mean(0).round().tolist()
        return x, y, round(shorter_side(quad) * LABEL_SHARE)

    @staticmethod
    def outline(corners: Corners) -> str:
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)

    def links(self, counted: Counted) -> str:
        """An SVG path that joins the touching cards of a pair or a run, where they lie."""
        places = {}
        for cell in counted.found.cells:
            if spot := self.photo.cells[CELLS.index(cell)]:
                x, y, size = self.label_place(spot.corners)
                places[cell] = " ".join(f"{at + LANES[counted.lane] * size:.0f}" for at in (x, y))
        touching = (pair for pair in combinations(places, 2) if dist(*pair) == 1)
        return "".join(f"M{places[one]}L{places[other]}" for one, other in touching)

    def cut_out(self, cell: int) -> str | None:
        """The SVG matrix that lays this cell's part of the photo upright on a unit square."""
        if not (spot := self.photo.cells[cell]) or cell in self.photo.out_of_frame:
            return None
        quad = np.array(spot.corners)
        straighten = np.linalg.pinv(axes(quad))
        shift = 0.5 - quad.mean(0) @ straighten
        return " ".join(f"{number:.6g}" for number in (*straighten.flat, *shift))
