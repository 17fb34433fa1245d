"""The people who have played, and their records."""

import secrets
from collections.abc import Iterable
from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from scoring.errors import InputError
from serpentina.storage.errors import MatchProblem
from serpentina.storage.names import checked_name, player_key
from serpentina.storage.schema import COUNTS

# A player's matches, each with their seat, 0 or 1, and their opponent.
_SEATS = f"""WITH seats AS (
    SELECT *, 0 AS seat, second_key AS opponent FROM matches WHERE first_key = :key AND {COUNTS}
    UNION ALL
    SELECT *, 1, first_key FROM matches WHERE second_key = :key AND {COUNTS}
), counted AS (
    SELECT match, number, points, cards, (number - 1) % 2 = seat AS directed, started
    FROM seats JOIN deals ON match = seats.id WHERE number <= played
)"""


class Rivalry(NamedTuple):
    opponent: str
    wins: int
    losses: int


class Record(NamedTuple):
    name: str
    rivalries: list[Rivalry]
    scored: float | None  # On average, as Director.
    conceded: float | None  # And as Defender.
    best_deal: tuple[str, int] | None  # Its match and number.

    @property
    def wins(self) -> int:
        return sum(rivalry.wins for rivalry in self.rivalries)

    @property
    def losses(self) -> int:
        return sum(rivalry.losses for rivalry in self.rivalries)


def remember(connection: Connection, names: Iterable[str], played: datetime) -> None:
    connection.executemany(
        """INSERT INTO players VALUES (?, ?, ?)
        ON CONFLICT (key) DO UPDATE SET last_played = max(last_played, excluded.last_played)""",
        [(player_key(name), name, played.isoformat()) for name in names],
    )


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


def record_of(connection: Connection, name: str) -> Record:
    key = {"key": player_key(name)}
    rivalries = connection.execute(
        f"""{_SEATS} SELECT name, count(*) FILTER (WHERE winner = seat),
            count(*) FILTER (WHERE winner != seat)
        FROM seats JOIN players ON key = opponent GROUP BY key ORDER BY count(*) DESC, name""",
        key,
    )
    scored, conceded = connection.execute(
        f"""{_SEATS} SELECT avg(points) FILTER (WHERE directed),
            avg(points) FILTER (WHERE NOT directed) FROM counted""",
        key,
    ).fetchone()
    best = connection.execute(
        f"""{_SEATS} SELECT match, number FROM counted WHERE directed
        ORDER BY points DESC, cards IS NULL, started LIMIT 1""",
        key,
    ).fetchone()
    best_deal = (best["match"], best["number"]) if best else None
    return Record(name, [Rivalry(*row) for row in rivalries], scored, conceded, best_deal)


def rename(connection: Connection, name: str, typed: str) -> str:
    new = checked_name(typed)
    if player_key(new) != player_key(name) and (taken := known_as(connection, new)):
        raise InputError(MatchProblem.NAME_TAKEN, name=taken)
    connection.execute(
        "UPDATE players SET key = ?, name = ? WHERE key = ?",
        (player_key(new), new, player_key(name)),
    )
    _rename_in_matches(connection, name, new)
    return new


def merge(connection: Connection, name: str, into: str) -> None:
    keys = player_key(name), player_key(into)
    met = f"SELECT 1 FROM matches WHERE first_key IN (?, ?) AND second_key IN (?, ?) AND {COUNTS}"
    if connection.execute(met, keys * 2).fetchone():
        raise InputError(MatchProblem.PLAYED_EACH_OTHER, first=name, second=into)
    _rename_in_matches(connection, name, into)
    forget_idle(connection, [name])


def _rename_in_matches(connection: Connection, name: str, new: str) -> None:
    """With a new mark, so that an older backup does not bring the old name back."""
    for seat in ("first", "second"):
        connection.execute(
            f"""UPDATE matches SET {seat}_director = ?, {seat}_key = ?,
            lineage = lineage || ' ' || ? WHERE {seat}_key = ?""",
            (new, player_key(new), secrets.token_hex(6), player_key(name)),
        )
