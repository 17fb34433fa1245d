"""Describes how tracked cards lie, in the terms that the rules of a deal need."""

import numpy as np

from scoring.cards import Card
from scoring.layout import Layout, Neighbours
from scoring.table import SIZE, Table
from vision.doubt import other_ranks
from vision.geometry import Floats, Quad
from vision.grid import fit_grids
from vision.tracking import Track, offsets

# Between the middles of neighbours, in card sizes: along their line, and off it.
MAX_STEP, MAX_SWAY = 1.9, 0.5


def table_among(tracks: list[Track]) -> tuple[list[Track], list[Quad]]:
    """The twelve that make a table in only one way, in reading order, or else a table's gaps."""
    grids = fit_grids([track.quad for track in tracks])
    places = [place for grid in grids for place in zip(grid.members, grid.quads, strict=True)]
    cells = [tracks[member] for member, _ in places if member is not None]
    if len(grids) == 1 and len({track.card for track in cells}) == SIZE:
        return cells, []
    return [], [quad for member, quad in places if member is None]


def layout_of(tracks: list[Track], cells: list[Track], time: float) -> Layout:
    """`cells` are those of a table, if there is one. Only cards at rest count."""
    lying = {track.card: track for track in reversed([*cells, *tracks]) if track.is_laid}
    if not lying:
        return Layout()
    quads = np.array([track.quad for track in lying.values()])
    across, along = offsets(quads, quads).transpose(2, 0, 1)
    is_finished = cells and all(track.has_rested for track in cells)
    return Layout(
        since={card: track.since for card, track in lying.items()},
        gone={card for card, track in lying.items() if track.is_gone(time)},
        beside=_neighbours(list(lying), across, along),
        opposite=_neighbours(list(lying), along, across),
        table=Table(tuple(track.card for track in cells)) if is_finished else None,
        other_ranks={track.card: other_ranks(track.seen) for track in cells},
        has_illegible=any(track.seen.confidence < 1 / 2 for track in cells),
    )


def _neighbours(cards: list[Card], steps: Floats, sways: Floats) -> Neighbours:
    are_next = (sways < MAX_SWAY) & (steps > MAX_SWAY) & (steps < MAX_STEP)
    # One card's word will do, since the other may have been outlined badly.
    rows = zip(cards, are_next | are_next.T, strict=True)
    return {card: [cards[at] for at in np.flatnonzero(row)] for card, row in rows}
