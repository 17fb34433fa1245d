"""Turns what a host has read in a photo or a frame into a deal for the player to check."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scoring.table import Cell
from serpentina.storage import photos
from serpentina.storage.deal import Deal, DealPhoto, Spot
from vision.doubt import other_ranks
from vision.geometry import axes
from vision.letters import remembered_alphabets
from vision.reading import Corners, PhotoAnalysis, Reading, SeenCard

STORED_SIDE, STORED_QUALITY = 1600, 80


class StoredCopy(NamedTuple):
    """The photo to keep, at `STORED_SIDE` and with no tags."""

    jpeg: bytes
    size: tuple[int, int]
    scale: float  # From the pixels of the original to these.

    @property
    def photo(self) -> DealPhoto:
        return DealPhoto(photos.id_of(self.jpeg), self.size)

    def with_reading(self, reading: Reading, start: Cell | None) -> Deal:
        cards = tuple(seen.card if seen else None for seen in reading.cells)
        cells = tuple(self.spot(seen) if seen else None for seen in reading.cells)
        return Deal(cards, start=start, photo=replace(self.photo, cells=cells, read=cards))

    def spot(self, seen: SeenCard) -> Spot:
        candidates = (seen.card, *(card for card, _ in seen.runners_up))
        corners = self.scaled(seen.corners)
        return Spot(corners, candidates, seen.unsure, other_ranks(seen), seen.letter)

    def scaled(self, corners: Corners) -> Corners:
        return tuple((round(x * self.scale, 1), round(y * self.scale, 1)) for x, y in corners)


class Scan(NamedTuple):
    analysis: PhotoAnalysis
    copy: StoredCopy

    def as_deal(self, earlier: Iterable[Deal]) -> Deal:
        analysis, photo = self.analysis, self.copy.photo
        spots = tuple(map(self.copy.spot, analysis.cards(alphabets_after(earlier))))
        if refusal := analysis.refusal:
            return Deal(photo=replace(photo, strays=_row_by_row(spots), refusal=refusal.code))
        (grid,) = analysis.grids
        gaps = [self.copy.scaled(analysis.in_file(quad)) for quad in grid.quads]
        deal = Deal(photo=replace(photo, strays=spots)).laid_out(grid.members, gaps)
        return replace(deal, photo=deal.photo and replace(deal.photo, read=deal.cards))


def alphabets_after(earlier: Iterable[Deal]) -> frozenset[str]:
    """`earlier` are deals of the same deck, newest first, whose letters are remembered."""
    return remembered_alphabets(deal.letters_learned for deal in earlier)


def _row_by_row(spots: tuple[Spot, ...]) -> tuple[Spot, ...]:
    """Row by row, as far as they lie in rows: they are offered for the cells in this order."""
    quads = np.array([spot.corners for spot in spots])
    across, down = np.median([np.abs(axes(quad)) for quad in quads], axis=0)
    centres = quads.mean(1)
    along, rows = centres[:, across.argmax()], centres[:, 1 - across.argmax()]
    row = np.round((rows - rows.min()) / down.max())
    return tuple(spots[at] for at in np.lexsort((along, row)))
