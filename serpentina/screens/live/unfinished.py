"""A table with a card that the camera cannot see. It is kept, so that a player can fill it in."""

from typing import NamedTuple

import numpy as np

from scoring import Card
from scoring.following import SAME_DEAL
from scoring.table import SIZE, Cell
from vision.grid import fit_grids
from vision.picture import Picture
from vision.reading import Reading
from vision.watching import Scene

PATIENCE = 8  # Seconds. The last card is forced, so nobody thinks about it for so long.
LEFT_WHEN_SWEPT = 2


class Sighting(NamedTuple):
    reading: Reading
    photo: Picture
    start: Cell | None = None


class Unfinished:
    def __init__(self) -> None:
        self._scene, self._since = Scene(), 0.0
        self._best: Sighting | None = None
        self._cards: set[Card] = set()  # Of the last such table, whether or not it was given.

    def see(self, scene: Scene, photo: Picture, time: float) -> Sighting | None:
        """Gives each table once, when it has lain long enough or is swept up."""
        if scene.deal:
            self._best = None
        elif scene is not self._scene and (reading := _one_card_short(scene)):
            cards = {seen.card for seen in reading.cells if seen}
            is_new = len(cards & self._cards) < SAME_DEAL
            if is_new or self._best:
                self._best, self._cards = Sighting(reading, photo), cards
            self._since = time if is_new else self._since
        self._scene, left = scene, sum(seen.card in self._cards for seen in scene.cards)
        has_lain = left == SIZE - 1 and time - self._since >= PATIENCE
        if not (has_lain or left <= LEFT_WHEN_SWEPT):
            return None
        found, self._best = self._best, None
        return found


def _one_card_short(scene: Scene) -> Reading | None:
    if len(scene.cards) < SIZE - 1:
        return None
    grids = fit_grids([np.array(seen.corners) for seen in scene.cards])
    if len(grids) != 1 or list(grids[0].members).count(None) != 1:
        return None
    cells = tuple(None if at is None else scene.cards[at] for at in grids[0].members)
    return Reading(cells, ()) if len({seen.card for seen in cells if seen}) == SIZE - 1 else None
