"""How well and how cheaply films are watched: `python -m benchmarks.films FOLDER`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import fmean, median
from time import process_time
from typing import Annotated, Any

import cv2
import numpy as np
import typer

from scoring import Table, parse_card, score
from scoring.table import CELLS, Cell
from vision.film import frames_of
from vision.film_api import deals_in
from vision.opencv_picture import OpenCvPicture
from vision.picture import Picture
from vision.runtime import SHIPPED_NETWORKS
from vision.watching import WatchedDeal, Watcher

FLOORS = Path(__file__).with_name("film_floors.json")
STILL_FOR = 1.0  # A finished table is taken to lie still for so long before it is swept up.

Label = dict[str, Any]


@dataclass
class Outcome:
    """Of one film. Costs are seconds of processor time."""

    name: str
    kind: str
    labels: list[Label]
    deals: list[WatchedDeal]
    decoding: float = 0
    watching: float = 0
    frames: list[tuple[float, float]] = field(default_factory=list)  # Each one's time and cost.

    def reports(self) -> Iterator[tuple[Label, WatchedDeal, bool]]:
        """Each labelled deal with its first report that is not wrong, and whether that is right.

        A report is not wrong if it doubts every cell that has another card than the table.
        """
        for label in self.labels:
            forms = _table(label).forms()
            for deal in self.deals:
                if any(_differing(deal.table, form) <= {*deal.doubts} for form in forms):
                    yield label, deal, deal.table in forms
                    break

    def harmless(self) -> int:
        """Wrong reports whose total is right, and whose wrong cards are all marked unsure."""
        excused = [deal for _, deal, _ in self.reports()]
        return sum(
            any(
                _differing(deal.table, form) <= {*deal.reading.unsure}
                and form != deal.table
                and score(form).total == score(deal.table).total
                for label in self.labels
                for form in _table(label).forms()
            )
            for deal in self.deals
            if deal not in excused
        )

    def costs(self, is_still: bool) -> Iterator[float]:
        """Of the frames that show a finished table about to be swept up, or of those of play."""
        for time, cost in self.frames:
            left = [one["cleared_at"] - time for one in self.labels if one["done_at"] + 1 < time]
            lies_for = min((seconds for seconds in left if seconds > 0), default=None)
            if (lies_for is not None and lies_for <= STILL_FOR) if is_still else lies_for is None:
                yield cost


def _table(label: Label) -> Table:
    return Table(tuple(parse_card(card) for row in label["rows"] for card in row))


def _differing(table: Table, other: Table) -> set[Cell]:
    return {cell for cell in CELLS if table[cell] != other[cell]}


class TimedWatcher(Watcher):
    def __init__(self) -> None:
        super().__init__(SHIPPED_NETWORKS)
        self.frames: list[tuple[float, float]] = []

    async def see(self, frame: Picture, time: float) -> WatchedDeal | None:
        began = process_time()
        deal = await super().see(frame, time)
        self.frames.append((time, process_time() - began))
        return deal


def measure(folder: Path) -> Iterator[Outcome]:
    """Films in `real/` have no labels, and show no deal."""
    films = json.loads((folder / "labels.json").read_text(encoding="utf-8"))["films"]
    real = sorted(folder.glob("real/*.mp4"))
    films += [{"file": f"real/{path.name}", "kind": "real", "deals": []} for path in real]
    for film in films:
        path, watcher, began = folder / film["file"], TimedWatcher(), process_time()
        deals = list(deals_in(frames_of(path), watcher))
        watched, capture = process_time(), cv2.VideoCapture(path)
        while capture.read()[0]:
            pass
        costs = process_time() - watched, watched - began, watcher.frames
        yield Outcome(film["file"], film["kind"], film["deals"], deals, *costs)


def measure_rendered(deals: int, seed: int, fps: float) -> Iterator[Outcome]:
    from benchmarks import rendered_films  # Needs the renderer's packages.

    for name, mishaps in rendered_films.plots(deals, seed):
        footage, watcher = rendered_films.film(name, mishaps), TimedWatcher()
        labels = rendered_films.labels(footage.story)
        blank = OpenCvPicture(np.zeros(0))  # The frames of 500 deals would fill the memory.
        reports = deals_in(rendered_films.frames(footage, fps), watcher)
        found = [replace(deal, photo=blank) for deal in reports]
        yield Outcome(name, "propped", labels, found, frames=watcher.frames)


def tally(outcomes: Sequence[Outcome]) -> dict[str, float]:
    reports = [report for outcome in outcomes for report in outcome.reports()]
    right = [(label, deal) for label, deal, is_right in reports if is_right and not deal.doubts]
    orders = [
        (label, [*map(str, deal.played)] == label["played"]) for label, deal in right if deal.played
    ]
    # A deal can be decided before a hand has quite left it. That is no delay, and no credit.
    delays = [max(0, deal.at - label["done_at"]) for label, deal, _ in reports] or [0]
    figures = {
        "deals": sum(len(outcome.labels) for outcome in outcomes),
        "right with no tap": len(right),
        "asked": len(reports) - len(right),
        "wrong, doubled or invented": sum(len(one.deals) for one in outcomes) - len(reports),
        "… but marked, with the right total": sum(one.harmless() for one in outcomes),
        "orders right": sum(is_right and label["seen_from_start"] for label, is_right in orders),
        "orders wrong": sum(not is_right for _, is_right in orders),
        "median delay": median(delays),
        "worst delay": max(delays),
    }
    if decoding := sum(outcome.decoding for outcome in outcomes):
        figures["against decoding"] = sum(outcome.watching for outcome in outcomes) / decoding
    propped = [outcome for outcome in outcomes if outcome.kind == "propped"]
    still, busy = ([c for one in propped for c in one.costs(kind)] for kind in (True, False))
    if still and busy:
        figures["still against busy"] = fmean(still) / fmean(busy)
    return figures


def shortfalls(figures: dict[str, float], floors: dict[str, dict[str, float]]) -> Iterator[str]:
    for name, least in floors.get("at least", {}).items():
        if figures[name] < least:
            yield f"{name}: {figures[name]:.3g}, below {least}"
    for name, most in floors.get("at most", {}).items():
        if figures[name] > most:
            yield f"{name}: {figures[name]:.3g}, above {most}"


def main(
    folder: Annotated[Path | None, typer.Argument(exists=True, help="Holds labels.json.")] = None,
    rendered: Annotated[int, typer.Option(min=0, help="How many deals to render.")] = 0,
    seed: int = 0,
    fps: Annotated[float, typer.Option(min=1, help="Of rendered frames, at about the most.")] = 5,
    check: Annotated[bool, typer.Option(help="Fail below benchmarks/film_floors.json.")] = False,
) -> None:
    if not (folder or rendered):
        raise typer.BadParameter("give a folder or --rendered")
    if folder and not (folder / "labels.json").is_file():
        raise typer.BadParameter(f"{folder} holds no labels.json")
    SHIPPED_NETWORKS.load_all()
    groups = {}
    if folder:
        outcomes = list(measure(folder))
        groups = {one.name: [one] for one in outcomes}
        groups |= {"composed": [one for one in outcomes if one.kind != "real"], "all": outcomes}
    if rendered:
        groups["rendered"] = list(measure_rendered(rendered, seed, fps))
    figures = {name: tally(group) for name, group in groups.items()}
    columns = max(figures.values(), key=len)
    print("| film |", " | ".join(columns), "|\n|" + " --- |" * (1 + len(columns)))
    for name, row in figures.items():
        cells = (f"{round(row[key], 2):g}" if key in row else "" for key in columns)
        print(f"| {name} |", " | ".join(cells), "|")
    floors = json.loads(FLOORS.read_text()) if check else {}
    missed = [
        f"{name}: {one}"
        for name, row in figures.items()
        for one in shortfalls(row, floors.get(name, {}))
    ]
    if missed:
        raise SystemExit("\n".join(missed))


if __name__ == "__main__":
    typer.run(main)
