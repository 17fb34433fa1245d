from enum import auto

from scoring.errors import Problem


class PocketProblem(Problem):
    CANVAS_BLOCKED = auto()
    COMPILING_FAILED = auto()
    DOWNLOAD_FAILED = auto()
    FOREIGN_FOLDER = auto()
    NO_NETWORKS = auto()
    NO_NPM = auto()
    UNDECODABLE_PHOTO = auto()
    UNWRITABLE_FOLDER = auto()
    WRONG_HASH = auto()
