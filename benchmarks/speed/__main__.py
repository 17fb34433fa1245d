"""`python -m benchmarks.speed [PART...]` prints a table, and fails if a target is missed."""

from collections.abc import Iterator
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.speed.measuring import Figure, report


class Part(StrEnum):
    READING = "reading"
    MEMORY = "memory"
    REVIEW = "review"
    APP = "app"
    POCKET = "pocket"
    PRACTICE = "practice"
    STORE = "store"


def main(parts: Annotated[list[Part] | None, typer.Argument()] = None) -> None:
    def figures() -> Iterator[Figure]:
        for part in parts or Part:
            with TemporaryDirectory() as scratch:
                yield from import_module(f"benchmarks.speed.{part}").measure(Path(scratch))

    report(figures())


if __name__ == "__main__":
    typer.run(main)
