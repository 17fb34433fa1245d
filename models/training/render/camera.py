"""A phone's view of the table, and what light, lens and sensor do to the picture."""

import io
from dataclasses import dataclass
from functools import cache
from math import cos, radians, sin, tan

import cv2
import numpy as np
from PIL import Image

from models.training.render.rng import Rng
from vision.geometry import Floats, Pixels, Quad, project

LIGHT_MAP = (160, 120)


@dataclass(frozen=True)
class View:
    tilt: float = 20  # Degrees from overhead.
    bearing: float = 0  # Degrees round the table from which the photo is taken.
    roll: float = 0
    fill: float = 0.85  # How much of the frame the cards span.
    size: tuple[int, int] = (1024, 768)
    # Degrees along the long side. Without it, the picture is a crop from a camera at any distance.
    field_of_view: float | None = None


@dataclass(frozen=True)
class Light:
    gain: Pixels  # For each pixel, with 128 for none.
    saturation: float
    curve: Pixels

    def on(self, part: Pixels, x: int = 0, y: int = 0) -> Pixels:
        """Lights the part of a picture whose top left is at (x, y)."""
        gain = self.gain[y : y + len(part), x : x + part.shape[1]]
        mixing = self.saturation * np.eye(3) + (1 - self.saturation) / 3
        return cv2.LUT(cv2.transform(cv2.multiply(part, gain, scale=1 / 128), mixing), self.curve)


def propped_view(bearing: float, elevation: float, rng: Rng) -> View:
    """A phone that films from `elevation` degrees above the table. Bearing 0 is a player's seat."""
    return View(
        tilt=90 - elevation,
        bearing=bearing + rng.choice([0, 180]),
        roll=rng.gauss(0, 2),
        fill=rng.uniform(0.55, 0.85),
        size=(1920, 1080),
        field_of_view=rng.uniform(62, 74),
    )


def table_to_picture(places: list[Quad], view: View, rng: Rng) -> Floats:
    corners = np.concatenate(places)
    if view.field_of_view:
        return _through_lens(corners, view, view.field_of_view, rng)
    middle = corners.mean(0)
    distance = max(
        3.5, float(np.abs(corners - middle).max()) * rng.uniform(2, 3.6) / view.fill**0.5
    )
    matrix = _pinhole(view, middle, distance)
    seen = project(matrix, corners)
    low, span, size = seen.min(0), np.ptp(seen, axis=0), np.array(view.size)
    scale = float((size / span).min()) * view.fill
    offset = (size - span * scale) * (rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8))
    return np.asarray(_move(offset - low * scale, scale) @ matrix)


def _through_lens(corners: Floats, view: View, field_of_view: float, rng: Rng) -> Floats:
    """A true camera: it aims near the cards, and comes closer until they fill their share."""
    size, aim = np.array(view.size), corners.mean(0) + rng.normal(2) * 0.3
    lens = _move(size / 2, size.max() / 2 / tan(radians(field_of_view / 2)))
    distance = 10 * float(np.ptp(corners, axis=0).max())
    while True:
        seen = project(lens @ _pinhole(view, aim, distance * 0.98), corners)
        if (np.ptp(seen, axis=0) > size * view.fill).any() or ((seen < 0) | (seen > size)).any():
            return np.asarray(lens @ _pinhole(view, aim, distance))
        distance *= 0.98


def _pinhole(view: View, aim: Floats, distance: float) -> Floats:
    tilt = radians(view.tilt)
    pinhole = np.array([[1, 0, 0], [0, cos(tilt), 0], [0, -sin(tilt), distance]])
    return np.asarray(_turn(view.roll) @ pinhole @ _turn(view.bearing) @ _move(-aim, 1))


def _turn(degrees: float) -> Floats:
    return np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), [0, 0, 1]])


def _move(offset: Floats, scale: float) -> Floats:
    return np.array([[scale, 0, offset[0]], [0, scale, offset[1]], [0, 0, 1]])


def photographed(picture: Pixels, harshness: float, rng: Rng) -> Pixels:
    """A clean rendering as a camera would record it. `harshness` runs from 0 to 1."""
    picture = any_light(picture.shape[1::-1], harshness, rng).on(picture)
    if rng.happens(0.35 * harshness):
        picture = with_glare(picture, rng.uniform(0.3, 0.9), rng)
    if rng.happens(0.2 * harshness):
        picture = shaken(picture, rng.uniform(2, 8), rng)
    else:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + rng.random() ** 3 * 1.4 * harshness)
    if rng.happens(0.3):
        amount = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (5, 5)), -amount, 0)
    return noisy(picture, 0.5 + rng.random() ** 3 * 11 * harshness, rng)


