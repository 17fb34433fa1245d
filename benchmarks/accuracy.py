"""How often photos are read right: `python -m benchmarks.accuracy FOLDER`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.degraded import DEGRADATIONS
from benchmarks.judging import Outcome, judge_scene, judge_table
from benchmarks.readers import LocalReader, Reader, pocket_reader
from models.training.render.rng import Rng
from scoring import Rank, parse_card
from vision.photo import open_photo
from vision.runtime import SHIPPED, OnnxNetworks

BANDS = (0, 0.5, 0.8, 0.9, 0.99, 1.0001)
FLOORS = Path(__file__).with_name("floors.json")


def measure_folder(
    folder: Path, reader: Reader, degraded: bool, prefix: str = ""
) -> Iterator[Outcome]:
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    for scene in labels.get("scenes", []):
        name = scene["file"]
        cards, covered = ([*map(parse_card, scene.get(key, []))] for key in ("cards", "covered"))
        # The labels name the deck. A Dutch V with no other letter beside it may be a French one.
        is_lone_v = "B/V/H" in scene.get("deck", "") and {card.rank for card in cards} == {
            Rank.QUEEN
        }
        excused = cards * is_lone_v
        yield judge_scene(f"{prefix}scenes", name, folder / name, cards, reader, covered, excused)
    for table in labels.get("tables", []):
        name = table["file"]
        cells = tuple(parse_card(card) for row in table["rows"] for card in row)
        group = "tables: tiled" if table.get("kind") == "tiled" else "tables: not tiled"
        yield judge_table(prefix + group, name, folder / name, cells, reader)
        for how, degrade in DEGRADATIONS.items() if degraded else ():
            worse = degrade(open_photo(folder / name).pixels, Rng(name))
            yield judge_table(f"degraded: {how}", name, worse, cells, reader)
    if (folder / "hard" / "labels.json").exists():
        yield from measure_folder(folder / "hard", reader, degraded=False, prefix="hard ")


def measure_rendered(count: int, seed: int, reader: Reader) -> Iterator[Outcome]:
    from benchmarks.rendered import trials  # Needs the renderer's packages.

    return (trial(reader=reader) for trial in trials(count, seed))


def tally(outcomes: list[Outcome], prefix: str) -> dict[str, int]:
    chosen = [outcome for outcome in outcomes if outcome.group.startswith(prefix)]
    return {
        "photos": len(chosen),
        "right": sum(outcome.right for outcome in chosen),
        "cards": sum(outcome.cards for outcome in chosen),
        "cards right": sum(outcome.cards_right for outcome in chosen),
        "phantoms": sum(outcome.phantoms for outcome in chosen),
        "sure mistakes": sum(outcome.sure_mistakes for outcome in chosen),
        "silently wrong": sum(outcome.silently_wrong for outcome in chosen),
        "right but marked": sum(outcome.right and outcome.marked for outcome in chosen),
    }


def report(outcomes: list[Outcome]) -> Iterator[str]:
    """Markdown tables."""
    headings = ["group", *tally([], "")]
    yield _row(headings) + "\n" + _row(["---"] * len(headings))
    for group in dict.fromkeys(outcome.group for outcome in outcomes):
        yield _row([group, *tally(outcomes, group).values()])
    kinds = list(dict.fromkeys(outcome.group.split(":")[0] for outcome in outcomes))
    yield "\n" + _row(["confidence", *kinds]) + "\n" + _row(["---"] * (1 + len(kinds)))
    for low, high in pairwise(BANDS):
        cells = []
        for kind in kinds:
            named = [
                pair
                for outcome in outcomes
                if outcome.group.startswith(kind)
                for pair in outcome.confidences
            ]
            band = [right for confidence, right in named if low <= confidence < high]
            cells.append(f"{sum(band)} of {len(band)}")
        yield _row([f"{low:.2f} to {high:.2f}", *cells])


def shortfalls(
    outcomes: list[Outcome], floors: dict[str, dict[str, dict[str, int]]]
) -> Iterator[str]:
    for group, bounds in floors.items():
        counts = tally(outcomes, group)
        for measure, least in bounds.get("at least", {}).items():
            if counts[measure] < least:
                yield f"{group}: {counts[measure]} {measure}, below {least}"
        for measure, most in bounds.get("at most", {}).items():
            if counts[measure] > most:
                yield f"{group}: {counts[measure]} {measure}, above {most}"


def differences(here: list[Outcome], in_browser: list[Outcome]) -> Iterator[str]:
    """Of the folder's tables as they are. The degraded ones are held to their floor."""
    clean = [outcome for outcome in in_browser if not outcome.group.startswith("degraded")]
    for ours, theirs in zip(here, clean, strict=True):
        if "tables" in ours.group and ours.read != theirs.read:
            yield f"{ours.photo}: {theirs.read} in the browser, and {ours.read} here"


def _row(cells: list[object] | list[str]) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def main(
    folder: Annotated[Path | None, typer.Argument(exists=True, help="Holds labels.json.")] = None,
    degraded: Annotated[bool, typer.Option(help="Also read each table degraded.")] = False,
    rendered: Annotated[int, typer.Option(help="Rendered tables for each difficulty.")] = 0,
    seed: Annotated[int, typer.Option(help="Of the rendered tables.")] = 0,
    models: Annotated[Path, typer.Option(help="Folder of the ONNX files.")] = SHIPPED,
    rows: Annotated[Path | None, typer.Option(help="Write a JSON line for each photo.")] = None,
    pocket: Annotated[bool, typer.Option(help="Read the folder in the pocket edition.")] = False,
    check: Annotated[bool, typer.Option(help="Fail below benchmarks/floors.json.")] = False,
) -> None:
    if not folder and not rendered:
        raise typer.BadParameter("give a labelled folder, --rendered, or both")
    if folder and not (folder / "labels.json").is_file():
        raise typer.BadParameter(f"{folder} holds no labels.json")
    reader, missed = LocalReader(OnnxNetworks(models)), list[str]()
    is_degraded = degraded or check
    outcomes = list(measure_folder(folder, reader, is_degraded and not pocket)) if folder else []
    if folder and pocket:
        with pocket_reader() as in_browser:
            here, outcomes = outcomes, list(measure_folder(folder, in_browser, is_degraded))
        missed += differences(here, outcomes)
        print(f"Tables that the two editions read differently: {len(missed)}\n")
    outcomes += measure_rendered(rendered, seed, reader) if rendered else []
    print(*report(sorted(outcomes, key=lambda outcome: outcome.group)), sep="\n")
    if rows:
        rows.write_text("".join(json.dumps(asdict(outcome)) + "\n" for outcome in outcomes))
    for group, bounds in json.loads(FLOORS.read_text()).items() if check else ():
        if rendered if group.startswith("rendered") else folder:
            missed += shortfalls(outcomes, {group: bounds})
    if missed:
        raise SystemExit("\n".join(missed))


if __name__ == "__main__":
    typer.run(main)
