"""Runs a command on each of its inputs, and prints each result as soon as it has it."""

import json
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import NoReturn

import typer

from scoring.errors import InputError
from serpentina.terminal.arguments import Input
from serpentina.terminal.reports import Report
from serpentina.words import Words


def report_each(
    inputs: list[Input], report: Callable[[Input], Report], words: Words, as_json: bool
) -> NoReturn:
    """A failed input does not stop the others, but makes the exit status 1."""
    has_many_photos = sum(given.is_photo for given in inputs) > 1
    all_complete = True
    for done, given in enumerate(inputs):
        result: Report | InputError
        try:
            with _progress(done, len(inputs), words) if has_many_photos else nullcontext():
                result = given.error or report(given)
        except InputError as error:
            result = error
        all_complete &= not isinstance(result, InputError) and result.is_complete
        print_result(given.text, result, words, as_json, is_one_of_many=len(inputs) > 1)
    raise typer.Exit(0 if all_complete else 1)


def print_result(
    given: str, result: Report | InputError, words: Words, as_json: bool, is_one_of_many: bool
) -> None:
    if as_json:
        print(json.dumps({"input": given, **_as_json(result, words)}), flush=True)
    else:
        from serpentina.terminal.printing import show  # Rich is slow to import.

        show(result, words, heading=given if is_one_of_many else None)


def _as_json(result: Report | InputError, words: Words) -> dict[str, object]:
    if isinstance(result, InputError):
        return {"error": words.error(result), "code": result.code}
    return result.as_json()


def _progress(done: int, total: int, words: Words) -> AbstractContextManager[object]:
    """A bar on stderr, if that is a terminal. It is erased before each result is printed."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = words("terminal.progress"), BarColumn(), MofNCompleteColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", total=total, completed=done)
    return bar
