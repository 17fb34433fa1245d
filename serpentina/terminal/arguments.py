"""Turns a command's arguments into its inputs, by the rules in docs/command-line.md."""

import glob
import os
import re
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from scoring import TableError, parse_cards, parse_table
from scoring.errors import InputError, TableProblem
from scoring.notation import has_card
from scoring.table import COLUMNS
from serpentina.terminal.errors import CommandProblem

PHOTO_EXTENSIONS = (".avif", ".heic", ".heif", ".hif", ".jfif", ".jpeg", ".jpg", ".png", ".webp")


class Input(NamedTuple):
    text: str  # Typed cards, or a photo's path.
    is_photo: bool = False
    error: InputError | None = None  # Set if a folder or pattern gave no photos.


def with_command(arguments: list[str]) -> list[str]:
    """`serve` is the default command."""
    first = arguments[0] if arguments else "-"
    is_bare = first.startswith("-") and first not in ("--help", "--version")
    return ["serve", *arguments] if is_bare else arguments


def tables_and_photos(arguments: list[str]) -> list[Input]:
    inputs = []
    for argument in join_unquoted(arguments):
        inputs += [Input(argument)] if _is_typed(argument) else photos_at(argument)
    return inputs


def join_unquoted(arguments: list[str]) -> list[str]:
    """Cards typed without quotes arrive word by word: six or more words, or some around a `/`."""
    joined = []
    for are_words, group in groupby(arguments, _is_word):
        text = " ".join(words := list(group))
        is_one_input = are_words and (len(words) >= COLUMNS or "/" in words) and _is_typed(text)
        joined += [text] if is_one_input else words
    return joined


def photos_at(argument: str) -> list[Input]:
    """The file of that name, or else the photos in that folder or matching that pattern."""
    if _is_folder(argument):
        matches, problem = [argument], CommandProblem.NO_PHOTOS_IN_FOLDER
    elif not _exists(argument) and glob.escape(argument) != argument:
        matches, problem = _matches(argument), CommandProblem.NO_PHOTOS_MATCH
    else:
        return [Input(argument, is_photo=True)]
    try:
        photos = {path for match in matches for path in _files_at(match) if _is_photo(path)}
    except OSError as error:
        facts = {"path": error.filename, "reason": error.strerror}
        return [Input(argument, error=InputError(CommandProblem.UNREADABLE_FILE, **facts))]
    inputs = [Input(path, is_photo=True) for path in sorted(photos, key=_natural_order)]
    return inputs or [Input(argument, error=InputError(problem, path=argument))]


def _is_typed(argument: str) -> bool:
    """Whether it is cards, right or mistyped. Text without any card is a path."""
    if _is_path(argument):
        return False
    try:
        parse_cards(argument)
    except TableError as error:
        return error.code is not TableProblem.UNKNOWN_CARD or has_card(argument)
    return True


def _is_path(argument: str) -> bool:
    if argument == "/":  # It splits rows, though it is a folder too.
        return False
    return _exists(argument) or argument.lower().endswith(PHOTO_EXTENSIONS)


def _is_word(argument: str) -> bool:
    """Whether it has no spaces, and is neither a path nor a whole table."""
    if len(argument.split()) != 1 or _is_path(argument):
        return False
    try:
        parse_table(argument)
    except TableError:
        return True
    return False


def _matches(pattern: str) -> list[str]:
    """Tries brackets as part of a name first, as in `trip [2]/*.jpg`, and then as a range."""
    literal_brackets = pattern.replace("[", "[[]")
    return _glob(literal_brackets) or _glob(pattern)


def _files_at(path: str) -> list[str]:
    return list(map(str, Path(path).iterdir())) if _is_folder(path) else [str(Path(path))]


def _is_photo(path: str) -> bool:
    name = Path(path).name.lower()
    return name.endswith(PHOTO_EXTENSIONS) and not name.startswith(".") and not _is_folder(path)


def _natural_order(path: str) -> tuple[list[str | int], str]:
    """So that IMG_9 comes before IMG_10."""
    parts = re.split(r"(\d+)", path.casefold())
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], path


def _glob(pattern: str) -> list[str]:
    return glob.glob(pattern, recursive=True)  # noqa: PTH207 (Path takes no absolute pattern.)


# Unlike those of `Path`, these do not raise for text that is too long to be a file's name.
_exists, _is_folder = os.path.exists, os.path.isdir
