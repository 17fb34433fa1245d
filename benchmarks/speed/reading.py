"""A 12-megapixel JPEG to its score, against OpenCV and Ultralytics. Needs the train extra."""

from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import cv2

import models.training  # noqa: F401 (Keeps Ultralytics offline.)
from benchmarks.speed.measuring import SCORE, Figure, cold_run, milliseconds, phone_photo
from scoring import score
from vision import read_table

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
    yield Figure(f"… against `cv2.imread`, {imread:.0f} ms", ours / imread, "×", 2)
    yield Figure(f"… against YOLO11n `predict`, {predict:.0f} ms", ours / predict, "×", 1)

    runs = [(*cold_run(SCORE, photo), cold_run(PREDICT, photo)[0]) for _ in range(COLD_ROUNDS)]
    ours, megabytes, predict = map(median, zip(*runs, strict=True))
    yield Figure("Cold: `serpentina score`", ours, "ms")
    yield Figure(f"… against a cold YOLO11n `predict`, {predict:.0f} ms", ours / predict, "×", 0.2)
    yield Figure("… peak memory", megabytes, "MB", 400)
