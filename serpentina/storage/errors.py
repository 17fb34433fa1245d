from enum import auto

from scoring.errors import InputError, Problem


class StorageProblem(Problem):
    BACKUP_DAMAGED = auto()
    BACKUP_FOREIGN = auto()
    BACKUP_NEWER = auto()
    DATABASE_BUSY = auto()
    DATABASE_DAMAGED = auto()
    DATABASE_FOREIGN = auto()
    DATABASE_NEWER = auto()
    DATABASE_UNWRITABLE = auto()


class StorageError(InputError):
    """A database or a backup that cannot be used. It is left as it was."""


class MatchProblem(Problem):
    BAD_POINTS = auto()
    DEAL_CHANGED = auto()
    MATCH_MOVED_ON = auto()
    NAME_MISSING = auto()
    NAME_TOO_LONG = auto()
    NAMES_ALIKE = auto()
    NO_SUCH_MATCH = auto()
    UNEXPECTED = auto()
