"""The whole recipe: `python -m models.training runs/first`. docs/training.md explains it."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import cv2
import typer

from models.training.dataset import SceneSet, render_scenes
from models.training.detector import train_detector
from models.training.export import export_all
from models.training.fitting import LESSONS, fit
from models.training.render.art import MissingArtError
from vision.networks import Network


class Stage(StrEnum):
    RENDER = "render"
    DETECTOR = "detector"
    CORNERS = "corners"
    FACE = "face"
    INDEX = "index"
    LETTER = "letter"
    EXPORT = "export"


def train(
    work: Annotated[Path, typer.Argument(help="Folder of the run. Give it again to resume.")],
    seed: int = 1,
    scenes: Annotated[int, typer.Option(min=16)] = 20000,
    detector_epochs: Annotated[int, typer.Option(min=1)] = 5,
    corner_rounds: Annotated[int, typer.Option(min=1)] = 560,
    face_rounds: Annotated[int, typer.Option(min=1)] = 1200,
    index_rounds: Annotated[int, typer.Option(min=1)] = 1800,
    letter_rounds: Annotated[int, typer.Option(min=1)] = 2600,
    start_from: Annotated[
        Path | None, typer.Option(exists=True, help="Train on from these checkpoints.")
    ] = None,
    only: Annotated[list[Stage] | None, typer.Option(help="Run only this stage.")] = None,
) -> None:
    """Render pictures, train the networks, and export them to WORK/export."""
    stages = only or list(Stage)
    cv2.setNumThreads(1)  # Crops are too small to share out.

    def start(name: str) -> Path | None:
        return start_from / f"{name}.pt" if start_from else None

    if Stage.RENDER in stages:
        try:
            render_scenes(work, SceneSet.VALIDATION, min(300, scenes // 2), seed)
            render_scenes(work, SceneSet.TRAINING, scenes, seed)
        except MissingArtError as error:
            raise SystemExit(str(error)) from error
    if Stage.DETECTOR in stages:
        train_detector(work, detector_epochs, seed, start("detector"))
    rounds = {
        Network.CORNERS: corner_rounds,
        Network.FACE: face_rounds,
        Network.INDEX: index_rounds,
        Network.LETTER: letter_rounds,
    }
    for name, lesson in LESSONS.items():
        if Stage(name) in stages:
            fit(lesson, work, rounds[name], seed, start(name))
    if Stage.EXPORT in stages:
        export_all(work, work / "export")


if __name__ == "__main__":
    typer.run(train)
