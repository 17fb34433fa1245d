"""Collects the face-up cards of a photo, looking harder where the first look falls short."""

from collections.abc import Iterable
from itertools import combinations
from math import sqrt

import numpy as np

from scoring.cards import DECK
from vision.detector import SIDE, Box, detect
from vision.evidence import CardEvidence
from vision.geometry import Quad, area, around, is_convex, overlap, share_in_frame
from vision.networks import Networks
from vision.picture import Picture
from vision.recognition import Recogniser

SMALL_CARD = 30  # The root of its area at the detector's size, below which cards get missed.
ROOM_ROUND_CARDS = 2  # In card sizes, when zooming in.
CLOSER_SIDE = 512
CROWD = 20  # So many cards stay small however far we zoom in.
SAME_CARD_OVERLAP = 0.55
MOST_HALVES = 4
LEAST_IN_FRAME = 0.6
MORE_LIKELY_THAN_NOT = 0.5
# At the detector's size a pale card back or a joker passes for a face, so the others have a veto.
LEAST_LIKE_A_CARD, LEAST_LIKE_AN_INDEX = 0.6, 0.3
# A cell of the table is itself evidence of a card, as much as a fair score from the detector.
EXPECTED_SCORE, LEAST_WITNESS = 0.35, 0.3
FAIR_SCORE, CLEAR = 0.3, 0.85
LACKING_INDEX_COST = 0.7


class Search:
    def __init__(self, photo: Picture, networks: Networks) -> None:
        self.photo, self.networks = photo, networks
        self.width, self.height = photo.size
        self.found: list[CardEvidence] = []
        self.foreign: list[CardEvidence] = []
        self._recogniser = Recogniser(photo, networks)
        self._has_looked_closer = False

    @property
    def quads(self) -> list[Quad]:
        return [one.quad for one in self.found]

    @property
    def is_foreign_deck(self) -> bool:
        """German hearts pass for French ones, so the deck is judged as a whole."""
        return len(self.foreign) > sum(one.clarity > CLEAR for one in self.found)

    async def look(self) -> None:
        boxes = await detect(self.photo, self.networks)
        sizes = [area(box.quad) ** 0.5 * SIDE / max(self.height, self.width) for box in boxes]
        await self._take(boxes)
        await self._join_halves(boxes)
        if not self.found or len(self.found) > CROWD:
            await self.look_closer()
        elif np.median(sizes) < SMALL_CARD:
            await self._zoom_in()

    async def look_closer(self) -> None:
        if not self._has_looked_closer and not self.is_foreign_deck:
            self._has_looked_closer = True
            await self._take(await detect(self.photo, self.networks, CLOSER_SIDE))

    async def look_at(self, cells: Iterable[Quad]) -> None:
        """In an empty cell of the table, an unsure card serves the player better than a gap."""
        if not self.is_foreign_deck:
            self.foreign = []  # So these may be French too.
            boxes = [Box(cell, EXPECTED_SCORE) for cell in cells if self._is_in_view(cell)]
            await self._take(boxes, one_witness_will_do=True)

    async def _join_halves(self, boxes: list[Box]) -> None:
        """The detector may take a long card for two, and neither half passes for a card."""
        unused = [box for box in boxes if box.score > FAIR_SCORE and self._is_new(box.quad)]
        wholes = [
            Box(around(one.quad, other.quad), min(one.score, other.score))
            for one, other in combinations(unused[:MOST_HALVES], 2)
            if overlap(one.quad, other.quad) > 0
        ]
        await self._take(wholes)

    async def _zoom_in(self) -> None:
        corners = np.concatenate(self.quads)
        room = ROOM_ROUND_CARDS * float(np.median([area(quad) for quad in self.quads])) ** 0.5
        left, top = np.maximum(corners.min(0) - room, 0).astype(int)
        right, bottom = (corners.max(0) + room).astype(int)
        boxes = await detect(self.photo.part(left, top, right, bottom), self.networks)
        await self._take(
            [Box(box.quad + np.array([left, top], np.float32), box.score) for box in boxes]
        )

    async def _take(self, boxes: list[Box], one_witness_will_do: bool = False) -> None:
        boxes = [box for box in boxes if self._is_new(box.quad)]
        evidence = await self._recogniser.evidence([box.quad for box in boxes])
        # Of two cards in one place, the one on top has both its indices in view.
        judged = sorted(
            zip(boxes, evidence, strict=True),
            key=lambda pair: -_belief(*pair) * (1 + pair[1].readable.min()),
        )
        for box, one in judged:
            if not (self._is_in_view(one.quad) and self._is_new(one.quad)):
                continue
            is_card = _is_believed(box, one) or (one_witness_will_do and _has_witness(one))
            if is_card and len(self.found) < len(DECK):
                self.found.append(one)
            elif box.score > FAIR_SCORE and one.is_foreign > MORE_LIKELY_THAN_NOT:
                self.foreign.append(one)

    def _is_new(self, quad: Quad) -> bool:
        known = (*self.found, *self.foreign)
        return all(overlap(quad, one.quad) < SAME_CARD_OVERLAP for one in known)

    def _is_in_view(self, quad: Quad) -> bool:
        return is_convex(quad) and share_in_frame(quad, self.width, self.height) > LEAST_IN_FRAME


def _is_believed(box: Box, one: CardEvidence) -> bool:
    is_vetoed = one.is_card < LEAST_LIKE_A_CARD or one.has_index < LEAST_LIKE_AN_INDEX
    return not is_vetoed and _belief(box, one) > MORE_LIKELY_THAN_NOT


def _has_witness(one: CardEvidence) -> bool:
    """Two like indices round a strange picture, or a face with anything but bare corners."""
    by_face = one.is_card * max(1 - one.lacks_index, one.has_index)
    return max(one.agreement, by_face) > LEAST_WITNESS


def _belief(box: Box, one: CardEvidence) -> float:
    """The chance that this is a face-up card, taking the box and its content as two witnesses."""
    legible = one.is_card * one.has_index * sqrt(one.by_indices.max())
    legible *= 1 - LACKING_INDEX_COST * one.lacks_index
    agreed, denied = box.score * legible, (1 - box.score) * (1 - legible)
    return agreed / (agreed + denied) if agreed else 0
