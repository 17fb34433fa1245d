import tempfile
from enum import auto

from scoring.errors import InputError, Problem


class StorageProblem(Problem):
    DATABASE_BUSY = auto()
    DATABASE_DAMAGED = auto()
    DATABASE_EMPTY = auto()
    DATABASE_FAILED = auto()
    DATABASE_FOREIGN = auto()
    DATABASE_NEWER = auto()
    DATABASE_UNWRITABLE = auto()
    NO_TEMPORARY_SPACE = auto()


class StorageError(InputError):
    """Nothing could be stored, and the same may work later. The database is left as it was."""


def no_temporary_space(error: OSError) -> StorageError:
    folder = tempfile.tempdir or ""  # Unset, if no folder at all could be written to.
    return StorageError(StorageProblem.NO_TEMPORARY_SPACE, path=folder, reason=error.strerror)


class BackupProblem(Problem):
    BACKUP_DAMAGED = auto()
    BACKUP_FOREIGN = auto()
    BACKUP_NEWER = auto()


class MatchProblem(Problem):
    BAD_POINTS = auto()
    MATCH_DAMAGED = auto()
    NAME_MISSING = auto()
    NAME_TAKEN = auto()
    NAME_TOO_LONG = auto()
    NAMES_ALIKE = auto()
    NO_SUCH_DEAL = auto()
    PLAYED_EACH_OTHER = auto()
    UNUSUAL_POINTS = auto()
