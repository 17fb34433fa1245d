"""Brings a database, or the rows of an old backup, to the present version."""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from sqlite3 import Connection
from typing import Any

from scoring.match import standing
from serpentina.storage import clock
from serpentina.storage.names import player_key
from serpentina.storage.rows import Row
from serpentina.storage.schema import APPLICATION_ID, SCHEMA_STEPS, VERSION

# A row that cannot be converted is left as it is, and is named as damaged when it is opened.
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)
_MATCH_COLUMNS = ("first_director", "second_director", "runs", "ended_early")
_DEAL_COLUMNS = ("cards", "points", "agreed", "start_row", "start_column", "photo")


def migrate(connection: Connection, version: int, to: int = VERSION) -> None:
    current = version == 1 and connection.execute("SELECT match FROM current_match").fetchone()
    for script in SCHEMA_STEPS[version:to]:
        for statement in script.split(";"):
            connection.execute(statement)
    if version == 1:
        _convert_matches(connection)
        _convert_devices(connection, current["match"] if current else None)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {to}")


def match_columns_from_1(row: Row, deals: Sequence[Row]) -> dict[str, Any]:
    """The first mark comes from the content, so that equal copies are known to be equal."""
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
            with suppress(*_UNREADABLE):
                _update(
                    connection, "deals", deal, deal_columns_from_1(deal["number"], deal["spots"])
                )
        with suppress(*_UNREADABLE):
            _update(connection, "matches", row, match_columns_from_1(row, deals))
            connection.executemany(
                "INSERT OR IGNORE INTO players VALUES (?, ?, ?)",
                [(player_key(row[seat]), row[seat], row["started"]) for seat in _MATCH_COLUMNS[:2]],
            )


def _convert_devices(connection: Connection, current: str | None) -> None:
    """Every phone was at the one current match."""
    for row in connection.execute("SELECT rowid, * FROM devices").fetchall():
        with suppress(*_UNREADABLE):
            old = json.loads(row["state"])
            state = {name: old[name] for name in ("page", "language")}
            state |= {name: old[name] and _draft(old[name]) for name in ("new", "opened")}
            state |= {"match": current, "viewed": old["match"]}
            columns = {
                "state": json.dumps(state),
                "match": current,
                "seen": clock.now().isoformat(),
            }
            _update(connection, "devices", row, columns)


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
