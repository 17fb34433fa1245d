"""Chooses `vision/thresholds.py` on rendered photos, and tests each rule by turning it off.

`python -m benchmarks.tuning` tries each threshold a step up and down, and keeps a step that lowers
the cost. The networks' outputs are cached, so that only the first pass is slow.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated
from unittest.mock import AsyncMock, patch

import numpy as np
import typer

from benchmarks.caching import CachingReader
from benchmarks.judging import Outcome
from scoring.cards import DECK
from vision import alphabets, corners, naming, reading, recognition, search, thresholds
from vision.recognition import Recogniser
from vision.runtime import SHIPPED, OnnxNetworks

# In units of one tap, which is what a needlessly marked table costs the player.
SURE_MISTAKE_COST, MISS_COST, CROP_COST = 12, 3, 0.002
MIN_GAIN = 2  # A smaller one is noise.

# The values that each threshold may take.
STEPS: dict[str, Sequence[float]] = {
    "MIN_BOX_SCORE": (0.05, 0.1, 0.15, 0.25, 0.35, 0.5),
    "MIN_CLARITY": (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5),
    "MAX_OVERLAP": (0.35, 0.45, 0.55, 0.65, 0.75),
    "SMALL_CARD": (0, 10, 15, 20, 25, 30),
    "STRAIGHTENED_CARD_WIDTH": (24, 30, 36, 42, 48),
    "SEARCH_MARGIN": (1, 1.5, 2.5, 3.5),
    "CORNERS_SETTLED": (0.01, 0.02, 0.04, 0.06, 0.1),
    "VERY_CLEAR_CARD": (0.9, 0.95, 0.98, 0.99),
    "CLEAR_CARD": (0.7, 0.8, 0.9, 0.95, 0.98),
    "MIRROR_MARGIN": (0.05, 0.1, 0.15, 0.2, 0.3),
    "PLACING_ERROR": (0.15, 0.2, 0.25, 0.3, 0.4),
    "EMPTY_CELL_COST": (3, 5, 7, 10, 14),
    "MAX_TABLE_COST": (20, 30, 45, 70),
    "MIN_COST_MARGIN": (1, 1.5, 2.5, 4, 6),
    "RARE_ALPHABET": (0, 0.02, 0.04, 0.07, 0.12),
    "UNKNOWN_ALPHABET": (0.003, 0.01, 0.03, 0.1, 0.3),
    "LOOKALIKE_LETTER": (0.003, 0.01, 0.03, 0.1),
    "OTHER_DECK": (0.0005, 0.002, 0.005, 0.01),
    "CELL_ODDS": (1, 3, 10, 30, 100),
    "SURE_BOX_SCORE": (0.7, 0.8, 0.85, 0.9, 0.95),
    "MIN_PAPER_LEVEL": (10, 20, 35, 50, 70),
    "MAX_INK_LEVEL": (110, 130, 150, 170, 190),
    "MIN_CARD_PIXELS": (20, 30, 40, 50, 60),
    "MIN_SHARPNESS": (0.15, 0.2, 0.25, 0.3, 0.4),
    "MAX_INK_TINT": (0.1, 0.15, 0.2, 0.25, 0.3),
}

# Each rule, with the attribute to replace in order to turn it off.
ABLATIONS: dict[str, tuple[object, str, object]] = {
    "the look from overhead": (search.Search, "_look_from_overhead", AsyncMock()),
    "the look in empty cells": (search, "MIN_CARDS", len(DECK)),
    "further passes over the corners": (corners, "MAX_PASSES", 1),
    "turning a card": (recognition, "_uprightness", lambda seen: np.ones(len(seen))),
    "the mirror test": (Recogniser, "_is_clearer_mirrored", AsyncMock(return_value=False)),
    "the second look": (Recogniser, "second_look", AsyncMock()),
    "the other two corners": (recognition, "SPARE_CORNERS", ()),
    "one vote for a letter's copies": (alphabets, "Counter", lambda _: defaultdict(lambda: 1)),
    "the limit on a number's confidence": (reading, "NUMBERS", ()),
    "rivalry for a name": (naming, "_given_the_rest", lambda chances, _: chances),
}

Cost = Callable[[], float]


def cost_of(outcomes: Sequence[Outcome], crops: int) -> float:
    return CROP_COST * crops + sum(
        SURE_MISTAKE_COST if one.sure_mistakes else one.marked if one.right else MISS_COST
        for one in outcomes
    )


def descend(cost: Cost, steps: dict[str, Sequence[float]]) -> Iterator[str]:
    """One round of coordinate descent. It changes `thresholds`, and yields a line for each."""
    best = cost()
    for name, values in steps.items():
        start = values.index(getattr(thresholds, name))
        tried = {values[start]: best}
        for way in (values[start + 1 :], values[:start][::-1]):
            for value in way:
                with patch.object(thresholds, name, value):
                    tried[value] = cost()
                if tried[value] > best - MIN_GAIN:
                    break
                best = tried[value]
                setattr(thresholds, name, value)
            if getattr(thresholds, name) != values[start]:
                break
        costs = ", ".join(f"{value} costs {tried[value]:.0f}" for value in sorted(tried))
        yield f"{name} = {getattr(thresholds, name)}: {costs}"


def ablate(cost: Cost) -> Iterator[str]:
    whole = cost()
    for rule, replacement in ABLATIONS.items():
        with patch.object(*replacement):
            yield f"Without {rule}: {cost() - whole:+.0f}"


def write_thresholds(file: Path) -> None:
    def current(line: re.Match[str]) -> str:
        return f"{line[1]} = {getattr(thresholds, line[1])}"

    file.write_text(re.sub(r"(?m)^(\w+) = \S+", current, file.read_text("utf-8")), "utf-8")


def main(
    count: Annotated[int, typer.Option(min=1, help="Rendered photos for each case.")] = 20,
    seed: Annotated[int, typer.Option(help="Use another one for the figures.")] = 11,
    models: Annotated[Path, typer.Option(help="Folder of the ONNX files.")] = SHIPPED,
) -> None:
    from benchmarks.rendered import trials  # Needs the renderer's packages.

    photos, reader = list(trials(count, seed)), CachingReader(OnnxNetworks(models))

    def cost() -> float:
        return cost_of([trial(reader=reader) for trial in photos], reader.take_work())

    for line in descend(cost, STEPS):
        print(line, flush=True)
        write_thresholds(Path(thresholds.__file__))
    print(*ablate(cost), sep="\n")


if __name__ == "__main__":
    typer.run(main)
