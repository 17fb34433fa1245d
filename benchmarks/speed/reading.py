"""A 12-megapixel JPEG to its score, against OpenCV and Ultralytics. Needs the train extra."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import median

import cv2

from benchmarks.speed.measuring import SCORE, Figure, cold_run, milliseconds, phone_photo
from models.training.render import layouts, surfaces
from models.training.render.art import load_art
from models.training.render.camera import View
from models.training.render.rng import Rng
from models.training.render.scenes import OtherFace, Setting, render
from models.training.render.style import choose_style
from scoring import score
from scoring.cards import DECK
from vision import NoTableError, read_table
from vision.draw import as_jpeg

WARM_ROUNDS, COLD_ROUNDS, REPEATS = 8, 5, 5
# Untrained, since nothing is downloaded. It finds nothing, which only saves it time.
STOCK = "yolo11n.yaml"
PREDICT = f"import sys, ultralytics; ultralytics.YOLO('{STOCK}').predict(sys.argv[1])"


def measure(scratch: Path) -> Iterator[Figure]:
    from ultralytics import YOLO

    photo, stock = phone_photo(scratch), YOLO(STOCK)

    def scored() -> int:
        table = read_table(photo).table
        if not table:
            raise RuntimeError("The photo was not read.")
        return score(table).total

    rivals: list[Callable[[], object]] = [
        scored,
        lambda: cv2.imread(str(photo)),
        lambda: stock.predict(photo, verbose=False),
    ]
    # In turns, so that all meet the same machine. Each turn's median outlasts the spinning
    # threads that the one before left behind.
    rounds = [
        [median(milliseconds(rival) for _ in range(REPEATS)) for rival in rivals]
        for _ in range(WARM_ROUNDS)
    ]
    ours, imread, predict = map(median, zip(*rounds, strict=True))
    yield Figure(f"Warm: a JPEG of {photo.stat().st_size / 1e6:.1f} MB to its score", ours, "ms")
    yield Figure(f"… against `cv2.imread`, {imread:.0f} ms", ours / imread, "×", 1.3)
    yield Figure(f"… against YOLO11n `predict`, {predict:.0f} ms", ours / predict, "×", 1)

    table, deck = (_cards_photo(scratch, *shape) for shape in ((2, 6), (6, 9)))
    times = [[milliseconds(_answer, one) for one in (table, deck)] for _ in range(WARM_ROUNDS)]
    twelve, whole = map(median, zip(*times, strict=True))
    yield Figure(
        f"Warm: a photo of 54 cards, against one of 12, {twelve:.0f} ms", whole / twelve, "×", 10
    )

    runs = [(*cold_run(SCORE, photo), cold_run(PREDICT, photo)[0]) for _ in range(COLD_ROUNDS)]
    ours, megabytes, predict = map(median, zip(*runs, strict=True))
    yield Figure("Cold: `serpentina score`", ours, "ms")
    yield Figure(f"… against a cold YOLO11n `predict`, {predict:.0f} ms", ours / predict, "×", 0.2)
    yield Figure("… peak memory", megabytes, "MB", 400)


def _answer(photo: Path) -> None:
    with suppress(NoTableError):
        read_table(photo)


def _cards_photo(folder: Path, rows: int, columns: int) -> Path:
    """Six rows of nine hold the most tables, and so are the hardest to refuse."""
    art, rng = load_art(held_out=True), Rng(0)
    places = layouts.grid(rows, columns, 1.45, layouts.Spacing(), rng)
    cards: list[int | OtherFace] = [*range(len(DECK)), OtherFace.JOKER, OtherFace.JOKER]
    styles = [replace(choose_style(art, rng, "A J Q K"), misleading=False)] * len(places)
    view, felt = View(tilt=10, fill=0.92, size=(2000, 1500)), surfaces.felt(art, rng)
    scene = render(Setting(cards[: len(places)], places, styles, felt, view, 0.3, 0), art, rng)
    (file := folder / f"{len(places)}.jpg").write_bytes(as_jpeg(scene.picture))
    return file
