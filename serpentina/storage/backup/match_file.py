"""One match as a small text file, since text is what every share sheet and messenger passes on."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

from scoring.errors import InputError
from serpentina.storage import checksums
from serpentina.storage.backup.archive import LARGEST_MEMBER
from serpentina.storage.backup.contents import Item, SavedMatch
from serpentina.storage.errors import BackupProblem
from serpentina.storage.history import History
from serpentina.storage.matches import HISTORY
from serpentina.storage.schema import VERSION

HEADING = b"Serpentina match, format "


def write(history: History) -> bytes:
    """Without its photos, and without the deals that are in the bin."""
    sent = checksums.dump(HISTORY, history.without(history.former_deals))
    return b"%s%d\n%s\n" % (HEADING, VERSION, sent)


def recognises(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(100).removeprefix(BOM_UTF8).lstrip().startswith(HEADING)


def read(file: Path) -> Iterator[Item]:
    with file.open("rb") as content:
        text = content.read(LARGEST_MEMBER).partition(HEADING)[2]
    try:
        version, document = text.split(maxsplit=1)
        history = checksums.load(HISTORY, document.strip()) if int(version) <= VERSION else None
    except ValueError as error:
        raise InputError(BackupProblem.BACKUP_DAMAGED) from error
    if not history:
        raise InputError(BackupProblem.BACKUP_NEWER)
    yield SavedMatch(history, [])
