"""A backup is a tar file whose members are named by the hashes of their bytes.

Each member is checked by itself, and a tar file can be read on past damage, so a flipped bit
costs one member and a cut only what follows. Both directions hold one member in memory at a time.
"""

import tarfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter

from scoring.errors import InputError
from serpentina.storage import devices, matches, photos
from serpentina.storage.backup.contents import Item, Losses, SavedGames, SavedMatch
from serpentina.storage.checksums import hash_of
from serpentina.storage.database import Database
from serpentina.storage.errors import BackupProblem
from serpentina.storage.old_formats import UNREADABLE, history_from_document
from serpentina.storage.schema import VERSION

LARGEST_MEMBER = 100_000_000


@dataclass
class _Listing:
    """Every release reads these two keys, to recognise a backup that is newer than itself."""

    version: int
    matches: dict[str, tuple[str, str]]  # The players, by the match's id; in format 2, by its hash.


_LISTING, _MATCH, _GAMES = TypeAdapter(_Listing), TypeAdapter(SavedMatch), TypeAdapter(SavedGames)


def write(database: Database, losses: Losses) -> Iterator[bytes]:
    """The file, piece by piece. What is damaged in the database is left out and noted."""
    with database.read_transaction() as connection:
        rows = connection.execute(
            "SELECT id, first_name, second_name FROM matches ORDER BY changed"
        )
        listing = _Listing(VERSION, {id: (first, second) for id, first, second in rows})
        games = [SavedGames(id, one.games) for id, one in devices.load_all(connection) if one.games]
    yield _member("contents", _LISTING.dump_json(listing))
    for id, names in list(listing.matches.items()):
        saved = None
        with database.read_transaction() as connection:
            try:
                if history := matches.history(connection, id):
                    stored = [one for one in history.photos if photos.exists(connection, one)]
                    saved = SavedMatch(history, sorted(stored))
            except InputError:
                losses.add_match(*names)
        if saved:
            yield from _match_members(database, saved, losses)
        else:
            del listing.matches[id]
    for one in games:
        yield _member("games", _GAMES.dump_json(one))
    yield _member("contents", _LISTING.dump_json(listing)) + bytes(2 * tarfile.BLOCKSIZE)


def _match_members(database: Database, saved: SavedMatch, losses: Losses) -> Iterator[bytes]:
    yield _member("histories", _MATCH.dump_json(saved, exclude_defaults=True))
    for photo in saved.photos:
        # A transaction each, so that a slow download holds up no phone.
        with database.read_transaction() as connection:
            jpeg = photos.load(connection, photo)
        losses.photos += not jpeg
        if jpeg:
            yield _member("photos", jpeg, "jpg")


def _member(folder: str, content: bytes, extension: str = "json") -> bytes:
    header = tarfile.TarInfo(f"{folder}/{hash_of(content)}.{extension}")
    header.size = len(content)
    return header.tobuf(tarfile.USTAR_FORMAT) + content + bytes(-len(content) % tarfile.BLOCKSIZE)


def read(file: Path, losses: Losses) -> Iterator[Item]:
    listings, found, is_ours = [], set(), False
    for folder, content in _members(file):
        is_ours |= folder in ("contents", "histories", "matches", "photos")
        item: Item | None = None
        with suppress(*UNREADABLE):  # Also raised for the empty content of a damaged member.
            match folder:
                case "contents":
                    listings.append(_LISTING.validate_json(content))
                case "histories":
                    item = _MATCH.validate_json(content)
                    found.add(item.history.match().id)
                case "matches":
                    history = history_from_document(content)
                    item = SavedMatch(history, sorted(history.photos))
                    found.add(hash_of(content))
                case "games":
                    item = _GAMES.validate_json(content)
                case "photos":
                    item = content
        if listings and listings[-1].version > VERSION:
            raise InputError(BackupProblem.BACKUP_NEWER)
        losses.is_damaged |= not content
        if item:
            yield item
    if not is_ours:
        raise InputError(BackupProblem.BACKUP_FOREIGN)
    losses.is_damaged |= len(listings) < 2
    for key, names in (listings[-1].matches if listings else {}).items():
        if key not in found:
            losses.add_match(*names)


def _members(file: Path) -> Iterator[tuple[str, bytes]]:
    """Each file's folder and content. The content is empty if it does not match its name."""
    with suppress(tarfile.TarError), tarfile.open(file, "r:", ignore_zeros=True) as archive:
        while member := archive.next():
            # Or the list would grow with the file. Python 3.13 has `stream=True` for this.
            archive.members.clear()  # type: ignore[attr-defined]
            if member.isfile():
                name = PurePosixPath(member.name)
                stream = member.size <= LARGEST_MEMBER and archive.extractfile(member)
                content = stream.read() if stream else b""
                yield name.parent.name, content if hash_of(content) == name.stem else b""
