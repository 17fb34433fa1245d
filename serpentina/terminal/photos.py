"""The commands' reading of photos. It is imported late: typed cards need no image library."""

from itertools import count
from pathlib import Path

from scoring.errors import InputError, Problem
from serpentina.terminal.errors import CommandProblem
from vision import Reading, SeenCard
from vision.draw import annotated
from vision.errors import LayoutProblem
from vision.networks import finished
from vision.photo import open_photo
from vision.reading import analyse_photo, from_the_top, table_in
from vision.runtime import SHIPPED_NETWORKS


def find_table(path: str, annotate: Path | None = None) -> Reading:
    photo = open_photo(path)
    reading = table_in(photo, SHIPPED_NETWORKS)
    if annotate:
        cards = [seen for seen in reading.cells if seen]
        _write_picture(annotate, path, annotated(photo, cards, reading.strays))
    return reading


def find_cards(path: str, annotate: Path | None) -> tuple[tuple[SeenCard, ...], Problem | None]:
    """The cards from the top down, and why the deck or the picture is hard to read, if it is."""
    photo = open_photo(path)
    analysis = finished(analyse_photo(photo, SHIPPED_NETWORKS, wants_table=False))
    cards = from_the_top(analysis.cards())
    if annotate:
        _write_picture(annotate, path, annotated(photo, cards))
    return cards, None if analysis.fault is LayoutProblem.NO_CARDS else analysis.fault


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
