"""What one card shows, before its deck and its neighbours have a say."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from scoring.cards import Rank
from vision.geometry import Floats, Quad
from vision.letters import GLYPHS, NO_INDEX, OTHER_LETTER
from vision.networks import FaceKind

# No witness can rule a name out: this much of its trust is spread over all names.
INDEX_FALLIBILITY, FACE_FALLIBILITY = 0.01, 0.04
# A card's indices share a font and a light, so each after the first counts for less.
FURTHER_INDEX_WEIGHT, MOST_FOR_ALL_INDICES = 0.4, 1.5
SPARE_INDEX_FROM, VERY_CLEAR_FROM = 0.6, 0.985
MAYBE_A_FIGURE, LIKELY_A_FIGURE = 0.3, 0.5
IN_VIEW_WEIGHT = 4  # The face overrates how much of an index shows.
FACE_WEIGHT = 0.8
COUNT_WEIGHT = 1.5  # Between two numbers, the face is seldom wrong.
FIGURE_WEIGHT = 0.55  # A figure sways the odds between courts by 2 to 1 at most.
# A narrow letter passes for a number, so there the face has the say: a number card has no figure.
LOOKALIKES = {"8": "B", "10": "Kn", "5": "S", "6": "G", "2": OTHER_LETTER}
LOOKALIKE_CHANCE, LEAST_FOR_NUMBERS = 0.05, 0.002
# The n of Kn and the feet of Д are easily lost, so a trace counts for much, up to an even chance.
WITH_SMALL_PART = {"K": "Kn", "A": "Д"}
TRACE_WEIGHT, MOST_FOR_TRACE = 5, 0.5
# An index's pip is small, so both its copies may pass for the other suit of that colour.
TWIN_SUIT_CHANCE = 0.05
# The face tells the suit far better by large pips than by what stands beside a figure.
PIPS_FALLIBILITY, FIGURE_FALLIBILITY = 0.003, 0.3
NUMBERS = slice(Rank.TWO - 1, Rank.TEN)
_NUMBER_GLYPHS = slice(GLYPHS.index("2"), GLYPHS.index("10") + 1)
COURTS = slice(Rank.JACK - 1, Rank.KING)
_NONE, _OTHER = GLYPHS.index(NO_INDEX), GLYPHS.index(OTHER_LETTER)
_NUMBERS_LIKE, _LETTERS_LIKE, _SHORTENED, _WHOLE = (
    [*map(GLYPHS.index, side)]
    for pairs in (LOOKALIKES, WITH_SMALL_PART)
    for side in (pairs, pairs.values())
)


@dataclass(frozen=True)
class CardEvidence:
    """The networks' probabilities. Those of the indices are stacked, the usual two first."""

    quad: Quad  # Upright, or upside down, which is the same for a card.
    kinds: Floats
    face_ranks: Floats
    face_suits: Floats
    in_view: Floats  # That each index is this card's own, and not hidden.
    glyphs: Floats
    index_suits: Floats

    def with_indices_of(self, other: "CardEvidence") -> "CardEvidence":
        """Adds those of other corners, if they can be read: most decks leave them bare."""
        kept = other.readable > SPARE_INDEX_FROM
        return replace(
            self,
            in_view=np.concatenate([self.in_view, other.in_view[kept]]),
            glyphs=np.concatenate([self.glyphs, other.glyphs[kept]]),
            index_suits=np.concatenate([self.index_suits, other.index_suits[kept]]),
        )

    def with_second_opinion(self, glyphs: Floats, suits: Floats) -> "CardEvidence":
        """Another network's view of the same indices. Two are seldom sure of the same mistake."""
        # The closer crop often shows only the pip's colour, which a plain mean takes for dissent.
        shared = np.sqrt(self.index_suits * suits)
        return replace(
            self,
            glyphs=(self.glyphs + glyphs) / 2,
            index_suits=shared / shared.sum(1, keepdims=True),
        )

    @cached_property
    def is_card(self) -> float:
        return float(self.kinds[FaceKind.UPRIGHT] + self.kinds[FaceKind.SIDEWAYS])

    @cached_property
    def is_foreign(self) -> float:
        return float(self.kinds[FaceKind.FOREIGN])

    @cached_property
    def readable(self) -> Floats:
        """For each index, the chance that there is one, and that it is this card's."""
        return np.asarray(self.in_view * (1 - self.glyphs[:, _NONE]))

    @cached_property
    def has_index(self) -> float:
        return float(1 - np.prod(1 - self.readable))

    @cached_property
    def clarity(self) -> float:
        """The chance that this is a card, and that its indices say what they seem to."""
        return self.is_card * self.has_index * float(self.by_indices.max())

    @cached_property
    def undisputed(self) -> float:
        """The chance of the indices' name, or less if the face speaks against their suit."""
        by_indices = self.by_indices.sum(1)
        suits = by_indices * self.by_face.sum(1)
        return float(min(self.by_indices.max(), suits[by_indices.argmax()] / suits.sum()))

    @cached_property
    def agreement(self) -> float:
        """The chance that both corners show the likeliest name, whatever lies between them."""
        return float(self.glyphs[:2, :_NONE].prod(0).max() * self.index_suits[:2].prod(0).max())

    @cached_property
    def has_figure(self) -> float:
        return float(self.face_ranks[COURTS].sum())

    @cached_property
    def strangeness(self) -> float:
        """For a court, how much its better index looks like no letter that we know."""
        unknown = self.glyphs[:, _OTHER] + self.glyphs[:, _NONE] + 1 - self.in_view
        return float(unknown.min()) * self.has_figure

    @cached_property
    def lacks_index(self) -> float:
        """The chance that a corner lies open and has no index, as in half of a long card."""
        return float((self.in_view - self.readable).max())

    @cached_property
    def by_indices(self) -> Floats:
        """Suit × glyph. Each index vouches for a whole name, so two cards never make a blend."""
        glyphs = self.glyphs[:, :_NONE].copy()
        mistaken = LOOKALIKE_CHANCE * glyphs[:, _NUMBERS_LIKE]
        glyphs[:, _NUMBERS_LIKE] -= mistaken
        glyphs[:, _LETTERS_LIKE] += mistaken
        lost = glyphs[:, _SHORTENED] * np.minimum(TRACE_WEIGHT * glyphs[:, _WHOLE], MOST_FOR_TRACE)
        glyphs[:, _SHORTENED] -= lost
        glyphs[:, _WHOLE] += lost
        twins = self.index_suits[:, ::-1]  # Clubs and spades are the first suit and the last.
        suits = (1 - TWIN_SUIT_CHANCE) * self.index_suits + TWIN_SUIT_CHANCE * twins
        named = suits[:, :, None] * glyphs[:, None, :]
        named *= (self.in_view**IN_VIEW_WEIGHT * (1 - INDEX_FALLIBILITY))[:, None, None]
        named += (1 - named.sum((1, 2), keepdims=True)) / named[0].size
        count = max(1, float(self.readable.sum()))
        weight = min(1 + FURTHER_INDEX_WEIGHT * (count - 1), MOST_FOR_ALL_INDICES)
        together = named.prod(0) ** (weight / count)
        # Neighbours clip both indices alike: a 6 without its left side is a 5, and a 10 is a 9.
        numbers, whole = together[:, _NUMBER_GLYPHS], float(self.in_view.max()) ** 2
        numbers[:] = whole * numbers + (1 - whole) * numbers.mean(1, keepdims=True)
        return np.asarray(together / together.sum())

    @cached_property
    def glyph(self) -> str:
        """The likeliest, by the indices alone."""
        return GLYPHS[int(self.by_indices.sum(0).argmax())]

    @cached_property
    def is_very_clear(self) -> bool:
        """Whether some index leaves next to no doubt about the glyph."""
        return bool(self.glyphs[:, GLYPHS.index(self.glyph)].max() >= VERY_CLEAR_FROM)

    @cached_property
    def by_face(self) -> Floats:
        """Suit × rank, with all courts alike. Weak beside the indices, which have the last word."""
        ranks = self.face_ranks.copy()
        ranks[COURTS] = ranks[COURTS].mean()
        ranks = _weakened(ranks, FACE_FALLIBILITY)
        suits = _weakened(self.face_suits, PIPS_FALLIBILITY + FIGURE_FALLIBILITY * self.has_figure)
        ranks[NUMBERS] *= (ranks[NUMBERS] / ranks[NUMBERS].max()) ** (COUNT_WEIGHT - 1)
        ranks[NUMBERS] *= max((1 - self.has_figure) ** 2, LEAST_FOR_NUMBERS)
        return np.outer(suits, ranks)

    @cached_property
    def by_figure(self) -> Floats:
        """For each rank, how much the figure speaks for it rather than for another court."""
        figure, sway = self.face_ranks[COURTS] / self.has_figure, np.ones(len(Rank))
        sway[COURTS] += FIGURE_WEIGHT * (figure - figure.mean()) * len(figure) / 2
        return sway


def _weakened(chances: Floats, fallibility: float) -> Floats:
    return np.asarray(((1 - fallibility) * chances + fallibility / len(chances)) ** FACE_WEIGHT)
