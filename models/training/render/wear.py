"""What use and accident do to a printed face."""

import cv2
import numpy as np

from models.training.render.art import FACE_HEIGHT, FACE_WIDTH
from models.training.render.ink import frame
from models.training.render.rng import Colour, Rng
from vision.geometry import Pixels


def any_paper(rng: Rng) -> Colour:
    level = rng.uniform(205, 252)
    return rng.near((level, level - 2, level - rng.uniform(0, 22)), 4)


def worn(face: Pixels, paper: Colour, rng: Rng) -> Pixels:
    """A face on real paper: tinted, and sometimes stained or dark at the edge."""
    face = cv2.transform(face, np.diag(np.array(paper) / 255))
    if rng.happens(0.15):
        stains = np.clip(rng.clouds(FACE_WIDTH, FACE_HEIGHT, 7, 9) - 1, 0, 1)
        depth = rng.uniform(15, 70)
        brown = [cv2.convertScaleAbs(stains, alpha=depth * share) for share in (0.6, 0.8, 1.1)]
        face = cv2.subtract(face, cv2.merge(brown))
    if rng.happens(0.06):
        frame(face, 0, 0, rng.near((60, 50, 40), 40), rng.randint(2, 9))
    return face


def smudged(face: Pixels, surface: Pixels, rng: Rng) -> Pixels:
    """Blurred past reading. Some of the table may have run into its edges."""
    if rng.happens(0.5):
        face = face.copy()
        frame(face, 0, 0, cv2.mean(surface)[:3], rng.randint(5, 40))
    small = cv2.resize(face, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.GaussianBlur(small, (0, 0), rng.uniform(3.2, 10)), face.shape[1::-1])
