"""The training loop of the two small networks."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.overrides import TorchFunctionMode
from tqdm import tqdm

from models.training import samples
from models.training.dataset import load_scene, scene_files
from models.training.networks import RANKS, SUITS, CornerFinder, Reader, pooled
from models.training.render.chance import Chance
from models.training.render.scenes import Scene
from vision.crops import CORNER_FRAME

SCENES_PER_ROUND, BATCHES_PER_ROUND, ROUNDS_PER_CHECKPOINT = 64, 16, 20
MUON_RATE, ADAM_RATE = 0.004, 0.002


@dataclass(frozen=True)
class Lesson:
    name: str
    network: Callable[[], nn.Module]
    batch: Callable[[list[Scene], Chance], samples.Batch]
    loss: Callable[[Any, Tensor, Tensor], tuple[Tensor, Tensor]]  # Also gives the measure.
    measure: str


def _corner_loss(finder: CornerFinder, crops: Tensor, offsets: Tensor) -> tuple[Tensor, Tensor]:
    # Any corner may come first: the reader settles which way is up.
    misses = torch.linalg.vector_norm(finder(crops)[:, None] - offsets, dim=3).mean(2).amin(1)
    return misses.mean() * 10, misses.mean() * CORNER_FRAME.width


def _reader_loss(reader: Reader, crops: Tensor, cards: Tensor) -> tuple[Tensor, Tensor]:
    def naming(logits: Tensor) -> Tensor:
        rank = cross_entropy(logits[:, :RANKS], cards % RANKS, label_smoothing=0.005)
        return rank + cross_entropy(
            logits[:, RANKS : RANKS + SUITS], cards // RANKS, label_smoothing=0.005
        )

    whole, top, bottom = reader.opinions(crops, samples.UPRIGHT)
    counts = torch.tensor([samples.UPRIGHT, samples.SIDEWAYS, samples.NO_CARD], device=crops.device)
    kind = cross_entropy(whole[:, RANKS + SUITS :], torch.repeat_interleave(counts))
    whole = whole[: samples.UPRIGHT]
    named = pooled(whole, top, bottom)
    # Each opinion must also stand alone, or the indices would lean on the pips.
    loss = naming(named) + 0.5 * (naming(top) + naming(bottom)) + 0.3 * naming(whole) + kind
    right = named[:, RANKS:].argmax(1) * RANKS + named[:, :RANKS].argmax(1) == cards
    return loss, right.float().mean()


CORNERS = Lesson("corners", CornerFinder, samples.corner_batch, _corner_loss, "pixels off")
READER = Lesson("reader", Reader, samples.reader_batch, _reader_loss, "right")


def has_fast_bfloat16(device: torch.device) -> bool:
    """Without hardware for it, bfloat16 is far slower than float32."""
    return bool(
        torch.cuda.is_bf16_supported()
        if device.type == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )


class _WithoutBfloat16(TorchFunctionMode):
    """Muon always converts to bfloat16. This keeps it in float32."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return args[0].clone() if func is Tensor.bfloat16 else func(*args, **(kwargs or {}))


def fit(lesson: Lesson, work: Path, rounds: int, seed: int, start: Path | None = None) -> None:
    """Train into `work`/<name>.pt, going on from that file if an earlier run left it."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(seed)
    network = lesson.network().to(device)
    optimisers = _optimisers(network)
    checkpoint, done = work / f"{lesson.name}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, device)
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        done = saved["rounds"]
    elif start:
        network.load_state_dict(torch.load(start, device)["network"])

    def step(scenes: list[Scene], chance: Chance) -> tuple[Tensor, Tensor]:
        crops, labels = (torch.from_numpy(part).to(device) for part in lesson.batch(scenes, chance))
        with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
            return lesson.loss(network, crops, labels)

    files = scene_files(work / "training")
    held_out = [load_scene(file) for file in scene_files(work / "validation")[:150]]
    progress = tqdm(range(done, rounds), lesson.name, rounds, initial=done, mininterval=10)
    for number in progress:
        chance = Chance(f"{seed} {number}")
        scenes = [load_scene(file) for file in chance.choices(files, k=SCENES_PER_ROUND)]
        network.train()
        for batch in range(BATCHES_PER_ROUND):
            share = _rate_share((number + (batch + 1) / BATCHES_PER_ROUND) / rounds)
            network.zero_grad()
            torch.autograd.backward(step(scenes, chance)[0])
            for optimiser, rate in zip(optimisers, (MUON_RATE, ADAM_RATE), strict=True):
                optimiser.param_groups[0]["lr"] = rate * share
                with nullcontext() if has_fast_bfloat16(device) else _WithoutBfloat16():
                    optimiser.step()
        if (number + 1) % ROUNDS_PER_CHECKPOINT == 0 or number + 1 == rounds:
            network.eval()
            with torch.no_grad():
                measure = np.mean([step(held_out, Chance(batch))[1].item() for batch in range(12)])
            progress.set_postfix_str(f"held out: {measure:.3f} {lesson.measure}")
            states = [optimiser.state_dict() for optimiser in optimisers]
            partial = checkpoint.with_suffix(".part")
            torch.save(
                {"network": network.state_dict(), "optimisers": states, "rounds": number + 1},
                partial,
            )
            partial.replace(checkpoint)


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the hidden matrices, AdamW for the outputs, the norms and the biases."""
    weights = list(network.parameters())
    hidden = {weight for weight in weights if weight.ndim == 2 and min(weight.shape) > 20}
    return [
        torch.optim.Muon(
            [w for w in weights if w in hidden], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.AdamW([w for w in weights if w not in hidden], weight_decay=0.01),
    ]


def _rate_share(progress: float) -> float:
    """A short warm-up, then a straight line down to nearly nothing."""
    return min(progress / 0.01, 1.005 - progress)
