"""Reads a database as a backup: that is what format 1 made, and what is left after damage.

Formats 1 and 2 have no checksums, so each match is checked against all that the file says twice:
its indices, the count of pages, the deals' numbers, and the points that their cards give.
"""

import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from scoring.errors import InputError
from serpentina.storage import devices, matches, photos
from serpentina.storage.backup import salvage
from serpentina.storage.backup.contents import Item, Losses, SavedGames, SavedMatch
from serpentina.storage.errors import BackupProblem
from serpentina.storage.history import History
from serpentina.storage.old_formats import UNREADABLE, Row, history_from_rows
from serpentina.storage.schema import APPLICATION_ID, SCHEMA, VERSION

HEADER_BYTES = 100
# Where SQLite's header has the page size, the count of pages, our version and our application id.
HEADER_FIELDS = slice(16, 18), slice(28, 32), slice(60, 64), slice(68, 72)
# Format 2's. It only added columns at the end, which read as NULL in a file of format 1.
OLD_SCHEMA = """
    CREATE TABLE matches (
        id, first_director, second_director, started, runs, ended_early,
        changed, deleted, copy_of, revision, lineage, first_key, second_key, played, winner
    );
    CREATE TABLE deals (
        match, number, cards, runs, points, agreed, start_row, start_column, photo, spots,
        id, PRIMARY KEY (match, number)
    );
    CREATE TABLE changes (id, match, revision, device, at, change, photo);
    CREATE TABLE photos (id PRIMARY KEY, jpeg);
    CREATE TABLE devices (id, state, match, seen, set_aside)
    """


def recognises(file: Path) -> bool:
    return _header(file).startswith(b"SQLite format 3\0")


def read(scratch: Path, losses: Losses) -> Iterator[Item]:
    """`scratch` is a copy, which this may change."""
    start, size = _header(scratch), scratch.stat().st_size
    page_size, pages, version, application = (int.from_bytes(start[at]) for at in HEADER_FIELDS)
    if len(start) == HEADER_BYTES and application != APPLICATION_ID:
        raise InputError(BackupProblem.BACKUP_FOREIGN)
    if version > VERSION:
        raise InputError(BackupProblem.BACKUP_NEWER)
    if not version or not page_size:
        raise InputError(BackupProblem.BACKUP_DAMAGED)
    is_old, missing, control = version < 3, -size % page_size, None
    if missing and is_old:
        # A match that reads the same with two different paddings does not lie in the lost part.
        copy = shutil.copyfile(scratch, scratch.with_suffix(".copy"))
        with salvage.opened(_padded(copy, b"\1" * missing), OLD_SCHEMA) as connection:
            control = {one.head for one in _unchecked(connection, Losses())}
    losses.is_unchecked = is_old
    losses.is_damaged = size < page_size * pages or not salvage.is_sound(scratch)
    _padded(scratch, bytes(missing))
    with salvage.opened(scratch, OLD_SCHEMA if is_old else SCHEMA) as connection:
        for history in (_unchecked if is_old else _checked)(connection, losses):
            if control is None or history.head in control:
                yield from _with_photos(connection, history)
            else:
                losses.add_match(*history.match().names)
        yield from _games(connection)


def _header(file: Path) -> bytes:
    with file.open("rb") as content:
        return content.read(HEADER_BYTES)


def _padded(file: Path, padding: bytes) -> Path:
    with file.open("ab") as content:
        content.write(padding)
    return file


def _with_photos(connection: Connection, history: History) -> Iterator[Item]:
    yield SavedMatch(history, sorted(history.photos))
    for photo in history.photos:
        with suppress(*salvage.DAMAGE):
            yield from filter(None, [photos.load(connection, photo)])


def _games(connection: Connection) -> Iterator[SavedGames]:
    for row in salvage.table(connection, "devices")[0]:
        with suppress(*UNREADABLE):
            state = devices.STATE.validate_python({"games": json.loads(row["state"])["games"]})
            if state.games:
                yield SavedGames(row["id"], state.games)


def _checked(connection: Connection, losses: Losses) -> Iterator[History]:
    for row in salvage.table(connection, "matches", "first_name, second_name")[0]:
        try:
            query = "SELECT history FROM matches WHERE rowid = ?"
            yield matches.parse_history(connection.execute(query, (row["row"],)).fetchone()[0])
        except (*salvage.DAMAGE, *UNREADABLE):
            losses.add_match(row["first_name"], row["second_name"])


def _unchecked(connection: Connection, losses: Losses) -> Iterator[History]:
    rows, has_all_matches = salvage.table(connection, "matches")
    deal_rows, has_all_deals = salvage.table(connection, "deals")
    index, has_index = salvage.scan(
        connection, "SELECT match FROM deals INDEXED BY sqlite_autoindex_deals_1"
    )
    indexed = Counter(repr(row["match"]) for row in index)
    deals, changes = _by_match(deal_rows), _by_match(salvage.table(connection, "changes")[0])
    orphans = (deals.keys() & indexed.keys() if has_index else deals.keys()) - {
        repr(row["id"]) for row in rows
    }
    losses.matches += len(orphans)
    losses.is_damaged |= not (has_all_matches and has_all_deals and has_index)
    for row in rows:
        id, names = repr(row["id"]), (row["first_director"], row["second_director"])
        if orphans and not deals[id]:  # The deals are most likely this row's, with its id damaged.
            losses.names.append((str(names[0]), str(names[1])))
            continue
        try:
            history = _plausible(row, deals[id], changes[id])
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


def _plausible(row: Row, deals: list[Row], log: list[Row]) -> History:
    deals = sorted(deals, key=lambda deal: deal["number"])
    history = history_from_rows(row, deals, log)
    match = history.match()
    if [deal["number"] for deal in deals] != list(range(1, match.next_number)):
        raise ValueError("a deal is missing")
    if any(deal != deal.scored(match.runs) for deal in match.deals) or not match.started.tzinfo:
        raise ValueError("the points are not those of the cards")
    return history
