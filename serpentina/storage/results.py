"""Matches as statistics need them, oldest first. They come from columns, with no history parsed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple

from scoring.match import Standing, director_of, standing
from serpentina.storage.names import player_key
from serpentina.storage.periods import Span


class Result(NamedTuple):
    match: str
    started: datetime
    names: tuple[str, str]  # The first directs the first deal.
    points: Sequence[int]  # Of the deals that count.
    standing: Standing

    def with_points(self, points: Sequence[int]) -> "Result":
        return self._replace(points=points, standing=standing(points))

    def director(self, number: int) -> str:
        return self.names[director_of(number)]

    def defender(self, number: int) -> str:
        return self.names[1 - director_of(number)]

    def deals(self) -> Iterator[tuple[int, int]]:
        """Each one's number and points."""
        return enumerate(self.points, 1)


def within(connection: Connection, span: Span) -> list[Result]:
    ends = (end.isoformat() for end in span)
    return list(_results(connection, "started >= ? AND started < ?", *ends))


def of_player(connection: Connection, name: str) -> list[Result]:
    return list(_results(connection, "(first_key = ?1 OR second_key = ?1)", player_key(name)))


def between(
    connection: Connection, names: tuple[str, str], limit: int | None = None
) -> list[Result]:
    clause = "first_key IN (?1, ?2) AND +second_key IN (?1, ?2)"
    return list(islice(_results(connection, clause, *map(player_key, names)), limit))


def _results(connection: Connection, clause: str, *values: str) -> Iterator[Result]:
    """Older formats could hold a match of a player against themselves. That counts for nothing."""
    for id, started, first, second, written in connection.execute(
        f"""SELECT id, started, one.name, other.name, points FROM matches
        CROSS JOIN players one ON one.key = first_key
        CROSS JOIN players other ON other.key = second_key
        WHERE {clause} AND status != 'deleted' AND first_key != second_key ORDER BY +started""",
        values,
    ):
        with suppress(ValueError, TypeError):  # One damaged match must not hide the others.
            stood = standing(points := list(map(int, written.split())))
            moment = datetime.fromisoformat(started)
            yield Result(id, moment, (first, second), points[: stood.played], stood)
