"""The `serpentina` command. Heavy libraries are imported only by the commands that need them."""

import io
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import scoring
from scoring import Runs
from scoring.errors import InputError
from serpentina.terminal.arguments import (
    Input,
    join_unquoted,
    photos_at,
    tables_and_photos,
    with_command,
)
from serpentina.terminal.batch import report_each
from serpentina.terminal.errors import CommandProblem
from serpentina.terminal.reports import (
    AdviceReport,
    CardsReport,
    Report,
    ReviewReport,
    ScoreReport,
    SplitReport,
)
from serpentina.terminal.start import Start
from serpentina.words import Language, Words

__all__ = ["main"]

commands = typer.Typer(
    help="Score Serpentina from a photo of the table. With no command, starts the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
)

RunsOption = Annotated[Runs, typer.Option("--runs", help="The rule for runs.")]
LanguageOption = Annotated[Language, typer.Option("--lang", help="Language of the messages.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each input.")]
SeedOption = Annotated[int, typer.Option(help="The same seed gives the same advice.")]
AnnotateOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write each photo here, with its cards marked.")
]
InputsArgument = Annotated[
    list[str], typer.Argument(help="Photos, folders, patterns, or tables typed in quotes.")
]


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"serpentina {version('serpentina')}")
        raise typer.Exit


@commands.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    pass


@commands.command()
def serve(
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    https: Annotated[
        bool, typer.Option("--https", help="Use HTTPS, which a phone's live camera needs.")
    ] = False,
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
        launch(lan, https, port, data_dir, not no_browser, partial(announce, words, lan))
    except InputError as error:
        raise SystemExit(words.error(error)) from None


@commands.command()
def score(
    inputs: InputsArgument,
    runs: RunsOption = Runs.SHEET,
    annotate: AnnotateOption = None,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """Score finished deals, such as "5H JD 2C 8S 8D 8H / 5C 2D 4C 3S 5D KH"."""
    words = Words(language)

    def report(given: Input) -> Report:
        if not given.is_photo:
            return ScoreReport(scoring.parse_table(given.text).cards, runs)
        from serpentina.terminal.photos import find_table

        return ScoreReport.of_reading(find_table(given.text, annotate), runs, words)

    report_each(tables_and_photos(inputs), report, words, as_json)


@commands.command()
def watch(
    films: Annotated[list[str] | None, typer.Argument(help="Films of the play.")] = None,
    camera: Annotated[
        int | None,
        typer.Option(min=0, max=99, metavar="N", help="Watch this camera instead. The first is 0."),
    ] = None,
    runs: RunsOption = Runs.SHEET,
    language: LanguageOption = Language.ENGLISH,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a deal.")] = False,
) -> None:
    """Score each deal in films, or before a camera, as soon as its last card lies."""
    if bool(films) == (camera is not None):
        raise typer.BadParameter("give either films or --camera")
    from serpentina.terminal.films import watch_each

    watch_each(films or [camera or 0], runs, Words(language), as_json)


@commands.command()
def cards(
    photos: Annotated[list[str], typer.Argument(help="Photos, folders or patterns.")],
    annotate: AnnotateOption = None,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """List the face-up cards in photos: in any layout, but not fanned or mostly covered."""
    from serpentina.terminal.photos import find_cards

    words = Words(language)

    def report(given: Input) -> Report:
        found, fault = find_cards(given.text, annotate)
        return CardsReport(found, (words(f"error.{fault}"),) if fault else ())

    report_each([found for path in photos for found in photos_at(path)], report, words, as_json)


@commands.command()
def review(
    inputs: InputsArgument,
    start: Annotated[
        Start | None,
        typer.Option(help="The first card's corner. A photo needs it; typed, it is top-left."),
    ] = None,
    runs: RunsOption = Runs.SHEET,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """Referee finished deals and compare them with best play."""
    words = Words(language)

    def report(given: Input) -> Report:
        if not given.is_photo:
            table, cell = scoring.parse_table(given.text), start.cell if start else None
            return ReviewReport.of(table, runs, cell)
        if not start:
            raise InputError(CommandProblem.START_MISSING, corners=", ".join(Start))
        from serpentina.terminal.photos import find_table

        return ReviewReport.of_reading(find_table(given.text), start, runs, words)

    report_each(tables_and_photos(inputs), report, words, as_json)


@commands.command()
def split(
    hands: Annotated[list[str], typer.Argument(help="The Director's nine cards, in quotes.")],
    runs: RunsOption = Runs.SHEET,
    seed: SeedOption = 0,
    language: LanguageOption = Language.ENGLISH,
    as_json: JsonOption = False,
) -> None:
    """Rank the ways to divide nine cards: three to give, three to show and three to hide."""

    def report(given: Input) -> Report:
        return SplitReport(scoring.split(scoring.parse_cards(given.text), runs, seed))

    report_each(list(map(Input, join_unquoted(hands))), report, Words(language), as_json)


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

    def report(given: Input) -> Report:
        return AdviceReport.of(scoring.parse_view(given.text), runs, seed)

    report_each(list(map(Input, join_unquoted(positions))), report, Words(language), as_json)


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


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A pipe on Windows could not encode ♥ or č.
            stream.reconfigure(encoding="utf-8", errors="replace")
    commands(with_command(sys.argv[1:]), "serpentina")
