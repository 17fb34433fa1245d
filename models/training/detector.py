"""Trains the YOLO detector with Ultralytics: one class, rotated boxes."""

import json
from pathlib import Path
from typing import Any

import torch
from ultralytics.models.yolo.obb import OBBTrainer
from ultralytics.nn.modules import Conv
from ultralytics.nn.tasks import OBBModel
from ultralytics.optim.muon import muon_update

from models.training.dataset import DETECTOR_PICTURE
from models.training.fitting import affordable_muon, has_fast_bfloat16

ARCHITECTURE = Path(__file__).with_name("detector.yaml")
MUON_SIZE, MUON_DECAY = 0.2, 0.05  # The first makes its steps as large as those of AdamW.
SETTINGS = {
    "imgsz": DETECTOR_PICTURE[0],
    "rect": True,
    "batch": 16,
    "nbs": 16,
    "optimizer": "AdamW",
    "lr0": 0.003,
    "lrf": 0.02,
    "momentum": 0.9,
    "warmup_epochs": 0.05,
    "warmup_bias_lr": 0.0,
    "amp": False,  # Its check downloads a model.
    "plots": False,
    # The renderer has varied everything else. A mirror image must be found as well as any.
    "fliplr": 0.5,
    "flipud": 0.5,
    "mosaic": 0.0,
    "close_mosaic": 0,
    "scale": 0.15,
    "translate": 0.03,
    "hsv_s": 0.9,
    "hsv_v": 0.2,
}


class Trainer(OBBTrainer):
    """The stock trainer, with Muon, bfloat16 on a CPU too, and a rate that falls every batch."""

    def preprocess_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        ready: dict[str, Any] = super().preprocess_batch(batch)
        ready["img"] = ready["img"].contiguous(memory_format=torch.channels_last)
        return ready

    def _setup_train(self) -> None:
        super()._setup_train()
        self.batches_done = self.start_epoch * len(self.train_loader)
        self.add_callback("on_train_batch_start", Trainer._lower_rate)
        self.model.to(memory_format=torch.channels_last)
        _, *self.hidden = (part.conv.weight for part in self.model.modules() if type(part) is Conv)
        self.momenta = list(map(torch.zeros_like, self.hidden))
        if has_fast_bfloat16(self.device):
            # After the average of the weights has been copied, so that checkpoints stay stock.
            self._use_bfloat16(self.model)

    @torch.no_grad()
    def optimizer_step(self) -> None:
        """Muon moves the hidden filters. AdamW then finds them without a gradient."""
        rate = self.optimizer.param_groups[0]["lr"]
        with affordable_muon(self.device):
            steps = muon_update([weight.grad for weight in self.hidden], self.momenta, beta=0.9)
        for weight, step in zip(self.hidden, steps, strict=True):
            size = MUON_SIZE * max(weight.flatten(1).shape) ** 0.5
            weight.mul_(1 - rate * MUON_DECAY).sub_(step, alpha=rate * size)
            weight.grad = None
        super().optimizer_step()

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
        "model": str(start or ARCHITECTURE),
        "data": str(data),
        "epochs": epochs,
        "seed": seed,
        "project": str(work.resolve()),
        "name": "detector",
        "exist_ok": True,
        "resume": checkpoint.exists() and str(checkpoint),
    }
    Trainer(overrides={**SETTINGS, **run}).train()
