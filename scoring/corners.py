"""Infers the corner where play began, from the duty to follow and from a match's other deals."""

from collections.abc import Mapping
from functools import lru_cache

from scoring.match import director_of
from scoring.play import CORNERS
from scoring.position import Position
from scoring.table import Cell, Table


@lru_cache(256)
def legal_starts(table: Table) -> tuple[Cell, ...]:
    return tuple(at for at in CORNERS if not Position.of_table(table, at).revoked_turns)


def likely_start(
    number: int, tables: Mapping[int, Table], given: Mapping[int, Cell]
) -> Cell | None:
    """The likeliest corner for deal `number`, or `None` if there is none or a tie.

    `tables` are the match's deals and `given` the corners that players have named, both by deal
    number. A corner is ruled out if play from it would include a revoke. Players keep their seats,
    so the rest are ranked by the same Director's deals first, and by the other's deals second.
    """

    def support(corner: Cell, is_same_director: bool) -> tuple[bool, int]:
        def counts(other: int) -> bool:
            return (director_of(other) == director_of(number)) == is_same_director

        named = sorted(filter(counts, given), key=lambda other: (abs(other - number), other))
        possible = (
            [given[other]] if other in given else legal_starts(tables[other])
            for other in filter(counts, tables)
        )
        is_nearest = bool(named) and given[named[0]] == corner
        return is_nearest, sum(corner in corners for corners in possible)

    weights = {at: (*support(at, True), *support(at, False)) for at in legal_starts(tables[number])}
    best = [corner for corner, weight in weights.items() if weight == max(weights.values())]
    return best[0] if len(best) == 1 else None
