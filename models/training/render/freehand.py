"""Print of no deck that we have: the pips, figures and emblems that other makers draw."""

import cv2
import numpy as np

from models.training.render.ink import double_ended
from models.training.render.rng import Rng
from vision.geometry import Pixels

SIDE = 128


def spade_head(rng: Rng) -> Pixels:
    """Two lobes under a point, with flanks from hollow to full."""
    down, widest = np.linspace(0, 1, SIDE)[:, None], rng.uniform(0.58, 0.84)
    rising = np.minimum(down / widest, 1)
    flank = np.sin(rising ** rng.uniform(0.9, 2.6) * np.pi / 2) ** rng.uniform(0.8, 1.3)
    across, lobe = np.abs(np.linspace(-1, 1, SIDE)), rng.uniform(0.38, 0.52)
    lobes = ((across - 1 + lobe) / lobe) ** 2 + ((down - widest) / (1 - widest)) ** 2 < 1
    return np.where(down < widest, across < flank + 0.02, lobes).astype(np.uint8) * 255


def engraved(pip: Pixels, rng: Rng) -> Pixels:
    """With a highlight, hatching or an ornament cut out of its middle."""
    height, width = pip.shape
    depth = cv2.distanceTransform(np.pad(pip > 127, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    y, x = np.mgrid[:height, :width]
    cut = rng.choice(
        [
            cv2.resize(rosette(rng), (width, height)) > 127,
            np.sin((y + x * rng.spread(2)) * rng.uniform(0.5, 1.2)) > 0.2,
            (x < width / 2) & (depth < rng.uniform(7, 12)),
        ]
    )
    return np.where(cut & (depth > rng.uniform(3, 8)), rng.randint(0, 130), pip).astype(np.uint8)


def rosette(rng: Rng) -> Pixels:
    """A star, a flower or a wreath: anything that repeats round a middle."""
    y, x = np.mgrid[:SIDE, :SIDE] / (SIDE - 1) * 2 - 1
    radius, petals = np.hypot(x, y), rng.choice([4, 5, 5, 6, 8, 12, 16])
    turn = np.abs((np.arctan2(x, -y) * petals / np.pi + 1) % 2 - 1)
    rim = 1 - rng.uniform(0.05, 0.65) * turn ** rng.uniform(0.6, 3)
    pattern = rng.clouds(32, 32, rng.randint(2, 4), rng.randint(3, 9))
    ink = pattern[(np.minimum(radius, 1) * 31).astype(int), (turn * 31).astype(int)]
    ink = (ink > rng.choice([-9, -0.6, 0])) | (radius > rim - rng.uniform(0, 0.14))
    return np.asarray(ink & (radius < rim), np.uint8) * 255


def repainted(figure: Pixels, rng: Rng) -> Pixels:
    """In another maker's hand: other inks, soft as a painting or in two tones, and out of true."""
    height, width = figure.shape[:2]
    y, x = np.mgrid[:height, :width].astype(np.float32)
    x, y = (axis + rng.uniform(0, 5) * rng.clouds(width, height, 4, 5) for axis in (x, y))
    figure = cv2.remap(figure, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    if rng.happens(0.4):
        figure = cv2.medianBlur(figure, rng.choice([3, 5, 7]))
    if rng.happens(0.2):
        grey = cv2.cvtColor(figure, cv2.COLOR_RGB2GRAY)
        tones = np.array([rng.colour(0, 70), rng.colour(30, 230), (255, 255, 255)])
        levels = [np.interp(grey, (0, 140, 255), tone) for tone in tones.T]
        return np.dstack(levels).astype(np.uint8)
    hue, saturation, value = cv2.split(cv2.cvtColor(figure, cv2.COLOR_RGB2HSV_FULL))
    hue = (hue + 128 + 45 * rng.clouds(width, height, 3, 4) + rng.spread(60)) % 256
    saturation = cv2.convertScaleAbs(saturation, alpha=rng.uniform(0.4, 1.3))
    turned = cv2.merge([hue.astype(np.uint8) ^ 128, saturation, value])
    return cv2.cvtColor(turned, cv2.COLOR_HSV2RGB_FULL)


def portrait(figure: Pixels, rng: Rng) -> Pixels:
    """A bust on bare paper, shaded like a painting rather than outlined."""
    height, width = figure.shape[:2]
    shoulders = rng.uniform(0.65, 1)
    half = [0.1, rng.uniform(0.25, 0.45), rng.uniform(0.3, 0.5), shoulders * 0.9, shoulders]
    outline = np.interp(np.linspace(0, 8, height), range(9), [*half, *half[-2::-1]])
    reach = outline[:, None] + 0.07 * rng.clouds(width, height, 6, 10)
    shade = 0.95 + 0.2 * rng.clouds(width, height, 7, 9) + 0.1 * rng.normal(height, width)
    soft = cv2.GaussianBlur(figure, (0, 0), rng.uniform(0.5, 2))
    paint = np.clip(soft * shade[..., None] * rng.near((235, 195, 165), 50) / 225, 0, 255)
    is_bust = np.abs(np.linspace(-1, 1, width)) < reach
    return double_ended(np.where(is_bust[..., None], paint, 255).astype(np.uint8))
