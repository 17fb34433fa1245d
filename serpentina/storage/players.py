"""The people who have played, and which of them a typed name means."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import combinations
from sqlite3 import Connection

from scoring.errors import InputError
from serpentina.storage.caching import cached
from serpentina.storage.errors import MatchProblem
from serpentina.storage.names import checked_names, loose_key, player_key

ALL = -1


def remember(connection: Connection, names: Iterable[str], played: datetime) -> None:
    connection.executemany(
        """INSERT INTO players VALUES (?, ?, ?)
        ON CONFLICT (key) DO UPDATE SET last_played = max(last_played, excluded.last_played)""",
        [(player_key(name), name, played.astimezone(UTC).isoformat()) for name in names],
    )


def sync_names(connection: Connection, before: Iterable[str], after: Iterable[str]) -> None:
    """After a match's names have changed. A new spelling of a name becomes the player's."""
    gone = set(before) - set(after)
    for name in set(after) - set(before):
        if (key := player_key(name)) in map(player_key, gone):
            connection.execute("UPDATE players SET name = ? WHERE key = ?", (name, key))
    forget_idle(connection, gone)


def forget_idle(connection: Connection, names: Iterable[str]) -> None:
    """Those of them who are in no match."""
    connection.executemany(
        """DELETE FROM players WHERE key = :key
        AND NOT EXISTS (SELECT 1 FROM matches WHERE first_key = :key OR second_key = :key)""",
        [{"key": player_key(name)} for name in names],
    )


def known_as(connection: Connection, name: str) -> str | None:
    """The spelling under which this player is remembered."""
    row = connection.execute("SELECT name FROM players WHERE key = ?", (player_key(name),))
    return next((known for (known,) in row), None)


def latest(connection: Connection, limit: int) -> list[str]:
    rows = connection.execute(
        "SELECT name FROM players ORDER BY last_played DESC LIMIT ?", (limit,)
    )
    return [name for (name,) in rows]


def meant_by(connection: Connection, typed: str) -> str | None:
    """The player with this name, or else one who has it in the other script or apostrophe."""
    key = loose_key(typed)
    alike = (name for name in latest(connection, ALL) if loose_key(name) == key)
    return known_as(connection, typed) or next(alike, None)


def pair_meant_by(connection: Connection, first: str, second: str) -> tuple[str, str]:
    """Names that differ only in script are refused, unless both are stored as two players."""
    typed = checked_names(first, second)
    one, other = (meant_by(connection, name) or name for name in typed)
    are_stored = one != other and known_as(connection, one) and known_as(connection, other)
    if loose_key(one) == loose_key(other) and not are_stored:
        raise InputError(MatchProblem.NAMES_ALIKE)
    return one, other


@cached
def namesakes(connection: Connection) -> list[tuple[str, str]]:
    """Stored players who are likely one person: their names are alike, and they have never met."""
    alike: dict[str, list[str]] = {}
    for name in sorted(latest(connection, ALL)):
        alike.setdefault(loose_key(name), []).append(name)
    met = "SELECT 1 FROM matches WHERE first_key IN (?1, ?2) AND second_key IN (?1, ?2)"
    return [
        pair
        for names in alike.values()
        for pair in combinations(names, 2)
        if not connection.execute(met, list(map(player_key, pair))).fetchone()
    ]