def any_light(size: tuple[int, ...], harshness: float, rng: Rng) -> Light:
    light = 1 + rng.clouds(*LIGHT_MAP, 3, 2) * rng.uniform(0, 0.22) * harshness
    if rng.happens(0.45 * harshness):
        edge = rng.clouds(*LIGHT_MAP, rng.randint(2, 6), rng.randint(2, 5))
        light *= 1 - np.clip(edge * rng.uniform(2, 30), 0, 1) * rng.uniform(0.2, 0.72)
    light *= 1 + harshness * rng.choice([rng.uniform(-0.7, 0), rng.spread(0.25), rng.spread(0.3)])
    warmth, green = rng.gauss(0.03, 0.12) * harshness, rng.gauss(0, 0.05) * harshness
    if rng.happens(0.07 * harshness):
        warmth = rng.uniform(0.25, 0.65)
    cast = (
        1 + min(warmth * 0.3, warmth),
        1 + green - max(0, warmth) * rng.uniform(0, 0.45),
        1 - warmth,
    )
    gain = cv2.merge(
        [cv2.convertScaleAbs(np.maximum(light, 0.14), alpha=128 * share) for share in cast]
    )
    saturation = 1 + rng.uniform(-0.45, 0.25) * harshness
    veil, gamma = rng.random() ** 3 * 45 * harshness, 1.45 ** rng.spread(harshness)
    curve = (veil + (255 - veil) * np.linspace(0, 1, 256) ** gamma).astype(np.uint8)
    return Light(cv2.resize(gain, size), saturation, curve)


def with_glare(picture: Pixels, strength: float, rng: Rng) -> Pixels:
    y, x = np.mgrid[: LIGHT_MAP[1], : LIGHT_MAP[0]].astype(np.float32)
    across = (x - rng.uniform(30, 130)) / rng.uniform(7, 32)
    down = (y - rng.uniform(30, 90)) / rng.uniform(7, 32)
    clear = cv2.convertScaleAbs(1 - strength * np.exp(-(across**2) - down**2), alpha=255)
    kept = cv2.resize(cv2.merge([clear] * 3), picture.shape[1::-1])
    return cv2.bitwise_not(cv2.multiply(cv2.bitwise_not(picture), kept, scale=1 / 255))


def shaken(picture: Pixels, length: float, rng: Rng) -> Pixels:
    side, angle = int(length) | 1, rng.uniform(0, np.pi)
    steps = np.linspace(-0.5, 0.5, 64) * length
    edges = np.arange(side + 3) - side / 2 - 1
    trail = np.histogram2d(steps * sin(angle), steps * cos(angle), [edges, edges])[0]
    return cv2.filter2D(picture, -1, trail / trail.sum())


def out_of_focus(picture: Pixels, rng: Rng) -> Pixels:
    return cv2.GaussianBlur(picture, (0, 0), max(picture.shape) * rng.uniform(0.0035, 0.007))


def overexposed(picture: Pixels, rng: Rng) -> Pixels:
    return cv2.convertScaleAbs(picture, alpha=rng.uniform(1, 2), beta=rng.uniform(130, 190))


def underexposed(picture: Pixels, rng: Rng) -> Pixels:
    return noisy(cv2.convertScaleAbs(picture, alpha=rng.uniform(0.02, 0.06)), 4, rng)


def as_video_frame(picture: Pixels, rng: Rng) -> Pixels:
    """Compressed as a film's key frame is: a lossy WebP is one frame of the VP8 video codec."""
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "WEBP", quality=rng.randint(45, 90), method=0)
    return np.asarray(Image.open(file))


def noisy(picture: Pixels, deviation: float, rng: Rng, whole: tuple[int, ...] = ()) -> Pixels:
    """`whole` is the size of the frame, if the picture is only a part of one."""
    height, width = picture.shape[:2]
    x, y = rng.randrange(64), rng.randrange(64)
    grain = _grain(*(whole or (width, height)))[y : y + height, x : x + width]
    return cv2.addWeighted(picture, 1, grain, deviation / 32, -4 * deviation)


@cache
def _grain(width: int, height: int) -> Pixels:
    """Drawing fresh noise for each picture would take longer than all the rest."""
    rng, shape = Rng(0), (height + 64, width + 64)
    grain = 0.8 * rng.normal(*shape, 1) + 0.6 * rng.normal(*shape, 3)
    return np.asarray(np.clip(128 + 32 * grain, 0, 255), np.uint8)
