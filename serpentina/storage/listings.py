"""Lists of matches. Each goes by an index, so that none gets slower as the matches pile up."""

from collections.abc import Iterable
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from scoring.errors import InputError
from serpentina.storage import matches
from serpentina.storage.deal import Deal
from serpentina.storage.match import Match
from serpentina.storage.matches import Summary
from serpentina.storage.names import player_key

MATCHES_TO_COMPARE = 12
ALL = -1
KEPT, UNDER_WAY = "status != 'deleted'", "status = 'under way'"


class Duplicate(NamedTuple):
    """A recorded deal with the same table."""

    match: Match
    number: int


def latest(connection: Connection, limit: int) -> list[Summary]:
    return _summaries(connection, f"{KEPT} ORDER BY started DESC", limit)


def with_ids(connection: Connection, ids: Iterable[str]) -> list[Summary]:
    found = []
    for id in ids:
        with suppress(InputError):  # One damaged match must not hide the others.
            found.append(matches.summary(connection, id))
    return list(filter(None, found))


def under_way(connection: Connection, limit: int) -> list[Summary]:
    return _summaries(connection, f"{UNDER_WAY} ORDER BY changed DESC", limit)


def under_way_between(connection: Connection, names: tuple[str, str]) -> Summary | None:
    clause = f"{UNDER_WAY} AND +first_key IN (?, ?) AND +second_key IN (?, ?) ORDER BY changed DESC"
    return next(iter(_summaries(connection, clause, 1, *map(player_key, names * 2))), None)


def of_player(connection: Connection, name: str) -> list[Summary]:
    """With those in the bin."""
    clause = "(first_key = ?1 OR second_key = ?1) ORDER BY +changed"
    return _summaries(connection, clause, ALL, player_key(name))


def with_merged_names(connection: Connection, name: str) -> list[Summary]:
    clause = "(first_key = ?1 OR second_key = ?1) AND instr(summary, CAST('former_names' AS BLOB))"
    return _summaries(connection, clause, ALL, player_key(name))


def deleted(connection: Connection, limit: int) -> list[Summary]:
    return _summaries(connection, "status = 'deleted' ORDER BY changed DESC", limit)


def with_former_deals(connection: Connection, limit: int) -> list[Summary]:
    return _summaries(connection, f"has_former_deals AND {KEPT} ORDER BY changed DESC", limit)


def with_conflicts(connection: Connection, limit: int) -> list[Summary]:
    return _summaries(connection, f"has_conflict AND {KEPT} ORDER BY changed DESC", limit)


def has_deals_since(connection: Connection, change: int) -> bool:
    return bool(_summaries(connection, f"changed > ? AND points != '' AND {KEPT}", 1, change))


def duplicate_of(connection: Connection, deal: Deal, match_id: str | None) -> Duplicate | None:
    """Also searches recent matches, since the last match's cards may still be on the table."""
    recent = _ids(connection, f"+{KEPT} ORDER BY changed DESC", MATCHES_TO_COMPARE)
    for id in dict.fromkeys([match_id, *recent]):
        with suppress(InputError):
            if (match := matches.load(connection, id)) and (
                alike := [at for at, one in enumerate(match.deals, 1) if deal.resembles(one)]
            ):
                return Duplicate(match, alike[-1])
    return None


def _ids(connection: Connection, clause: str, limit: int, *values: object) -> list[str]:
    query = f"SELECT id FROM matches WHERE {clause} LIMIT {limit:d}"
    return [id for (id,) in connection.execute(query, values)]


def _summaries(connection: Connection, clause: str, limit: int, *values: object) -> list[Summary]:
    return with_ids(connection, _ids(connection, clause, limit, *values))
