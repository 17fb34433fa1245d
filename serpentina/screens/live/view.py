"""What is drawn over the camera's picture: the cards, one line of guidance, and the board."""

from typing import NamedTuple

import numpy as np

from scoring import Card, score
from scoring.play import in_cells, snake
from scoring.table import CELLS, SIZE
from serpentina.screens.deal.count import Counted, counted
from serpentina.screens.live.camera import Camera
from serpentina.screens.live.corrections import START, corrected_plays
from serpentina.screens.live.watched import is_same_deal
from serpentina.storage.deal import Deal
from serpentina.storage.devices import DeviceState
from serpentina.storage.match import Match
from vision.errors import LayoutProblem
from vision.geometry import axes
from vision.watching import Scene

FLATTEST = 0.3  # A card's short side in the picture against its long one, from 25° above it.
ENOUGH_TO_JUDGE = 3  # Cards.


class Place(NamedTuple):
    turn: int
    cell: int  # In the deal.
    card: Card | None


class LiveView:
    def __init__(self, camera: Camera, state: DeviceState, match: Match | None) -> None:
        scene = camera.watcher.scene
        self.size, self.drift, self.seen = camera.size, camera.drift, scene.cards
        self.guide, self.has_board = _guide(scene, camera.is_propped), camera.has_seen_play
        self.failure = camera.failure
        # Cards that are laid to try the phone's place may pass for plays.
        is_placing = not camera.count and len(scene.plays) <= ENOUGH_TO_JUDGE
        self.is_calm = self.guide in ("place", "sees_well") and not (is_placing or self.failure)
        plays, self.recorded, doubted = scene.plays, None, []
        if deal := scene.deal:
            plays = tuple(deal.table[cell] for cell in snake(deal.start or START))
            lying, recent = Deal(deal.table.cards), reversed(match.deals if match else ())
            self.recorded = next((one for one in recent if is_same_deal(lying, one)), None)
            doubted = [deal.table[cell] for cell in deal.doubts]
        self.plays = " ".join(map(str, plays))
        corrected = corrected_plays(plays, state.corrections)
        # A player who names a card that lies elsewhere too has shown that one to be misread.
        doubted += [card for card in plays if corrected.count(card) > 1]
        marked = [at for at, card in enumerate(in_cells(plays, START)) if card in doubted]
        self.shown = self.recorded or Deal(in_cells(corrected, START))
        self.unsure = self.shown.unsure if self.recorded else marked

    @property
    def places(self) -> list[Place]:
        """Row by row, with the Director's on top, so that the board does not turn at the end."""
        cells = snake(self.shown.start or START)
        turns = map(snake(START).index, CELLS)
        found = ((turn, CELLS.index(cells[turn])) for turn in turns)
        return [Place(turn, cell, self.shown.cards[cell]) for turn, cell in found]

    @property
    def count(self) -> list[Counted]:
        table = Deal(tuple(place.card for place in self.places)).table
        return counted(score(table, self.shown.runs).combinations) if table else []


def _guide(scene: Scene, is_propped: bool) -> str:
    """A key in the catalogue's section `guide`."""
    cards, fault = scene.cards, scene.fault
    if fault and fault is not LayoutProblem.NO_CARDS:
        return fault
    if not is_propped:
        is_unclear = scene.deal and scene.deal.doubts
        return "unclear" if is_unclear else "hold_still" if len(cards) >= SIZE else "aim"
    if len(cards) < ENOUGH_TO_JUDGE:
        return "place"
    sides = np.linalg.norm([axes(np.array(one.corners)) for one in cards], axis=2)
    if np.median(sides.min(1) / sides.max(1)) < FLATTEST:
        return "too_low"
    return "sees_poorly" if 3 * sum(one.unsure for one in cards) > len(cards) else "sees_well"
