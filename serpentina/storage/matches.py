"""Reads and writes matches, inside a transaction that the caller holds."""

import secrets
from dataclasses import replace
from sqlite3 import Connection

from serpentina.storage import changes, clock, players
from serpentina.storage.match import Match
from serpentina.storage.rows import Row, deal_rows, match_from, match_row


def load(connection: Connection, match_id: str | None) -> Match | None:
    """Also one that is deleted, for as long as it is kept."""
    row = connection.execute("SELECT * FROM matches WHERE id = ?", (match_id,)).fetchone()
    deals = connection.execute("SELECT * FROM deals WHERE match = ? ORDER BY number", (match_id,))
    return match_from(row, deals) if row else None


def save(connection: Connection, match: Match, device: str = "") -> Match:
    """Stores a new state of the match, with what changed and who changed it."""
    return put(connection, replace(match, lineage=(*match.lineage, secrets.token_hex(6))), device)


def put(connection: Connection, match: Match, device: str = "") -> Match:
    """Stores a state that already has its mark in the lineage, as one from a backup does."""
    former, now = load(connection, match.id), clock.now()
    happened = list(changes.between(former, match)) if former else []
    match = replace(match, revision=former.revision + bool(happened) if former else 0)
    times = {
        "changed": (now if former else match.started).isoformat(),
        "deleted": now.isoformat() if match.deleted else None,
    }
    row = match_row(match) | times
    updates = ", ".join(f"{column} = :{column}" for column in row)
    _insert(connection, "matches", row, f"ON CONFLICT (id) DO UPDATE SET {updates}")
    connection.execute("DELETE FROM deals WHERE match = ?", (match.id,))
    for row in deal_rows(match):
        _insert(connection, "deals", row)
    for change in happened:
        changes.note(connection, match, change, device, now)
    players.remember(connection, match.names, match.started)
    if former and former.names != match.names:
        players.forget_idle(connection, former.names)
    return match


def _insert(connection: Connection, table: str, row: Row, on_conflict: str = "") -> None:
    columns, values = ", ".join(row), ", ".join(f":{column}" for column in row)
    connection.execute(f"INSERT INTO {table} ({columns}) VALUES ({values}) {on_conflict}", row)
