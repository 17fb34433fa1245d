"""Reads the cards in a film's frames, and spares the networks those that have not changed."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from scoring.cards import DECK
from scoring.table import SIZE
from vision.detector import SIDE, Box, detect
from vision.diagnosis import find_fault
from vision.errors import CUT_OFF, DECK_FAULTS, LayoutProblem
from vision.evidence import CardEvidence
from vision.geometry import UNIT_SQUARE, Floats, Quad, area, is_convex, overlap
from vision.inference import Inference
from vision.motion import Motion
from vision.networks import Networks
from vision.picture import Picture
from vision.reading import PhotoAnalysis, SeenCard, analyse_photo
from vision.recognition import Recogniser

# A card's size is the root of its area.
DETECTED_SIZE = 36  # In pixels of the detector's input, which finds such cards well.
MAX_SIDE = 2 * SIDE
MAX_OVERLAP = 0.5  # Cards that overlap by more are one.
LIKELY = 0.5


@dataclass(frozen=True, eq=False)
class _Read:
    evidence: CardEvidence
    appearance: Floats

    @property
    def quad(self) -> Quad:
        return self.evidence.quad


class Spotter:
    def __init__(self, networks: Networks, motion: Motion) -> None:
        self._networks, self._motion = networks, motion
        self._read: list[_Read] = []
        self._lost: list[_Read] = []  # The last few that were covered or taken away.
        self._card_size: float | None = None  # Of the smallest card last seen.
        self.fault: LayoutProblem | None = None  # Of the last look.

    async def look(
        self, frame: Picture, is_whole: bool, gaps: list[Quad], alphabets: Collection[str]
    ) -> list[SeenCard]:
        """The cards in sight. Only a whole look reads them all, as those of a photo are read."""
        motion = self._motion
        same = [one for one in self._read if motion.looks_like(one.quad, one.appearance)]
        altered = [one for one in self._read if one not in same]
        if is_whole or not self._card_size:
            analysis = await analyse_photo(frame, self._networks)
            found, self.fault = analysis.evidence, analysis.fault
            boxes = [Box(quad, 0) for quad in _quads(same)]
            found = [*found, *await self._new_cards(frame, boxes, [card.quad for card in found])]
            same, stirred = [], []
        else:
            boxes = await self._boxes_round_changes(frame, self._card_size)
            # A passing hand or a trembling camera will most likely leave a card as it was.
            stirred = [one for one in altered if motion.is_moving(one.quad)]
            boxed = [box.quad for box in boxes if box.score > LIKELY]
            same += [one for one in stirred if not _is_free(one.quad, boxed)]
            # The detector can miss a card, so the likely places are read without it.
            boxes += [Box(quad, 0) for quad in self._may_show(self._lost)]
            boxes = [box for box in boxes if motion.is_changed(box.quad)]
            boxes += [Box(quad, 0) for quad in (*gaps, *self._may_show(altered))]
            found = await self._new_cards(frame, boxes, _quads(same))
        in_sight = [_Read(card, motion.appearance(card.quad)) for card in found]
        in_sight = (in_sight + _apart(same, in_sight))[: len(DECK)]
        self._read = in_sight + _apart(stirred, in_sight)
        self._lost = [*_apart(altered, self._read), *self._lost][:SIZE]
        if in_sight:
            self._card_size = min(map(area, _quads(in_sight))) ** 0.5
        motion.mark_looked_at(everything=is_whole)
        cards = [one.evidence for one in in_sight]
        seen = PhotoAnalysis(cards, [], frame.scale).cards(alphabets)
        self.fault = self._fault(frame, cards, seen)
        return seen

    def _fault(
        self, frame: Picture, cards: list[CardEvidence], seen: list[SeenCard]
    ) -> LayoutProblem | None:
        if len({one.card for one in seen}) < len(seen):
            return LayoutProblem.CARD_TWICE
        if 2 * sum(card.is_clear for card in cards) > len(cards):
            return self.fault if self.fault in CUT_OFF else None
        is_known = not cards and self.fault in DECK_FAULTS
        return self.fault if is_known else find_fault(frame, cards, [], [])

    def _may_show(self, cards: list[_Read]) -> list[Quad]:
        is_like = self._motion.looks_roughly_like
        return [one.quad for one in cards if is_like(one.quad, one.appearance)]

    async def _boxes_round_changes(self, frame: Picture, card_size: float) -> list[Box]:
        if not (bounds := self._motion.settled_bounds()):
            return []
        margin = 2 * card_size
        corner = np.maximum(bounds[0] - margin, 0).astype(int)
        part = frame.part(*corner.tolist(), *(bounds[1] + margin).astype(int).tolist())
        side = min(MAX_SIDE, round(max(part.size) * DETECTED_SIZE / card_size))
        boxes = await detect(part, self._networks, side)
        return [Box(box.quad + corner.astype(np.float32), box.score) for box in boxes]

    async def _new_cards(
        self, frame: Picture, boxes: list[Box], known: list[Quad]
    ) -> list[CardEvidence]:
        found: list[CardEvidence] = []
        for box in boxes:  # The best come first, so lesser boxes on the same card are never read.
            taken = [*known, *(card.quad for card in found)]
            if _is_free(box.quad, taken) and not self._motion.is_moving(box.quad):
                card = await _recognise(frame, self._networks, box)
                is_in_frame = overlap(card.quad, UNIT_SQUARE * frame.size) > MAX_OVERLAP
                is_card = max(card.clarity, card.is_card * (box.score or 1)) > LIKELY
                if is_card and is_in_frame and _is_free(card.quad, taken):
                    found.append(card)
        return found


async def _recognise(frame: Picture, networks: Networks, box: Box) -> CardEvidence:
    (card,) = await Recogniser(Inference(frame, networks)).evidence([box])
    return card


def _quads(cards: list[_Read]) -> list[Quad]:
    return [one.quad for one in cards]


def _apart(some: list[_Read], others: list[_Read]) -> list[_Read]:
    taken = _quads(others)
    return [one for one in some if _is_free(one.quad, taken)]


def _is_free(quad: Quad, taken: list[Quad]) -> bool:
    return is_convex(quad) and all(overlap(quad, other) < MAX_OVERLAP for other in taken)
