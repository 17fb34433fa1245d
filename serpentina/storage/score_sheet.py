"""A match as CSV."""

import csv
import io
from itertools import zip_longest

from scoring.match import director_of
from serpentina.storage.records import Match

COLUMNS = "deal director points agreed counted runs cards player_1 total_1 player_2 total_2".split()
FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_csv(match: Match) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles Đ and Cyrillic."""
    names = [_as_text(name) for name in match.names]
    file = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot start a cell inside a name.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    running = match.standing.running_totals
    for number, (deal, totals) in enumerate(zip_longest(match.deals, running), 1):
        first, second = totals or match.standing.totals
        how = [int(deal.agreed), int(totals is not None), deal.runs, deal.table or ""]
        director = names[director_of(number)]
        writer.writerow([number, director, deal.points, *how, names[0], first, names[1], second])
    return file.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.lstrip().startswith(FORMULA_STARTS) else name
