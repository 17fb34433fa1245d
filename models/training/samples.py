"""Batches of crops, cut as inference cuts them and from guesses as rough as it makes."""

from math import pi

import cv2
import numpy as np

from models.training.dataset import enclosing_box
from models.training.render.chance import Chance
from models.training.render.scenes import Scene
from vision.crops import CORNER_FRAME, READER_FRAME
from vision.geometry import (
    Floats,
    Pixels,
    Quad,
    axes,
    homography,
    overlap,
    project,
    rectangle,
    turned,
)

UPRIGHT, SIDEWAYS, NO_CARD = 64, 8, 14  # The make-up of a reader's batch, in this order.
CORNER_BATCH = 96
Batch = tuple[Pixels, Floats]


def reader_batch(scenes: list[Scene], chance: Chance) -> Batch:
    """Crops, and the cards that the upright ones show."""
    crops, labels = [], []
    for number, (scene, card, quad) in enumerate(_some_cards(scenes, UPRIGHT + SIDEWAYS, chance)):
        quarters = chance.choice([0, 2]) + (number >= UPRIGHT)
        rough = _shifted(quad, chance.choice([0.008, 0.015, 0.03]), chance)
        crops.append(READER_FRAME.cut(scene.picture, turned(rough, quarters)))
        labels.append(card)
    while len(crops) < UPRIGHT + SIDEWAYS + NO_CARD:
        scene = chance.choice(scenes)
        if (place := _no_card(scene, chance)) is not None:
            crops.append(READER_FRAME.cut(scene.picture, turned(place, chance.randrange(4))))
    return _stacked(crops, chance), np.array(labels[:UPRIGHT])


def corner_batch(scenes: list[Scene], chance: Chance) -> Batch:
    """Crops, and where the true corners lie in each, for all four ways to number them."""
    crops, offsets = [], []
    for scene, _, quad in _some_cards(scenes, CORNER_BATCH, chance):
        if chance.happens(0.55):
            guess = _detected(quad, chance)
        else:
            guess = _shifted(quad, chance.choice([0.015, 0.03, 0.06]), chance)
        guess = turned(guess, chance.randrange(4))
        crops.append(CORNER_FRAME.cut(scene.picture, guess))
        true = project(homography(guess, CORNER_FRAME.inner), quad)
        offsets.append(
            [(turned(true, start) - CORNER_FRAME.inner) / CORNER_FRAME.width for start in range(4)]
        )
    return _stacked(crops, chance), np.array(offsets, np.float32)


def _stacked(crops: list[Pixels], chance: Chance) -> Pixels:
    """Some crops lose their colour: a greyscale photo must give its suits by shape alone."""
    to_grey = np.tile([0.299, 0.587, 0.114], (3, 1))
    return np.stack(
        [cv2.transform(crop, to_grey) if chance.happens(0.07) else crop for crop in crops]
    )


def _some_cards(scenes: list[Scene], count: int, chance: Chance) -> list[tuple[Scene, int, Quad]]:
    cards = [(scene, card, quad) for scene in scenes for card, quad in scene.cards]
    # Courts have no pips to count, so they need the most practice.
    return chance.choices(cards, [1.8 if card % 13 >= 10 else 1 for _, card, _ in cards], k=count)


def _shifted(quad: Quad, deviation: float, chance: Chance) -> Quad:
    noise = chance.normal(5, 2) * deviation
    return np.asarray(quad + (noise[:4] + noise[4] * 0.7) @ axes(quad), np.float32)


def _detected(quad: Quad, chance: Chance) -> Quad:
    """A box such as the detector draws. Its angle says little when the card looks square."""
    box = enclosing_box(quad)
    across, down = axes(box)
    width, height = float(np.linalg.norm(across)), float(np.linalg.norm(down))
    squarish = max(width, height) < 1.25 * min(width, height)
    error = (
        chance.spread(pi / 4)
        if chance.happens(0.3 if squarish else 0.03)
        else chance.gauss(0, 0.07)
    )
    x, y = _shifted(box, chance.choice([0.02, 0.04, 0.09]), chance).mean(0)
    width, height = (side * chance.triangular(0.78, 1.2, 1) for side in (width, height))
    return rectangle(x, y, width, height, np.arctan2(across[1], across[0]) + error)


def _no_card(scene: Scene, chance: Chance) -> Quad | None:
    """A decoy, half a card, a bit of table, or a crop that straddles cards."""
    if scene.cards and chance.happens(0.15):
        half = turned(chance.choice(scene.cards)[1], chance.choice([0, 2]))
        half[2:] += (half[1::-1] - half[2:]) * chance.uniform(0.36, 0.55)
        return _shifted(half, 0.02, chance)
    if scene.decoys and chance.happens(0.65):
        place = _shifted(chance.choice(scene.decoys), 0.03, chance)
    elif scene.cards:
        _, quad = chance.choice(scene.cards)
        place = quad + np.array([chance.spread(1.6), chance.spread(1.3)], np.float32) @ axes(quad)
    else:
        return None
    return place if all(overlap(place, quad) < 0.6 for _, quad in scene.cards) else None
