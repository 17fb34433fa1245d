"""Format 1 to 2: players, a log of changes, and a match for each phone."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from sqlite3 import Connection
from typing import Any

from scoring.match import standing
from serpentina.storage.names import player_key

SCHEMA = """
    ALTER TABLE matches ADD changed TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD deleted TEXT;
    ALTER TABLE matches ADD copy_of TEXT;
    ALTER TABLE matches ADD revision INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD lineage TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD first_key TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD second_key TEXT NOT NULL DEFAULT '';
    ALTER TABLE matches ADD played INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE matches ADD winner INTEGER;
    CREATE INDEX matches_by_start ON matches (started) WHERE deleted IS NULL AND copy_of IS NULL;
    CREATE INDEX matches_by_change ON matches (changed) WHERE deleted IS NULL AND copy_of IS NULL;
    CREATE INDEX matches_under_way ON matches (changed)
        WHERE deleted IS NULL AND copy_of IS NULL AND winner IS NULL AND ended_early = 0;
    CREATE INDEX matches_deleted ON matches (deleted) WHERE deleted IS NOT NULL;
    CREATE INDEX matches_in_conflict ON matches (copy_of) WHERE copy_of IS NOT NULL;
    CREATE INDEX matches_by_first ON matches (first_key);
    CREATE INDEX matches_by_second ON matches (second_key);
    ALTER TABLE deals ADD id TEXT NOT NULL DEFAULT '';
    ALTER TABLE deals RENAME sighting TO spots;
    CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL, last_played TEXT NOT NULL);
    CREATE INDEX players_by_play ON players (last_played);
    CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        device TEXT NOT NULL,
        at TEXT NOT NULL,
        change TEXT NOT NULL,
        photo TEXT
    );
    CREATE INDEX changes_by_match ON changes (match, revision);
    CREATE INDEX changes_by_time ON changes (at);
    CREATE INDEX changes_by_photo ON changes (photo);
    ALTER TABLE devices ADD match TEXT;
    ALTER TABLE devices ADD seen TEXT NOT NULL DEFAULT '';
    ALTER TABLE devices ADD set_aside TEXT;
    CREATE INDEX devices_by_match ON devices (match);
    CREATE TABLE messages (id TEXT PRIMARY KEY, at TEXT NOT NULL);
    CREATE INDEX messages_by_time ON messages (at);
    """

Row = Mapping[str, Any]
# What a damaged row raises. It is kept as it is, and named as damaged when it is opened.
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)
_MATCH_COLUMNS = ("first_director", "second_director", "runs", "ended_early")
_DEAL_COLUMNS = ("cards", "points", "agreed", "start_row", "start_column", "photo")


def convert(connection: Connection) -> None:
    current = connection.execute("SELECT match FROM current_match").fetchone()
    _convert_matches(connection)
    _convert_devices(connection, current["match"] if current else None)
    connection.execute("DROP TABLE current_match")


def match_columns_from_1(row: Row, deals: Sequence[Row]) -> dict[str, Any]:
    """Its lineage starts with a hash of its content, so that equal copies are recognised."""
    content = [
        [row[column] for column in _MATCH_COLUMNS],
        [[deal[column] for column in _DEAL_COLUMNS] for deal in deals],
    ]
    so_far = standing([deal["points"] for deal in deals])
    return {
        "changed": row["started"],
        "deleted": None,
        "lineage": sha256(json.dumps(content).encode()).hexdigest()[:12],
        "first_key": player_key(row["first_director"]),
        "second_key": player_key(row["second_director"]),
        "played": so_far.played,
        "winner": so_far.winner,
    }


def deal_columns_from_1(number: int, sighting: str | None) -> dict[str, Any]:
    return {"id": str(number), "spots": sighting and json.dumps(_photo(json.loads(sighting)))}


def _photo(sighting: Any) -> dict[str, Any]:
    return {
        "id": sighting["photo"],
        "size": sighting["size"],
        "cells": sighting["cells"],
        "strays": [{"corners": corners} for corners in sighting["strays"]],
        "read": [cell and cell["candidates"][0] for cell in sighting["cells"]],
    }


def _convert_matches(connection: Connection) -> None:
    for row in connection.execute("SELECT rowid, * FROM matches ORDER BY started DESC").fetchall():
        deals = connection.execute(
            "SELECT rowid, * FROM deals WHERE match = ? ORDER BY number", (row["id"],)
        ).fetchall()
        for deal in deals:
            with suppress(*UNREADABLE):
                _update(
                    connection, "deals", deal, deal_columns_from_1(deal["number"], deal["spots"])
                )
        with suppress(*UNREADABLE):
            _update(connection, "matches", row, match_columns_from_1(row, deals))
            connection.executemany(
                "INSERT OR IGNORE INTO players VALUES (?, ?, ?)",
                [(player_key(row[seat]), row[seat], row["started"]) for seat in _MATCH_COLUMNS[:2]],
            )


def _convert_devices(connection: Connection, current: str | None) -> None:
    """Every phone was at the one current match."""
    for row in connection.execute("SELECT rowid, * FROM devices").fetchall():
        with suppress(*UNREADABLE):
            old = json.loads(row["state"])
            state = {name: old[name] for name in ("page", "language")}
            state |= {name: old[name] and _draft(old[name]) for name in ("new", "opened")}
            state |= {"match": current, "viewed": old["match"]}
            _update(connection, "devices", row, {"state": json.dumps(state), "match": current})


def _draft(draft: Any) -> Any:
    for deal in filter(None, [draft["deal"], draft["recorded"], *draft["earlier"]]):
        deal["photo"] = (sighting := deal.pop("sighting")) and _photo(sighting)
        deal["id"] = str(draft["number"]) if draft["recorded"] else ""
    return {**draft, "id": "migrated"}


def _update(connection: Connection, table: str, row: Row, columns: Row) -> None:
    settings = ", ".join(f"{column} = ?" for column in columns)
    connection.execute(
        f"UPDATE {table} SET {settings} WHERE rowid = ?", (*columns.values(), row["rowid"])
    )
