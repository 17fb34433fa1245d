"""Players' names, as they are kept and compared."""

import unicodedata

from scoring.errors import InputError
from serpentina.cyrillic import to_latin
from serpentina.storage.errors import MatchProblem

MAX_NAME_LENGTH = 30
JOINER = "\u200d"
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"  # Letters or signs with no ink.
APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'"))


def checked_name(typed: str) -> str:
    # Joiners stay, since emoji need them. Other invisible marks can reorder a whole line.
    kept = (
        " " if character.isspace() or character in BLANK_LETTERS else character
        for character in typed
        if character.isspace()
        or character == JOINER
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
    name = unicodedata.normalize("NFC", " ".join("".join(kept).split())).strip(" " + JOINER)
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise InputError(MatchProblem.NAME_MISSING)
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(MatchProblem.NAME_TOO_LONG, limit=MAX_NAME_LENGTH)
    return name


def checked_names(first: str, second: str) -> tuple[str, str]:
    names = checked_name(first), checked_name(second)
    if player_key(names[0]) == player_key(names[1]):
        raise InputError(MatchProblem.NAMES_ALIKE)
    return names


def player_key(name: str) -> str:
    """Names that differ only in case or spacing are one player's."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace(JOINER, "").split())


def loose_key(name: str) -> str:
    """The same in either script and with any apostrophe. For typed names only, and never stored.

    >>> loose_key("Ана О’Нил") == loose_key("ana O'Nil")
    True
    """
    return to_latin(player_key(name.translate(APOSTROPHES)))


def sides_of(first: str, second: str) -> tuple[int, int]:
    """Which of the two is on the left, and which on the right.

    By the alphabet, so that two players have the same sides and colours in all their matches.
    """
    is_in_order = (loose_key(first), player_key(first)) <= (loose_key(second), player_key(second))
    return (0, 1) if is_in_order else (1, 0)


def by_side(name: str, opponent: str) -> tuple[str, str]:
    return (name, opponent) if sides_of(name, opponent) == (0, 1) else (opponent, name)
