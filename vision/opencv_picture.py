"""Resampling by OpenCV, on a computer."""

from dataclasses import replace
from typing import Self

import cv2

from vision.geometry import Floats
from vision.picture import Picture, Size


class OpenCvPicture(Picture):
    def warped(self, to_result: Floats, size: Size) -> Self:
        pixels = cv2.warpPerspective(self.pixels, to_result, size, borderMode=cv2.BORDER_REPLICATE)
        return replace(self, pixels=pixels)

    def averaged(self, size: Size) -> Self:
        return replace(self, pixels=cv2.resize(self.pixels, size, interpolation=cv2.INTER_AREA))
