"""Finds cards with the YOLO detector, as rotated boxes."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.geometry import Floats, Pixels, Quad, rectangle
from vision.networks import Network, Networks

SIDE, STRIDE, PADDING_GREY = 320, 32, 114
LOWEST_SCORE = 0.15  # Low, because the reader throws out what is no card.
MOST_OVERLAP = 0.45
MOST_BOXES = 90  # A whole deck with its jokers, and room for false alarms.
SCORE = 4  # Its column in the output, after x, y, width and height.


class Box(NamedTuple):
    quad: Quad
    score: float


def detect(photo: Pixels, networks: Networks, side: int = SIDE) -> list[Box]:
    height, width = photo.shape[:2]
    scale = side / max(height, width)
    small = _shrunk(photo, (max(1, round(width * scale)), max(1, round(height * scale))))
    portrait = height > width
    # The detector learned from landscape pictures.
    boxes = detect_unscaled(
        cv2.rotate(small, cv2.ROTATE_90_CLOCKWISE) if portrait else small, networks
    )
    quads = [box.quad for box in boxes]
    if portrait:
        quads = [np.column_stack([quad[:, 1], len(small) - quad[:, 0]]) for quad in quads]
    to_photo = np.array([width / small.shape[1], height / small.shape[0]], np.float32)
    return [Box(quad * to_photo, box.score) for quad, box in zip(quads, boxes, strict=True)]


def _shrunk(photo: Pixels, size: tuple[int, int]) -> Pixels:
    # OpenCV averages several times faster by halves than by an odd ratio.
    while photo.shape[1] >= 2 * size[0] and photo.shape[0] >= 2 * size[1]:
        height, width = photo.shape[0] // 2, photo.shape[1] // 2
        photo = cv2.resize(
            photo[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA
        )
    return cv2.resize(photo, size, interpolation=cv2.INTER_AREA)


def detect_unscaled(picture: Pixels, networks: Networks) -> list[Box]:
    spare_y, spare_x = (-length % STRIDE for length in picture.shape[:2])
    top, left = spare_y // 2, spare_x // 2
    margins = (top, spare_y - top), (left, spare_x - left), (0, 0)
    padded = np.pad(picture, margins, constant_values=PADDING_GREY)
    (output,) = networks.run(
        Network.DETECTOR, padded.transpose(2, 0, 1)[None].astype(np.float32) / 255
    )
    return [
        Box(rectangle(x - left, y - top, width, height, angle), float(score))
        for x, y, width, height, score, angle in _distinct(output[0].T)
    ]


def _distinct(rows: Floats) -> Floats:
    """Non-maximum suppression, best box first."""
    rows = rows[rows[:, SCORE] >= LOWEST_SCORE]
    rects = [((x, y), (w, h), np.degrees(angle)) for x, y, w, h, _, angle in rows.tolist()]
    kept = cv2.dnn.NMSBoxesRotated(rects, rows[:, SCORE].tolist(), 0, MOST_OVERLAP)
    return rows[list(kept)[:MOST_BOXES]]
