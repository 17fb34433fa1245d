"""Collects the face-up cards of a photo, and looks again where the first look falls short."""

from collections.abc import Iterable

import numpy as np

from scoring.cards import DECK
from vision import thresholds
from vision.crops import Frame
from vision.detector import SIDE, Box
from vision.evidence import CardEvidence
from vision.geometry import Floats, Quad, is_convex, overlap, shorter_side
from vision.grid import MIN_CARDS, Grid, fit_grids
from vision.inference import Inference
from vision.plane import surroundings
from vision.recognition import Recogniser

MAX_SIDE = 2 * SIDE  # Of the detector's input, in a second look.


async def boxes_from_overhead(inference: Inference, part: Quad, size: Floats) -> list[Box]:
    """Detects in a rectangle on the table, whose `size` is in card widths, seen from above."""
    if not is_convex(part):
        return []
    scale = min(thresholds.STRAIGHTENED_CARD_WIDTH, MAX_SIDE / size.max())
    width, height = np.ceil(size * scale).astype(int).tolist()
    return await inference.detect_within(part, Frame(width, height, margin=0))


class Search:
    def __init__(self, inference: Inference) -> None:
        self._inference, self._recogniser = inference, Recogniser(inference)
        self._looked_at: list[tuple[Box, CardEvidence]] = []
        self._straightened_by = 0  # How many cards were known at the last look from overhead.
        self.cards: list[CardEvidence] = []

    @property
    def quads(self) -> list[Quad]:
        return [card.quad for card in self.cards]

    @property
    def unread(self) -> list[CardEvidence]:
        """What the detector or the fusion model takes for a card, but is none of the `cards`."""
        likely = (
            card
            for box, card in self._looked_at
            if box.score > thresholds.SURE_BOX_SCORE
            or box.score * (card.is_card + card.is_foreign) > 1 / 2
        )
        return self._with_those_apart(self.cards, likely)[len(self.cards) :]

    async def find_cards(self) -> None:
        for side in (SIDE, MAX_SIDE, SIDE // 2):  # For usual cards, tiny ones, and a close-up.
            if not self.cards:
                await self._look_in(await self._inference.detect(side))
        to_detector = SIDE / self._inference.outline.max()
        sides = [shorter_side(quad) * to_detector for quad in self.quads]
        if min(sides, default=np.inf) < thresholds.SMALL_CARD:
            await self._look_from_overhead()

    async def find_tables(self) -> list[Grid]:
        """Goes on from `find_cards`."""
        grids = fit_grids(self.quads)
        if grids and not any(grid.gaps for grid in grids):
            return grids
        await self._look_from_overhead()
        likely = fit_grids(self.quads, MIN_CARDS - 1)
        await self._look_in([Box(gap, score=0) for grid in likely for gap in grid.gaps])
        return fit_grids(self.quads)

    async def _look_from_overhead(self) -> None:
        """Straightens the table round the known cards, so that far ones look like near ones."""
        while len(self.cards) > self._straightened_by:
            self._straightened_by = len(self.cards)
            part, size = surroundings(self.quads, thresholds.SEARCH_MARGIN, self._inference.outline)
            await self._look_in(await boxes_from_overhead(self._inference, part, size))

    async def _look_in(self, boxes: list[Box]) -> None:
        settled = [
            card
            for box, card in self._looked_at
            if card.is_clear and box.score > thresholds.SURE_BOX_SCORE
        ]
        boxes = [box for box in boxes if self._is_free(box.quad, settled)]
        self._looked_at += zip(boxes, await self._recogniser.evidence(boxes), strict=True)
        self._looked_at.sort(key=lambda pair: -pair[0].score - pair[1].clarity)
        # In a table's empty cell, an illegible card helps the player more than a gap.
        cards = [
            card
            for box, card in self._looked_at
            if card.clarity > thresholds.MIN_CLARITY or (not box.score and card.is_card > 1 / 2)
        ]
        self.cards = self._with_those_apart([], cards)[: len(DECK)]

    def _with_those_apart(
        self, taken: list[CardEvidence], others: Iterable[CardEvidence]
    ) -> list[CardEvidence]:
        """Non-maximum suppression: of two cards in one place, the earlier is kept."""
        for card in others:
            taken = [*taken, card] if self._is_free(card.quad, taken) else taken
        return taken

    def _is_free(self, quad: Quad, taken: list[CardEvidence]) -> bool:
        """Whether it lies mostly inside the photo, and not on one of the cards `taken`."""
        return (
            is_convex(quad)
            and overlap(quad, self._inference.outline) > 1 / 2
            and all(overlap(quad, card.quad) < thresholds.MAX_OVERLAP for card in taken)
        )
