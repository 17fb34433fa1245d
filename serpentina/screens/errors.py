from enum import auto

from scoring.errors import Problem


class ScreenProblem(Problem):
    BOARD_CHANGED = auto()
    MATCH_CHANGED = auto()
    NO_SUCH_MATCH = auto()
    PLAYER_CHANGED = auto()
    UNEXPECTED = auto()
    UNUSUAL_POINTS = auto()
