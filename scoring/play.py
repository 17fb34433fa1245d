"""The order in which a table's cards were played."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from scoring.cards import Card
from scoring.table import CELLS, COLUMNS, SIZE, Cell, Table, check_have_suits

CORNERS = (Cell(0, 0), Cell(0, COLUMNS - 1), Cell(1, 0), Cell(1, COLUMNS - 1))


class Role(StrEnum):
    DIRECTOR = "director"
    DEFENDER = "defender"

    @property
    def other(self) -> "Role":
        return Role.DEFENDER if self is Role.DIRECTOR else Role.DIRECTOR

    @property
    def sign(self) -> int:
        """Turns a rise in the Director's points into this player's gain."""
        return 1 if self is Role.DIRECTOR else -1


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
    check_have_suits(table.cards)
    return tuple(
        Play(turn + 1, ROLES[turn], table[cell], cell) for turn, cell in enumerate(snake(start))
    )


def in_cells(cards: Sequence[Card], start: tuple[int, int]) -> tuple[Card | None, ...]:
    """The table so far, row by row, when `cards` have been played in this order."""
    return tuple(map(dict(zip(snake(start), cards, strict=False)).get, CELLS))


def laid_out(cards: Sequence[Card], start: tuple[int, int]) -> Table:
    return Table(tuple(filter(None, in_cells(cards, start))))
