"""What the Photos page keeps of each photo, and the files that it offers for download."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from scoring import Runs
from scoring.errors import InputError
from scoring.table import COLUMNS
from serpentina.screens.deal.scans import Scan
from serpentina.screens.errors import as_input_error
from serpentina.server.errors import ServerProblem
from serpentina.server.scanning import (
    Scanner,
    has_cards,
    is_other_format,
    why_no_table,
    with_detections,
)
from serpentina.storage.deal import Deal
from serpentina.words import Words

CSV_COLUMNS = ("photo", "points", "runs", "cards", "note")


@dataclass
class PhotoResult:
    number: int
    name: str
    problem: InputError | None = None  # Why it has no table.
    deal: Deal | None = None  # If any card was found. It has the player's corrections.
    jpeg: bytes = b""  # The reduced photo that goes to a match.
    annotated: bytes = b""  # The same, with what the detector found drawn on it.

    @classmethod
    def read(cls, number: int, name: str, content: bytes, scanner: Scanner) -> "PhotoResult":
        try:
            return cls._of_scan(number, name, scanner.submit(content).result())
        except Exception as error:  # One bad file must not stop the others.
            problem = as_input_error(error, "A photo could not be read.")
            return cls(number, name, _without_traceback(problem))

    @classmethod
    def read_all(
        cls,
        number: int,
        name: str,
        content: bytes,
        scanner: Scanner,
        progress: Callable[[float], object],
    ) -> list["PhotoResult"]:
        """One result for a photo, and one for each deal of a film."""
        as_photo, results = cls.read(number, name, content, scanner), list[PhotoResult]()
        if not is_other_format(as_photo.problem):
            return [as_photo]
        try:
            for seconds, scan in scanner.scan_film(content, progress):
                title = f"{name} · {timedelta(seconds=int(seconds))}"
                results.append(cls._of_scan(number + len(results), title, scan))
        except Exception as error:
            problem = _without_traceback(as_input_error(error, "A film could not be read."))
            if not results and is_other_format(problem):
                problem = InputError(ServerProblem.NO_PHOTO_OR_FILM)
            results.append(cls(number + len(results), name, problem))
        return results or [cls(number, name, InputError(ServerProblem.NO_DEAL_IN_FILM))]

    @classmethod
    def _of_scan(cls, number: int, name: str, scan: Scan) -> "PhotoResult":
        deal = scan.as_deal([]) if has_cards(scan) else None
        return cls(number, name, why_no_table(scan), deal, scan.copy.jpeg, with_detections(scan))

    @property
    def title(self) -> str:
        """It starts with the number, so no spreadsheet takes a file's name for a formula."""
        return f"{self.number} · {self.name}"

    def note(self, words: Words) -> str:
        """What the player should look at. Empty if there is nothing."""
        if self.problem:
            return words.error(self.problem)
        if self.deal and (missing := self.deal.cards.count(None)):
            return words("photos.missing", count=missing)
        if self.deal and self.deal.unsure:
            return words("photos.unsure", count=len(self.deal.unsure))
        return ""


def _without_traceback(error: InputError) -> InputError:
    """A traceback would keep the file's bytes and pixels in memory."""
    return InputError(error.code, **error.facts)


def as_csv(results: Sequence[PhotoResult], runs: Runs, words: Words) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(CSV_COLUMNS)
    for result in sorted(results, key=lambda result: result.number):
        deal = result.deal.scored(runs) if result.deal and not result.problem else None
        names = [str(card or "?") for card in deal.cards] if deal else []
        cards = " / ".join(" ".join(row) for row in (names[:COLUMNS], names[COLUMNS:]) if row)
        writer.writerow([result.title, deal and deal.points, runs, cards, result.note(words)])
    return file.getvalue().encode("utf-8-sig")


def as_zip(results: Sequence[PhotoResult], runs: Runs, words: Words) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("results.csv", as_csv(results, runs, words))
        for result in results:
            if result.annotated:
                stem = re.sub(r"[^\w-]", "_", result.name.rsplit(".", 1)[0])[:100]
                archive.writestr(f"{result.number}-{stem}.jpg", result.annotated)
    return file.getvalue()
