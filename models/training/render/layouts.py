"""Where cards lie on the table, measured in card widths."""

from dataclasses import dataclass
from math import pi

import numpy as np

from models.training.render.rng import Rng
from vision.geometry import Quad, axes, overlap, rectangle

CARD_LENGTH = 1.45  # Of a usual card.


@dataclass(frozen=True)
class Spacing:
    gap: float = 0.15  # Between neighbours in a row; below 0 they overlap.
    row_gap: float = 0.2
    crookedness: float = 0.03
    upside_down: float = 0.5  # The chance that a card of the first row faces the far player.


def any_spacing(rng: Rng) -> Spacing:
    if rng.happens(0.2):  # Crowded both ways, so that many indices are clipped or hidden.
        return Spacing(rng.uniform(-0.14, 0), rng.uniform(-0.1, 0), rng.uniform(0.01, 0.04))
    return Spacing(
        gap=rng.uniform(-0.13, 0.04) if rng.happens(0.2) else rng.uniform(0.03, 0.45),
        row_gap=rng.choice([rng.uniform(-0.1, 0.1), rng.uniform(0.05, 0.5), rng.uniform(0, 1.6)]),
        crookedness=rng.choice([0.01, 0.02, 0.04, 0.08]),
    )


def grid(rows: int, columns: int, length: float, spacing: Spacing, rng: Rng) -> list[Quad]:
    """Cards of the given length in rows, in reading order."""
    places, sway = [], spacing.crookedness
    for row in range(rows):
        shift, slope, bow = (
            rng.spread(3 * sway),
            rng.spread(sway * 0.6),
            rng.spread(sway * 0.25),
        )
        for column in range(columns):
            along = column - (columns - 1) / 2
            x = along * (1 + spacing.gap) + shift + rng.gauss(0, sway * 0.6)
            y = (
                row * (length + spacing.row_gap)
                + along * slope
                + along**2 * bow
                + rng.gauss(0, sway)
            )
            flip = pi * (row == 0 and rng.happens(spacing.upside_down))
            places.append(rectangle(x, y, 1, length, flip + slope + rng.gauss(0, sway * 1.2)))
    return places


def scatter(count: int, length: float, rng: Rng) -> list[Quad]:
    places: list[Quad] = []
    reach, allowed = count**0.5 * rng.uniform(0.65, 1.05), rng.choice([0.0, 0.0, 0.06, 0.18])
    for _ in range(count * 12):
        place = rectangle(
            rng.spread(reach * 1.2), rng.spread(reach * 0.85), 1, length, rng.spread(pi)
        )
        if len(places) < count and all(overlap(place, other) <= allowed for other in places):
            places.append(place)
    return places


def piles(count: int, length: float, rng: Rng) -> list[Quad]:
    """Small heaps of cards, each from the bottom up: askew, or slid along as in patience."""
    places = []
    for base in scatter(count, length, rng):
        x, y = base.mean(0) * 1.45
        across = axes(base)[0]
        angle = float(np.arctan2(across[1], across[0]))
        slide = rng.choice([(rng.spread(0.7), 0), (0, rng.uniform(0.15, 0.7))]) @ axes(base)
        is_askew = rng.happens(0.6)
        for _ in range(rng.choice([1, 2, 2, 2, 3])):
            places.append(rectangle(x, y, 1, length, angle))
            step = (rng.spread(0.8), rng.spread(0.8)) if is_askew else slide
            x, y, angle = x + step[0], y + step[1], angle + rng.spread(1.6 if is_askew else 0.06)
    return places


def beside(taken: list[Quad], width: float, length: float, rng: Rng) -> Quad:
    """A free place near those that are taken."""
    corners = np.concatenate(taken)
    reach = 0.6
    while True:
        (left, top), (right, bottom) = corners.min(0) - reach, corners.max(0) + reach
        angle = rng.choice([rng.spread(0.2), rng.spread(pi)])
        place = rectangle(rng.uniform(left, right), rng.uniform(top, bottom), width, length, angle)
        if all(overlap(place, other) == 0 for other in taken):
            return place
        reach += 0.05
