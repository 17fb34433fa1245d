from enum import auto

from scoring.errors import Problem


class ServerProblem(Problem):
    KEY_TOO_SHORT = auto()
    NO_DEAL_IN_FILM = auto()
    NO_PHOTO_OR_FILM = auto()
    NO_ROOM = auto()
    PORT_TAKEN = auto()
    UNWRITABLE_FOLDER = auto()
