"""Reads a database as a backup: that is what format 1 made, and what is left after damage.

Formats 1 and 2 have no checksums, so each match is checked against all that the file says twice:
its indices, the count of pages, the deals' numbers, and the points that their cards give.
"""

import json
import shutil
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from scoring.errors import InputError
from serpentina.storage import devices, matches, photos
from serpentina.storage.backup.contents import Contents, Item, Losses, SavedGames, SavedMatch
from serpentina.storage.errors import BackupProblem
from serpentina.storage.history import History
from serpentina.storage.migrations import APPLICATION_ID, VERSION, migrate, version_2, version_3
from serpentina.storage.migrations.version_2 import UNREADABLE, Row

HEADER_BYTES = 100
# Where SQLite's header has the page size, the count of pages, our version and our application id.
HEADER_FIELDS = slice(16, 18), slice(28, 32), slice(60, 64), slice(68, 72)
_DAMAGE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)


def header(file: Path) -> bytes:
    with file.open("rb") as content:
        return content.read(HEADER_BYTES)


def recognises(start: bytes) -> bool:
    return start.startswith(b"SQLite format 3\0")


@contextmanager
def opened(scratch: Path) -> Iterator[Contents]:
    """`scratch` is a copy, which this may change."""
    start, size = header(scratch), scratch.stat().st_size
    page_size, pages, version, application = (int.from_bytes(start[at]) for at in HEADER_FIELDS)
    if len(start) == HEADER_BYTES and application != APPLICATION_ID:
        raise InputError(BackupProblem.BACKUP_FOREIGN)
    if version > VERSION:
        raise InputError(BackupProblem.BACKUP_NEWER)
    if not version or not page_size:
        raise InputError(BackupProblem.BACKUP_DAMAGED)
    losses, missing = Losses(is_damaged=size < page_size * pages), -size % page_size
    found: Iterable[History]
    control = None
    if missing and version < 3:
        # A match that reads the same with two different paddings does not lie in the lost part.
        copy = shutil.copyfile(scratch, scratch.with_suffix(".copy"))
        with _connected(copy, version, b"\1" * missing, Losses()) as connection:
            control = {one.head for one in _unchecked(connection, version, Losses())}
    with _connected(scratch, version, bytes(missing), losses) as connection:
        found = (
            _unchecked(connection, version, losses) if version < 3 else _checked(connection, losses)
        )
        yield Contents(_items(connection, found, control, losses), losses, version >= 3)


def _items(
    connection: sqlite3.Connection,
    found: Iterable[History],
    control: set[str] | None,
    losses: Losses,
) -> Iterator[Item]:
    for history in found:
        if control is not None and history.head not in control:
            losses.add_match(*history.match().names)
            continue
        yield SavedMatch(history, sorted(history.photos))
        for photo in history.photos:
            with suppress(*_DAMAGE):
                yield from filter(None, [photos.load(connection, photo)])
    for row in _scan(connection, "SELECT * FROM devices")[0]:
        with suppress(*UNREADABLE):
            games = devices.STATE.validate_python(
                {"games": json.loads(row["state"])["games"]}
            ).games
            yield from [SavedGames(row["id"], games)] * bool(games)


@contextmanager
def _connected(
    scratch: Path, version: int, padding: bytes, losses: Losses
) -> Iterator[sqlite3.Connection]:
    with scratch.open("ab") as file:
        file.write(padding)
    try:
        with _connect(scratch) as connection:
            losses.is_damaged |= _repair_schema(connection, version)
    except _DAMAGE as error:
        raise InputError(BackupProblem.BACKUP_DAMAGED) from error
    with _connect(scratch) as connection:  # Anew, so that it reads the repaired schema.
        verdict, _ = _scan(connection, "PRAGMA integrity_check(1)")
        losses.is_damaged |= [list(row.values()) for row in verdict] != [["ok"]]
        yield connection


@contextmanager
def _connect(scratch: Path) -> Iterator[sqlite3.Connection]:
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


def _repair_schema(connection: sqlite3.Connection, version: int) -> bool:
    """Writes the schema that this version must have. Returns whether the file had another."""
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
    return any(entry not in known for entry in found)


def _scan(connection: sqlite3.Connection, query: str) -> tuple[list[Row], bool]:
    """The rows up to the first damage, and whether there was none."""
    rows: list[Row] = []
    try:
        rows.extend(map(dict, connection.execute(query)))
    except _DAMAGE:
        return rows, False
    return rows, True


def _table(
    connection: sqlite3.Connection, table: str, columns: str = "*"
) -> tuple[list[Row], bool]:
    """Read from both ends if need be, and without its index."""
    query = f"SELECT rowid AS row, {columns} FROM {table} NOT INDEXED ORDER BY rowid"
    rows, is_whole = _scan(connection, query)
    if not is_whole:
        read = {row["row"] for row in rows}
        rows += [row for row in _scan(connection, f"{query} DESC")[0] if row["row"] not in read]
    return rows, is_whole


def _checked(connection: sqlite3.Connection, losses: Losses) -> Iterator[History]:
    for row in _table(connection, "matches", "first_key, second_key")[0]:
        try:
            query = "SELECT history FROM matches WHERE rowid = ?"
            yield matches.parse_history(connection.execute(query, (row["row"],)).fetchone()[0])
        except (*_DAMAGE, *UNREADABLE):
            losses.add_match(row["first_key"], row["second_key"])


def _unchecked(connection: sqlite3.Connection, version: int, losses: Losses) -> Iterator[History]:
    rows, has_all_matches = _table(connection, "matches")
    deal_rows, has_all_deals = _table(connection, "deals")
    log = _table(connection, "changes")[0]
    index, has_index = _scan(
        connection, "SELECT match FROM deals INDEXED BY sqlite_autoindex_deals_1"
    )
    indexed = Counter(repr(row["match"]) for row in index)
    deals, changes = _by_match(deal_rows), _by_match(log)
    orphans = (deals.keys() & indexed.keys() if has_index else deals.keys()) - {
        repr(row["id"]) for row in rows
    }
    losses.matches += len(orphans)
    losses.is_damaged |= not (has_all_matches and has_all_deals and has_index)
    for row in rows:
        id, names = repr(row["id"]), (row.get("first_director"), row.get("second_director"))
        if orphans and not deals[id]:  # The deals are most likely this row's, with its id damaged.
            losses.names.append((str(names[0]), str(names[1])))
            continue
        try:
            history = _plausible(row, deals[id], changes[id], version)
            is_complete = has_all_deals or has_index or history.match().standing.winner is not None
        except UNREADABLE:
            is_complete = False
        if is_complete and len(deals[id]) >= indexed[id]:
            yield history
        else:
            losses.add_match(*names)


def _by_match(rows: list[Row]) -> dict[str, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[repr(row["match"])].append(row)
    return grouped


def _plausible(row: Row, deals: list[Row], log: list[Row], version: int) -> History:
    deals = sorted(deals, key=lambda deal: deal["number"])
    if version == 1:
        row = {**row, **version_2.match_columns_from_1(row, deals)}
        deals = [{**d, **version_2.deal_columns_from_1(d["number"], d["sighting"])} for d in deals]
    history = version_3.history_from_rows(row, deals, log)
    match = history.match()
    if [deal["number"] for deal in deals] != list(range(1, match.next_number)):
        raise ValueError("a deal is missing")
    if any(deal != deal.scored(match.runs) for deal in match.deals) or not match.started.tzinfo:
        raise ValueError("the points are not those of the cards")
    return history
