"""Reads the cards in a film's frames, and spares the networks those that have not changed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from scoring.cards import DECK
from scoring.table import SIZE
from vision import thresholds
from vision.detector import Box
from vision.diagnosis import find_fault
from vision.errors import CUT_OFF, DECK_FAULTS, LayoutProblem
from vision.evidence import CardEvidence
from vision.geometry import Floats, Quad, is_convex, overlap
from vision.inference import Inference
from vision.motion import Motion
from vision.networks import Networks
from vision.picture import Picture
from vision.plane import rectangles_round
from vision.reading import analyse
from vision.recognition import Recogniser
from vision.search import boxes_from_overhead

MARGIN = 1  # Round a change, in card widths.
MAX_OVERLAP = 0.5  # Cards that overlap by more are one.
LIKELY = 0.5
MIN_PLANE = 3  # Fewer cards may all be in a hand, and say nothing of how the table lies.


class Look(Enum):
    CHANGES = auto()  # At what has changed, and at a table's gaps.
    AGAIN = auto()  # At the known cards.
    WHOLE = auto()  # At those, and at the whole frame as at a photo.


@dataclass(frozen=True, eq=False)
class _Read:
    evidence: CardEvidence
    appearance: Floats

    @property
    def quad(self) -> Quad:
        return self.evidence.quad


class Spotter:
    def __init__(self, networks: Networks, motion: Motion) -> None:
        self.fault: LayoutProblem | None = None  # Why the last look saw badly.
        self._networks, self._motion = networks, motion
        self._read: list[_Read] = []
        self._lost: list[_Read] = []  # The last few that were covered or taken away.
        self._plane: list[Quad] = []  # The last few cards read, which show the table's plane.

    async def look(self, frame: Picture, look: Look, gaps: list[Quad]) -> list[CardEvidence]:
        """The cards in sight."""
        motion, inference = self._motion, Inference(frame, self._networks)
        same = [one for one in self._read if motion.looks_like(one.quad, one.appearance)]
        altered = [one for one in self._read if one not in same]
        if look is Look.CHANGES and len(self._plane) >= MIN_PLANE:
            boxes = await self._boxes_round_changes(inference)
            # A passing hand or a trembling camera will most likely leave a card as it was.
            stirred = [one for one in altered if motion.is_moving(one.quad)]
            boxed = [box.quad for box in boxes if box.score > LIKELY]
            same += [one for one in stirred if not _is_free(one.quad, boxed)]
            # The detector can miss a card, so the likely places are read without it.
            boxes += [Box(quad, 0) for quad in self._may_show(self._lost)]
            boxes = [box for box in boxes if motion.is_changed(box.quad)]
            boxes += [Box(quad, 0) for quad in (*gaps, *self._may_show(altered))]
            found = await self._new_cards(inference, boxes, _quads(same))
        else:
            found = await self._all_cards(
                inference, look, self._read if look is Look.AGAIN else same
            )
            same, stirred = [], []
        in_sight = [_Read(card, motion.appearance(card.quad)) for card in found]
        in_sight = (in_sight + _apart(same, in_sight))[: len(DECK)]
        self._read = in_sight + _apart(stirred, in_sight)
        self._lost = [*_apart(altered, self._read), *self._lost][:SIZE]
        self._plane = [*(card.quad for card in found), *self._plane][: 2 * SIZE]
        motion.mark_looked_at(everything=look is Look.WHOLE)
        cards = [one.evidence for one in in_sight]
        if cards or look is not Look.WHOLE:  # That has also judged the cards that it left out.
            self.fault = self._fault(frame, cards)
        return cards

    def _fault(self, frame: Picture, cards: list[CardEvidence]) -> LayoutProblem | None:
        """Only a whole look can tell that a card is cut off, or that a deck is foreign."""
        if 2 * sum(card.is_clear for card in cards) > len(cards):
            return self.fault if self.fault in CUT_OFF else None
        return (
            self.fault
            if self.fault in DECK_FAULTS and not cards
            else find_fault(frame, cards, [], [])
        )

    def _may_show(self, cards: list[_Read]) -> list[Quad]:
        is_like = self._motion.looks_roughly_like
        return [one.quad for one in cards if is_like(one.quad, one.appearance)]

    async def _boxes_round_changes(self, inference: Inference) -> list[Box]:
        boxes = []
        for part, size in rectangles_round(self._motion.settled_spots(), self._plane, MARGIN):
            boxes += await boxes_from_overhead(inference, part, size)
        return sorted(boxes, key=lambda box: -box.score)

    async def _new_cards(
        self, inference: Inference, boxes: list[Box], known: list[Quad]
    ) -> list[CardEvidence]:
        found: list[CardEvidence] = []
        for box in boxes:  # The best come first, so lesser boxes on the same card are never read.
            taken = [*known, *(card.quad for card in found)]
            if _is_free(box.quad, taken) and not self._motion.is_moving(box.quad):
                found += [
                    one for one in await _cards(inference, [box]) if _is_free(one.quad, taken)
                ]
        return found

    async def _all_cards(
        self, inference: Inference, look: Look, known: list[_Read]
    ) -> list[CardEvidence]:
        found = []
        if look is not Look.AGAIN:
            analysis = await analyse(inference, wants_table=True)
            found, self.fault, self._plane = analysis.evidence, analysis.fault, []
        # A search may miss a known card, or outline it together with its neighbour.
        indices = {card.likeliest for card in found}
        confirmed = [one.evidence for one in known if one.evidence.likeliest in indices]
        others = [Box(one.quad, 0) for one in known if one.evidence not in confirmed]
        return _clearest([*found, *confirmed, *await _cards(inference, others)])


async def _cards(inference: Inference, boxes: list[Box]) -> list[CardEvidence]:
    seen = zip(boxes, await Recogniser(inference).evidence(boxes), strict=True)
    cards = ((box.score or 1, card if box.score else _where_one_is_due(card)) for box, card in seen)
    return [
        card
        for score, card in cards
        if max(card.clarity, card.is_card * score) > LIKELY
        and overlap(card.quad, inference.outline) > MAX_OVERLAP
    ]


def _where_one_is_due(card: CardEvidence) -> CardEvidence:
    """There, what seems to be from a deck without indices is a card whose index is illegible."""
    is_card = card.is_card + card.is_foreign
    if card.is_card > LIKELY or is_card < thresholds.CLEAR_CARD:
        return card
    index = (card.is_card * card.index + card.is_foreign / card.index.size) / is_card
    return replace(card, is_card=is_card, is_foreign=0, index=index)


def _clearest(cards: Iterable[CardEvidence]) -> list[CardEvidence]:
    """Of those in one place."""
    kept: list[CardEvidence] = []
    for card in sorted(cards, key=lambda card: -card.clarity):
        kept += [card] * _is_free(card.quad, [other.quad for other in kept])
    return kept


def _quads(cards: list[_Read]) -> list[Quad]:
    return [one.quad for one in cards]


def _apart(some: list[_Read], others: list[_Read]) -> list[_Read]:
    taken = _quads(others)
    return [one for one in some if _is_free(one.quad, taken)]


def _is_free(quad: Quad, taken: list[Quad]) -> bool:
    return is_convex(quad) and all(overlap(quad, other) < MAX_OVERLAP for other in taken)
