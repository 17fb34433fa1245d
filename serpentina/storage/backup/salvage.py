"""Gets as many rows as possible out of an SQLite file that may be damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from scoring.errors import InputError
from serpentina.storage.errors import BackupProblem
from serpentina.storage.old_formats import Row

DAMAGE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)


def is_sound(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("PRAGMA trusted_schema = OFF")
            connection.execute("SELECT * FROM sqlite_master").fetchall()  # Fails unless UTF-8.
            return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except DAMAGE:
        return False


@contextmanager
def opened(scratch: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """The file's own description of its tables may be damaged, so `schema` is written over it."""
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(schema)
        tables = model.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
        known = tables.fetchall()
    try:
        with _connected(scratch) as connection:
            connection.executemany(
                """UPDATE sqlite_master SET type = 'table', name = ?1, tbl_name = ?1, sql = ?2
                WHERE name = ?1 OR sql LIKE 'CREATE TABLE ' || ?1 || ' %'""",
                known,
            )
    except DAMAGE as error:
        raise InputError(BackupProblem.BACKUP_DAMAGED) from error
    with _connected(scratch) as connection:  # Anew, so that it reads the repaired schema.
        yield connection


def scan(connection: sqlite3.Connection, query: str) -> tuple[list[Row], bool]:
    """The rows up to the first damage, and whether there was none."""
    rows: list[Row] = []
    try:
        rows.extend(map(dict, connection.execute(query)))
    except DAMAGE:
        return rows, False
    return rows, True


def table(connection: sqlite3.Connection, name: str, columns: str = "*") -> tuple[list[Row], bool]:
    """Read from both ends if need be, and without its index."""
    query = f"SELECT rowid AS row, {columns} FROM {name} NOT INDEXED ORDER BY rowid"
    rows, is_whole = scan(connection, query)
    if not is_whole:
        read = {row["row"] for row in rows}
        rows += [row for row in scan(connection, f"{query} DESC")[0] if row["row"] not in read]
    return rows, is_whole


@contextmanager
def _connected(scratch: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
        connection.row_factory = sqlite3.Row
        # Bytes that are not UTF-8 should fail one row's checks, and not the whole query.
        connection.text_factory = _text_or_bytes
        # The second setting lets SQLite go on past a bad schema or a short file.
        connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA writable_schema = ON")
        yield connection


def _text_or_bytes(stored: bytes) -> str | list[int]:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return list(stored)
