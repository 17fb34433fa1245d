"""Reduced photos, each kept once under a hash of its bytes."""

from collections.abc import Iterable
from hashlib import sha256
from sqlite3 import Connection


def _name(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()[:32]


def keep(connection: Connection, jpeg: bytes) -> str:
    photo = _name(jpeg)
    connection.execute("INSERT OR IGNORE INTO photos VALUES (?, ?)", (photo, jpeg))
    return photo


def load(connection: Connection, photo: str) -> bytes | None:
    row = connection.execute("SELECT jpeg FROM photos WHERE id = ?", (photo,)).fetchone()
    return row["jpeg"] if row and isinstance(row["jpeg"], bytes) else None


def is_intact(connection: Connection, photo: str) -> bool:
    return _name(load(connection, photo) or b"") == photo


def drop_unused(connection: Connection, candidates: Iterable[str]) -> None:
    """Deletes those that neither a recorded deal nor any device's open one shows."""
    connection.executemany(
        """DELETE FROM photos WHERE id = :photo
        AND NOT EXISTS (SELECT 1 FROM deals WHERE photo = :photo)
        AND NOT EXISTS (SELECT 1 FROM devices WHERE instr(state, :photo))""",
        [{"photo": photo} for photo in candidates],
    )
