"""The fusion model, which weighs what the face, index and letter networks say about one card.

It is a product of experts: each corner and the face give a distribution over names. A small network
sets how far each expert is trusted, from how sure and how consistent they are. That network never
sees which name they favour, so it cannot learn any deck's look.
"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from scoring import Rank, Suit
from vision.crops import Corner
from vision.evidence import FEATURES
from vision.letters import GLYPHS, NUMBERS, OTHER_LETTER

GLYPH_COUNT, LETTER_COUNT = len(GLYPHS) - 1, len(GLYPHS) - 1 - len(NUMBERS)
FEATURE_COUNT = FEATURES.itemsize // np.float32().itemsize
SUMMARY, HIDDEN = 28, 32
TINY = 1e-5


class FusionModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.corner = nn.Sequential(nn.Linear(SUMMARY, HIDDEN), nn.Tanh())
        self.card = nn.Sequential(nn.Linear(2 * HIDDEN, HIDDEN), nn.Tanh())
        self.corner_trust, self.face_trust = nn.Linear(2 * HIDDEN, 6), nn.Linear(HIDDEN, 6)
        self.kind = nn.Sequential(
            nn.Linear(2 * HIDDEN + 2, HIDDEN), nn.Tanh(), nn.Linear(HIDDEN, 3)
        )
        # Which glyphs and suits pass for which others, such as B for 8, as logits.
        self.glyph_confusion = nn.Parameter(12 * torch.eye(GLYPH_COUNT))
        self.suit_confusion = nn.Parameter(6 * torch.eye(len(Suit)))
        # These are fitted last, to decks that no network has seen.
        self.temperatures = nn.Parameter(torch.ones(2), requires_grad=False)
        self.figure_trust = nn.Parameter(torch.tensor([0.0, 3, 0, 1]), requires_grad=False)

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        kind, index, figure = self.logits(features)
        return kind.softmax(1), index.flatten(1).softmax(1).view_as(index), figure.softmax(1)

    def logits(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        seen = _fields(features)
        looked = (seen["index_glyph"].abs().sum(2, keepdim=True) > 0).float()
        corners = self.corner(_summary(seen)) * looked
        pooled = torch.cat([corners[:, :2].mean(1), corners[:, 2:].mean(1)], 1)
        card, score = self.card(pooled), seen["box_score"]
        kind = self.kind(torch.cat([pooled, score, (score > 0).float()], 1))
        trust = self.corner_trust(torch.cat([corners, card[:, None].expand_as(corners)], 2))
        index = (self._by_corners(seen, trust) * looked[..., None]).sum(1)
        index = index + _by_face(seen, self.face_trust(card))
        return kind / self.temperatures[0], index / self.temperatures[1], self._figure(seen)

    def _by_corners(self, seen: dict[str, Tensor], trust: Tensor) -> Tensor:
        """Corner × suit × glyph. A corner names suit and glyph together, or is wholly wrong."""
        *weights, reliability = torch.split(trust, 1, 2)
        index_glyph, letter_glyph, index_suit, letter_suit, weight = map(softplus, weights)
        glyphs = index_glyph * seen["index_glyph"] + letter_glyph * seen["letter_glyph"]
        suits = index_suit * seen["index_suit"] + letter_suit * seen["letter_suit"]
        glyphs = glyphs[..., :-1].softmax(2) @ self.glyph_confusion.softmax(1)
        suits = suits.softmax(2) @ self.suit_confusion.softmax(1)
        names = (suits[..., None] * glyphs[:, :, None]).flatten(2)
        logits = weight * _hedged(names, reliability + 3)
        return logits.view(-1, len(Corner), len(Suit), GLYPH_COUNT)

    def _figure(self, seen: dict[str, Tensor]) -> Tensor:
        ace, courts = seen["face_rank"][:, :1], seen["face_rank"][:, Rank.JACK - 1 :]
        either = torch.cat([ace, courts.logsumexp(1, keepdim=True)], 1)
        sharpness, reliability = self.figure_trust[0::2].exp(), self.figure_trust[1::2]
        either = _hedged((either * sharpness[0]).softmax(1), reliability[0])
        which = _hedged((courts * sharpness[1]).softmax(1), reliability[1])
        # An ace is as likely beforehand as each of the three courts.
        return torch.cat([either[:, :1], either[:, 1:] + which + float(np.log(3))], 1)


def _by_face(seen: dict[str, Tensor], trust: Tensor) -> Tensor:
    """Suit × glyph. The face counts pips. To it all letters are alike, since decks differ.

    The numbers added to a reliability are its value before training.
    """
    rank_weight, suit_weight, letter_weight, *rest = torch.split(trust, 1, 1)
    sure_of_rank, sure_of_suit, strange = rest
    logits = softplus(rank_weight) * seen["face_rank"]
    ranks = logits.softmax(1)
    lettered = ranks[:, :1] + ranks[:, Rank.JACK - 1 :].sum(1, keepdim=True)
    either = softplus(letter_weight) * _hedged(
        torch.cat([1 - lettered, lettered], 1), sure_of_rank + 6
    )
    counts = _hedged(logits[:, 1 : Rank.TEN].softmax(1), sure_of_rank + 2)
    letters = either[:, 1:].expand(-1, LETTER_COUNT) - float(np.log(len(NUMBERS)))
    glyphs = torch.cat([either[:, :1] + counts, letters], 1)
    glyphs = glyphs + strange * torch.eye(GLYPH_COUNT)[GLYPHS.index(OTHER_LETTER)]
    suits = _hedged((softplus(suit_weight) * seen["face_suit"]).softmax(1), sure_of_suit + 2)
    return torch.add(suits[:, :, None], glyphs[:, None])


def _hedged(chances: Tensor, reliability: Tensor) -> Tensor:
    """The log of a mix of these chances with even ones. `reliability` is a logit."""
    even = (-reliability).sigmoid() / chances.shape[-1]
    return (reliability.sigmoid() * chances.clamp(min=0) + even + 1e-12).log()


def _fields(features: Tensor) -> dict[str, Tensor]:
    shapes = {name: FEATURES[name].shape for name in FEATURES.names or ()}
    parts = torch.split(features, [int(np.prod(shape)) for shape in shapes.values()], 1)
    return {name: part.reshape(-1, *shapes[name]) for name, part in zip(shapes, parts, strict=True)}


def _summary(seen: dict[str, Tensor]) -> Tensor:
    """For each corner, how sure each network is, and how well they agree."""
    glyph, suit, letter, letter_suit = (
        seen[name].softmax(2)
        for name in ("index_glyph", "index_suit", "letter_glyph", "letter_suit")
    )
    rank, face_suit, kind = (
        seen[name].softmax(1)[:, None].expand(-1, len(Corner), -1)
        for name in ("face_rank", "face_suit", "face_kind")
    )
    opposite, numbers = [1, 0, 3, 2], len(NUMBERS)
    courts, is_letter = rank[..., Rank.JACK - 1 :].sum(2), glyph[..., numbers:-1].sum(2)
    chances = [
        *(one.amax(2) for one in (glyph[..., :-1], letter[..., :-1], suit, letter_suit, face_suit)),
        *(one[..., at] for one in (glyph, letter) for at in (-2, -1)),  # Other letter, or none.
        *kind.unbind(2),
        *(rank[..., 0], courts, rank[..., 1 : Rank.TEN].amax(2), is_letter),
        (glyph * letter).sum(2),
        (glyph * glyph[:, opposite])[..., :-1].sum(2),
        (glyph[..., :numbers] * rank[..., 1 : Rank.TEN]).sum(2)
        + is_letter * (courts + rank[..., 0]),
        *((suit * other).sum(2) for other in (letter_suit, suit[:, opposite], face_suit)),
        *(seen["face_in_view"].sigmoid(), seen["index_in_view"][..., 0].sigmoid()),
        seen["index_in_view"][:, opposite, 0].sigmoid(),
    ]
    bounded = torch.stack(chances, 2).clamp(1e-3, 1 - 1e-3)
    has_letter = (seen["letter_glyph"].abs().sum(2) > 0).float()
    is_spare = torch.tensor([0.0, 0, 1, 1]).expand_as(has_letter)
    logits = (bounded / (1 - bounded)).log() / 4
    return torch.cat([logits, torch.stack([has_letter, is_spare], 2)], 2)
