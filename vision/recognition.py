"""Runs the face, index and letter networks on the cards of one photo."""

from collections.abc import Sequence

import numpy as np

from vision.corners import true_corners
from vision.crops import (
    FACE_FRAME,
    INDEX_VIEW,
    LETTER_VIEW,
    SPARE_CORNERS,
    USUAL_CORNERS,
    Corner,
    CornerView,
)
from vision.evidence import MAYBE_A_FIGURE, CardEvidence
from vision.geometry import Floats, Quad, axes, flipped, turned
from vision.networks import FaceKind, Network, Networks
from vision.picture import Picture

SURELY_UPRIGHT, SURELY_SIDEWAYS = 0.9, 0.8
SQUARISH = 1.28  # A card on its side looks so tall from about 55° off the vertical.
MAYBE_A_CARD, LIKELY_A_CARD = 0.2, 0.5
SECOND_LOOK_BELOW = 0.96  # Just under what a clear card gets, since a second look is slow.
# A second look shifts and scales the crop a little: (across, down, growth), in card sizes.
SECOND_LOOKS = ((0.02, 0.015, 0.05), (-0.02, -0.015, 0.05), (0.0, 0.0, -0.03))
# If fewer of the indices than this can be read, the photo is also tried as a mirror image.
MIRROR_TRIAL_BELOW, MIRROR_LEAD = 0.85, 0.15
CARDS_IN_MIRROR_TRIAL = 8

_Logits = list[Floats]  # The face network's, then the index network's, with a row for each card.


