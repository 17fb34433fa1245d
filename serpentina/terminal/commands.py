"""The `serpentina` command. Heavy libraries are imported only by the commands that need them."""

import json
import sys
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

import scoring
from scoring import Runs
from scoring.errors import InputError
from serpentina.terminal.arguments import names_a_file, regrouped, with_command
from serpentina.terminal.encoding import spell_out_what_cannot_be_shown
from serpentina.terminal.errors import CommandProblem
from serpentina.terminal.reports import (
    AdviceReport,
    CardsReport,
    Report,
    ReviewReport,
    ScoreReport,
    SplitReport,
)
from serpentina.words import Language, Words

__all__ = ["main"]

commands = typer.Typer(
    help="Score Serpentina from a photo of the table. With no command, starts the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
)

RunsOption = Annotated[Runs, typer.Option("--runs", help="Which runs count.")]
LanguageOption = Annotated[Language, typer.Option("--lang", help="Language of the messages.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each input.")]
SeedOption = Annotated[int, typer.Option(help="The same seed gives the same advice.")]
AnnotateOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write each photo here, with its cards marked.")
]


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
    from serpentina.terminal.announcing import announce

    words = Words(language)
    try:
        launch(lan, port, data_dir, not no_browser, partial(announce, words, lan))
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
        if not names_a_file(given):
            return ScoreReport(scoring.parse_table(given).cards, runs)
        from vision.draw import annotated
        from vision.photo import open_photo
        from vision.reading import table_in
        from vision.runtime import SHIPPED_NETWORKS

        photo = open_photo(given)
        reading = table_in(photo, SHIPPED_NETWORKS)
        if annotate:
            cards = [seen for seen in reading.cells if seen]
            _write_picture(annotate, given, annotated(photo, cards, reading.strays))
        return ScoreReport.of_reading(reading, runs, words)

    _report_each(regrouped(inputs), report, words, as_json)


@commands.command()
def cards(
    photos: list[str],
    annotate: AnnotateOption = None,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """List the face-up cards in photos: in any layout, but not fanned or mostly covered."""
    from vision.draw import annotated
    from vision.networks import finished
    from vision.photo import open_photo
    from vision.reading import from_the_top, survey
    from vision.runtime import SHIPPED_NETWORKS

    words = Words(language)

    def report(given: str) -> Report:
        photo = open_photo(given)
        found = finished(survey(photo, SHIPPED_NETWORKS, wants_table=False))
        seen = from_the_top(found.cards())
        if annotate:
            _write_picture(annotate, given, annotated(photo, seen))
        warnings = (words("error.foreign_suits"),) * found.is_foreign_deck
        return CardsReport(seen, warnings)

    _report_each(photos, report, words, as_json)


@commands.command()
def review(
    tables: Annotated[list[str], typer.Argument(help="The Director's row first, from the left.")],
    runs: RunsOption = Runs.SHEET,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """Referee typed deals and compare them with best play."""

    def report(given: str) -> Report:
        if names_a_file(given):
            raise InputError(CommandProblem.REVIEW_NEEDS_TABLE)
        table = scoring.parse_table(given)
        return ReviewReport(table, scoring.review(table, runs))

    _report_each(regrouped(tables), report, Words(language), as_json)


@commands.command()
def split(
    hands: Annotated[list[str], typer.Argument(help="The Director's nine cards, in quotes.")],
    runs: RunsOption = Runs.SHEET,
    seed: SeedOption = 0,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """Rank the ways to divide nine cards: three to give, three to show and three to hide."""

    def report(given: str) -> Report:
        return SplitReport(scoring.split(scoring.parse_cards(given), runs, seed))

    _report_each(regrouped(hands), report, Words(language), as_json)


@commands.command()
def advise(
    positions: Annotated[
        list[str], typer.Argument(help="HIDDEN / OPEN / THEIR OPEN / PLAYED, in quotes.")
    ],
    runs: RunsOption = Runs.SHEET,
    seed: SeedOption = 0,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """Rank the legal cards, as in "8S 8D / JD 2C 8H / 3S 4C / 5H 5C 2D"."""

    def report(given: str) -> Report:
        return AdviceReport(scoring.advise(scoring.parse_view(given), runs, seed))

    _report_each(regrouped(positions), report, Words(language), as_json)


@commands.command()
def pocket(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="New, empty, or built before.")],
    source: Annotated[
        str | None, typer.Option(metavar="URL", help="Your repository, to link to.")
    ] = None,
    language: LanguageOption = Language.ENGLISH,
) -> None:
    """Write the pocket edition: a static site that runs in the phone, with no network."""
    from serpentina.pocket.building.site import build

    words = Words(language)
    try:
        build(folder, source)
    except InputError as error:
        raise SystemExit(words.error(error)) from None
    print(words("terminal.site_written", folder=folder))


def _write_picture(folder: Path, photo: str, jpeg: bytes) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        stem = Path(photo).stem
        names = (folder / f"{stem}{f'-{number}' * (number > 1)}.jpg" for number in count(1))
        next(name for name in names if not name.exists()).write_bytes(jpeg)
    except OSError as error:
        raise InputError(
            CommandProblem.UNWRITABLE_FOLDER, path=folder, reason=error.strerror
        ) from error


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
    spell_out_what_cannot_be_shown()
    commands(with_command(sys.argv[1:]), "serpentina")
