"""`python -m benchmarks.speed [PART...]` prints a table, and fails if a target is missed."""

from enum import StrEnum
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer


class Part(StrEnum):
    READING = "reading"
    MEMORY = "memory"
    REVIEW = "review"
    APP = "app"
    POCKET = "pocket"
    PRACTICE = "practice"
    STORE = "store"


def main(parts: Annotated[list[Part] | None, typer.Argument()] = None) -> None:
    print("| Measure | Result | At most |\n| --- | --- | --- |")
    missed = []
    for part in parts or Part:
        with TemporaryDirectory() as scratch:
            for figure in import_module(f"benchmarks.speed.{part}").measure(Path(scratch)):
                print(figure, flush=True)
                missed += [figure.name] * figure.is_missed
    if missed:
        raise SystemExit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    typer.run(main)
