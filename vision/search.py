"""Collects the face-up cards of a photo, looking harder where the first look falls short."""

from collections.abc import Iterable
from math import sqrt

import numpy as np

from scoring.cards import DECK
from vision.detector import SIDE, Box, detect
from vision.geometry import Pixels, Quad, area, is_convex, overlap, share_in_frame
from vision.networks import Networks
from vision.recognition import Glimpse, read_boxes

SMALL_CARD = 30  # The root of its area at the detector's size, below which cards get missed.
CLOSER_SIDE = 512
SAME_CARD_OVERLAP = 0.55
LEAST_IN_FRAME = 0.6
# At the detector's size a pale card back passes for a face, so the reader has a veto.
LEAST_LIKE_A_CARD = 0.7
# A cell of the table is itself evidence of a card, as much as a fair score from the detector.
EXPECTED_SCORE = 0.35


class Search:
    def __init__(self, photo: Pixels, networks: Networks) -> None:
        self.photo, self.networks = photo, networks
        self.height, self.width = photo.shape[:2]
        self.found: list[Glimpse] = []

    @property
    def quads(self) -> list[Quad]:
        return [glimpse.quad for glimpse in self.found]

    def look(self) -> None:
        boxes = detect(self.photo, self.networks)
        sizes = [area(box.quad) ** 0.5 * SIDE / max(self.height, self.width) for box in boxes]
        self._take(boxes)
        if not self.found:
            self.look_closer()
        elif np.median(sizes) < SMALL_CARD:
            self._zoom_in()

    def look_closer(self) -> None:
        self._take(detect(self.photo, self.networks, CLOSER_SIDE))

    def look_at(self, places: Iterable[Quad]) -> None:
        self._take([Box(place, EXPECTED_SCORE) for place in places if self._is_in_view(place)])

    def _zoom_in(self) -> None:
        corners = np.concatenate(self.quads)
        room = 2 * float(np.median([area(quad) for quad in self.quads])) ** 0.5
        left, top = np.maximum(corners.min(0) - room, 0).astype(int)
        right, bottom = (corners.max(0) + room).astype(int)
        boxes = detect(self.photo[top:bottom, left:right], self.networks)
        self._take([Box(box.quad + np.array([left, top], np.float32), box.score) for box in boxes])

    def _take(self, boxes: list[Box]) -> None:
        boxes = [box for box in boxes if self._is_new(box.quad)]
        glimpses = read_boxes(self.photo, [box.quad for box in boxes], self.networks)
        judged = [
            (_belief(box, glimpse), glimpse) for box, glimpse in zip(boxes, glimpses, strict=True)
        ]
        for belief, glimpse in sorted(judged, key=lambda pair: -pair[0]):
            believed = belief > 0.5 and glimpse.is_card > LEAST_LIKE_A_CARD
            wanted = believed and len(self.found) < len(DECK)
            if wanted and self._is_in_view(glimpse.quad) and self._is_new(glimpse.quad):
                self.found.append(glimpse)

    def _is_new(self, quad: Quad) -> bool:
        return all(overlap(quad, known) < SAME_CARD_OVERLAP for known in self.quads)

    def _is_in_view(self, quad: Quad) -> bool:
        return is_convex(quad) and share_in_frame(quad, self.width, self.height) > LEAST_IN_FRAME


def _belief(box: Box, glimpse: Glimpse) -> float:
    """The chance that this is a face-up card, taking detector and reader as two witnesses."""
    legible = glimpse.is_card * sqrt(glimpse.likelihood.max())
    agreed = box.score * legible
    return agreed / (agreed + (1 - box.score) * (1 - legible) + 1e-9)
