"""Real photos made worse, in the ways that phones and people make them worse."""

from collections.abc import Callable

import cv2

from models.training.render.camera import noisy, shaken, with_glare
from models.training.render.rng import Rng
from vision.draw import as_jpeg, reduced
from vision.geometry import Pixels


def _messenger(pixels: Pixels, rng: Rng) -> bytes:
    return as_jpeg(reduced(pixels, 1024), quality=50)


def _dim(pixels: Pixels, rng: Rng) -> bytes:
    return as_jpeg(noisy(cv2.convertScaleAbs(pixels, alpha=0.3), 7, rng))


def _shaken(pixels: Pixels, rng: Rng) -> bytes:
    return as_jpeg(shaken(pixels, max(pixels.shape) * 0.006, rng))


def _glare(pixels: Pixels, rng: Rng) -> bytes:
    return as_jpeg(with_glare(pixels, 0.85, rng))


DEGRADATIONS: dict[str, Callable[[Pixels, Rng], bytes]] = {
    "messenger": _messenger,
    "dim and noisy": _dim,
    "shaken": _shaken,
    "glare": _glare,
}
