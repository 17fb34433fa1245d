"""The corner finder and the reader. Both take crops as they are cut: uint8, channels last."""

import torch
from torch import Tensor, nn
from torch.nn import functional

INDEX_HEIGHT, INDEX_WIDTH = 72, 48
RANKS, SUITS, KINDS = 13, 4, 3
NUMBERS = 10  # The ranks below the courts, from the ace up.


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


def _halved(crops: Tensor) -> Tensor:
    """Averages 2 × 2 blocks. With three channels, avg_pool2d takes ten times as long."""
    rows = crops[:, 0::2].float() + crops[:, 1::2].float()
    return (rows[:, :, 0::2] + rows[:, :, 1::2]) / 4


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


class Reader(nn.Module):
    """Names a card from three opinions: each of two corner indices up close, and the whole face.

    The face also says which kind of thing the crop holds: an upright card, a sideways one, or none.
    """

    def __init__(self) -> None:
        super().__init__()
        self.index_body = _body((16, 2), (48, 2), (96, 2))
        self.index_head = _head(96, 128, RANKS + SUITS)
        self.face_body = _body((16, 1), (32, 2), (64, 2), (96, 1))
        self.face_head = _head(96 * 6 * 4, 128, RANKS + SUITS + KINDS)

    def opinions(self, crops: Tensor, indexed: int | None = None) -> tuple[Tensor, Tensor, Tensor]:
        """Logits of the face, then of both indices of the first `indexed` crops."""
        face = _halved(crops)
        # The brightest patch is bare paper: dividing by it takes out the colour of the light.
        paper = _as_planes(_halved(_halved(face[:, 8:-8, 6:-6]))).amax((2, 3), keepdim=True) + 8
        whole = self.face_head(self.face_body(_standardised(_as_planes(face) / paper)))

        crops, paper = crops[:indexed], paper[:indexed]
        top = crops[:, :INDEX_HEIGHT, :INDEX_WIDTH]
        bottom = crops[:, -INDEX_HEIGHT:, -INDEX_WIDTH:].flip(1, 2)
        corners = _as_planes(torch.cat([top, bottom])) / torch.cat([paper, paper])
        features = self.index_body(_standardised(corners))
        indices = self.index_head(
            functional.max_pool2d(features, (INDEX_HEIGHT // 8, INDEX_WIDTH // 8))
        )
        indices = indices.float().view(2, -1, RANKS + SUITS)
        return whole.float(), indices[0], indices[1]

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Logits of rank, suit and kind."""
        whole, top, bottom = self.opinions(crops)
        named = pooled(whole, top, bottom)
        return named[:, :RANKS], named[:, RANKS:], whole[:, RANKS + SUITS :]


def pooled(whole: Tensor, top: Tensor, bottom: Tensor) -> Tensor:
    # The opinions share a font and a light, so their plain sum would be too sure of itself.
    summed = 0.6 * (whole[:, : RANKS + SUITS] + top + bottom)
    # B looks like 8 and Д like A, so the face has the most say in whether a card is a court.
    court = _court_odds(whole) + 0.25 * (_court_odds(top) + _court_odds(bottom))
    numbers, courts = summed[:, :NUMBERS].log_softmax(1), summed[:, NUMBERS:RANKS].log_softmax(1)
    return torch.cat([numbers, courts + court, summed[:, RANKS:]], 1)


def _court_odds(logits: Tensor) -> Tensor:
    return logits[:, NUMBERS:RANKS].logsumexp(1, True) - logits[:, :NUMBERS].logsumexp(1, True)
