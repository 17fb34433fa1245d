from enum import auto

from scoring.errors import Problem


class ServerProblem(Problem):
    KEY_TOO_SHORT = auto()
    PORT_TAKEN = auto()
    UNWRITABLE_FOLDER = auto()
