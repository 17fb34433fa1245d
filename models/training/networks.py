"""The small networks. Each takes crops as they are cut: uint8, channels last."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from scoring import Rank, Suit
from vision.crops import INDEX_VIEW, LETTER_VIEW, Corner, Frame
from vision.letters import GLYPHS
from vision.networks import FaceKind


class Block(nn.Module):
    """A 3 × 3 convolution, with a shortcut where it keeps the shape."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        # A matrix, because the Muon optimiser takes nothing else.
        self.filters = nn.Parameter(torch.randn(outputs, 9 * inputs) / (9 * inputs) ** 0.5)
        self.norm = nn.BatchNorm2d(outputs)
        self.stride, self.shortcut = stride, stride == 1 and inputs == outputs

    def forward(self, x: Tensor) -> Tensor:
        filters = self.filters.view(len(self.filters), 3, 3, -1).permute(0, 3, 1, 2)
        y = self.norm(functional.conv2d(x, filters, stride=self.stride, padding=1))
        return functional.relu(x + y if self.shortcut else y, inplace=True)


def _body(*stages: tuple[int, int]) -> nn.Sequential:
    """Each stage of (channels, blocks) halves the picture."""
    blocks, inputs = [], 3
    for channels, count in stages:
        blocks += [
            Block(inputs, channels, 2),
            *(Block(channels, channels) for _ in range(count - 1)),
        ]
        inputs = channels
    return nn.Sequential(*blocks)


def _head(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Flatten(),
        nn.Linear(inputs, hidden),
        nn.BatchNorm1d(hidden),
        nn.ReLU(),
        nn.Linear(hidden, outputs),
    )


def _standardised(x: Tensor) -> Tensor:
    x = x - x.mean((1, 2, 3), keepdim=True)
    return x / (x.abs().mean((1, 2, 3), keepdim=True) + 0.02)


def _as_planes(crops: Tensor) -> Tensor:
    return crops.permute(0, 3, 1, 2).float()


def _on_white(crops: Tensor) -> Tensor:
    """The brightest patch is bare paper: dividing by it takes out the colour of the light."""
    middle = crops[:, 4:-4, 4:-4].float()
    for _ in range(2):  # With three channels, avg_pool2d takes ten times as long.
        rows = middle[:, 0::2] + middle[:, 1::2]
        middle = (rows[:, :, 0::2] + rows[:, :, 1::2]) / 4
    return _standardised(_as_planes(crops) / (_as_planes(middle).amax((2, 3), keepdim=True) + 8))


def _strongest(features: Tensor, frame: Frame) -> Tensor:
    """Each feature at its strongest after four stages, wherever in the crop that is."""
    return functional.max_pool2d(features, (frame.height // 16, frame.width // 16))


class CornerFinder(nn.Module):
    """How far each corner of the card in the middle lies from the frame's, in crop sizes."""

    def __init__(self) -> None:
        super().__init__()
        self.body = _body((16, 1), (32, 2), (64, 3), (96, 1))
        self.head = _head(96 * 4 * 4, 192, 8)

    def forward(self, crops: Tensor) -> Tensor:
        features = self.body(_standardised(_as_planes(crops) / 255))
        offsets: Tensor = self.head(features).float()
        return offsets.view(-1, 4, 2) * 0.1


class FaceNetwork(nn.Module):
    """Looks at a whole card from afar, and gives four sets of logits.

    The rank is that of the pips or the figure. The last set says for each `Corner` whether it is
    in view, and not under another card.
    """

    def __init__(self) -> None:
        super().__init__()
        self.sizes = [len(Rank), len(Suit), len(FaceKind), len(Corner)]
        self.body = _body((16, 1), (32, 2), (64, 2), (96, 1))
        self.head = _head(96 * 6 * 4, 128, sum(self.sizes))

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        return torch.split(self.head(self.body(_on_white(crops))).float(), self.sizes, 1)


class IndexNetwork(nn.Module):
    """Looks at one corner up close, and gives logits for its glyph, suit and being in view."""

    def __init__(self) -> None:
        super().__init__()
        self.sizes = [len(GLYPHS), len(Suit), 1]
        self.body = _body((16, 1), (32, 2), (64, 3), (128, 2))
        self.head = _head(128, 192, sum(self.sizes))

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        features = _strongest(self.body(_on_white(crops)), INDEX_VIEW.frame)
        return torch.split(self.head(features).float(), self.sizes, 1)


class LetterNetwork(nn.Module):
    """A second opinion on an index's glyph and suit, from closer up and with wider layers."""

    def __init__(self) -> None:
        super().__init__()
        self.sizes = [len(GLYPHS), len(Suit)]
        self.body = _body((16, 1), (48, 2), (96, 3), (160, 2))
        self.head = _head(160, 192, sum(self.sizes))

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        features = _strongest(self.body(_on_white(crops)), LETTER_VIEW.frame)
        return torch.split(self.head(features).float(), self.sizes, 1)
