from enum import auto

from scoring.errors import InputError, Problem


class PhotoProblem(Problem):
    DAMAGED_PHOTO = auto()
    EMPTY_FILE = auto()
    FILE_TOO_LARGE = auto()
    NO_RUNTIME = auto()
    NO_SUCH_FILE = auto()
    NOT_A_PHOTO = auto()
    NOT_AN_RGB_ARRAY = auto()
    PHOTO_TOO_SMALL = auto()
    TAGS_TOO_LARGE = auto()
    TOO_MANY_PIXELS = auto()
    UNREADABLE_FILE = auto()
    WRONG_WEIGHTS = auto()


class PhotoError(InputError):
    """A file that cannot be opened as a photo, or a computer that cannot read one."""


class LayoutProblem(Problem):
    # The picture.
    BLURRED = auto()
    CUT_OFF_BOTTOM = auto()
    CUT_OFF_LEFT = auto()
    CUT_OFF_RIGHT = auto()
    CUT_OFF_TOP = auto()
    NO_CARDS = auto()
    TOO_BRIGHT = auto()
    TOO_DARK = auto()
    TOO_FAR = auto()
    # The deck.
    CARD_TWICE = auto()
    FOREIGN_SUITS = auto()
    UNKNOWN_DESIGN = auto()
    # How the cards lie.
    END_MISSING = auto()
    NO_TABLE = auto()
    TOO_FEW_CARDS = auto()
    UNCLEAR_TABLE = auto()


DECK_FAULTS = LayoutProblem.FOREIGN_SUITS, LayoutProblem.UNKNOWN_DESIGN
CUT_OFF = tuple(fault for fault in LayoutProblem if fault.name.startswith("CUT_OFF"))


class NoTableError(InputError):
    """A photo that shows no 2 × 6 table, or more than one."""
