"""The people who have played, and their records."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from sqlite3 import Connection

from scoring.match import standing
from serpentina.storage.names import player_key


@dataclass
class Rivalry:
    opponent: str = ""
    played: int = 0
    wins: int = 0
    losses: int = 0


@dataclass
class Record:
    name: str
    rivalries: list[Rivalry] = field(default_factory=list)
    scored: list[int] = field(default_factory=list)  # In each deal as Director.
    conceded: list[int] = field(default_factory=list)  # And as Defender.
    best_deals: list[tuple[str, int]] = field(default_factory=list)  # Each by match and number.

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
        [(player_key(name), name, played.astimezone(UTC).isoformat()) for name in names],
    )


def follow(connection: Connection, before: Iterable[str], after: Iterable[str]) -> None:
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


def record_of(connection: Connection, name: str) -> Record:
    """Older formats could hold a match of a player against themselves. That counts for nothing."""
    record, rivalries, best = Record(name), defaultdict[str, Rivalry](Rivalry), 0
    for match, seat, opponent, written in connection.execute(
        """SELECT id, second_key = ?1, name, points FROM matches
        JOIN players ON key = CASE ?1 WHEN first_key THEN second_key ELSE first_key END
        WHERE (first_key = ?1 OR second_key = ?1) AND key != ?1 AND status != 'deleted'
        ORDER BY +started""",
        (player_key(name),),
    ):
        result = standing(points := list(map(int, written.split())))
        rivalry = rivalries[opponent]
        rivalry.opponent = opponent
        rivalry.played += 1
        rivalry.wins += result.winner == seat
        rivalry.losses += result.winner == 1 - seat
        record.conceded += points[1 - seat : result.played : 2]
        for at in range(seat, result.played, 2):
            record.scored.append(points[at])
            if points[at] > best:
                best, record.best_deals = points[at], []
            record.best_deals += [(match, at + 1)] * (points[at] == best)
    record.rivalries = sorted(rivalries.values(), key=lambda one: (-one.played, one.opponent))
    return record
