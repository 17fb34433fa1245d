"""Reduced photos. Each is stored once under its hash, for as long as a match or a draft uses it."""

from collections.abc import Iterable
from sqlite3 import Connection

from serpentina.storage.checksums import hash_of


def id_of(jpeg: bytes) -> str:
    return hash_of(jpeg)


def keep(connection: Connection, jpeg: bytes) -> None:
    """If anything uses it."""
    connection.execute(
        """INSERT OR REPLACE INTO photos SELECT ?1, ?2
        WHERE EXISTS (SELECT 1 FROM photo_uses WHERE photo = ?1)""",
        (id_of(jpeg), jpeg),
    )


def exists(connection: Connection, photo: str) -> bool:
    """A match that was sent from another phone comes without its photos."""
    return bool(connection.execute("SELECT 1 FROM photos WHERE id = ?", (photo,)).fetchone())


def load(connection: Connection, photo: str) -> bytes | None:
    """None if it is missing or damaged."""
    row = connection.execute("SELECT jpeg FROM photos WHERE id = ?", (photo,)).fetchone()
    jpeg = row and row["jpeg"]
    return jpeg if isinstance(jpeg, bytes) and id_of(jpeg) == photo else None


def set_used(connection: Connection, owner: str, used: Iterable[str] = ()) -> None:
    """Notes which photos a match or a draft uses now. `erase_unused` deals with the others."""
    connection.execute("UPDATE photo_uses SET owner = '' WHERE owner = ?", (owner,))
    connection.executemany("INSERT INTO photo_uses VALUES (?, ?)", [(one, owner) for one in used])


def erase_unused(connection: Connection) -> None:
    """Once at the end of a transaction, so that a photo can pass from one owner to another."""
    connection.execute(
        """DELETE FROM photos WHERE id IN (SELECT photo FROM photo_uses WHERE owner = '')
        AND NOT EXISTS (SELECT 1 FROM photo_uses WHERE photo = id AND owner != '')"""
    )
    connection.execute("DELETE FROM photo_uses WHERE owner = ''")
