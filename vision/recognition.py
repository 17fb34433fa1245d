"""Turns rough boxes into cards: finds the true corners, then reads the straightened face."""

from dataclasses import dataclass

import numpy as np

from vision.crops import CORNER_FRAME, READER_FRAME
from vision.geometry import Floats, Pixels, Quad, axes, homography, is_convex, project, turned
from vision.networks import Network, Networks

UPRIGHT, SIDEWAYS, NO_CARD = range(3)
CORNER_PASSES = 3
SETTLED = 0.04  # A corner that moved by less than this share of the crop needs no further pass.
SECOND_LOOK_BELOW = 0.98
# A second look shifts and scales the crop a little: (across, down, growth), in card sizes.
SECOND_LOOKS = ((0.02, 0.015, 0.05), (-0.02, -0.015, 0.05), (0.0, 0.0, -0.03))


@dataclass(frozen=True)
class Glimpse:
    """What one crop shows, before its neighbours have a say."""

    quad: Quad  # Upright, or upside down, which is the same for a card.
    is_card: float
    likelihood: Floats  # For each card of `scoring.cards.DECK`; sums to 1.


def read_boxes(photo: Pixels, boxes: list[Quad], networks: Networks) -> list[Glimpse]:
    """One glimpse for each box."""
    if not boxes:
        return []
    quads = [_taller_than_wide(quad) for quad in _true_corners(photo, boxes, networks)]
    names, kinds = _read(photo, quads, networks)

    # A card seen from a chair can look wider than tall, so the reader has the last word.
    if doubted := [index for index, kind in enumerate(kinds) if kind[UPRIGHT] < 0.9]:
        others = [turned(quads[index]) for index in doubted]
        for index, quad, name, kind in zip(
            doubted, others, *_read(photo, others, networks), strict=True
        ):
            if kind[UPRIGHT] > kinds[index, UPRIGHT]:
                quads[index], names[index], kinds[index] = quad, name, kind

    is_card = 1 - kinds[:, NO_CARD]
    unclear = np.flatnonzero((_softmax(names).max(1) < SECOND_LOOK_BELOW) & (is_card > 0.2))
    if len(unclear):
        nudged = [_nudged(quads[index], *nudge) for index in unclear for nudge in SECOND_LOOKS]
        more = _read(photo, nudged, networks)[0].reshape(len(unclear), len(SECOND_LOOKS), -1)
        names[unclear] = (names[unclear] + more.sum(1)) / (1 + len(SECOND_LOOKS))
    return list(map(Glimpse, quads, is_card.tolist(), _softmax(names)))


def _true_corners(photo: Pixels, boxes: list[Quad], networks: Networks) -> list[Quad]:
    quads, moving = list(boxes), list(range(len(boxes)))
    for _ in range(CORNER_PASSES):
        crops = np.stack([CORNER_FRAME.cut(photo, quads[index]) for index in moving])
        (offsets,) = networks.run(Network.CORNERS, crops)
        unsettled = []
        for index, offset in zip(moving, offsets, strict=True):
            to_photo = homography(CORNER_FRAME.inner, quads[index])
            quad = project(to_photo, CORNER_FRAME.inner + offset * CORNER_FRAME.width)
            if is_convex(quad):
                quads[index] = quad
                if np.abs(offset).max() > SETTLED:
                    unsettled.append(index)
        if not (moving := unsettled):
            break
    return quads


def _taller_than_wide(quad: Quad) -> Quad:
    width, height = np.linalg.norm(axes(quad), axis=1)
    return turned(quad) if width > height else quad


def _nudged(quad: Quad, across: float, down: float, growth: float) -> Quad:
    return np.asarray(quad + (quad - quad.mean(0)) * growth + np.array([across, down]) @ axes(quad))


def _read(photo: Pixels, quads: list[Quad], networks: Networks) -> tuple[Floats, Floats]:
    """Each crop's logits for the 52 cards, and its probabilities for the three kinds."""
    crops = np.stack([READER_FRAME.cut(photo, quad) for quad in quads])
    rank, suit, kind = networks.run(Network.READER, crops)
    names = (suit[:, :, None] + rank[:, None, :]).reshape(len(quads), -1)
    return names, _softmax(kind)


def _softmax(logits: Floats) -> Floats:
    odds = np.exp(logits.astype(np.float64) - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))
