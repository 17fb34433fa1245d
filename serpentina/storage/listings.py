"""Lists of matches. Each goes by an index, so that none gets slower as the matches pile up."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from sqlite3 import Connection
from typing import NamedTuple

from scoring import Runs, Table
from scoring.match import Standing, standing
from scoring.table import SIZE
from serpentina.storage import clock
from serpentina.storage.names import player_key
from serpentina.storage.rows import readable
from serpentina.storage.schema import COUNTS, UNDER_WAY

EVENING = timedelta(hours=12)
MOST_IN_AN_EVENING = 60
MATCHES_TO_COMPARE = 12
MOST_MISREAD = 2  # Two deals never have ten cards in the same places by chance.


@dataclass(frozen=True)
class Summary:
    id: str
    names: tuple[str, str]
    started: datetime
    changed: datetime
    runs: Runs
    ended_early: bool
    revision: int
    copy_of: str | None
    standing: Standing

    @property
    def is_over(self) -> bool:
        return self.ended_early or self.standing.winner is not None


class Twin(NamedTuple):
    """A recorded deal with the same table."""

    match: str
    names: tuple[str, str]
    number: int


def latest(connection: Connection, limit: int) -> list[Summary]:
    return _summaries(connection, f"{COUNTS} ORDER BY started DESC LIMIT ?", limit)


def tonight(connection: Connection) -> list[Summary]:
    clause = f"{COUNTS} AND started > ? ORDER BY started DESC LIMIT ?"
    return _summaries(connection, clause, (clock.now() - EVENING).isoformat(), MOST_IN_AN_EVENING)


def under_way(connection: Connection, limit: int) -> list[Summary]:
    return _summaries(connection, f"{UNDER_WAY} ORDER BY changed DESC LIMIT ?", limit)


def under_way_between(connection: Connection, names: tuple[str, str]) -> Summary | None:
    keys = list(map(player_key, names))
    clause = f"""{UNDER_WAY} AND +first_key IN (?, ?) AND +second_key IN (?, ?)
        ORDER BY changed DESC LIMIT 1"""
    return next(iter(_summaries(connection, clause, *keys, *keys)), None)


def deleted(connection: Connection, limit: int) -> list[Summary]:
    return _summaries(connection, "deleted IS NOT NULL ORDER BY deleted DESC LIMIT ?", limit)


def conflicts(connection: Connection, limit: int) -> list[Summary]:
    """Copies from a backup that wait for a player's word."""
    return _summaries(connection, "copy_of IS NOT NULL AND deleted IS NULL LIMIT ?", limit)


def twin_of(connection: Connection, table: Table, match_id: str | None) -> Twin | None:
    """Looks in this match and in those last played, since a table may outlast its match."""
    rows = connection.execute(
        f"""SELECT match, first_director, second_director, number, cards
        FROM deals JOIN matches ON matches.id = match
        WHERE cards IS NOT NULL AND match IN (
            SELECT ? UNION SELECT * FROM (
                SELECT id FROM matches WHERE {COUNTS} ORDER BY changed DESC LIMIT ?
            )
        ) ORDER BY changed DESC, number DESC""",
        (match_id, MATCHES_TO_COMPARE),
    )
    forms = [set(enumerate(map(str, form.cards))) for form in table.forms()]
    for match, first, second, number, cards in rows:
        lying = set(enumerate(str(cards).replace("/", "").split()))
        if any(len(form & lying) >= SIZE - MOST_MISREAD for form in forms):
            return Twin(match, (first, second), number)
    return None


def _summaries(connection: Connection, clause: str, *values: object) -> list[Summary]:
    points = "SELECT points FROM deals WHERE match = ? ORDER BY number"
    with readable():
        return [
            Summary(
                row["id"],
                (row["first_director"], row["second_director"]),
                datetime.fromisoformat(row["started"]),
                datetime.fromisoformat(row["changed"]),
                Runs(row["runs"]),
                bool(row["ended_early"]),
                row["revision"],
                row["copy_of"],
                standing([scored for (scored,) in connection.execute(points, (row["id"],))]),
            )
            for row in connection.execute(f"SELECT * FROM matches WHERE {clause}", values)
        ]


def has_changes(connection: Connection, since: datetime | None) -> bool:
    query = f"SELECT 1 FROM matches WHERE {COUNTS} AND changed > ? AND played"
    return bool(connection.execute(query, (since.isoformat() if since else "",)).fetchone())
