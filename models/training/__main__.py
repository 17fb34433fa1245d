"""The whole recipe: `python -m models.training runs/first`. docs/training.md explains it."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import cv2
import typer

from models.training.dataset import SceneSet, render_scenes
from models.training.detector import train_detector
from models.training.export import export_fusion, export_networks
from models.training.fitting import TASKS, fit
from models.training.fusion_fitting import fit_fusion
from models.training.render.art import MissingArtError
from vision.networks import Network
from vision.runtime import SHIPPED, OnnxNetworks


class Stage(StrEnum):
    RENDER = "render"
    DETECTOR = "detector"
    CORNERS = "corners"
    FACE = "face"
    INDEX = "index"
    LETTER = "letter"
    EXPORT = "export"
    FUSION = "fusion"


def train(
    work: Annotated[Path, typer.Argument(help="Folder of the run. Give it again to resume.")],
    seed: int = 1,
    scenes: Annotated[int, typer.Option(min=16)] = 20000,
    detector_epochs: Annotated[int, typer.Option(min=1)] = 5,
    corner_rounds: Annotated[int, typer.Option(min=1)] = 560,
    face_rounds: Annotated[int, typer.Option(min=1)] = 1200,
    index_rounds: Annotated[int, typer.Option(min=1)] = 1800,
    letter_rounds: Annotated[int, typer.Option(min=1)] = 2600,
    fusion_scenes: Annotated[int, typer.Option(min=3)] = 1500,
    fusion_steps: Annotated[int, typer.Option(min=1)] = 4000,
    start_from: Annotated[
        Path | None, typer.Option(exists=True, help="Train on from these checkpoints.")
    ] = None,
    only: Annotated[list[Stage] | None, typer.Option(help="Run only this stage.")] = None,
) -> None:
    """Render pictures, train the networks, and export them to WORK/export."""
    stages, export = only or list(Stage), work / "export"
    cv2.setNumThreads(1)  # Crops are too small to share out.

    def start(name: str) -> Path | None:
        return start_from / f"{name}.pt" if start_from else None

    if Stage.RENDER in stages:
        _render(work, SceneSet.VALIDATION, min(300, scenes // 2), seed)
        _render(work, SceneSet.TRAINING, scenes, seed)
    if Stage.DETECTOR in stages:
        train_detector(work, detector_epochs, seed, start("detector"))
    rounds = {
        Network.CORNERS: corner_rounds,
        Network.FACE: face_rounds,
        Network.INDEX: index_rounds,
        Network.LETTER: letter_rounds,
    }
    for name, task in TASKS.items():
        if Stage(name) in stages:
            fit(task, work, rounds[name], seed, start(name))
    if Stage.EXPORT in stages:
        export_networks(work, export)
    if Stage.FUSION in stages:
        _render(work, SceneSet.FUSION, fusion_scenes, seed)
        _render(work, SceneSet.CALIBRATION, fusion_scenes // 3, seed)
        networks = OnnxNetworks(export if (export / "face.onnx").exists() else SHIPPED)
        fit_fusion(work, networks, seed, fusion_steps)
        export_fusion(work, export)


def _render(work: Path, kind: SceneSet, count: int, seed: int) -> None:
    try:
        render_scenes(work, kind, count, seed)
    except MissingArtError as error:
        raise SystemExit(str(error)) from error


if __name__ == "__main__":
    typer.run(train)
