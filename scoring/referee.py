"""Finds revokes: answers that had neither the lead's suit nor its rank, though one could have."""

from dataclasses import dataclass

from scoring.play import Play, plays
from scoring.position import Position
from scoring.table import Table


@dataclass(frozen=True)
class Revoke:
    lead: Play
    answer: Play
    could_have_followed: tuple[Play, ...]  # The same player's later cards.


def revokes(table: Table, start: tuple[int, int] = (0, 0)) -> tuple[Revoke, ...]:
    played, end = plays(table, start), Position.of_table(table, start)
    return tuple(
        Revoke(
            played[turn - 1],
            played[turn],
            tuple(later for later in played if later.card in end.before(turn).legal),
        )
        for turn in end.revoked_turns
    )
