"""Fits the fusion model to what the exported networks say about rendered scenes."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from tqdm import tqdm, trange

from models.training.dataset import SceneSet, is_findable, load_scene, scene_files
from models.training.fusion import GLYPH_COUNT, FusionModel
from models.training.render.faces import Print
from models.training.render.rng import Rng
from models.training.render.scenes import OtherFace, Scene
from models.training.render.style import SPECK
from models.training.samples import NO_LABEL, shifted
from vision.crops import Frame
from vision.detector import SIDE, Box
from vision.geometry import Floats, Quad, area, axes, is_convex, overlap, shared_area
from vision.inference import Inference
from vision.letters import GLYPHS, LETTERED_RANKS, NUMBERS, OTHER_LETTER
from vision.networks import Network, Networks, finished
from vision.plane import surroundings
from vision.recognition import Recogniser

FRENCH, FOREIGN, NO_CARD = range(3)
STEPS, BATCH, RATE = 4000, 256, 0.01


def fit_fusion(work: Path, networks: Networks, seed: int, steps: int = STEPS) -> None:
    """Fits `work`/fusion.pt to the training art, then calibrates it on the held-out art."""
    torch.manual_seed(seed)
    model = FusionModel()
    features, labels = _examples(work / SceneSet.FUSION, networks)
    # Rows with a second look are drawn more often, and weighed down to match: they vary more.
    weights = 1 + 2 * (features[:, -1] != 0).float()
    prior = _log_prior(labels)

    def loss() -> Tensor:
        batch = torch.multinomial(weights, BATCH, replacement=True)
        return (
            sum(_losses(model, features[batch], labels[batch], prior)[:2]) / weights[batch]
        ).mean()

    _descend([one for one in model.parameters() if one.requires_grad], loss, steps, decay=0.03)

    features, labels = _examples(work / SceneSet.CALIBRATION, networks)
    prior = _log_prior(labels)
    model.requires_grad_(False)
    calibrated = [model.temperatures.requires_grad_(), model.figure_trust.requires_grad_()]

    def held_out_loss() -> Tensor:
        batch = torch.randint(len(labels), (4 * BATCH,))
        return torch.stack(_losses(model, features[batch], labels[batch], prior)).sum(0).mean()

    _descend(calibrated, held_out_loss, steps // 10 + 1, decay=0, rate=5 * RATE)
    torch.save({"network": model.state_dict()}, work / f"{Network.FUSION}.pt")


def _descend(
    parameters: Sequence[Tensor],
    loss: Callable[[], Tensor],
    steps: int,
    decay: float,
    rate: float = RATE,
) -> None:
    # The confusion matrices start from what they should be for a perfect network: no decay there.
    groups = [
        {"params": [one], "weight_decay": decay * (one.max() < 2).item()} for one in parameters
    ]
    optimiser = torch.optim.AdamW(groups, rate)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for _ in trange(steps, desc=Network.FUSION, mininterval=10):
        optimiser.zero_grad()
        torch.autograd.backward(loss())
        torch.nn.utils.clip_grad_norm_(parameters, 1)
        optimiser.step()
        schedule.step()


def _losses(model: FusionModel, features: Tensor, labels: Tensor, prior: Tensor) -> list[Tensor]:
    """For each card: of its kind, its index and its figure."""
    kind, index, figure = model.logits(features)
    # With the glyphs' frequencies added here, the model itself does not learn them.
    logits = kind, (index + prior).flatten(1), figure
    return [cross_entropy(*pair, reduction="none") for pair in zip(logits, labels.T, strict=True)]


def _log_prior(labels: Tensor) -> Tensor:
    glyphs = labels[:, 1][labels[:, 1] != NO_LABEL] % GLYPH_COUNT
    return (torch.bincount(glyphs, minlength=GLYPH_COUNT) + 1).log()


def _examples(folder: Path, networks: Networks) -> tuple[Tensor, Tensor]:
    """Features and labels. Each scene's are kept in a file, so that a run can resume."""
    parts = []
    for file in tqdm(scene_files(folder), f"read {folder.name}", mininterval=10):
        if not (kept := file.with_suffix(".npy")).exists():
            np.save(partial := file.with_suffix(".part.npy"), _scene_examples(file, networks))
            partial.replace(kept)
        parts.append(np.load(kept))
    rows = torch.from_numpy(np.concatenate(parts))
    return rows[:, :-3], rows[:, -3:].long()


def _scene_examples(file: Path, networks: Networks) -> Floats:
    """Each box gives two rows: after the first look, and after the second."""
    scene, rng = load_scene(file), Rng(file.stem)
    inference = Inference(scene.to_cut, networks)
    boxes = _detected(scene, inference, rng)
    boxes += [Box(quad, score=0) for quad in _missed_places(scene, boxes, rng)]
    recogniser = Recogniser(inference, is_mirrored=False)
    quads, first = finished(recogniser.first_look(boxes))
    finished(recogniser.second_look(quads, second := first.copy(), np.arange(len(quads))))
    features = np.concatenate([first, second]).view(np.float32).reshape(2 * len(quads), -1)
    return np.hstack([features, np.array([_label(scene, quad) for quad in quads] * 2, np.float32)])


def _detected(scene: Scene, inference: Inference, rng: Rng) -> list[Box]:
    """As in a first look at the photo, or in a second from overhead."""
    part, size = surroundings([card.quad for card in scene.cards], 2, inference.outline)
    if rng.happens(0.5) or not is_convex(part):
        return finished(inference.detect(SIDE))
    width, height = np.ceil(size * rng.uniform(28, 42)).astype(int).tolist()
    return finished(inference.detect_within(part, Frame(width, height, margin=0)))


def _missed_places(scene: Scene, boxes: list[Box], rng: Rng) -> Iterator[Quad]:
    """Such as the empty cells of a table: cards that have no box, and a place beside a card."""
    for card in scene.cards:
        if all(overlap(card.quad, box.quad) < 0.7 for box in boxes):
            yield shifted(card.quad, 0.05, rng)
    quad = rng.choice(scene.cards).quad
    yield quad + rng.choice([-1.2, 1.2]) * axes(quad)[rng.randrange(2)]


def _label(scene: Scene, quad: Quad) -> tuple[int, int, int]:
    """The kind, the index and the figure of the card that the quad fits."""

    def intersection_over_union(other: Quad) -> float:
        shared = shared_area(quad, other)
        return shared / (area(quad) + area(other) - shared)

    fitting = [card for card in scene.cards if intersection_over_union(card.quad) >= 0.6]
    # A box round a stack of cards is a box round the top one.
    card = max(fitting, key=lambda card: card.in_view, default=None)
    if not card or not is_findable(card):
        return NO_CARD, NO_LABEL, NO_LABEL
    face = card.face
    if not isinstance(face, Print):
        return FOREIGN if face is OtherFace.FOREIGN else NO_CARD, NO_LABEL, NO_LABEL
    if face.index_box[-1] == SPECK:
        return FOREIGN, NO_LABEL, NO_LABEL
    glyph = GLYPHS.index(face.glyph if face.glyph in GLYPHS else OTHER_LETTER)
    index = face.suit * GLYPH_COUNT + glyph
    if face.rank not in LETTERED_RANKS:
        return FRENCH, index, NO_LABEL
    # A figure beside a number is drawn for the face network alone. No real deck has it.
    return FRENCH, NO_LABEL if face.glyph in NUMBERS else index, LETTERED_RANKS.index(face.rank)
