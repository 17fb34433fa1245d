"""The seeded source of every random choice in a picture."""

import random

import cv2
import numpy as np

from vision.geometry import Floats

Colour = tuple[float, float, float]


class Rng(random.Random):
    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def spread(self, reach: float) -> float:
        return self.uniform(-reach, reach)

    def colour(self, low: float = 0, high: float = 255) -> Colour:
        return self.uniform(low, high), self.uniform(low, high), self.uniform(low, high)

    def near(self, colour: Colour, reach: float) -> Colour:
        red, green, blue = (min(255, max(0, level + self.spread(reach))) for level in colour)
        return red, green, blue

    def normal(self, *shape: int) -> Floats:
        return np.random.default_rng(self.getrandbits(63)).standard_normal(shape, np.float32)

    def clouds(self, width: int, height: int, across: int, down: int) -> Floats:
        """Smooth noise with about `across` × `down` bumps and a deviation near 1."""
        return cv2.resize(self.normal(down, across), (width, height), interpolation=cv2.INTER_CUBIC)
