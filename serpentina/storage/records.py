"""What is kept of a deal and of a match."""

import unicodedata
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated

from pydantic import Field, FiniteFloat

from scoring import Card, Rank, Runs, Table, score
from scoring.errors import InputError
from scoring.match import Standing, standing
from scoring.table import SIZE, Cell
from serpentina.storage.errors import MatchProblem

MAX_NAME_LENGTH = 30
MAX_POINTS = 999
NO_CARDS = (None,) * SIZE

Corners = Annotated[tuple[tuple[FiniteFloat, FiniteFloat], ...], Field(min_length=4, max_length=4)]
Identifier = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
OneForEachCell = Field(min_length=SIZE, max_length=SIZE)


@dataclass(frozen=True)
class Sight:
    """What the photo showed in one cell."""

    corners: Corners  # In pixels of the stored photo.
    candidates: tuple[Card, ...]  # Likeliest first.
    unsure: bool = False  # Until a player has looked at it.
    other_ranks: tuple[Rank, ...] = ()  # Empty if only the suit is in doubt.


@dataclass(frozen=True)
class Sighting:
    photo: Identifier
    size: tuple[int, int]
    cells: Annotated[tuple[Sight | None, ...], OneForEachCell]
    strays: tuple[Corners, ...] = ()


@dataclass(frozen=True)
class Deal:
    """Until it is recorded, a deal may lack cards and points."""

    cards: Annotated[tuple[Card | None, ...], OneForEachCell] = NO_CARDS
    runs: Runs = Runs.SHEET
    points: Points | None = None
    agreed: bool = False  # The players set the points themselves.
    start: Cell | None = None  # The corner where play began.
    sighting: Sighting | None = None

    @property
    def table(self) -> Table | None:
        cards = tuple(card for card in self.cards if card)
        return Table(cards) if len(cards) == SIZE else None

    @property
    def sights(self) -> tuple[Sight | None, ...]:
        return self.sighting.cells if self.sighting else NO_CARDS

    def scored(self, runs: Runs | None = None) -> "Deal":
        """With the points that its cards give, unless the players agreed on others."""
        runs, table = runs or self.runs, self.table
        counted = score(table, runs).total if table else None
        return replace(self, runs=runs, points=self.points if self.agreed else counted)

    def has_table_of(self, other: "Deal") -> bool:
        """From whichever side each was photographed."""
        return self.table is not None and other.table in self.table.forms()


@dataclass(frozen=True)
class Match:
    id: Identifier
    names: tuple[str, str]  # The first directs the first deal.
    started: datetime
    runs: Runs = Runs.SHEET
    ended_early: bool = False
    deals: tuple[Deal, ...] = ()

    @property
    def standing(self) -> Standing:
        return standing([deal.points or 0 for deal in self.deals])

    @property
    def is_over(self) -> bool:
        return self.ended_early or self.standing.winner is not None


def checked_names(first: str, second: str) -> tuple[str, str]:
    names = _tidied(first), _tidied(second)
    if not all(names):
        raise InputError(MatchProblem.NAME_MISSING)
    if max(map(len, names)) > MAX_NAME_LENGTH:
        raise InputError(MatchProblem.NAME_TOO_LONG, limit=MAX_NAME_LENGTH)
    if names[0].casefold() == names[1].casefold():
        raise InputError(MatchProblem.NAMES_ALIKE)
    return names


def _tidied(name: str) -> str:
    # Joiners stay, since emoji need them. Other invisible marks can reorder a whole line.
    visible = (
        character
        for character in unicodedata.normalize("NFC", " ".join(name.split()))
        if character == "\u200d" or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
    return "".join(visible).strip(" \u200d")
