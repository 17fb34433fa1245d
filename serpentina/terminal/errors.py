from enum import auto

from scoring.errors import Problem


class CommandProblem(Problem):
    REVIEW_NEEDS_TABLE = auto()
    UNWRITABLE_FOLDER = auto()
