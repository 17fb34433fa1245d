"""Turns what a host has read in a photo into a deal for the player to check."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from serpentina.storage.deal import Deal, DealPhoto, Spot
from vision.doubt import other_ranks
from vision.geometry import axes
from vision.letters import remembered_alphabets
from vision.reading import Corners, PhotoAnalysis, SeenCard

STORED_SIDE, STORED_QUALITY = 1600, 80


class Scan(NamedTuple):
    analysis: PhotoAnalysis
    jpeg: bytes  # The photo to keep, at `STORED_SIDE` and with no tags.
    size: tuple[int, int]
    scale: float  # From the pixels of the uploaded file to those of `jpeg`.

    def as_deal(self, photo_id: str, earlier: Iterable[Deal]) -> Deal:
        """`earlier` are deals of the same deck, newest first, whose letters are remembered."""
        alphabets = remembered_alphabets(deal.letters_learned for deal in earlier)
        spots = tuple(map(self._spot, self.analysis.cards(alphabets)))
        if refusal := self.analysis.refusal:
            return Deal(
                photo=DealPhoto(
                    photo_id, self.size, strays=_row_by_row(spots), refusal=refusal.code
                )
            )
        (grid,) = self.analysis.grids
        gaps = [self._stored(self.analysis.in_file(quad)) for quad in grid.quads]
        deal = Deal(photo=DealPhoto(photo_id, self.size, strays=spots)).laid_out(grid.members, gaps)
        return replace(deal, photo=deal.photo and replace(deal.photo, read=deal.cards))

    def _spot(self, seen: SeenCard) -> Spot:
        candidates = (seen.card, *(card for card, _ in seen.runners_up))
        corners = self._stored(seen.corners)
        return Spot(corners, candidates, seen.unsure, other_ranks(seen), seen.letter)

    def _stored(self, corners: Corners) -> Corners:
        return tuple((round(x * self.scale, 1), round(y * self.scale, 1)) for x, y in corners)


def _row_by_row(spots: tuple[Spot, ...]) -> tuple[Spot, ...]:
    """Row by row, as far as they lie in rows: they are offered for the cells in this order."""
    quads = np.array([spot.corners for spot in spots])
    across, down = np.median([np.abs(axes(quad)) for quad in quads], axis=0)
    centres = quads.mean(1)
    along, rows = centres[:, across.argmax()], centres[:, 1 - across.argmax()]
    row = np.round((rows - rows.min()) / down.max())
    return tuple(spots[at] for at in np.lexsort((along, row)))
