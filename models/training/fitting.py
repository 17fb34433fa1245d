"""The training loop of the small networks."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.overrides import TorchFunctionMode
from torch.utils.data import DataLoader, Dataset
from tqdm import tqdm

from models.training import samples
from models.training.dataset import SceneSet, load_scene, scene_files
from models.training.networks import CornerFinder, FaceNetwork, IndexNetwork, LetterNetwork
from models.training.render.rng import Rng
from models.training.render.scenes import Scene
from vision.crops import CORNER_FRAME, FACE_FRAME, INDEX_VIEW, LETTER_VIEW, Frame
from vision.networks import Network

SCENES_PER_ROUND, BATCHES_PER_ROUND, ROUNDS_PER_CHECKPOINT = 96, 12, 20
WARM_UP_ROUNDS = 6
MUON_RATE, ADAM_RATE = 0.004, 0.002


@dataclass(frozen=True)
class Task:
    name: Network
    network: Callable[[], nn.Module]
    frame: Frame
    batch: Callable[[list[Scene], Rng], samples.Batch]
    loss: Callable[[Any, Tensor, Tensor], tuple[Tensor, Tensor]]  # Also gives the measure.
    measure: str


def _corner_loss(finder: CornerFinder, crops: Tensor, offsets: Tensor) -> tuple[Tensor, Tensor]:
    # Any corner may come first: the reader settles which way is up.
    misses = torch.linalg.vector_norm(finder(crops)[:, None] - offsets, dim=3).mean(2).amin(1)
    return misses.mean() * 10, misses.mean() * CORNER_FRAME.width


def _face_loss(network: FaceNetwork, crops: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    *logits, corners = network(crops)
    classes = labels[:, :3].long().T
    rank, suit, kind = map(_class_loss, logits, classes)
    loss = rank + suit + 1.5 * kind + 1.5 * _share_loss(corners, labels[:, 3:])
    return loss, _share_right(logits[2], classes[2])


def _index_loss(network: IndexNetwork, crops: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    *logits, corner = network(crops)
    loss, right = _name_loss(logits, labels)
    return loss + 0.7 * _share_loss(corner, labels[:, 2:]), right


def _letter_loss(network: LetterNetwork, crops: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    return _name_loss(network(crops), labels)


def _name_loss(logits: Sequence[Tensor], labels: Tensor) -> tuple[Tensor, Tensor]:
    classes = labels[:, :2].long().T
    glyph, suit = map(_class_loss, logits, classes)
    return glyph + 0.7 * suit, _share_right(logits[0], classes[0])


def _class_loss(logits: Tensor, classes: Tensor) -> Tensor:
    return cross_entropy(logits, classes, ignore_index=samples.NO_LABEL, label_smoothing=0.005)


def _share_loss(logits: Tensor, shares: Tensor) -> Tensor:
    known = shares != samples.NO_LABEL
    return binary_cross_entropy_with_logits(logits[known], shares[known])


def _share_right(logits: Tensor, classes: Tensor) -> Tensor:
    return (logits.argmax(1) == classes)[classes != samples.NO_LABEL].float().mean()


TASKS = {
    task.name: task
    for task in (
        Task(
            Network.CORNERS,
            CornerFinder,
            CORNER_FRAME,
            samples.corner_batch,
            _corner_loss,
            "pixels off",
        ),
        Task(
            Network.FACE,
            FaceNetwork,
            FACE_FRAME,
            samples.face_batch,
            _face_loss,
            "kinds right",
        ),
        Task(
            Network.INDEX,
            IndexNetwork,
            INDEX_VIEW.frame,
            samples.index_batch,
            _index_loss,
            "glyphs right",
        ),
        Task(
            Network.LETTER,
            LetterNetwork,
            LETTER_VIEW.frame,
            samples.letter_batch,
            _letter_loss,
            "glyphs right",
        ),
    )
}


def has_fast_bfloat16(device: torch.device) -> bool:
    """Without hardware for it, bfloat16 is far slower than float32."""
    return bool(
        torch.cuda.is_bf16_supported()
        if device.type == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )


def affordable_muon(device: torch.device) -> AbstractContextManager[object]:
    return nullcontext() if has_fast_bfloat16(device) else _WithoutBfloat16()


class _WithoutBfloat16(TorchFunctionMode):
    """Muon always converts to bfloat16. This keeps it in float32."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return args[0].clone() if func is Tensor.bfloat16 else func(*args, **(kwargs or {}))


