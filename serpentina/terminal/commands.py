"""The `serpentina` command. Heavy libraries are imported only by the commands that need them."""

import io
import json
import os
import re
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

import scoring
from scoring import Runs
from scoring.errors import InputError
from serpentina.terminal.reports import CardsReport, Report, ReviewReport, ScoreReport
from serpentina.words import Language, Words

__all__ = ["main"]

commands = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

RunsOption = Annotated[Runs, typer.Option("--runs", help="Which runs count.")]
LanguageOption = Annotated[Language, typer.Option("--lang", help="Language of the messages.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each input.")]
AnnotateOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write each photo here, with its cards marked.")
]


@commands.callback(invoke_without_command=True)
def serve_by_default(context: typer.Context) -> None:
    """Score Serpentina from a photo of the table. With no command, starts the app."""
    if context.invoked_subcommand is None:
        serve()


@commands.command()
def serve(
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free from 8501.")
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where matches are kept.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    language: LanguageOption = Language.ENGLISH,
) -> None:
    """Start the app."""
    from serpentina.server.launch import launch

    words = Words(language)
    try:
        launch(lan, port, data_dir, not no_browser, words)
    except InputError as error:
        raise SystemExit(words.error(error)) from None


@commands.command()
def score(
    inputs: Annotated[list[str], typer.Argument(help="Photos, or tables typed in quotes.")],
    runs: RunsOption = Runs.SHEET,
    annotate: AnnotateOption = None,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """Score finished deals, such as "5H JD 2C 8S 8D 8H / 5C 2D 4C 3S 5D KH"."""
    words = Words(language)

    def report(given: str) -> Report:
        if not _names_a_file(given):
            return ScoreReport(scoring.parse_table(given).cards, runs)
        from vision.draw import annotated
        from vision.photo import open_photo
        from vision.reading import table_in

        photo = open_photo(given)
        reading = table_in(photo)
        if annotate:
            cards = [seen for seen in reading.cells if seen]
            _write_picture(annotate, given, annotated(photo, cards, reading.strays))
        return ScoreReport.of_reading(reading, runs, words)

    _report_each(inputs, report, words, as_json)


@commands.command()
def cards(
    photos: list[str],
    annotate: AnnotateOption = None,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """List every face-up card in photos, however the cards lie."""
    from vision.draw import annotated
    from vision.photo import open_photo
    from vision.reading import cards_in

    def report(given: str) -> Report:
        photo = open_photo(given)
        seen = cards_in(photo)
        if annotate:
            _write_picture(annotate, given, annotated(photo, seen))
        return CardsReport(seen)

    _report_each(photos, report, Words(language), as_json)


@commands.command()
def review(
    tables: Annotated[list[str], typer.Argument(help="The Director's row first, from the left.")],
    runs: RunsOption = Runs.SHEET,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """Referee typed deals and compare them with best play."""

    def report(given: str) -> Report:
        if _names_a_file(given):
            raise InputError("review_needs_table")
        table = scoring.parse_table(given)
        return ReviewReport(table, scoring.review(table, runs))

    _report_each(tables, report, Words(language), as_json)


def _names_a_file(given: str) -> bool:
    """A mistyped file name should hear that it is not there, not that it is no card."""
    has_extension = re.search(r"\.[a-z][a-z0-9]{2,3}\Z", given, re.IGNORECASE)
    return bool(has_extension) or os.path.exists(given)  # noqa: PTH110 (Path fails on long text.)


def _write_picture(folder: Path, photo: str, jpeg: bytes) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        stem = Path(photo).stem
        names = (folder / f"{stem}{f'-{number}' * (number > 1)}.jpg" for number in count(1))
        next(name for name in names if not name.exists()).write_bytes(jpeg)
    except OSError as error:
        raise InputError("unwritable_folder", path=folder, reason=error.strerror) from error


def _report_each(
    inputs: list[str], report: Callable[[str], Report], words: Words, as_json: bool
) -> None:
    all_complete = True
    for given in inputs:
        result: Report | InputError
        try:
            result = report(given)
        except InputError as error:
            result = error
        all_complete &= not isinstance(result, InputError) and result.is_complete
        if not as_json:
            from serpentina.terminal.printing import show

            show(result, words, heading=given if len(inputs) > 1 else None)
        elif isinstance(result, InputError):
            print(json.dumps({"input": given, "error": words.error(result), "code": result.code}))
        else:
            print(json.dumps({"input": given, **result.as_json()}), flush=True)
    raise typer.Exit(0 if all_complete else 1)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every console can show ♥.
    commands()
