"""Hands and forearms that reach over the table."""

from math import pi

import cv2
import numpy as np

from models.training.render.rng import Rng
from vision.geometry import Floats, Pixels, project

PALE_SKIN, DARK_SKIN = np.array([240, 200, 180]), np.array([90, 55, 40])
CIRCLE = np.exp(1j * np.linspace(0, 2 * pi, 24))
# Sizes are in card widths. Each finger has its knuckle, its angle to the arm and its length.
FINGERS = [
    (0.55 - 0.48j, -0.16, 1.15),
    (0.62 - 0.16j, -0.04, 1.3),
    (0.58 + 0.16j, 0.07, 1.2),
    (0.48 + 0.46j, 0.22, 0.95),
    (-0.3 - 0.55j, -0.8, 1.05),
]


def draw_hand(picture: Pixels, to_picture: Floats, spot: Floats, angle: float, rng: Rng) -> Pixels:
    """Paints a hand that points at `angle` to a spot on the table. Returns a mask of it."""
    heading, side = np.exp(1j * angle), rng.choice([1, -1])
    curl, splay = rng.uniform(0.45, 1), rng.uniform(0.3, 1.8)
    palm = complex(*spot) - heading * (0.6 + curl)

    def limb(start: complex, end: complex, radii: tuple[float, float]) -> Floats:
        """The outline of a tapering capsule, in the picture."""
        local = np.concatenate([start + CIRCLE * radii[0], end + CIRCLE * radii[1]])
        points = palm + heading * (local.real + 1j * side * local.imag)
        on_table = np.column_stack([points.real, points.imag])
        in_front = on_table @ to_picture[2, :2] + to_picture[2, 2] > 0.2 * to_picture[2, 2]
        return project(to_picture, on_table[in_front])

    skin = PALE_SKIN + (DARK_SKIN - PALE_SKIN) * rng.random() ** 2 + rng.normal(3) * 6
    limbs = [(limb(-5, -0.8, (0.65, 0.45)), skin), (limb(-0.35, 0.15, (0.58, 0.66)), skin)]
    for knuckle, turn, length in FINGERS:
        tip = knuckle + np.exp(1j * (turn * splay + rng.spread(0.06))) * length * curl
        limbs.append((limb(knuckle, tip, (0.18, 0.13)), skin * rng.uniform(0.92, 1.04)))
    if rng.happens(0.6):
        sleeve = limb(-9, -rng.uniform(1.7, 3.5), (0.9, 0.66))
        limbs.append((sleeve, np.array(rng.colour(15, 240))))

    layer, mask = picture.copy(), np.zeros(picture.shape[:2], np.uint8)
    for outline, colour in limbs:
        if len(outline) > 2:
            hull = cv2.convexHull(outline.astype(np.int32))
            cv2.fillConvexPoly(layer, hull, colour.tolist())
            cv2.fillConvexPoly(mask, hull, 255)
    _blend(picture, layer, mask, float(np.ptp(limbs[1][0][:, 0])) if len(limbs[1][0]) else 1, rng)
    return mask


def _blend(picture: Pixels, layer: Pixels, mask: Pixels, palm_size: float, rng: Rng) -> None:
    """Shades the hand towards its edges, so that it looks round, and casts its shadow."""
    reach = max(3, round(palm_size * 0.15))
    soft = cv2.blur(mask, (reach, reach))
    shadow = np.roll(soft, (rng.randint(0, reach), rng.randint(-reach, reach)), (0, 1))
    light = cv2.convertScaleAbs(shadow, alpha=-rng.uniform(0.15, 0.5), beta=255)
    cv2.copyTo(cv2.convertScaleAbs(soft, alpha=0.5, beta=127), mask, light)
    cv2.copyTo(layer, mask, picture)
    cv2.multiply(picture, cv2.merge([light] * 3), picture, scale=1 / 255)
