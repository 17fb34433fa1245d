"""A photo in, a reading out."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from scoring.cards import Card
from scoring.table import CELLS, COLUMNS, Cell, Table
from vision.errors import NoTableError
from vision.grid import FEWEST_CARDS, Grid, UnclearTableError, fit_grid
from vision.naming import name_jointly
from vision.photo import Photo, Source, open_photo
from vision.reader import Glimpse
from vision.runtime import NETWORKS, Networks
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


def read_table(source: Source) -> Reading:
    """Reads a finished deal from a photo's path or bytes. Raises `PhotoError` or `NoTableError`."""
    return table_in(open_photo(source))


def read_cards(source: Source) -> tuple[SeenCard, ...]:
    """Reads every face-up card, however they lie, from the top down. Raises `PhotoError`."""
    return cards_in(open_photo(source))


def cards_in(photo: Photo, networks: Networks = NETWORKS) -> tuple[SeenCard, ...]:
    search = Search(photo.pixels, networks)
    search.look()
    return tuple(_named(sorted(search.found, key=lambda glimpse: glimpse.quad[:, 1].mean()), photo))


def table_in(photo: Photo, networks: Networks = NETWORKS) -> Reading:
    search = Search(photo.pixels, networks)
    search.look()
    grid = _find_grid(search)
    seen = _named(search.found, photo)
    return Reading(
        cells=tuple(None if member is None else seen[member] for member in grid.members),
        strays=tuple(card for index, card in enumerate(seen) if index not in grid.members),
    )


def _find_grid(search: Search) -> Grid:
    with suppress(NoTableError):
        if None not in (grid := fit_grid(search.quads)).members:
            return grid
    search.look_closer()
    likely: list[Grid] = []
    try:
        likely = [fit_grid(search.quads, FEWEST_CARDS - 1)]
    except UnclearTableError as unclear:
        likely = unclear.rivals
    except NoTableError:
        pass
    search.look_at(quad for grid in likely for quad in grid.quads)
    return fit_grid(search.quads)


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
