"""A photo in, a reading out."""

from dataclasses import dataclass

import numpy as np

from scoring.cards import Card
from scoring.table import CELLS, COLUMNS, Cell, Table
from vision.errors import LayoutProblem, NoTableError
from vision.geometry import Photo
from vision.grid import FEWEST_CARDS, Grid, fit_grids
from vision.naming import name_jointly
from vision.networks import Networks
from vision.recognition import Glimpse
from vision.search import Search

SURE_FROM = 0.9

Corners = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class SeenCard:
    card: Card
    confidence: float
    runners_up: tuple[tuple[Card, float], ...]  # With their chances, likeliest first.
    corners: Corners  # Clockwise from an index corner, in pixels of the upright photo.

    @property
    def unsure(self) -> bool:
        return self.confidence < SURE_FROM


@dataclass(frozen=True)
class Reading:
    cells: tuple[SeenCard | None, ...]  # In reading order, as they lie in the upright photo.
    strays: tuple[SeenCard, ...]  # Face-up cards beside the table.

    @property
    def rows(self) -> tuple[tuple[Card | None, ...], ...]:
        cards = tuple(seen.card if seen else None for seen in self.cells)
        return cards[:COLUMNS], cards[COLUMNS:]

    @property
    def table(self) -> Table | None:
        """`None` while a card is missing."""
        cards = tuple(seen.card for seen in self.cells if seen)
        return Table(cards) if len(cards) == len(self.cells) else None

    @property
    def unsure(self) -> tuple[Cell, ...]:
        return tuple(
            cell for cell, seen in zip(CELLS, self.cells, strict=True) if seen and seen.unsure
        )


def cards_in(photo: Photo, networks: Networks) -> tuple[SeenCard, ...]:
    search = Search(photo.pixels, networks)
    search.look()
    return tuple(_named(sorted(search.found, key=lambda glimpse: glimpse.quad[:, 1].mean()), photo))


def table_in(photo: Photo, networks: Networks) -> Reading:
    search = Search(photo.pixels, networks)
    search.look()
    grid = _find_grid(search)
    seen = _named(search.found, photo)
    return Reading(
        cells=tuple(None if member is None else seen[member] for member in grid.members),
        strays=tuple(card for index, card in enumerate(seen) if index not in grid.members),
    )


def _find_grid(search: Search) -> Grid:
    grids = fit_grids(search.quads)
    if len(grids) != 1 or None in grids[0].members:
        search.look_closer()
        likely = fit_grids(search.quads, FEWEST_CARDS - 1)
        search.look_at(quad for grid in likely for quad in grid.quads)
        grids = fit_grids(search.quads)
    if len(grids) == 1:
        return grids[0]
    count = len(search.found)
    if count < FEWEST_CARDS:
        raise NoTableError(LayoutProblem.TOO_FEW_CARDS, count=count)
    raise NoTableError(
        LayoutProblem.UNCLEAR_TABLE if grids else LayoutProblem.NO_TABLE, count=count
    )


def _named(glimpses: list[Glimpse], photo: Photo) -> list[SeenCard]:
    names = name_jointly(np.array([glimpse.likelihood for glimpse in glimpses]))
    return [
        SeenCard(
            name.card,
            name.confidence * glimpse.is_card,
            name.runners_up,
            tuple((x, y) for x, y in (glimpse.quad * photo.scale).tolist()),
        )
        for name, glimpse in zip(names, glimpses, strict=True)
    ]
