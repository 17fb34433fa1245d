"""How well and how cheaply films are watched: `python -m benchmarks.films FOLDER`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, median
from time import process_time
from typing import Annotated, Any

import cv2
import typer

from scoring import Table, parse_card
from vision.film import frames_of
from vision.film_api import deals_in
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

    def right(self) -> Iterator[tuple[Label, WatchedDeal]]:
        """Each labelled deal with the first report of its table before it was swept up."""
        for label in self.labels:
            table = Table(tuple(parse_card(card) for row in label["rows"] for card in row))
            for deal in self.deals:
                if deal.table in table.forms() and deal.at <= label["cleared_at"]:
                    yield label, deal
                    break

    def costs(self, is_still: bool) -> Iterator[float]:
        """Of the frames that show a finished table about to be swept up, or of all others."""
        for time, cost in self.frames:
            if any(0 < one["cleared_at"] - time <= STILL_FOR for one in self.labels) == is_still:
                yield cost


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
    SHIPPED_NETWORKS.load_all()
    for film in films:
        path, watcher, began = folder / film["file"], TimedWatcher(), process_time()
        deals = list(deals_in(frames_of(path), watcher))
        watched, capture = process_time(), cv2.VideoCapture(path)
        while capture.read()[0]:
            pass
        costs = process_time() - watched, watched - began, watcher.frames
        yield Outcome(film["file"], film["kind"], film["deals"], deals, *costs)


def tally(outcomes: Sequence[Outcome]) -> dict[str, float]:
    right = [pair for outcome in outcomes for pair in outcome.right()]
    orders = [
        (label, [*map(str, deal.played)] == label["played"]) for label, deal in right if deal.played
    ]
    # A deal can be decided before a hand has quite left it. That is no delay, and no credit.
    delays = [max(0, deal.at - label["done_at"]) for label, deal in right] or [0]
    figures = {
        "deals": sum(len(outcome.labels) for outcome in outcomes),
        "right": len(right),
        "wrong, doubled or invented": sum(len(outcome.deals) for outcome in outcomes) - len(right),
        "in doubt": sum(bool(deal.doubts) for _, deal in right),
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
    folder: Annotated[Path, typer.Argument(exists=True, help="Holds labels.json.")],
    check: Annotated[bool, typer.Option(help="Fail below benchmarks/film_floors.json.")] = False,
) -> None:
    if not (folder / "labels.json").is_file():
        raise typer.BadParameter(f"{folder} holds no labels.json")
    outcomes = list(measure(folder))
    groups = {one.name: [one] for one in outcomes}
    groups["composed"] = [one for one in outcomes if one.kind != "real"]
    groups["all"] = outcomes
    figures = {name: tally(group) for name, group in groups.items()}
    print("| film |", " | ".join(figures["all"]), "|\n|" + " --- |" * (1 + len(figures["all"])))
    for name, row in figures.items():
        cells = (f"{round(row[key], 2):g}" if key in row else "" for key in figures["all"])
        print(f"| {name} |", " | ".join(cells), "|")
    floors = json.loads(FLOORS.read_text()) if check else {}
    missed = [f"{row}: {one}" for row in floors for one in shortfalls(figures[row], floors[row])]
    if missed:
        raise SystemExit("\n".join(missed))


if __name__ == "__main__":
    typer.run(main)
