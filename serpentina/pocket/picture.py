"""Pixels that `static/resampling.js` resamples. OpenCV is too large to download, NumPy too slow."""

from dataclasses import replace
from importlib import import_module
from typing import Any, Self

import numpy as np

from vision.geometry import Floats
from vision.picture import Picture, Size


class BrowserPicture(Picture):
    """Its pixels are RGBA, as a browser gives them."""

    @classmethod
    async def of(cls, source: Any, scale: float = 1) -> Self:
        """`source` is the `Pixels` of `static/pixels.js`."""
        await source.moveTo(pixels := np.empty((source.height, source.width, 4), np.uint8))
        return cls(pixels, scale)

    def warped(self, to_result: Floats, size: Size) -> Self:
        return self._resampled("warp", size, *to_result.ravel().tolist())

    def averaged(self, size: Size) -> Self:
        is_half = self.size == (2 * size[0], 2 * size[1])
        return self._resampled("halve" if is_half else "average", size)

    def _resampled(self, how: str, size: Size, *matrix: float) -> Self:
        result = np.empty((size[1], size[0], 4), np.uint8)
        import_module("browser").resample(how, self.pixels, result, *matrix)
        return replace(self, pixels=result)
