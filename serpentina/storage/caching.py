"""Keeps a query's answer until a match changes, since each phone redraws every second."""

from collections.abc import Callable
from functools import lru_cache
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
ANSWERS_KEPT = 32


def cached(
    query: Callable[Concatenate[Connection, Arguments], Answer],
) -> Callable[Concatenate[Connection, Arguments], Answer]:
    """Callers share the answer, so they must not change it."""

    @lru_cache(ANSWERS_KEPT)
    def slot(*_: object) -> list[Answer]:
        return []

    def answer(
        connection: Connection, /, *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> Answer:
        if not (kept := slot(_state(connection), *arguments, *named.items())):
            kept.append(query(connection, *arguments, **named))
        return kept[0]

    return answer


def _state(connection: Connection) -> tuple[object, ...]:
    """The last change's number would not do: it stays when another match is erased, and comes
    again after a rollback.
    """
    file = connection.execute("PRAGMA database_list").fetchone()["file"]
    latest = connection.execute(
        """SELECT changed, revision, (SELECT count(*) FROM matches) FROM matches
        ORDER BY changed DESC LIMIT 1"""
    ).fetchone()
    return file, *(latest or ())
