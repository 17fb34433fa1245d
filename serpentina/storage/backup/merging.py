"""Restores a backup into the database, a few matches at a time."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from hashlib import sha256
from pathlib import Path
from sqlite3 import Connection

from scoring.errors import InputError
from serpentina.storage import matches, photos
from serpentina.storage.backup import archive, old
from serpentina.storage.backup.contents import Contents, Losses
from serpentina.storage.backup.pacing import turns
from serpentina.storage.database import Database
from serpentina.storage.deal import Deal
from serpentina.storage.errors import BackupProblem
from serpentina.storage.match import Match, new_id


class Outcome(StrEnum):
    ADDED = auto()
    UPDATED = auto()
    CONFLICT = auto()
    ALREADY_HERE = auto()


@dataclass
class Restored:
    outcomes: Counter[Outcome]
    losses: Losses
    had_checksums: bool


def restore(database: Database, scratch: Path) -> Restored:
    """`scratch` is a copy of the backup in a folder of its own, and may be changed."""
    with _opened(scratch) as contents:
        if contents.losses and not contents.matches:
            raise InputError(BackupProblem.BACKUP_DAMAGED)
        outcomes: Counter[Outcome] = Counter()
        for turn in turns(contents.matches):
            with database.writing() as connection:
                outcomes.update(_merge(connection, saved, contents) for saved in turn)
        return Restored(outcomes, contents.losses, contents.has_checksums)


@contextmanager
def _opened(scratch: Path) -> Iterator[Contents]:
    with old.opened(scratch) if old.is_database(scratch) else archive.opened(scratch) as contents:
        if not contents:
            raise InputError(BackupProblem.BACKUP_FOREIGN)
        yield contents


def follows(later: Match, earlier: Match) -> bool:
    """Whether one copy of a match only continues or corrects the other."""
    if set(earlier.lineage[-1:]) & set(later.lineage):
        return True
    if set(later.lineage[-1:]) & set(earlier.lineage):
        return False
    # They went separate ways, or come from version 1, which kept no lineage.
    return (
        (later.names, later.runs) == (earlier.names, earlier.runs)
        and (len(later.deals), later.ended_early) >= (len(earlier.deals), earlier.ended_early)
        and all(map(Deal.says_the_same_as, later.deals, earlier.deals))
    )


def _merge(connection: Connection, saved: Match, contents: Contents) -> Outcome:
    saved = _with_sound_photos(connection, saved, contents)
    try:
        here = matches.load(connection, saved.id)
    except InputError:  # Damaged, so the backup's copy is the better one.
        connection.execute("DELETE FROM matches WHERE id = ?", (saved.id,))
        here = None
    outcome = _merged(connection, saved, here)
    photos.drop_unused(connection, (deal.photo.id for deal in saved.deals if deal.photo))
    return outcome


def _merged(connection: Connection, saved: Match, here: Match | None) -> Outcome:
    if not here:
        matches.put(connection, saved)
        return Outcome.CONFLICT if saved.copy_of else Outcome.ADDED
    if here.deleted and not here.copy_of:
        here = matches.save(connection, replace(here, deleted=False))
        if (outcome := _merged(connection, saved, here)) is Outcome.CONFLICT:
            return outcome
        return Outcome.ADDED
    if follows(here, saved):
        return Outcome.ALREADY_HERE
    if follows(saved, here):
        matches.put(connection, _as_successor(saved, here))
        return Outcome.UPDATED
    # The same id each time, so that restoring again asks nothing new.
    copy_id = sha256(" ".join((saved.id, *saved.lineage[-1:])).encode()).hexdigest()[:32]
    if not matches.load(connection, copy_id):
        matches.put(connection, replace(saved, id=copy_id, copy_of=saved.id))
    return Outcome.CONFLICT


def _with_sound_photos(connection: Connection, match: Match, contents: Contents) -> Match:
    deals = list(match.deals)
    for at, deal in enumerate(deals):
        if not deal.photo or photos.load(connection, deal.photo.id):
            continue
        if jpeg := contents.photo(deal.photo.id):
            photos.keep(connection, jpeg)
        else:
            contents.losses.photos += 1
            deals[at] = replace(deal, photo=None)
    return replace(match, deals=tuple(deals))


def _as_successor(winner: Match, loser: Match) -> Match:
    """In the loser's place, and following both. Deals that both have keep their ids."""
    deals = list(winner.deals)
    for at, (deal, former) in enumerate(zip(winner.deals, loser.deals, strict=False)):
        if not loser.number_of(deal) and not winner.number_of(former):
            deals[at] = replace(deal, id=former.id)
    lineage = (*(mark for mark in loser.lineage if mark not in winner.lineage), *winner.lineage)
    return replace(winner, id=loser.id, copy_of=None, deals=tuple(deals), lineage=lineage)


class Keep(StrEnum):
    HERE = auto()
    BACKUP = auto()
    BOTH = auto()


def settle(connection: Connection, copy: Match, keep: Keep, device: str) -> None:
    """The copy that loses is deleted, and so can be brought back like any other match."""
    here = matches.load(connection, copy.copy_of)
    winner, loser = (copy, here) if keep is Keep.BACKUP else (here, copy)
    if not here or not winner or not loser:
        matches.save(connection, replace(copy, copy_of=None), device)
        return
    settled = _as_successor(winner, here)
    matches.save(connection, replace(settled, lineage=(*copy.lineage, *here.lineage)), device)
    other = replace(loser, id=new_id(), copy_of=None, deleted=keep is not Keep.BOTH)
    matches.save(connection, other, device)
    connection.execute("DELETE FROM matches WHERE id = ?", (copy.id,))
