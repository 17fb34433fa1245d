"""The order in which a table's cards were played."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from scoring.cards import Card
from scoring.table import COLUMNS, SIZE, Cell, Table

CORNERS = (Cell(0, 0), Cell(0, COLUMNS - 1), Cell(1, 0), Cell(1, COLUMNS - 1))


class Role(StrEnum):
    DIRECTOR = "director"
    DEFENDER = "defender"


# Turns count from 0 here: even ones lead and odd ones answer.
ROLES = tuple(Role.DIRECTOR if turn % 4 in (0, 3) else Role.DEFENDER for turn in range(SIZE))


@dataclass(frozen=True)
class Play:
    number: int  # From 1, as the rules count.
    role: Role
    card: Card
    cell: Cell


def snake(start: tuple[int, int]) -> tuple[Cell, ...]:
    """The cells in the order of play, from the corner where the Director led."""
    if start not in CORNERS:
        raise ValueError(f"play begins in a corner, not at {start}")
    row, column = start
    return tuple(
        Cell(row if role is Role.DIRECTOR else 1 - row, abs(column - turn // 2))
        for turn, role in enumerate(ROLES)
    )


def plays(table: Table, start: tuple[int, int]) -> tuple[Play, ...]:
    return tuple(
        Play(turn + 1, ROLES[turn], table[cell], cell) for turn, cell in enumerate(snake(start))
    )


def laid_out(cards: Sequence[Card], start: tuple[int, int]) -> Table:
    """The table that `cards` make when played in this order."""
    return Table(tuple(card for _, card in sorted(zip(snake(start), cards, strict=True))))
