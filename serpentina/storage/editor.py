"""One device's place in a draft: the selected cell, and what taps and typing do to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring import Card, Rank, Suit
from scoring.table import SIZE
from serpentina.storage.deal import Spot
from serpentina.storage.draft import Draft


@dataclass
class Editor:
    """Keys go to the cell that is selected when they arrive, so a player can tap ahead."""

    draft: str = ""  # The id of the draft that all of this is about.
    selected: int | None = None
    swapping: bool = False
    # The card just taken from the selected cell, and the one that it pushed out.
    displaced: tuple[Card, Card | None] | None = None
    typed: str = ""  # The draft's fingerprint after text that is still being typed.
    reviewing: bool = False
    choosing_corner: bool = False

    def select(self, cell: int | None) -> None:
        self.selected, self.displaced, self.typed = cell, None, ""
        self.swapping = self.reviewing = False

    def tap_cell(self, draft: Draft, cell: int) -> None:
        if self.swapping and self.selected is not None:
            draft.change(draft.deal.with_cells_swapped(self.selected, cell))
            self.select(None)
        else:
            self.select(cell)

    def press_rank(self, draft: Draft, rank: Rank) -> None:
        """A card with a suit stays selected, since its suit may be wrong too."""
        if (cell := self.selected) is None or self.swapping:
            return
        present = draft.deal.cards[cell]
        if not present or not present.suit:
            self.choose(draft, cell, Card(rank))
            return
        card = Card(rank, present.suit)
        is_elsewhere = card != present and card in draft.deal.cards
        draft.change(draft.deal.with_card(cell, Card(rank) if is_elsewhere else card))

    def press_suit(self, draft: Draft, suit: Suit) -> None:
        cell = self.selected
        if cell is not None and not self.swapping and (present := draft.deal.cards[cell]):
            self.choose(draft, cell, Card(present.rank, suit))

    def choose(self, draft: Draft, cell: int, card: Card, stray: Spot | None = None) -> None:
        """Then on to the next gap; or, if the card lay elsewhere, to the place that it left."""
        before = draft.deal
        draft.change(before.with_stray_in(cell, stray) if stray else before.with_card(cell, card))
        if elsewhere := [at for at in draft.deal.gaps if before.cards[at] == card]:
            self.select(elsewhere[0])
            self.displaced = card, before.cards[cell]
        else:
            self.select_gap(draft, cell)

    def type(self, draft: Draft, cards: Sequence[Card]) -> None:
        """From the selected cell on, in place of what the same text gave a keystroke ago."""
        if self.selected is None:
            return
        if self.typed == draft.fingerprint and draft.earlier:
            draft.undo()
        before = draft.deal
        first = 0 if len(cards) == SIZE else self.selected
        draft.change(before.with_cards(first, cards[: SIZE - first]))
        self.typed = draft.fingerprint if draft.deal != before else ""

    def select_gap(self, draft: Draft, after: int) -> None:
        self.select(min(draft.deal.gaps, key=lambda gap: (gap - after) % SIZE, default=None))

    def undo(self, draft: Draft) -> None:
        if draft.earlier:
            draft.undo()
            if self.selected is not None:
                self.select_gap(draft, 0)