class Recogniser:
    def __init__(self, photo: Picture, networks: Networks) -> None:
        self.photo, self.networks = photo, networks
        self.is_mirrored: bool | None = None  # Until there are cards to tell by.

    async def evidence(self, boxes: list[Quad]) -> list[CardEvidence]:
        """One for each box."""
        if not boxes:
            return []
        quads, faces = await self._upright(await true_corners(self.photo, boxes, self.networks))
        logits = [*faces, *await self._indices(quads)]
        found = _evidence(quads, logits)
        if self.is_mirrored is None and await self._find_mirroring(found):
            found = _evidence(quads, logits := await self._look(quads))
        cards = [at for at, one in enumerate(found) if one.is_card > MAYBE_A_CARD]
        unclear = [at for at in cards if found[at].undisputed < SECOND_LOOK_BELOW]
        courts = [at for at in cards if at not in unclear and found[at].has_figure > MAYBE_A_FIGURE]
        better = await self._checked([found[at] for at in courts])
        if unclear:
            better += await self._look_again(
                [quads[at] for at in unclear], [first[unclear] for first in logits]
            )
        for at, one in zip(courts + unclear, better, strict=True):
            found[at] = one
        return found

    async def _look_again(self, quads: list[Quad], first: _Logits) -> list[CardEvidence]:
        """With shifted crops, and at the other two corners, which may lie more open."""
        more = await self._look([_nudged(quad, *nudge) for nudge in SECOND_LOOKS for quad in quads])
        *faces, glyphs, suits, in_view = (
            np.concatenate([one, others]).reshape(-1, *one.shape).mean(0)
            for one, others in zip(first, more, strict=True)
        )
        usual = await self._checked(_evidence(quads, [*faces, glyphs, suits, in_view]))
        spare = await self._indices(quads, SPARE_CORNERS)
        others = _evidence(quads, [*faces, *spare], SPARE_CORNERS)
        others = await self._checked(others, SPARE_CORNERS)
        return list(map(CardEvidence.with_indices_of, usual, others))

    async def _checked(
        self, evidence: list[CardEvidence], corners: Sequence[Corner] = USUAL_CORNERS
    ) -> list[CardEvidence]:
        if not evidence:
            return []
        quads = [one.quad for one in evidence]
        opinions = await self._in_corners(Network.LETTER, LETTER_VIEW, quads, corners)
        return list(map(CardEvidence.with_second_opinion, evidence, *map(_softmax, opinions)))

    async def _upright(self, quads: list[Quad]) -> tuple[list[Quad], _Logits]:
        """A card seen from a chair can look wider than tall, so its face says which way is up."""
        quads = [turned(quad) if _tallness(quad) < 1 else quad for quad in quads]
        faces = await self._faces(quads)
        upright, sideways = _softmax(faces[0])[:, [FaceKind.UPRIGHT, FaceKind.SIDEWAYS]].T
        # Some jokers pass for a court when turned, so a long card needs more reason.
        may_turn = (np.array(list(map(_tallness, quads))) < SQUARISH) | (sideways > SURELY_SIDEWAYS)
        if doubted := np.flatnonzero(may_turn & (upright < SURELY_UPRIGHT)).tolist():
            others = await self._faces([turned(quads[at]) for at in doubted])
            chances = _softmax(others[0])[:, FaceKind.UPRIGHT]
            for row in np.flatnonzero(chances > np.maximum(upright[doubted], MAYBE_A_CARD)):
                quads[doubted[row]] = turned(quads[doubted[row]])
                for first, other in zip(faces, others, strict=True):
                    first[doubted[row]] = other[row]
        return quads, faces

    async def _find_mirroring(self, evidence: list[CardEvidence]) -> bool:
        cards = [one for one in evidence if one.is_card > LIKELY_A_CARD]
        if not cards:
            return False
        self.is_mirrored = False
        if _legibility(cards) < MIRROR_TRIAL_BELOW:
            cards = cards[:CARDS_IN_MIRROR_TRIAL]
            quads = [card.quad for card in cards]
            mirrored = _evidence(quads, await self._look(list(map(flipped, quads))))
            self.is_mirrored = _legibility(mirrored) > _legibility(cards) + MIRROR_LEAD
        return self.is_mirrored

    async def _look(self, quads: list[Quad]) -> _Logits:
        return [*await self._faces(quads), *await self._indices(quads)]

    async def _faces(self, quads: list[Quad]) -> _Logits:
        crops = (FACE_FRAME.cut(self.photo, self._as_printed(quad)) for quad in quads)
        ranks, suits, kinds, in_view = await self.networks.run(Network.FACE, crops)
        return [kinds, ranks, suits, in_view]

    async def _indices(
        self, quads: list[Quad], corners: Sequence[Corner] = USUAL_CORNERS
    ) -> _Logits:
        return await self._in_corners(Network.INDEX, INDEX_VIEW, quads, corners)

    async def _in_corners(
        self, network: Network, view: CornerView, quads: list[Quad], corners: Sequence[Corner]
    ) -> _Logits:
        cards = map(self._as_printed, quads)
        crops = (view.cut(self.photo, card, corner) for card in cards for corner in corners)
        outputs = await self.networks.run(network, crops)
        return [output.reshape(len(quads), -1, output.shape[1]) for output in outputs]

    def _as_printed(self, quad: Quad) -> Quad:
        return flipped(quad) if self.is_mirrored else quad


def _evidence(
    quads: list[Quad], logits: _Logits, corners: Sequence[Corner] = USUAL_CORNERS
) -> list[CardEvidence]:
    kinds, ranks, suits, from_afar, glyphs, index_suits, up_close = logits
    from_afar = from_afar[:, [list(Corner).index(corner) for corner in corners]]
    in_view = 1 / (1 + np.exp(-(from_afar + up_close[..., 0]).astype(np.float64) / 2))
    faces, indices = map(_softmax, (kinds, ranks, suits)), map(_softmax, (glyphs, index_suits))
    return list(map(CardEvidence, quads, *faces, in_view, *indices))


def _legibility(cards: list[CardEvidence]) -> float:
    return float(np.mean([card.has_index * card.by_indices.sum(0).max() for card in cards]))


def _tallness(quad: Quad) -> float:
    width, height = np.linalg.norm(axes(quad), axis=1)
    return float(height / width)


def _nudged(quad: Quad, across: float, down: float, growth: float) -> Quad:
    return np.asarray(quad + (quad - quad.mean(0)) * growth + np.array([across, down]) @ axes(quad))


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits.astype(np.float64) - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))
