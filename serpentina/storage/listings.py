"""Lists of matches. Each goes by an index, so that it reads only the rows that it needs."""

from contextlib import suppress
from datetime import datetime
from functools import cache, partial
from sqlite3 import Connection
from typing import NamedTuple

from scoring import Runs
from scoring.match import standing
from serpentina.storage import matches, players
from serpentina.storage.deal import Deal
from serpentina.storage.match import Match
from serpentina.storage.names import player_key
from serpentina.storage.periods import Span
from serpentina.storage.summary import Summary

MATCHES_TO_COMPARE = 12
ALL = -1
KEPT, UNDER_WAY = "status != 'deleted'", "status = 'under way'"
# For statistics, oldest first. Older formats could hold a match of a player against themselves.
COUNTED = f"{KEPT} AND first_key != second_key ORDER BY +started"


class Duplicate(NamedTuple):
    """A recorded deal with the same table."""

    match: Match
    number: int


def find(connection: Connection, match_id: str | None) -> Summary | None:
    return next(iter(_select(connection, "id = ?", 1, match_id)), None)


def latest(connection: Connection, limit: int) -> list[Summary]:
    return _select(connection, f"{KEPT} ORDER BY started DESC", limit)


def under_way(connection: Connection, limit: int) -> list[Summary]:
    return _select(connection, f"{UNDER_WAY} ORDER BY changed DESC", limit)


def under_way_between(connection: Connection, names: tuple[str, str]) -> Summary | None:
    clause = f"{UNDER_WAY} AND +first_key IN (?, ?) AND +second_key IN (?, ?) ORDER BY changed DESC"
    return next(iter(_select(connection, clause, 1, *map(player_key, names * 2))), None)


def deleted(connection: Connection, limit: int) -> list[Summary]:
    return _select(connection, "status = 'deleted' ORDER BY changed DESC", limit)


def with_former_deals(connection: Connection, limit: int) -> list[Summary]:
    return _select(connection, f"has_former_deals AND {KEPT} ORDER BY changed DESC", limit)


def with_conflicts(connection: Connection, limit: int) -> list[Summary]:
    return _select(connection, f"has_conflict AND {KEPT} ORDER BY changed DESC", limit)


def has_deals_since(connection: Connection, change: int) -> bool:
    return bool(_select(connection, f"changed > ? AND points != '' AND {KEPT}", 1, change))


def within(connection: Connection, span: Span) -> list[Summary]:
    ends = (end.isoformat() for end in span)
    return _select(connection, f"started >= ? AND started < ? AND {COUNTED}", ALL, *ends)


def of_player(connection: Connection, name: str) -> list[Summary]:
    clause = f"(first_key = ?1 OR second_key = ?1) AND {COUNTED}"
    return _select(connection, clause, ALL, player_key(name))


def between(connection: Connection, names: tuple[str, str], limit: int = ALL) -> list[Summary]:
    clause = f"first_key IN (?1, ?2) AND +second_key IN (?1, ?2) AND {COUNTED}"
    return _select(connection, clause, limit, *map(player_key, names))


def duplicate_of(connection: Connection, deal: Deal, match_id: str | None) -> Duplicate | None:
    """Also searches recent matches, since the last match's cards may still be on the table."""
    recent = _select(connection, f"{KEPT} ORDER BY changed DESC", MATCHES_TO_COMPARE)
    for id in dict.fromkeys([match_id, *(one.id for one in recent)]):
        if history := matches.sound_history(connection, id):
            match = history.match()
            if alike := [at for at, one in enumerate(match.deals, 1) if deal.resembles(one)]:
                return Duplicate(match, alike[-1])
    return None


def _select(connection: Connection, clause: str, limit: int, *values: object) -> list[Summary]:
    found, spelled = [], cache(partial(players.spelling, connection))
    for id, started, first, second, runs, written, status, has_conflict in connection.execute(
        f"""SELECT id, started, first_key, second_key, runs, points, status, has_conflict
        FROM matches WHERE {clause} LIMIT {limit:d}""",
        values,
    ):
        with suppress(ValueError, TypeError):  # A damaged row must not hide the others.
            stood = standing(points := list(map(int, written.split())))
            moment, names = (
                datetime.fromisoformat(started),
                (spelled(first) or first, spelled(second) or second),
            )
            counted = points[: stood.played]
            found.append(
                Summary(id, moment, names, Runs(runs), counted, stood, status, bool(has_conflict))
            )
    return found
