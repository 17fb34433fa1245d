"""A backup is a tar file whose members are named by the hashes of their bytes.

`contents/HASH.json` gives the version and lists the matches, and stands both first and last.
Then come `matches/HASH.json` and `photos/HASH.jpg`. Each member is checked by itself, and a tar
file can be read on past damage, so a flipped bit costs one member and a cut only what follows.
"""

import tarfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter, ValidationError

from scoring.errors import InputError
from serpentina.storage import matches, photos
from serpentina.storage.backup.contents import Contents, Losses
from serpentina.storage.backup.pacing import paced
from serpentina.storage.database import Database
from serpentina.storage.errors import BackupProblem
from serpentina.storage.match import Match
from serpentina.storage.schema import VERSION

MATCHES_AT_A_TIME = 50  # So that no transaction holds up a phone.
LARGEST_MEMBER = 100_000_000


@dataclass
class _Listing:
    version: int
    matches: dict[str, tuple[str, str]]  # The players, by hash.


_LISTING, _MATCH = TypeAdapter(_Listing), TypeAdapter(Match)


def write(database: Database, losses: Losses) -> Iterator[bytes]:
    """The file, piece by piece. What is damaged in the database is left out and noted."""
    documents, names = [], {}
    shown: set[str] = set()
    for match in _sound_matches(database, losses):
        documents.append(_MATCH.dump_json(replace(match, revision=0), exclude_defaults=True))
        names[photos.id_of(documents[-1])] = match.names
        shown.update(deal.photo.id for deal in match.deals if deal.photo)
    listing = _member("contents", _LISTING.dump_json(_Listing(VERSION, names)), "json")
    yield listing
    for document in documents:
        yield _member("matches", document, "json")
    for photo in sorted(shown):
        with database.reading() as connection:
            jpeg = photos.load(connection, photo)
        losses.photos += not jpeg
        if jpeg:
            yield _member("photos", jpeg, "jpg")
    yield listing + bytes(2 * tarfile.BLOCKSIZE)


def _sound_matches(database: Database, losses: Losses) -> Iterator[Match]:
    with database.reading() as connection:
        rows = connection.execute("SELECT * FROM matches WHERE deleted IS NULL").fetchall()
    for start in range(0, len(rows), MATCHES_AT_A_TIME):
        loaded = []
        with database.reading() as connection:
            for row in rows[start : start + MATCHES_AT_A_TIME]:
                try:
                    loaded.append(matches.load(connection, row["id"]))
                except InputError:
                    losses.matches += 1
                    losses.names.append((str(row["first_director"]), str(row["second_director"])))
        yield from filter(None, loaded)


def _member(folder: str, content: bytes, extension: str) -> bytes:
    header = tarfile.TarInfo(f"{folder}/{photos.id_of(content)}.{extension}")
    header.size = len(content)
    return header.tobuf(tarfile.USTAR_FORMAT) + content + bytes(-len(content) % tarfile.BLOCKSIZE)


@contextmanager
def opened(file: Path) -> Iterator[Contents | None]:
    """Nothing, if the file holds no member of ours."""
    try:
        archive = tarfile.open(file, "r:", ignore_zeros=True)  # noqa: SIM115 (Closed below.)
    except tarfile.TarError:
        yield None
        return
    with archive:
        folders: dict[str, list[tarfile.TarInfo]] = {"contents": [], "matches": [], "photos": []}
        with suppress(tarfile.TarError):
            for member in paced(archive):
                folders.get(PurePosixPath(member.name).parent.name, []).append(member)
        yield _contents(archive, folders) if any(folders.values()) else None


def _contents(archive: tarfile.TarFile, folders: dict[str, list[tarfile.TarInfo]]) -> Contents:
    def hash_of(member: tarfile.TarInfo) -> str:
        return PurePosixPath(member.name).stem

    def sound(member: tarfile.TarInfo | None) -> bytes | None:
        if not member or not member.isfile() or member.size > LARGEST_MEMBER:
            return None
        with suppress(tarfile.TarError):
            file = archive.extractfile(member)
            content = file.read() if file else b""
            return content if photos.id_of(content) == hash_of(member) else None
        return None

    listings, found = [], {}
    for content in filter(None, map(sound, folders["contents"])):
        with suppress(ValidationError):  # A later release may add to it, but keeps these two keys.
            listings.append(_LISTING.validate_json(content))
    if any(listing.version > VERSION for listing in listings):
        raise InputError(BackupProblem.BACKUP_NEWER)
    for member in paced(folders["matches"]):
        with suppress(ValidationError):  # It is then counted as lost.
            found[hash_of(member)] = _MATCH.validate_json(sound(member) or b"")
    listed = listings[0].matches if listings else {}
    lost = {*listed, *map(hash_of, folders["matches"])} - set(found)
    names = [listed[match] for match in listed if match in lost]
    pictures = {hash_of(member): member for member in folders["photos"]}
    return Contents(
        list(found.values()),
        lambda photo: sound(pictures.get(photo)),
        Losses(len(lost), names, is_damaged=len(listings) < 2),
        has_checksums=True,
    )
