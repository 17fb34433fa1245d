"""What people mean by the words that they type after `serpentina`."""

import os
import re
from itertools import groupby

from scoring import TableError, parse_table
from scoring.errors import TableProblem
from scoring.notation import is_card_text

FEWEST_PIECES = 6  # A row: a shell takes what follows a `|` for another command.
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{2,3}\Z", re.IGNORECASE)


def with_command(arguments: list[str]) -> list[str]:
    """No command, or only options, means `serve`."""
    is_bare = not arguments or (arguments[0].startswith("-") and arguments[0] != "--help")
    return ["serve", *arguments] if is_bare else arguments


def names_a_file(given: str) -> bool:
    """A mistyped file name should hear that it is not there, not that it is no card."""
    if _is_file(given):
        return True
    *others, last = re.split(r"[\s,;/|]+", given)
    has_cards = is_card_text(last) or sum(map(is_card_text, others)) > 1
    return bool(_EXTENSION.search(given)) and not has_cards


def regrouped(inputs: list[str]) -> list[str]:
    """Joins the words of a table that was typed without quotes, and so came in pieces."""
    joined = []
    for is_piece, group in groupby(inputs, _is_piece):
        pieces = list(group)
        # Fewer may as well be separate mistakes, each of which gets its own answer.
        is_table = is_piece and len(pieces) >= FEWEST_PIECES
        joined += [" ".join(pieces)] if is_table else pieces
    return joined


def _is_piece(given: str) -> bool:
    if given in ("/", "|"):  # The first is a folder too.
        return True
    if len(given.split()) != 1 or names_a_file(given):
        return False
    try:
        parse_table(given)
    except TableError as error:
        return error.code is not TableProblem.TEXT_TOO_LONG
    return False


def _is_file(given: str) -> bool:
    return os.path.exists(given)  # noqa: PTH110 (Path fails on long text.)
