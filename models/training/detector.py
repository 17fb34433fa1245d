"""Trains the YOLO detector with Ultralytics: one class, rotated boxes."""

import json
from pathlib import Path
from typing import Any

import torch
from ultralytics.models.yolo.obb import OBBTrainer
from ultralytics.nn.tasks import OBBModel

from models.training.dataset import DETECTOR_PICTURE
from models.training.fitting import has_fast_bfloat16

SETTINGS = {
    "imgsz": DETECTOR_PICTURE[0],
    "rect": True,
    "batch": 16,
    "nbs": 16,
    "optimizer": "AdamW",
    "lr0": 0.002,
    "lrf": 0.02,
    "momentum": 0.9,
    "warmup_epochs": 0.15,
    "warmup_bias_lr": 0.0,
    "amp": False,  # Its check downloads a model.
    "plots": False,
    # The renderer has varied everything else, and no real card is mirrored.
    "fliplr": 0.0,
    "mosaic": 0.0,
    "close_mosaic": 0,
    "scale": 0.15,
    "translate": 0.03,
    "hsv_s": 0.9,
    "hsv_v": 0.2,
}


class Trainer(OBBTrainer):
    """The stock trainer, with bfloat16 on a CPU too and a learning rate that falls every batch."""

    def preprocess_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        ready: dict[str, Any] = super().preprocess_batch(batch)
        ready["img"] = ready["img"].contiguous(memory_format=torch.channels_last)
        return ready

    def _setup_train(self) -> None:
        super()._setup_train()
        self.batches_done = self.start_epoch * len(self.train_loader)
        self.add_callback("on_train_batch_start", Trainer._lower_rate)
        if has_fast_bfloat16(self.device):
            # After the average of the weights has been copied, so that checkpoints stay stock.
            self._use_bfloat16(self.model)

    def _lower_rate(self) -> None:
        self.batches_done += 1
        share = self.lf(self.batches_done / len(self.train_loader))
        for group in self.optimizer.param_groups:
            group["lr"] = group["initial_lr"] * share

    def _use_bfloat16(self, model: Any) -> None:
        def forward(batch: dict[str, Any]) -> Any:
            with torch.autocast(self.device.type, torch.bfloat16):
                outputs = OBBModel.forward(model, batch["img"])
            exact = {
                name: part.float() if torch.is_tensor(part) else part
                for name, part in outputs.items()
            }
            exact["feats"] = [features.float() for features in exact["feats"]]
            return model.loss(batch, exact)

        model.to(memory_format=torch.channels_last)
        model.forward = forward


def detector_checkpoint(work: Path) -> Path:
    return work / "detector" / "weights" / "last.pt"


def train_detector(work: Path, epochs: int, seed: int, start: Path | None = None) -> None:
    """Train into `detector_checkpoint(work)`, going on from it if an earlier run left it."""
    checkpoint = detector_checkpoint(work)
    if checkpoint.exists() and torch.load(checkpoint, "cpu", weights_only=False)["epoch"] in (
        -1,
        epochs - 1,
    ):
        return  # Ultralytics marks a finished run with -1.
    data = work / "detector.yaml"
    folders = {"path": str(work.resolve()), "train": "training/images", "val": "validation/images"}
    data.write_text(json.dumps({**folders, "names": ["card"]}))
    run = {
        "model": str(start or "yolo11n-obb.yaml"),
        "data": str(data),
        "epochs": epochs,
        "seed": seed,
        "project": str(work.resolve()),
        "name": "detector",
        "exist_ok": True,
        "resume": checkpoint.exists() and str(checkpoint),
    }
    Trainer(overrides={**SETTINGS, **run}).train()
