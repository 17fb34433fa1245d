from enum import auto

from scoring.errors import Problem


class CommandProblem(Problem):
    CARD_MISSING = auto()
    NO_PHOTOS_IN_FOLDER = auto()
    NO_PHOTOS_MATCH = auto()
    START_MISSING = auto()
    UNREADABLE_FILE = auto()
    UNWRITABLE_FOLDER = auto()
