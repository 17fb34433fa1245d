"""What the networks see of one card, before and after the fusion model has weighed it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scoring.cards import Rank, Suit
from vision import thresholds
from vision.crops import Corner
from vision.geometry import Floats, Quad
from vision.letters import GLYPHS
from vision.networks import FaceKind

# The fusion model's input: logits, which are zero wherever a network has not looked.
FEATURES = np.dtype(
    [
        ("box_score", np.float32, (1,)),  # Zero for a box that the detector did not draw.
        ("face_rank", np.float32, (len(Rank),)),
        ("face_suit", np.float32, (len(Suit),)),
        ("face_kind", np.float32, (len(FaceKind),)),
        ("face_in_view", np.float32, (len(Corner),)),
        ("index_glyph", np.float32, (len(Corner), len(GLYPHS))),
        ("index_suit", np.float32, (len(Corner), len(Suit))),
        ("index_in_view", np.float32, (len(Corner), 1)),
        ("letter_glyph", np.float32, (len(Corner), len(GLYPHS))),
        ("letter_suit", np.float32, (len(Corner), len(Suit))),
    ]
)


@dataclass(frozen=True, eq=False)
class CardEvidence:
    """Calibrated probabilities from one card's own pixels. Its deck and neighbours have no say."""

    quad: Quad  # Upright, or upside down, which is the same for a card.
    is_card: float  # That this is a face-up card with French suits.
    is_foreign: float  # That it is a card of some other kind.
    index: Floats  # Suit × glyph, for what its index says, with all equally likely beforehand.
    figure: Floats  # That its picture is that of an ace, a jack, a queen or a king.
    is_court: float = 0  # That it shows a figure and no pips, by the face network alone.

    @cached_property
    def clarity(self) -> float:
        """The chance that this is a card, and that its index says what it seems to."""
        return self.is_card * float(self.index.max())

    @property
    def is_clear(self) -> bool:
        return self.clarity >= thresholds.CLEAR_CARD

    @cached_property
    def likeliest(self) -> int:
        """Its suit and glyph as one number, which unlike its name depends on no other card."""
        return int(self.index.argmax())

    @cached_property
    def glyph(self) -> str:
        """The likeliest."""
        return GLYPHS[int(self.index.sum(0).argmax())]
