import logging
from enum import auto

from scoring.errors import InputError, Problem


class ScreenProblem(Problem):
    BIN_CHANGED = auto()
    BOARD_CHANGED = auto()
    MATCH_CHANGED = auto()
    NO_SUCH_MATCH = auto()
    PLAYER_CHANGED = auto()
    UNEXPECTED = auto()


class RepeatedTapError(Exception):
    """The tap asks for what has been done already. It changes nothing, not even the notice."""


def as_input_error(error: Exception, for_the_log: str) -> InputError:
    """Whatever went wrong, the player gets a sentence and not a traceback."""
    if isinstance(error, InputError):
        return error
    logging.getLogger(__name__).error(for_the_log, exc_info=error)
    return InputError(ScreenProblem.UNEXPECTED)
