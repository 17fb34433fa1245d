"""A photo in, a reading out."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from scoring.cards import DECK, Card
from scoring.table import CELLS, COLUMNS, ROWS, SIZE, Cell, Table
from vision import thresholds
from vision.alphabets import card_chances
from vision.diagnosis import find_fault
from vision.errors import DECK_FAULTS, LayoutProblem, NoTableError
from vision.evidence import CardEvidence
from vision.geometry import Floats, Quad, shorter_side
from vision.grid import MIN_CARDS, MIN_ROW, Grid, fit_grids
from vision.inference import Inference
from vision.letters import ALPHABETS, LETTERS, NUMBERS
from vision.naming import name_jointly
from vision.networks import Networks, finished
from vision.picture import Picture
from vision.search import Search

SURE_FROM = 0.9
WATCHED_SURE_FROM = 0.95  # Higher, since a watched deal is recorded with nobody looking.
RUNNERS_UP = 4

Corners = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class SeenCard:
    card: Card
    confidence: float
    runners_up: tuple[tuple[Card, float], ...]  # With their chances, likeliest first.
    corners: Corners  # Clockwise from an index corner, in pixels of the upright photo.
    letter: str | None = None  # Of an ace or a court, if that and the suit are beyond doubt.
    is_watched: bool = False  # Seen in a film or by a live camera.

    @property
    def sure_from(self) -> float:
        return WATCHED_SURE_FROM if self.is_watched else SURE_FROM

    @property
    def unsure(self) -> bool:
        return self.confidence < self.sure_from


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
    """All that the networks have to say about a photo. Naming its cards needs them no more."""

    evidence: list[CardEvidence]
    grids: list[Grid]  # The ways in which the cards make a table.
    scale: float  # The file's pixels to one pixel of the quads.
    fault: LayoutProblem | None = None  # Why cards are missing or unclear, if that can be seen.

    @property
    def refusal(self) -> NoTableError | None:
        """Why there is not exactly one table."""
        names = self._names(ALPHABETS)[0].tolist() if self.evidence else []
        members = self.grids[0].members if len(self.grids) == 1 else range(len(names))
        copies = Counter(names[member] for member in members if member is not None)
        if twins := [card for card in copies if copies[card] > 1]:
            return NoTableError(LayoutProblem.CARD_TWICE, card=DECK[twins[0]].pretty)
        if len(self.grids) == 1:
            return None
        tables = {frozenset(grid.members) for grid in self.grids}
        causes = {
            LayoutProblem.TOO_FEW_CARDS: len(names) < MIN_CARDS,
            LayoutProblem.NO_TABLE: not tables,
            LayoutProblem.END_MISSING: len(tables) == 1 and all(None in table for table in tables),
            LayoutProblem.UNCLEAR_TABLE: True,
        }
        return NoTableError(self.fault or next(filter(causes.get, causes)), count=len(names))

    def cards(self, alphabets: Collection[str] = ALPHABETS) -> list[SeenCard]:
        """`alphabets` are those that earlier tables of the same deck left possible."""
        if not self.evidence:
            return []
        names, chances = self._names(alphabets)
        # A figure, or a rival's taking a name, can at most halve the chance of that name.
        least = card_chances(self.evidence, alphabets, by_figures=False) / 2
        return list(map(self._seen, range(len(names)), names, chances, least))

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

    def _names(self, alphabets: Collection[str]) -> tuple[Floats, Floats]:
        is_clear = np.array([card.clarity >= thresholds.VERY_CLEAR_CARD for card in self.evidence])
        return name_jointly(card_chances(self.evidence, alphabets), is_clear)

    def _seen(self, at: int, name: int, chances: Floats, least: Floats) -> SeenCard:
        card = self.evidence[at]
        letter = card.glyph if card.glyph in LETTERS and card.clarity >= SURE_FROM else None
        odds = thresholds.CELL_ODDS if any(at in grid.members for grid in self.grids) else 1
        is_card = odds * card.is_card / (odds * card.is_card + 1 - card.is_card)
        confidence = float(min(chances[name], 1 / 2 + least[name]))
        if card.glyph in NUMBERS:
            # It gains nothing when the alphabet rules out a similar letter. With a figure, it may
            # be a letter that we lack, as Z passes for 2.
            as_number = float(card.index[:, : len(NUMBERS)].sum())
            confidence = min(confidence, as_number, 1 - card.is_court / 2)
        is_tiny = shorter_side(card.quad) < thresholds.MIN_CARD_PIXELS
        if is_tiny and confidence < thresholds.VERY_CLEAR_CARD:
            confidence = min(confidence, 1 / 2)  # The fusion model is too sure of such cards.
        rivals = np.maximum(chances, least)
        others = [other for other in np.argsort(-rivals) if other != name][:RUNNERS_UP]
        runners_up = tuple((DECK[other], float(rivals[other])) for other in others)
        return SeenCard(
            DECK[name], confidence * is_card, runners_up, self.in_file(card.quad), letter
        )


async def analyse_photo(
    photo: Picture, networks: Networks, wants_table: bool = True
) -> PhotoAnalysis:
    return await analyse(Inference(photo, networks), wants_table)


async def analyse(inference: Inference, wants_table: bool) -> PhotoAnalysis:
    search = Search(inference)
    await search.find_cards()
    grids = await search.find_tables() if wants_table else []
    cards, unread, fault = search.cards, search.unread, None
    clear = sum(card.is_clear for card in cards)
    is_legible = 2 * clear > len(cards) + len(unread)
    if not is_legible or (wants_table and clear < SIZE and all(grid.gaps for grid in grids)):
        gaps = [gap for grid in fit_grids(search.quads, ROWS * MIN_ROW) for gap in grid.gaps]
        fault = find_fault(inference.photo, cards, unread, gaps)
    if fault in DECK_FAULTS:  # German hearts pass for French ones, so none of its cards is kept.
        cards, grids = [], []
    return PhotoAnalysis(cards, [] if fault and not is_legible else grids, inference.scale, fault)


def table_in(photo: Picture, networks: Networks) -> Reading:
    return finished(analyse_photo(photo, networks)).reading()


def cards_in(photo: Picture, networks: Networks) -> tuple[SeenCard, ...]:
    return from_the_top(finished(analyse_photo(photo, networks, wants_table=False)).cards())


def from_the_top(cards: list[SeenCard]) -> tuple[SeenCard, ...]:
    return tuple(sorted(cards, key=lambda seen: sum(y for _, y in seen.corners)))
