from enum import auto

from scoring.errors import InputError, Problem


class FilmProblem(Problem):
    CAMERA_LOST = auto()
    DAMAGED_FILM = auto()
    FILM_FROM_PIPE = auto()
    FRAMES_OUT_OF_ORDER = auto()
    NO_CAMERA = auto()
    NOT_A_FILM = auto()


class FilmError(InputError):
    """A file or a camera that gives no frames, or stops too soon."""
