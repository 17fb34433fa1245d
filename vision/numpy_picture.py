"""Resampling for the pocket edition, which leaves OpenCV out to keep its download small.

It takes RGBA, as a browser gives it, and treats a pixel as one 32-bit number. Masking spreads two
of its channels over 16 bits each, so that one multiplication weighs both.
"""

from dataclasses import replace
from typing import Self

import numpy as np

from vision.geometry import Floats, Pixels
from vision.picture import Picture, Size

_EVERY_OTHER, _ONE_IN_EACH = np.uint32(0x00FF00FF), np.uint32(0x00010001)
_STRIP = 64  # Rows at a time, so that no copy of a whole photo is made.
_WHOLE = 256  # Weights are shares of this.


class NumpyPicture(Picture):
    def warped(self, to_result: Floats, size: Size) -> Self:
        across, down = (np.arange(side, dtype=np.float32) for side in size)
        x, y, depth = (
            row[0] * across + (row[1] * down + row[2])[:, None]
            for row in np.linalg.inv(to_result).astype(np.float32)
        )
        width, height = self.size
        (left, rightward), (top, downward) = _split(x / depth, width), _split(y / depth, height)
        pixels, first = self._packed.ravel(), top * width + left
        upper, lower = (
            _mixed(pixels.take(at, mode="clip"), pixels.take(at + 1, mode="clip"), rightward)
            for at in (first, first + width)
        )
        return self._from_packed(_mixed(upper, lower, downward))

    def averaged(self, size: Size) -> Self:
        if self.size != (2 * size[0], 2 * size[1]):
            narrow = _averaged_rows(self.pixels.swapaxes(0, 1), size[0]).swapaxes(0, 1)
            return replace(self, pixels=np.rint(_averaged_rows(narrow, size[1])).astype(np.uint8))
        packed = self.pixels.view(np.uint32)[..., 0]
        strips = (packed[top : top + _STRIP] for top in range(0, len(packed), _STRIP))
        return self._from_packed(np.concatenate(list(map(_halved, strips))))

    @property
    def _packed(self) -> Pixels:
        return np.ascontiguousarray(self.pixels).view(np.uint32)[..., 0]

    def _from_packed(self, packed: Pixels) -> Self:
        return replace(self, pixels=packed[..., None].view(np.uint8))


def _split(places: Floats, length: int) -> tuple[Floats, Floats]:
    """The pixel before each place, and the weight of the one after it."""
    fine = (np.clip(np.nan_to_num(places), 0, length - 1) * _WHOLE + 0.5).astype(np.int32)
    return fine >> 8, (fine & _WHOLE - 1).view(np.uint32)


def _spread(packed: Pixels) -> tuple[Pixels, Pixels]:
    return packed & _EVERY_OTHER, packed >> 8 & _EVERY_OTHER


def _halved(packed: Pixels) -> Pixels:
    means = []
    for channels in _spread(packed):
        rows = channels[0::2] + channels[1::2]
        means.append((rows[:, 0::2] + rows[:, 1::2] + 2 * _ONE_IN_EACH) >> 2 & _EVERY_OTHER)
    return np.asarray(means[0] | means[1] << 8)


def _mixed(first: Pixels, second: Pixels, weight: Floats) -> Pixels:
    rest = _WHOLE - weight
    even, odd = (
        one * rest + other * weight + _WHOLE // 2 * _ONE_IN_EACH
        for one, other in zip(_spread(first), _spread(second), strict=True)
    )
    return np.asarray(even >> 8 & _EVERY_OTHER | odd & ~_EVERY_OTHER)


def _averaged_rows(rows: Floats, count: int) -> Floats:
    span = len(rows) / count
    starts = np.arange(count) * span
    means = np.zeros((count, *rows.shape[1:]), np.float32)
    for step in range(int(np.ceil(span)) + 1):
        row = starts.astype(int) + step
        share = (np.minimum(row + 1, starts + span) - np.maximum(row, starts)).clip(0) / span
        means += rows[row.clip(max=len(rows) - 1)] * share.astype(np.float32)[:, None, None]
    return means
