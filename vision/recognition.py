"""Looks at the cards in boxes with the small networks, and has the fusion model weigh that."""

from collections.abc import Sequence

import numpy as np

from scoring.cards import Rank
from vision import thresholds
from vision.corners import true_corners
from vision.crops import FACE_FRAME, INDEX_VIEW, LETTER_VIEW, SPARE_CORNERS, USUAL_CORNERS, Corner
from vision.detector import Box
from vision.evidence import FEATURES, CardEvidence
from vision.geometry import Floats, Quad, axes, flipped, turned
from vision.inference import Inference
from vision.letters import NUMBERS
from vision.networks import FaceKind, Network


class Recogniser:
    def __init__(self, inference: Inference, is_mirrored: bool | None = None) -> None:
        self._inference = inference
        self._is_mirrored = is_mirrored  # Unless given, the first cards decide it.

    async def evidence(self, boxes: list[Box]) -> list[CardEvidence]:
        """One for each box."""
        if not boxes:
            return []
        quads, seen = await self.first_look(boxes)
        cards = await self._fused(quads, seen)
        unclear = [
            at
            for at, card in enumerate(cards)
            if card.is_card > thresholds.MIN_CLARITY and card.clarity < thresholds.VERY_CLEAR_CARD
        ]
        if not unclear:
            return cards
        await self.second_look(quads, seen, np.array(unclear))
        return await self._fused(quads, seen)

    async def first_look(self, boxes: list[Box]) -> tuple[Floats, Floats]:
        """Each box's card as an upright quad, and the `FEATURES` of its face and two indices."""
        corners = await true_corners(self._inference, [box.quad for box in boxes])
        quads, seen = await self._upright(corners)
        seen["box_score"][:, 0] = [box.score for box in boxes]
        await self._run(Network.INDEX, quads, seen, np.arange(len(boxes)))
        cards = np.flatnonzero(seen["face_kind"].argmax(1) == FaceKind.UPRIGHT)
        if self._is_mirrored is None and len(cards):
            self._is_mirrored = await self._is_clearer_mirrored(quads[cards], seen[cards])
            if self._is_mirrored:
                return await self.first_look(boxes)
        lettered = cards[seen["index_glyph"][cards].sum(1).argmax(1) >= len(NUMBERS)]
        await self._run(Network.LETTER, quads, seen, lettered)
        return quads, seen

    async def second_look(self, quads: Floats, seen: Floats, cards: Floats) -> None:
        """Completes these cards' features: both networks, on all four corners."""
        await self._run(Network.LETTER, quads, seen, cards[~seen["letter_suit"][cards].any((1, 2))])
        for network in (Network.INDEX, Network.LETTER):
            await self._run(network, quads, seen, cards, SPARE_CORNERS)

    async def _fused(self, quads: Floats, seen: Floats) -> list[CardEvidence]:
        rows = seen.view(np.float32).reshape(len(seen), -1)
        kinds, indices, figures = await self._inference.networks.run(Network.FUSION, rows)
        courts = _softmax(seen["face_rank"])[:, Rank.JACK - 1 :].sum(1).tolist()
        return list(map(CardEvidence, quads, *kinds.T[:2].tolist(), indices, figures, courts))

    async def _upright(self, corners: list[Quad]) -> tuple[Floats, Floats]:
        """From a low angle a card can look wider than tall, so its face says which way is up."""
        quads = np.array([turned(quad) if _is_wide(quad) else quad for quad in corners])
        seen = np.zeros(len(quads), FEATURES)
        await self._run(Network.FACE, quads, seen, np.arange(len(quads)))
        doubted = np.flatnonzero(_uprightness(seen) < thresholds.CLEAR_CARD)
        other_quads, other = np.roll(quads, -1, axis=1), seen.copy()
        await self._run(Network.FACE, other_quads, other, doubted)
        better = _uprightness(other) > _uprightness(seen)
        quads[better], seen[better] = other_quads[better], other[better]
        return quads, seen

    async def _is_clearer_mirrored(self, quads: Floats, seen: Floats) -> bool:
        to_beat, mirrored = _legibility(seen) + thresholds.MIRROR_MARGIN, seen.copy()
        if to_beat >= 1:
            return False
        await self._run(Network.INDEX, flipped(quads), mirrored, np.arange(len(quads)))
        return _legibility(mirrored) > to_beat

    async def _run(
        self,
        network: Network,
        quads: Floats,
        seen: Floats,
        cards: Floats,
        corners: Sequence[Corner] = USUAL_CORNERS,
    ) -> None:
        """Runs a network on the `cards` among the `quads`, and writes its logits into `seen`."""
        if not len(cards) or not corners:
            return
        wholes = flipped(quads[cards]) if self._is_mirrored else quads[cards]
        frame, parts, places = FACE_FRAME, iter(wholes), [cards]
        if view := {Network.INDEX: INDEX_VIEW, Network.LETTER: LETTER_VIEW}.get(network):
            frame, parts = view.frame, (view.part(card, at) for card in wholes for at in corners)
            slots = [list(Corner).index(corner) for corner in corners]
            places = [cards.repeat(len(slots)), np.tile(slots, len(cards))]
        outputs = await self._inference.on_crops(network, frame, parts)
        fields = [field for field in FEATURES.names or () if field.startswith(network)]
        for field, output in zip(fields, outputs, strict=True):
            seen[field][*places] = output


def _is_wide(quad: Quad) -> bool:
    width, height = np.linalg.norm(axes(quad), axis=1)
    return bool(width > height)


def _uprightness(seen: Floats) -> Floats:
    return _softmax(seen["face_kind"])[:, FaceKind.UPRIGHT]


def _legibility(seen: Floats) -> float:
    """How sure the index network is of these cards' glyphs, on average."""
    return float(_softmax(seen["index_glyph"][:, :2])[..., :-1].max(2).mean())


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))
