"""Moves a rough box to a card's true corners, since a card in perspective is no rectangle."""

import numpy as np

from vision import thresholds
from vision.crops import CORNER_FRAME
from vision.geometry import Quad, homography, is_convex, project
from vision.inference import Inference
from vision.networks import Network

MAX_PASSES = 3


async def true_corners(inference: Inference, boxes: list[Quad]) -> list[Quad]:
    quads, moving = list(boxes), list(range(len(boxes)))
    for _ in range(MAX_PASSES):
        if not moving:
            break
        guesses = [quads[index] for index in moving]
        (offsets,) = await inference.on_crops(Network.CORNERS, CORNER_FRAME, guesses)
        unsettled = []
        for index, offset in zip(moving, offsets, strict=True):
            to_photo = homography(CORNER_FRAME.inner, quads[index])
            quad = project(to_photo, CORNER_FRAME.inner + offset * CORNER_FRAME.width)
            if is_convex(quad):
                quads[index] = quad
                if np.abs(offset).max() > thresholds.CORNERS_SETTLED:
                    unsettled.append(index)
        moving = unsettled
    return quads
