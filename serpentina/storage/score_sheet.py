"""A match as CSV."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from scoring.match import director_of
from serpentina.storage.match import Match

COLUMNS = "deal director points agreed counted runs cards player_1 total_1 player_2 total_2".split()
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def for_scripts(match: Match) -> bytes:
    """Commas, and UTF-8 with a byte order mark. Scripts rely on every byte of it."""
    return written([COLUMNS, *_rows(match)], ",").encode("utf-8-sig")


def for_spreadsheets(match: Match, headings: Sequence[str]) -> bytes:
    """Tabs in UTF-16: the one form that Excel splits into columns whatever its language."""
    return written([headings, *_rows(match)], "\t").encode("utf-16")


def _rows(match: Match) -> Iterator[Sequence[object]]:
    names = [as_text(name) for name in match.names]
    running = match.standing.running_totals
    for number, (deal, totals) in enumerate(zip_longest(match.deals, running), 1):
        first, second = totals or match.standing.totals
        how = [int(deal.agreed), int(totals is not None), deal.runs, deal.table or ""]
        director = names[director_of(number)]
        yield [number, director, deal.points, *how, names[0], first, names[1], second]


def written(rows: list[Sequence[object]], delimiter: str) -> str:
    file = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot start a cell inside a name.
    csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return file.getvalue()


def as_text(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.lstrip().startswith(FORMULA_STARTS) else name