@dataclass
class _Rounds(Dataset[list[samples.Batch]]):
    task: Task
    files: list[Path]
    seed: int

    def __getitem__(self, number: int) -> list[samples.Batch]:
        cv2.setNumThreads(1)  # Crops are too small to share out.
        rng = Rng(f"{self.seed} {number}")
        scenes = [load_scene(file) for file in rng.choices(self.files, k=SCENES_PER_ROUND)]
        return [self.task.batch(scenes, rng) for _ in range(BATCHES_PER_ROUND)]


def fit(task: Task, work: Path, rounds: int, seed: int, start: Path | None = None) -> None:
    """Train into `work`/<name>.pt, going on from that file if an earlier run left it."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(seed)
    network = task.network().to(device)
    optimisers = _optimisers(network)
    checkpoint, done = work / f"{task.name}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, device)
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        done = saved["rounds"]
    elif start:
        network.load_state_dict(torch.load(start, device)["network"])

    def step(batch: samples.Batch) -> tuple[Tensor, Tensor]:
        crops, labels = (torch.from_numpy(part).to(device) for part in batch)
        with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
            return task.loss(network, crops, labels)

    scenes = [load_scene(file) for file in scene_files(work / SceneSet.VALIDATION)[:150]]
    held_out = [task.batch(scenes, Rng(batch)) for batch in range(BATCHES_PER_ROUND)]
    # A second process cuts the next round's crops meanwhile.
    loader = DataLoader(
        _Rounds(task, scene_files(work / SceneSet.TRAINING), seed),
        sampler=range(done, rounds),
        batch_size=None,
        collate_fn=list,
        num_workers=1,
        multiprocessing_context="spawn",
    )
    progress = tqdm(loader, task.name, rounds, initial=done, mininterval=10)
    for number, batches in enumerate(progress, done):
        network.train()
        for count, batch in enumerate(batches, 1):
            share = _rate_share(number + count / BATCHES_PER_ROUND, rounds)
            network.zero_grad()
            torch.autograd.backward(step(batch)[0])
            for optimiser, rate in zip(optimisers, (MUON_RATE, ADAM_RATE), strict=True):
                optimiser.param_groups[0]["lr"] = rate * share
                with affordable_muon(device):
                    optimiser.step()
        if (number + 1) % ROUNDS_PER_CHECKPOINT == 0 or number + 1 == rounds:
            network.eval()
            with torch.no_grad():
                measure = np.mean([step(batch)[1].item() for batch in held_out])
            progress.set_postfix_str(f"held out: {measure:.3f} {task.measure}")
            states = [optimiser.state_dict() for optimiser in optimisers]
            partial = checkpoint.with_suffix(".part")
            torch.save(
                {"network": network.state_dict(), "optimisers": states, "rounds": number + 1},
                partial,
            )
            partial.replace(checkpoint)


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, AdamW for the first and last, the norms and the biases."""
    weights = list(network.parameters())
    _, *hidden_matrices, _ = (weight for weight in weights if weight.ndim == 2)
    hidden = set(hidden_matrices)
    return [
        torch.optim.Muon(
            [w for w in weights if w in hidden], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.AdamW([w for w in weights if w not in hidden], weight_decay=0.01),
    ]


def _rate_share(done: float, rounds: int) -> float:
    """Full until half way, so a run's length can be changed till then. Then down in a line."""
    return min(done / WARM_UP_ROUNDS, 1, 2.005 - 2 * done / rounds)
