"""Twelve cards in two rows of six."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.cards import Card, Suit
from scoring.errors import TableError, TableProblem

ROWS, COLUMNS = 2, 6
SIZE = ROWS * COLUMNS


class Cell(NamedTuple):
    row: int
    column: int


CELLS = tuple(Cell(row, column) for row in range(ROWS) for column in range(COLUMNS))


def check_fit_one_deck(cards: Sequence[Card]) -> None:
    if repeated := [card for card, times in Counter(cards).items() if card.suit and times > 1]:
        raise TableError(TableProblem.DUPLICATE_CARD, cards=", ".join(map(str, repeated)))
    for rank, times in Counter(card.rank for card in cards).items():
        if times > len(Suit):
            raise TableError(TableProblem.FIVE_OF_A_RANK, rank=str(rank), count=times)


def check_have_suits(cards: Iterable[Card]) -> None:
    if lacking := [card for card in cards if not card.suit]:
        raise TableError(TableProblem.SUITS_MISSING, cards=", ".join(map(str, lacking)))


@dataclass(frozen=True)
class Table:
    """`cards` go row by row: the top row from the left, then the bottom row."""

    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        if len(self.cards) != SIZE:
            raise TableError(TableProblem.CARD_COUNT, count=len(self.cards))
        check_fit_one_deck(self.cards)

    def __getitem__(self, cell: tuple[int, int]) -> Card:
        return self.rows[cell[0]][cell[1]]

    def __str__(self) -> str:
        return " / ".join(" ".join(map(str, row)) for row in self.rows)

    @property
    def rows(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        return self.cards[:COLUMNS], self.cards[COLUMNS:]

    @property
    def has_suits(self) -> bool:
        return all(card.suit for card in self.cards)

    def forms(self) -> tuple["Table", ...]:
        """This table as it lies, mirrored, with its rows exchanged, and turned round."""
        top, bottom = self.rows
        orders = (top + bottom, top[::-1] + bottom[::-1], bottom + top, self.cards[::-1])
        return tuple(map(Table, orders))
