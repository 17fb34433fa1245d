"""Reduced photos, each kept once under a hash of its bytes."""

from collections.abc import Iterable
from hashlib import sha256
from sqlite3 import Connection


def id_of(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()[:32]


def keep(connection: Connection, jpeg: bytes) -> str:
    photo = id_of(jpeg)
    connection.execute(
        "INSERT INTO photos VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET jpeg = excluded.jpeg",
        (photo, jpeg),
    )
    return photo


def load(connection: Connection, photo: str) -> bytes | None:
    """Nothing, if it is missing or damaged."""
    row = connection.execute("SELECT jpeg FROM photos WHERE id = ?", (photo,)).fetchone()
    jpeg = row and row["jpeg"]
    return jpeg if isinstance(jpeg, bytes) and id_of(jpeg) == photo else None


def drop_unused(connection: Connection, candidates: Iterable[str]) -> None:
    """Deletes those that no deal shows: recorded, open on a device, or waiting to be taken back."""
    connection.executemany(
        """DELETE FROM photos WHERE id = :photo
        AND NOT EXISTS (SELECT 1 FROM deals WHERE photo = :photo)
        AND NOT EXISTS (SELECT 1 FROM changes WHERE photo = :photo)
        AND NOT EXISTS (SELECT 1 FROM devices WHERE instr(state, :photo))""",
        [{"photo": photo} for photo in candidates],
    )
