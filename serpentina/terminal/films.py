"""The `watch` command, which prints each deal as soon as it is decided."""

import sys
from collections.abc import Iterator, Sequence
from typing import NoReturn

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from scoring import Runs
from scoring.errors import InputError
from serpentina.terminal.batch import print_result
from serpentina.terminal.reports import ScoreReport, WatchReport
from serpentina.words import Words
from vision import WatchedDeal, watch


def watch_each(films: Sequence[str | int], runs: Runs, words: Words, as_json: bool) -> NoReturn:
    """A number is a camera's. A failed film does not stop the others, but makes the status 1."""
    has_failed, are_many = False, len(films) > 1
    for film in films:
        name, count = film if isinstance(film, str) else f"camera {film}", 0
        try:
            for deal in _deals_with_progress(film, runs, words):
                count += 1
                report = WatchReport(deal, ScoreReport.of_reading(deal.reading, runs, words))
                print_result(name, report, words, as_json, are_many)
        except InputError as error:
            has_failed = True
            print_result(name, error, words, as_json, are_many)
        else:
            if not count and not as_json:
                print(words("terminal.no_deal", film=name), file=sys.stderr)
    raise typer.Exit(int(has_failed))


def _deals_with_progress(film: str | int, runs: Runs, words: Words) -> Iterator[WatchedDeal]:
    """The bar is on stderr, if that is a terminal. It is erased while a deal is printed."""
    is_camera = isinstance(film, int)
    title = words("terminal.camera_on", number=film) if is_camera else words("terminal.watching")
    bar = Progress(
        *(title, BarColumn(), TaskProgressColumn(), TimeRemainingColumn()),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    )
    task = bar.add_task("", total=None)
    with bar:
        for deal in watch(
            film, runs, progress=lambda done, total: bar.update(task, completed=done, total=total)
        ):
            bar.live.stop()
            yield deal
            bar.start()
