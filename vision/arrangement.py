"""Describes how tracked cards lie, in the terms that the rules of a deal need."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from scoring.cards import Card
from scoring.layout import Layout, Neighbours
from scoring.table import SIZE, Cell, Table
from scoring.weighing import Chances, weighed
from vision import thresholds
from vision.doubt import MIN_RIVAL_CHANCE, other_ranks
from vision.evidence import CardEvidence
from vision.geometry import Floats, Quad
from vision.grid import Grid, fit_grids
from vision.reading import PhotoAnalysis, SeenCard
from vision.tracking import Track, offsets

# Between the middles of neighbours, in card sizes: along their line, and off it.
MAX_STEP, MAX_SWAY = 1.9, 0.5
MIN_LEGIBLE = 0.25  # A clarity. A card that may be either of two is still legible.


Names = Mapping[Track, SeenCard]


def table_among(tracks: list[Track]) -> tuple[list[Track], list[Quad]]:
    """The twelve that make a table in only one way, in reading order, or else a table's gaps."""
    grids = fit_grids([track.quad for track in tracks])
    places = [place for grid in grids for place in zip(grid.members, grid.quads, strict=True)]
    cells = [tracks[member] for member, _ in places if member is not None]
    if len(grids) == 1 and len(cells) == SIZE:
        return cells, []
    return [], [quad for member, quad in places if member is None]


def names_of(
    tracks: list[Track],
    cells: list[Track],
    earlier: Names,
    alphabets: Collection[str],
    scale: float,
) -> Names:
    """Those in sight are named together. The others keep their `earlier` names."""
    in_sight = [track for track in tracks if track.is_in_sight]
    grid = Grid(tuple(map(in_sight.index, cells)), tuple(track.quad for track in cells))
    seen = PhotoAnalysis([track.evidence for track in in_sight], [grid], scale).cards(alphabets)
    watched = (replace(one, is_watched=True) for one in seen)
    names = {**earlier, **dict(zip(in_sight, watched, strict=True))}
    return {track: names[track] for track in tracks}


def with_doubts_weighed(
    names: Names, cells: list[Track], start: Cell | None, shown: Collection[Card]
) -> Names:
    """Only cards whose index or name is in doubt can change."""
    table = [names[track] for track in cells]
    doubted = [names[track].unsure or not track.evidence.is_clear for track in cells]
    if not any(doubted):
        return names
    chances = weighed(list(map(_chances, table, doubted)), start, shown)
    renamed = list(map(_with_chances, table, chances))
    is_possible = len({seen.card for seen in renamed}) == SIZE
    return {**names, **dict(zip(cells, renamed, strict=True))} if is_possible else names


def _chances(seen: SeenCard, is_doubted: bool) -> Chances:
    rivals = [one for one in seen.runners_up if is_doubted and one[1] >= MIN_RIVAL_CHANCE]
    return {seen.card: seen.confidence, **dict(rivals)}


def _with_chances(seen: SeenCard, chances: Chances) -> SeenCard:
    if len(chances) == 1:
        return seen
    ranked = sorted({**dict(seen.runners_up), **chances}.items(), key=lambda one: -one[1])
    (card, confidence), *rivals = ranked
    letter = seen.letter if card == seen.card else None
    return replace(seen, card=card, confidence=confidence, runners_up=tuple(rivals), letter=letter)


def layout_of(names: Names, cells: list[Track], time: float) -> Layout:
    """`cells` are those of a table, if there is one. Only cards at rest count."""
    lying = {names[track].card: track for track in reversed([*cells, *names]) if track.is_laid}
    if not lying:
        return Layout()
    quads = np.array([track.quad for track in lying.values()])
    across, along = offsets(quads, quads).transpose(2, 0, 1)
    cards = tuple(names[track].card for track in cells)
    is_finished = len(set(cards)) == SIZE and all(track.has_rested for track in cells)
    return Layout(
        since={card: track.since for card, track in lying.items()},
        gone={card for card, track in lying.items() if track.is_gone(time)},
        beside=_neighbours(list(lying), across, along),
        opposite=_neighbours(list(lying), along, across),
        table=Table(cards) if is_finished else None,
        other_ranks={names[track].card: other_ranks(names[track]) for track in cells},
        has_covered=any(_may_be_covered(track.evidence) for track in cells),
    )


def _may_be_covered(card: CardEvidence) -> bool:
    """Unlike one that is merely small or blurred, it is not even sure to be a card."""
    return card.clarity < MIN_LEGIBLE and card.is_card < thresholds.CLEAR_CARD


def _neighbours(cards: list[Card], steps: Floats, sways: Floats) -> Neighbours:
    are_next = (sways < MAX_SWAY) & (steps > MAX_SWAY) & (steps < MAX_STEP)
    # One card's word will do, since the other may have been outlined badly.
    apart = np.where(are_next | are_next.T, steps + steps.T, np.inf)
    # Where cards touch, the next but one is within reach too.
    by_way_of_another = np.maximum(apart[:, :, None], apart).min(1)
    rows = zip(cards, apart < by_way_of_another, strict=True)
    return {card: [cards[at] for at in np.flatnonzero(row)] for card, row in rows}
