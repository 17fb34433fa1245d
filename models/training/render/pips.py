"""The shapes of a deck's four suits, as ink masks."""

import cv2
import numpy as np

from models.training.render.art import Art
from models.training.render.freehand import engraved, spade_head
from models.training.render.rng import Rng
from vision.geometry import Pixels

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
SIDE = 128


def choose_pips(art: Art, rng: Rng) -> list[Pixels]:
    pips = [_reshaped(_any_pip(suit, art, rng), rng) for suit in range(len(art.pips))]
    return [engraved(pip, rng) for pip in pips] if art.freehand and rng.happens(0.1) else pips


def _any_pip(suit: int, art: Art, rng: Rng) -> Pixels:
    """In training both black suits get every kind of stem, so that the head tells them apart."""
    if suit == SPADES and art.freehand and rng.happens(0.5):
        return _on_a_stem(spade_head(rng), rng)
    if suit == SPADES and not art.held_out and rng.happens(0.55):
        return _on_a_stem(cv2.flip(rng.choice(art.pips[HEARTS]), 0), rng)
    if suit == CLUBS and not art.held_out and rng.happens(0.3):
        return _on_a_stem(_trefoil(rng), rng)
    return rng.choice(art.pips[suit])


def _trefoil(rng: Rng) -> Pixels:
    head, radius = np.zeros((SIDE, SIDE), np.uint8), rng.randint(27, 33)
    height = round(radius * rng.uniform(3.4, 3.8))
    for leaf in (SIDE // 2, radius), (radius, height - radius), (SIDE - radius, height - radius):
        cv2.circle(head, leaf, radius, 255, cv2.FILLED)
        cv2.line(head, leaf, (SIDE // 2, height - radius), 255, radius // 2)
    return head[:height]


def _on_a_stem(head: Pixels, rng: Rng) -> Pixels:
    y, x = np.mgrid[:SIDE, :SIDE]
    down = np.clip(2 * y / SIDE - 1, 0, 1) ** rng.uniform(1.5, 5)
    half_width = rng.uniform(2, 7) + down * rng.uniform(8, 36)
    stem = (y > SIDE * 0.4) & (np.abs(x - SIDE / 2 + 0.5) < half_width)
    pip: Pixels = stem.astype(np.uint8) * 255
    height = round(SIDE * rng.uniform(0.58, 0.88))
    pip[:height] = np.maximum(pip[:height], cv2.resize(head, (SIDE, height)))
    return pip


def _reshaped(pip: Pixels, rng: Rng) -> Pixels:
    """A pip made a little fatter or thinner along its height, and sometimes engraved."""
    pip = cv2.resize(pip, (64, 64))
    y, x = np.mgrid[:64, :64].astype(np.float32)
    waist = 1 + rng.uniform(0, 0.07) * np.abs(rng.clouds(1, 64, 1, 4))
    x, y = 31.5 + (x - 31.5) * waist, y + np.float32(rng.spread(3)) * np.sin(y / 20)
    pip = cv2.remap(pip, x, y, cv2.INTER_LINEAR)
    if rng.happens(0.12):
        depth = cv2.distanceTransform((pip > 127).astype(np.uint8), cv2.DIST_L2, 3)
        groove = np.abs(depth - rng.uniform(4, 12)) < 1.2
        pip[groove | ((depth > 5) & (rng.clouds(64, 64, 14, 14) > 1.1))] = 60
    return pip
