"""Merges a backup into the database, in short transactions so that phones can play meanwhile."""

from collections import Counter, defaultdict
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from sqlite3 import Connection

from scoring.errors import InputError
from serpentina.storage import devices, matches, photos
from serpentina.storage.backup import archive, database_file, match_file
from serpentina.storage.backup.contents import Item, Losses, SavedGames, SavedMatch
from serpentina.storage.backup.pacing import batches
from serpentina.storage.database import Database
from serpentina.storage.errors import BackupProblem
from serpentina.storage.history import History
from serpentina.storage.match import Match

MOST_NAMED = 5


class Outcome(StrEnum):
    ADDED = auto()
    UPDATED = auto()
    CONFLICT = auto()
    IN_BIN = auto()
    ALREADY_HERE = auto()


@dataclass
class Restored:
    losses: Losses = field(default_factory=Losses)
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    examples: dict[Outcome, list[Match]] = field(default_factory=lambda: defaultdict(list))
    photos: int = 0  # Put back into matches that were here already.
    games: int = 0
    was_cancelled: bool = False


def restore(database: Database, scratch: Path, device: str = "", message: str = "") -> Restored:
    """`scratch` is a copy of the backup in a folder of its own, and may be changed.

    It stops once `message` is marked as processed, which is how a player cancels it.
    """
    done = Restored()
    awaited: dict[str, Outcome] = {}  # Photos, each with what became of its match.
    with closing(_read(scratch, done.losses)) as items:
        for batch in batches(items):
            with database.write_transaction() as connection:
                if devices.was_processed(connection, message):
                    done.was_cancelled = True
                    return done
                for item in batch:
                    _take(connection, item, device, done, awaited)
                photos.erase_unused(connection)
    done.losses.photos += len(awaited)
    if done.losses and not (done.outcomes or done.games):
        raise InputError(BackupProblem.BACKUP_DAMAGED)
    return done


def _read(scratch: Path, losses: Losses) -> Generator[Item, None, None]:
    if database_file.recognises(scratch):
        yield from database_file.read(scratch, losses)
    elif match_file.recognises(scratch):
        yield from match_file.read(scratch)
    else:
        yield from archive.read(scratch, losses)


def _take(
    connection: Connection, item: Item, device: str, done: Restored, awaited: dict[str, Outcome]
) -> None:
    match item:
        case SavedMatch():
            outcome, match = _merge(connection, item.history)
            if match not in done.examples[outcome]:  # Format 2 lists a conflict's copies apart.
                done.outcomes[outcome] += 1
                done.examples[outcome] += [match] * (done.outcomes[outcome] <= MOST_NAMED)
            awaited |= {one: outcome for one in item.photos if not photos.load(connection, one)}
        case SavedGames():
            # To the phone that played them, and to this one, which may be its replacement.
            owners = {item.device, device} - {""}
            done.games += max(_add_games(connection, owner, item) for owner in owners)
        case bytes() if of_match := awaited.pop(photos.id_of(item), None):
            photos.keep(connection, item)
            done.photos += of_match is not Outcome.ADDED


def _merge(connection: Connection, saved: History) -> tuple[Outcome, Match]:
    before, both = matches.take_in(connection, saved)
    after = both.match()
    if after.deleted:
        was_known = before and before.deleted and saved.match().deleted
        return Outcome.ALREADY_HERE if was_known else Outcome.IN_BIN, after
    if both.other_heads:
        return Outcome.CONFLICT, after
    if not before:
        return Outcome.ADDED, after
    return Outcome.ALREADY_HERE if before == after else Outcome.UPDATED, after


def _add_games(connection: Connection, device: str, saved: SavedGames) -> int:
    """A game that the phone has now is never replaced, but gains the solved puzzles."""
    state = devices.load(connection, device)
    missing = saved.games.keys() - state.games.keys()
    state.games = saved.games | state.games
    for page, game in saved.games.items():
        state.games[page].solved |= game.solved
    devices.save(connection, device, state)
    return len(missing)
