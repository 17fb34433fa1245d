"""Reads a database as a backup: that is what version 1 made, and what is left after damage.

It has no checksum, so each match is held against all that the file says twice: the indices, the
count of pages, the deals' numbers, and the points that their cards give.
"""

import shutil
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from scoring.errors import InputError
from serpentina.storage import photos
from serpentina.storage.backup.contents import Contents, Losses
from serpentina.storage.errors import BackupProblem
from serpentina.storage.match import Match
from serpentina.storage.migration import deal_columns_from_1, match_columns_from_1, migrate
from serpentina.storage.rows import Row, match_from, readable
from serpentina.storage.schema import APPLICATION_ID, VERSION

SIGNATURE = b"SQLite format 3\0"
PAGE_SIZE, PAGE_COUNT, USER_VERSION, APPLICATION = (
    slice(16, 18),
    slice(28, 32),
    slice(60, 64),
    slice(68, 72),
)
HEADER_BYTES = 100
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)


def is_database(file: Path) -> bool:
    return _header(file).startswith(SIGNATURE)


@contextmanager
def opened(scratch: Path) -> Iterator[Contents]:
    """`scratch` is a copy, which this may change."""
    header = _header(scratch)
    page_size, pages, version, application = (
        int.from_bytes(header[part]) for part in (PAGE_SIZE, PAGE_COUNT, USER_VERSION, APPLICATION)
    )
    if len(header) == HEADER_BYTES and application != APPLICATION_ID:
        raise InputError(BackupProblem.BACKUP_FOREIGN)
    if version > VERSION:
        raise InputError(BackupProblem.BACKUP_NEWER)
    if not version or not page_size:
        raise InputError(BackupProblem.BACKUP_DAMAGED)
    size = scratch.stat().st_size
    with _read(scratch, version, size < page_size * pages, b"\x00" * (-size % page_size)) as first:
        if size % page_size:
            # Whatever reads the same with two different endings does not lie in the missing part.
            twin = shutil.copyfile(scratch, scratch.with_suffix(".twin"))
            with twin.open("r+b") as file:
                file.truncate(size)
            with _read(twin, version, True, b"\x01" * (-size % page_size)) as second:
                others = {match.id: match for match in second.matches}
            for match in [match for match in first.matches if others.get(match.id) != match]:
                first.matches.remove(match)
                first.losses.matches += 1
                first.losses.names.append(match.names)
        yield first


def _header(file: Path) -> bytes:
    with file.open("rb") as content:
        return content.read(HEADER_BYTES)


@contextmanager
def _read(scratch: Path, version: int, is_cut: bool, ending: bytes) -> Iterator[Contents]:
    with scratch.open("ab") as file:
        file.write(ending)
    with closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
        connection.row_factory = sqlite3.Row
        # Bytes that are no text fail a row's checks, and not the whole query.
        connection.text_factory = _text_or_bytes
        try:
            # The second setting lets SQLite go on past a bad schema or a short file.
            connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA writable_schema = ON")
            losses = Losses(is_damaged=_mend_schema(connection, version) or is_cut)
        except _UNREADABLE as error:
            raise InputError(BackupProblem.BACKUP_DAMAGED) from error
        verdict, _ = _scan(connection, "PRAGMA integrity_check(1)")
        losses.is_damaged |= [list(row.values()) for row in verdict] != [["ok"]]

        def photo(name: str) -> bytes | None:
            with suppress(*_UNREADABLE):
                return photos.load(connection, name)
            return None

        yield Contents(list(_matches(connection, version, losses)), photo, losses, False)


def _text_or_bytes(stored: bytes) -> str | list[int]:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return list(stored)


def _mend_schema(connection: sqlite3.Connection, version: int) -> bool:
    """We know what it should say. Returns whether it said something else."""
    listing = "SELECT sql, tbl_name, type, name FROM sqlite_master"
    with closing(sqlite3.connect(":memory:")) as model:
        migrate(model, 0, version)
        known = model.execute(listing).fetchall()
    found = list(map(tuple, connection.execute(listing)))
    connection.executemany(
        """UPDATE sqlite_master SET sql = ?1, tbl_name = ?2, type = ?3, name = ?4
        WHERE name = ?4 OR sql = ?1""",
        known,
    )
    connection.executescript("PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON")
    return any(entry not in known for entry in found)


def _scan(connection: sqlite3.Connection, query: str) -> tuple[list[Row], bool]:
    """The rows up to the first damage, and whether there was none."""
    rows: list[Row] = []
    try:
        rows.extend(map(dict, connection.execute(query)))
    except _UNREADABLE:
        return rows, False
    return rows, True


def _table(connection: sqlite3.Connection, table: str) -> tuple[list[Row], bool]:
    """Read from both ends if need be, and without its index."""
    query = f"SELECT rowid AS row, * FROM {table} NOT INDEXED ORDER BY rowid"
    rows, is_whole = _scan(connection, query)
    if not is_whole:
        read = {row["row"] for row in rows}
        rows += [row for row in _scan(connection, f"{query} DESC")[0] if row["row"] not in read]
    return rows, is_whole


def _matches(connection: sqlite3.Connection, version: int, losses: Losses) -> Iterator[Match]:
    rows, has_all_matches = _table(connection, "matches")
    deal_rows, has_all_deals = _table(connection, "deals")
    index, has_index = _scan(
        connection, "SELECT match FROM deals INDEXED BY sqlite_autoindex_deals_1"
    )
    indexed, deals = Counter(repr(row["match"]) for row in index), defaultdict(list)
    for deal in deal_rows:
        deals[repr(deal["match"])].append(deal)
    ids = {repr(row["id"]) for row in rows}
    orphans = (deals.keys() & indexed.keys() if has_index else deals.keys()) - ids
    losses.matches += len(orphans)
    losses.is_damaged |= not (has_all_matches and has_all_deals and has_index)
    for row in rows:
        own = deals[repr(row["id"])]
        if orphans and not own:  # Most likely theirs, with its id damaged.
            losses.names.append((str(row["first_director"]), str(row["second_director"])))
            continue
        try:
            match = _checked(row, own, version)
            is_complete = has_all_deals or has_index or match.standing.winner is not None
        except InputError:
            is_complete = False
        if is_complete and len(own) >= indexed[repr(row["id"])]:
            yield from [match] * (not match.deleted)
        else:
            losses.matches += 1
            losses.names.append((str(row.get("first_director")), str(row.get("second_director"))))


def _checked(row: Row, deals: list[Row], version: int) -> Match:
    with readable():
        deals = sorted(deals, key=lambda deal: deal["number"])
        if version == 1:
            row = {**row, **match_columns_from_1(row, deals)}
            deals = [{**d, **deal_columns_from_1(d["number"], d["sighting"])} for d in deals]
        match = match_from(row, deals)
        if [deal["number"] for deal in deals] != list(range(1, match.next_number)):
            raise ValueError("a deal is missing")
        if any(deal != deal.scored(match.runs) for deal in match.deals) or not match.started.tzinfo:
            raise ValueError("the points are not those of the cards")
        return match
