"""The SQLite file: its schema, its checks, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from serpentina.storage.errors import StorageError, StorageProblem

APPLICATION_ID = int.from_bytes(b"Serp")
BUSY_SECONDS = 15

# Entry n takes a database from version n to n + 1. Released entries never change.
MIGRATIONS = (
    """
    CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        first_director TEXT NOT NULL,
        second_director TEXT NOT NULL,
        started TEXT NOT NULL,
        runs TEXT NOT NULL,
        ended_early INTEGER NOT NULL
    );
    CREATE TABLE photos (id TEXT PRIMARY KEY, jpeg BLOB NOT NULL);
    CREATE TABLE deals (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        number INTEGER NOT NULL,
        cards TEXT,
        runs TEXT NOT NULL,
        points INTEGER NOT NULL,
        agreed INTEGER NOT NULL,
        start_row INTEGER,
        start_column INTEGER,
        photo TEXT REFERENCES photos,
        sighting TEXT,
        PRIMARY KEY (match, number)
    );
    CREATE INDEX deals_by_photo ON deals (photo);
    CREATE TABLE current_match (match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE);
    CREATE TABLE devices (id TEXT PRIMARY KEY, state TEXT NOT NULL)
    """,
)
VERSION = len(MIGRATIONS)

_FAILURES = {
    sqlite3.SQLITE_BUSY: StorageProblem.DATABASE_BUSY,
    sqlite3.SQLITE_CANTOPEN: StorageProblem.DATABASE_UNWRITABLE,
    sqlite3.SQLITE_FULL: StorageProblem.DATABASE_UNWRITABLE,
    sqlite3.SQLITE_IOERR: StorageProblem.DATABASE_UNWRITABLE,
    sqlite3.SQLITE_PERM: StorageProblem.DATABASE_UNWRITABLE,
    sqlite3.SQLITE_READONLY: StorageProblem.DATABASE_UNWRITABLE,
}


class UnreadableRowError(Exception):
    """A stored value that no release would have written."""


class Database:
    """Opening one creates or upgrades the file, or raises `StorageError` without changing it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(
                StorageProblem.DATABASE_UNWRITABLE, path=path, reason=error.strerror
            ) from error
        with self.writing() as connection:
            version = self._checked_version(connection)
            for statement in (s for script in MIGRATIONS[version:] for s in script.split(";")):
                connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {VERSION}")
            if version == VERSION:
                connection.rollback()  # The two writes only showed that writing works.

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("DEFERRED") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Writers take turns, so what one reads still holds when it writes."""
        with self._transaction("IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(
                sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None)
            ) as connection:
                connection.row_factory = sqlite3.Row
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("PRAGMA trusted_schema = OFF")
                connection.execute(f"BEGIN {mode}")
                yield connection
                connection.commit()
        except (sqlite3.DatabaseError, UnreadableRowError) as error:
            code = _FAILURES.get(
                getattr(error, "sqlite_errorcode", 0) & 0xFF, StorageProblem.DATABASE_DAMAGED
            )
            raise StorageError(code, path=self.path, reason=error) from error

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        def ask(query: str) -> int | str:
            answer: int | str = connection.execute(query).fetchone()[0]
            return answer

        version = int(ask("PRAGMA user_version"))
        is_new = version == 0 and not ask("SELECT count(*) FROM sqlite_master")
        if not is_new and ask("PRAGMA application_id") != APPLICATION_ID:
            raise StorageError(StorageProblem.DATABASE_FOREIGN, path=self.path)
        if version > VERSION:
            raise StorageError(StorageProblem.DATABASE_NEWER, path=self.path)
        if (verdict := ask("PRAGMA quick_check(1)")) != "ok":
            raise StorageError(StorageProblem.DATABASE_DAMAGED, path=self.path, reason=verdict)
        return version
