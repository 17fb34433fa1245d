"""A stored photo, cropped to its cards and turned so that its rows lie as the board's do."""

import numpy as np

from scoring.table import COLUMNS
from serpentina.storage.records import Corners, Sighting

ROOM = 0.04  # Round the cards, as a share of their span.


class PhotoView:
    def __init__(self, sighting: Sighting) -> None:
        self.sighting = sighting
        self.url = f"api/photos/{sighting.photo}.jpg"
        self.is_turned = self._rows_run_down()
        quads = [*(sight.corners for sight in sighting.cells if sight), *sighting.strays]
        whole = np.array([(0, 0), sighting.size], float)
        corners = np.concatenate(quads) if quads else whole
        # A gap at the end of both rows lies outside the cards that were found.
        room = np.ptp(corners, axis=0).max() * (ROOM if all(sighting.cells) else 6 * ROOM)
        (left, top), (right, bottom) = np.clip(
            [corners.min(0) - room, corners.max(0) + room], *whole
        )
        if self.is_turned:
            left, top, right, bottom = top, -right, bottom, -left
        self.view_box = f"{left:.0f} {top:.0f} {right - left:.0f} {bottom - top:.0f}"

    def _rows_run_down(self) -> bool:
        along = np.zeros(2)
        for row in (self.sighting.cells[:COLUMNS], self.sighting.cells[COLUMNS:]):
            if centres := [np.mean(sight.corners, axis=0) for sight in row if sight]:
                along += centres[-1] - centres[0]
        return bool(abs(along[1]) > abs(along[0]))

    @staticmethod
    def outline(corners: Corners) -> str:
        return " ".join(f"{x},{y}" for x, y in corners)

    def cut_out(self, cell: int) -> str | None:
        if not (sight := self.sighting.cells[cell]):
            return None
        corners = "&".join(f"corner={x},{y}" for x, y in sight.corners)
        return f"api/photos/{self.sighting.photo}/card.jpg?{corners}"
