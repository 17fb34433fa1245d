"""Rendered scenes on disk: full size for the small networks, reduced for the detector."""

import json
from concurrent.futures import ProcessPoolExecutor
from enum import StrEnum
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from tqdm import tqdm

from models.training.render.art import load_art
from models.training.render.faces import Print
from models.training.render.fusion_scenes import fusion_setting
from models.training.render.rng import Rng
from models.training.render.scenes import LaidCard, OtherFace, Scene, random_setting, render
from vision.crops import USUAL_CORNERS
from vision.geometry import UNIT_SQUARE, Quad, overlap

DETECTOR_PICTURE = (320, 240)
MIN_IN_VIEW, MOSTLY_IN_VIEW = 0.45, 0.75  # Shares of a card or of its index.


class SceneSet(StrEnum):
    """Each is a folder of the run."""

    TRAINING = "training"
    VALIDATION = "validation"
    FUSION = "fusion"
    CALIBRATION = "calibration"

    @property
    def is_held_out(self) -> bool:
        return self in (SceneSet.VALIDATION, SceneSet.CALIBRATION)


def render_scenes(work: Path, kind: SceneSet, count: int, seed: int) -> None:
    """Render the scenes that the set still lacks. Each depends only on the seed and its number."""
    folder = work / kind
    for part in ("scenes", "images", "labels"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    missing = [number for number in range(count) if not _label_file(folder, number).exists()]
    if not missing:
        return
    # Not forked: a child of a process with OpenCV's threads running hangs.
    with ProcessPoolExecutor(None, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        written = pool.map(partial(_write_scene, folder, kind, seed), missing, chunksize=8)
        for _ in tqdm(written, f"render {folder.name}", len(missing), mininterval=5):
            pass


def scene_files(folder: Path) -> list[Path]:
    return sorted((folder / "scenes").glob("*.json"))


def load_scene(label_file: Path) -> Scene:
    labels = json.loads(label_file.read_text())
    picture = cv2.imdecode(
        np.fromfile(label_file.with_suffix(".jpg"), np.uint8), cv2.IMREAD_COLOR_RGB
    )
    cards = [
        LaidCard(
            OtherFace(face) if isinstance(face, str) else Print(*face),
            np.array(quad, np.float32),
            *seen,
        )
        for face, quad, *seen in labels["cards"]
    ]
    return Scene(
        np.asarray(picture), cards, [np.array(quad, np.float32) for quad in labels["decoys"]]
    )


def is_findable(card: LaidCard) -> bool:
    """Whether the detector should draw a box round it. What it shows is for the others to say."""
    is_legible = max(card.in_view, *card.indices_in_view[: len(USUAL_CORNERS)]) >= MOSTLY_IN_VIEW
    return card.face is not OtherFace.BACK and card.in_view >= MIN_IN_VIEW and is_legible


def _label_file(folder: Path, number: int) -> Path:
    return folder / "scenes" / f"{number:06}.json"


def _write_scene(folder: Path, kind: SceneSet, seed: int, number: int) -> None:
    art, is_for_fusion = load_art(kind.is_held_out), kind in (SceneSet.FUSION, SceneSet.CALIBRATION)
    rng = Rng(f"{seed} {kind if is_for_fusion else art.held_out} {number}")
    scene = render((fusion_setting if is_for_fusion else random_setting)(art, rng), art, rng)
    height, width = scene.picture.shape[:2]
    label_file = _label_file(folder, number)
    quality = rng.randint(30, 65) if rng.happens(0.25) else rng.randint(70, 92)
    Image.fromarray(scene.picture).save(label_file.with_suffix(".jpg"), quality=quality)

    small = cv2.resize(scene.picture, DETECTOR_PICTURE, interpolation=cv2.INTER_AREA)
    Image.fromarray(small).save(folder / "images" / f"{number:06}.jpg", quality=95)
    quads = [card.quad for card in scene.cards if is_findable(card)]
    boxes = [np.clip(enclosing_box(quad) / (width, height), 0, 1) for quad in quads]
    lines = ["0 " + " ".join(f"{value:.5f}" for value in box.flat) + "\n" for box in boxes]
    (folder / "labels" / f"{number:06}.txt").write_text("".join(lines))

    # Written last and whole, since this file marks the scene as done.
    labels = {
        "cards": [
            (card.face, card.quad.tolist(), card.in_view, card.indices_in_view)
            for card in scene.cards
        ],
        "decoys": [
            quad.tolist()
            for quad in scene.decoys
            if overlap(quad, UNIT_SQUARE * (width, height)) > 0.4
        ],
    }
    label_file.with_suffix(".part").write_text(json.dumps(labels))
    label_file.with_suffix(".part").replace(label_file)


def enclosing_box(quad: Quad) -> Quad:
    """The rotated rectangle that the detector learns to draw round a card."""
    return cv2.boxPoints(cv2.minAreaRect(quad.astype(np.float32)))
