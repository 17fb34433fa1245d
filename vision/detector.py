"""Finds cards with the YOLO detector, as rotated boxes."""

from typing import NamedTuple

import numpy as np

from vision import thresholds
from vision.geometry import Floats, Pixels, Quad, rectangle, shared_area
from vision.networks import Network, Networks
from vision.picture import Picture

SIDE, STRIDE, PADDING_GREY = 320, 32, 114
NMS_IOU = 0.45
MAX_BOXES = 90  # A whole deck with its jokers, and room for false alarms.
SCORE = 4  # Its column in the output, after x, y, width and height.


class Box(NamedTuple):
    quad: Quad
    score: float


async def detect(photo: Picture, networks: Networks, side: int) -> list[Box]:
    width, height = photo.size
    scale = side / max(height, width)
    small = photo.shrunk((max(1, round(width * scale)), max(1, round(height * scale)))).rgb
    portrait = height > width
    # The detector learned from landscape pictures.
    boxes = await detect_unscaled(np.rot90(small, -1) if portrait else small, networks)
    quads = [box.quad for box in boxes]
    if portrait:
        quads = [np.column_stack([quad[:, 1], len(small) - quad[:, 0]]) for quad in quads]
    to_photo = np.array([width / small.shape[1], height / small.shape[0]], np.float32)
    return [Box(quad * to_photo, box.score) for quad, box in zip(quads, boxes, strict=True)]


async def detect_unscaled(picture: Pixels, networks: Networks) -> list[Box]:
    spare_y, spare_x = (-length % STRIDE for length in picture.shape[:2])
    top, left = spare_y // 2, spare_x // 2
    margins = (top, spare_y - top), (left, spare_x - left), (0, 0)
    padded = np.pad(picture, margins, constant_values=PADDING_GREY)
    planes = np.ascontiguousarray(padded.transpose(2, 0, 1)[None], np.float32) / 255
    (output,) = await networks.run(Network.DETECTOR, planes)
    rows = output[0].T
    return _distinct(rows[rows[:, SCORE] >= thresholds.MIN_BOX_SCORE] - (left, top, 0, 0, 0, 0))


def _distinct(rows: Floats) -> list[Box]:
    """Non-maximum suppression, best box first."""
    rows = rows[np.argsort(-rows[:, SCORE], kind="stable")]
    x, y, width, height, score, angle = rows.T
    quads = rectangle(x, y, width, height, angle)
    areas, reach = width * height, np.hypot(width, height) / 2
    waiting, kept = np.ones(len(rows), bool), list[Box]()
    while waiting.any() and len(kept) < MAX_BOXES:
        best = int(waiting.argmax())
        waiting[best] = False
        kept.append(Box(quads[best], float(score[best])))
        # Boxes that overlap so much have their middles closer than the larger one's corners.
        is_near = np.hypot(x - x[best], y - y[best]) < np.maximum(reach, reach[best])
        # Most are near copies, which overlap by far more than that and need not be measured.
        waiting &= np.abs(quads - quads[best]).max((1, 2)) > min(width[best], height[best]) / 12
        for rival in np.flatnonzero(waiting & is_near):
            shared = shared_area(quads[best], quads[rival])
            waiting[rival] = shared <= NMS_IOU * (areas[best] + areas[rival] - shared)
    return kept
