"""A photo in, a reading out."""

from collections.abc import Collection
from dataclasses import dataclass

from scoring.cards import Card
from scoring.table import CELLS, COLUMNS, Cell, Table
from vision.alphabets import named_by_letters, trust_in_letters
from vision.errors import LayoutProblem, NoTableError
from vision.evidence import CardEvidence
from vision.geometry import Quad
from vision.grid import FEWEST_CARDS, Grid, fit_grids
from vision.letters import ALPHABETS, LETTERS
from vision.naming import Name
from vision.networks import Networks, finished
from vision.picture import Picture
from vision.search import Search

SURE_FROM = 0.9
MOST_TABLES_TO_SEARCH = 6

Corners = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class SeenCard:
    card: Card
    confidence: float
    runners_up: tuple[tuple[Card, float], ...]  # With their chances, likeliest first.
    corners: Corners  # Clockwise from an index corner, in pixels of the upright photo.
    letter: str | None = None  # Of an ace or a court, if that and the suit are beyond doubt.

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


@dataclass(frozen=True)
class PhotoAnalysis:
    """All that the networks have to say about a photo. Naming its cards takes no more of them."""

    evidence: list[CardEvidence]
    grids: list[Grid]
    scale: float  # The file's pixels to one of the evidence'.
    is_foreign_deck: bool = False

    @property
    def refusal(self) -> NoTableError | None:
        """Why there is not exactly one table."""
        if len(self.grids) == 1:
            return None
        tables = {frozenset(grid.members) for grid in self.grids}
        causes = {
            LayoutProblem.FOREIGN_SUITS: self.is_foreign_deck,
            LayoutProblem.TOO_FEW_CARDS: len(self.evidence) < FEWEST_CARDS,
            LayoutProblem.NO_TABLE: not tables,
            LayoutProblem.END_MISSING: len(tables) == 1 and all(None in table for table in tables),
            LayoutProblem.UNCLEAR_TABLE: True,
        }
        return NoTableError(next(filter(causes.get, causes)), count=len(self.evidence))

    def cards(self, alphabets: Collection[str] = ALPHABETS) -> list[SeenCard]:
        """`alphabets` are those that earlier tables of the same deck left open."""
        names = named_by_letters(self.evidence, alphabets)
        trust = trust_in_letters(self.evidence, [name.card for name in names], alphabets)
        return list(map(self._seen, names, self.evidence, trust))

    def reading(self, alphabets: Collection[str] = ALPHABETS) -> Reading:
        if refusal := self.refusal:
            raise refusal
        seen, (grid,) = self.cards(alphabets), self.grids
        return Reading(
            cells=tuple(None if member is None else seen[member] for member in grid.members),
            strays=tuple(card for index, card in enumerate(seen) if index not in grid.members),
        )

    def in_file(self, quad: Quad) -> Corners:
        return tuple((x, y) for x, y in (quad * self.scale).tolist())

    def _seen(self, name: Name, one: CardEvidence, trust: float) -> SeenCard:
        is_real = one.is_card * one.has_index
        is_clear = one.glyph in LETTERS and trust * one.clarity >= SURE_FROM
        corners, letter = self.in_file(one.quad), one.glyph if is_clear else None
        return SeenCard(
            name.card, name.confidence * is_real * trust, name.runners_up, corners, letter
        )


async def analyse_photo(
    photo: Picture, networks: Networks, wants_table: bool = True
) -> PhotoAnalysis:
    search = Search(photo, networks)
    await search.look()
    grids = await _find_grids(search) if wants_table and not search.is_foreign_deck else []
    if search.is_foreign_deck:
        return PhotoAnalysis([], [], photo.scale, is_foreign_deck=True)
    return PhotoAnalysis(search.found, grids, photo.scale)


def table_in(photo: Picture, networks: Networks) -> Reading:
    return finished(analyse_photo(photo, networks)).reading()


def cards_in(photo: Picture, networks: Networks) -> tuple[SeenCard, ...]:
    return from_the_top(finished(analyse_photo(photo, networks, wants_table=False)).cards())


def from_the_top(cards: list[SeenCard]) -> tuple[SeenCard, ...]:
    return tuple(sorted(cards, key=lambda seen: sum(y for _, y in seen.corners)))


async def _find_grids(search: Search) -> list[Grid]:
    grids = fit_grids(search.quads)
    if grids and all(None not in grid.members for grid in grids):
        return grids
    await search.look_closer()
    likely = fit_grids(search.quads, FEWEST_CARDS - 1)[:MOST_TABLES_TO_SEARCH]
    cells = [cell for grid in likely for cell in zip(grid.members, grid.quads, strict=True)]
    await search.look_at(quad for member, quad in cells if member is None)
    return fit_grids(search.quads)
