"""The recipe, in miniature. Run with `pytest -m training`."""

import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest

from tests.harness import ROOT
from tests.pictures import EXAMPLE_PHOTO
from vision.alphabets import card_chances
from vision.detector import NMS_IOU, SIDE, detect_unscaled
from vision.draw import reduced
from vision.inference import Inference
from vision.networks import finished
from vision.opencv_picture import OpenCvPicture
from vision.photo import open_photo
from vision.recognition import Recogniser
from vision.runtime import SHIPPED, SHIPPED_NETWORKS, OnnxNetworks
from vision.thresholds import MIN_BOX_SCORE

pytestmark = pytest.mark.training

ONE_ROUND_EACH = [f"--{name}-rounds=1" for name in ("corner", "face", "index", "letter")]
TINY = [
    "--scenes=16",
    "--detector-epochs=1",
    "--fusion-scenes=6",
    "--fusion-steps=3",
    *ONE_ROUND_EACH,
]


def train(work, *flags):
    command = [sys.executable, "-m", "models.training", work, *TINY, *flags]
    subprocess.run(command, cwd=ROOT, check=True)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    work = tmp_path_factory.mktemp("run")
    train(work)
    return work


@pytest.fixture
def picture():
    return reduced(open_photo(EXAMPLE_PHOTO).pixels, SIDE)


def test_a_tiny_run_exports_networks_that_the_app_can_run(run, picture):
    networks = OnnxNetworks(run / "export")
    (output,) = finished(networks.run("detector", np.zeros((1, 3, 64, 96), np.float32)))
    assert output.shape == (1, 6, 126)
    boxes = finished(detect_unscaled(picture, SHIPPED_NETWORKS))
    likelihoods = card_chances(
        finished(Recogniser(Inference(OpenCvPicture(picture), networks)).evidence(boxes))
    )
    assert likelihoods.shape == (len(boxes), 52)
    assert np.allclose(likelihoods.sum(1), 1)


def test_a_run_resumes_and_its_scenes_depend_on_the_seed_alone(run):
    scene, trained = run / "training" / "scenes" / "000003.jpg", run / "index.pt"
    rendered, written = scene.read_bytes(), trained.stat().st_mtime_ns
    for lost in (scene, scene.with_suffix(".json")):
        lost.unlink()
    train(run)
    assert scene.read_bytes() == rendered
    assert trained.stat().st_mtime_ns == written


def test_our_decoding_agrees_with_ultralytics(picture):
    import models.training  # noqa: F401 (Keeps Ultralytics offline.)

    # isort: split
    import torch
    from ultralytics import YOLO

    model = YOLO(SHIPPED / "checkpoints" / "detector.pt")
    (result,) = model.predict(
        cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), imgsz=SIDE, conf=MIN_BOX_SCORE, iou=NMS_IOU
    )

    class Unquantised:
        async def run(self, _, batch):
            return [model.model(torch.from_numpy(batch))[0].detach().numpy()]

    ours = finished(detect_unscaled(picture, Unquantised()))
    assert len(ours) == len(result.obb) >= 12
    theirs = result.obb.xyxyxyxy.numpy()
    for box in ours:
        # For each of their boxes, how far our worst corner is from their nearest one.
        misses = np.linalg.norm(theirs[:, :, None] - box.quad, axis=3).min(1).max(1)
        assert misses.min() < 0.5
        assert box.score == pytest.approx(float(result.obb.conf[misses.argmin()]), abs=0.01)


def test_the_checkpoints_export_to_the_shipped_networks(picture, tmp_path):
    from models.training.detector import detector_checkpoint
    from models.training.export import export_fusion, export_networks
    from models.training.fitting import TASKS

    work = shutil.copytree(SHIPPED / "checkpoints", tmp_path / "work")
    detector_checkpoint(work).parent.mkdir(parents=True)
    (work / "detector.pt").rename(detector_checkpoint(work))
    export_networks(work, tmp_path)
    export_fusion(work, tmp_path)

    boxes = finished(detect_unscaled(picture, SHIPPED_NETWORKS))
    batches = {"detector": picture[None, :224].transpose(0, 3, 1, 2) / np.float32(255)}
    for name, task in TASKS.items():
        batches[name] = np.stack(
            [task.frame.cut(OpenCvPicture(picture), box.quad) for box in boxes]
        )
    recogniser = Recogniser(Inference(OpenCvPicture(picture), SHIPPED_NETWORKS))
    batches["fusion"] = finished(recogniser.first_look(boxes))[1][:, None].view(np.float32)
    for name, batch in batches.items():
        again = finished(OnnxNetworks(tmp_path).run(name, batch))[0]
        assert np.allclose(finished(SHIPPED_NETWORKS.run(name, batch))[0], again, atol=1e-3)


def test_the_export_of_a_resumed_run_does_not_name_its_folder(tmp_path):
    import torch

    from models.training.detector import detector_checkpoint
    from models.training.export import export_detector

    work = tmp_path / "private-folder"
    saved = torch.load(SHIPPED / "checkpoints" / "detector.pt", weights_only=False)
    saved["model"].pt_path = str(detector_checkpoint(work))
    detector_checkpoint(work).parent.mkdir(parents=True)
    torch.save(saved, detector_checkpoint(work))
    (tmp_path / "checkpoints").mkdir()
    export_detector(work, tmp_path)
    for written in ("detector.onnx", "checkpoints/detector.pt"):
        assert work.name.encode() not in (tmp_path / written).read_bytes()


@pytest.mark.parametrize("letter", "KQ7NΩ")
def test_a_made_up_letter_is_none_of_ours_nor_one_kept_out_of_training(letter, monkeypatch):
    from models.training.render import made_up_letters
    from models.training.render.art import glyph, load_art
    from models.training.render.rng import Rng

    art = load_art()
    font = next(family[0] for family in art.fonts if {*"ΩΨ"} <= family[0].characters)
    offered = iter([glyph(font.path, letter, 2), strange := glyph(font.path, "Ψ")])
    for way in ("_foreign", "_turned", "_spliced"):
        monkeypatch.setattr(made_up_letters, way, lambda *_: next(offered))
    assert np.array_equal(made_up_letters.strange_letter(font, art, Rng(0)), strange)
