"""Tiny films, put together from the rendered example."""

import struct
from functools import cache

import cv2
import numpy as np

from scoring.play import snake
from tests.pictures import outline, without

SHRINK = 2
FPS = 5
# The example's cells in the order of play, if the Director leads at the top left.
ORDER = [6 * row + column for row, column in snake((0, 0))]


@cache
def with_cards(count):
    return np.asarray(without(*ORDER[count:]).reduce(SHRINK))


def with_hand(frame, cell):
    x, y = (outline(cell).mean(0) / SHRINK).astype(int)
    return cv2.ellipse(frame.copy(), (x, y), (70, 90), 0, 0, 360, (205, 150, 125), -1)


def shifted(frame: np.ndarray, x: float, y: float, degrees: float = 0) -> np.ndarray:
    matrix = cv2.getRotationMatrix2D((frame.shape[1] / 2, frame.shape[0] / 2), degrees, 1)
    matrix[:, 2] += x, y
    return cv2.warpAffine(frame, matrix, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def play(counts=range(13)):
    """Each number of cards lies for a second."""
    return [with_cards(count) for count in counts for _ in range(FPS)]


def write(path, frames):
    writer = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"mp4v"), FPS, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
    writer.release()
    return path


def mark_as_turned(path):
    """Writes into an MP4's track header that it is to be shown turned 90° clockwise."""
    content = bytearray(path.read_bytes())
    matrix = content.rindex(b"tkhd") + 44
    struct.pack_into(">5i", content, matrix, 0, 1 << 16, 0, -1 << 16, 0)
    path.write_bytes(content)
