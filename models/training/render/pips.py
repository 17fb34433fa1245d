"""The shapes of a deck's four suits, as ink masks."""

import cv2
import numpy as np

from models.training.render.art import Art
from models.training.render.chance import Chance
from models.training.render.freehand import engraved, spade_head
from vision.geometry import Pixels

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
SIDE = 128


def choose_pips(art: Art, chance: Chance) -> list[Pixels]:
    pips = [_reshaped(_any_pip(suit, art, chance), chance) for suit in range(len(art.pips))]
    return [engraved(pip, chance) for pip in pips] if art.freehand and chance.happens(0.1) else pips


def _any_pip(suit: int, art: Art, chance: Chance) -> Pixels:
    """In training both black suits get every kind of stem, so that the head tells them apart."""
    if suit == SPADES and art.freehand and chance.happens(0.5):
        return _on_a_stem(spade_head(chance), chance)
    if suit == SPADES and not art.held_out and chance.happens(0.55):
        return _on_a_stem(cv2.flip(chance.choice(art.pips[HEARTS]), 0), chance)
    if suit == CLUBS and not art.held_out and chance.happens(0.3):
        return _on_a_stem(_trefoil(chance), chance)
    return chance.choice(art.pips[suit])


def _trefoil(chance: Chance) -> Pixels:
    head, radius = np.zeros((SIDE, SIDE), np.uint8), chance.randint(27, 33)
    height = round(radius * chance.uniform(3.4, 3.8))
    for leaf in (SIDE // 2, radius), (radius, height - radius), (SIDE - radius, height - radius):
        cv2.circle(head, leaf, radius, 255, cv2.FILLED)
        cv2.line(head, leaf, (SIDE // 2, height - radius), 255, radius // 2)
    return head[:height]


def _on_a_stem(head: Pixels, chance: Chance) -> Pixels:
    y, x = np.mgrid[:SIDE, :SIDE]
    down = np.clip(2 * y / SIDE - 1, 0, 1) ** chance.uniform(1.5, 5)
    half_width = chance.uniform(2, 7) + down * chance.uniform(8, 36)
    stem = (y > SIDE * 0.4) & (np.abs(x - SIDE / 2 + 0.5) < half_width)
    pip: Pixels = stem.astype(np.uint8) * 255
    height = round(SIDE * chance.uniform(0.58, 0.88))
    pip[:height] = np.maximum(pip[:height], cv2.resize(head, (SIDE, height)))
    return pip


def _reshaped(pip: Pixels, chance: Chance) -> Pixels:
    """A pip made a little fatter or thinner along its height, and sometimes engraved."""
    pip = cv2.resize(pip, (64, 64))
    y, x = np.mgrid[:64, :64].astype(np.float32)
    waist = 1 + chance.uniform(0, 0.07) * np.abs(chance.clouds(1, 64, 1, 4))
    x, y = 31.5 + (x - 31.5) * waist, y + np.float32(chance.spread(3)) * np.sin(y / 20)
    pip = cv2.remap(pip, x, y, cv2.INTER_LINEAR)
    if chance.happens(0.12):
        depth = cv2.distanceTransform((pip > 127).astype(np.uint8), cv2.DIST_L2, 3)
        groove = np.abs(depth - chance.uniform(4, 12)) < 1.2
        pip[groove | ((depth > 5) & (chance.clouds(64, 64, 14, 14) > 1.1))] = 60
    return pip
