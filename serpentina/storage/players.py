"""The people who have played, and which of them a typed name means."""

from itertools import combinations
from sqlite3 import Connection

from scoring.errors import InputError
from serpentina.storage.caching import cached
from serpentina.storage.errors import MatchProblem
from serpentina.storage.names import checked_names, loose_key, player_key

_NAMES = """SELECT first_key AS key, first_name AS name, started FROM matches
    UNION ALL SELECT second_key, second_name, started FROM matches"""


def spelling(connection: Connection, key: str) -> str | None:
    """The player's name as their latest match has it."""
    query = f"SELECT name, started FROM ({_NAMES}) WHERE key = ? ORDER BY started DESC LIMIT 1"
    row = connection.execute(query, (key,)).fetchone()
    return row["name"] if row else None


def known_as(connection: Connection, name: str) -> str | None:
    return spelling(connection, player_key(name))


@cached
def latest(connection: Connection, limit: int | None = None) -> list[str]:
    """The last to play comes first."""
    query = f"SELECT name, max(started) AS played FROM ({_NAMES}) GROUP BY key ORDER BY played DESC"
    return [row["name"] for row in connection.execute(query)][:limit]


def meant_by(connection: Connection, typed: str) -> str | None:
    """The player with this name, or else one who has it in the other script or apostrophe."""
    key = loose_key(typed)
    alike = (name for name in latest(connection) if loose_key(name) == key)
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
    for name in sorted(latest(connection)):
        alike.setdefault(loose_key(name), []).append(name)
    met = "SELECT 1 FROM matches WHERE first_key IN (?1, ?2) AND second_key IN (?1, ?2)"
    return [
        pair
        for names in alike.values()
        for pair in combinations(names, 2)
        if not connection.execute(met, list(map(player_key, pair))).fetchone()
    ]
