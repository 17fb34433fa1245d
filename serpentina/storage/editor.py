"""One device's place in a draft: the selected cell, and the half of a card typed so far."""

from dataclasses import dataclass

from scoring import Card, Rank, Suit
from scoring.table import SIZE
from serpentina.storage.deal import Deal, Spot
from serpentina.storage.draft import Draft


@dataclass
class Editor:
    draft: str = ""  # The id of the draft that all of this is about.
    selected: int | None = None
    # Half a card for the selected cell. The other half completes it, in either order.
    rank: Rank | None = None
    suit: Suit | None = None
    swapping: bool = False
    # The card just taken from the selected cell, and the one that it pushed out.
    displaced: tuple[Card, Card | None] | None = None
    reviewing: bool = False
    choosing_corner: bool = False

    def half_entered(self, draft: Draft) -> Card | None:
        """What the selected cell becomes if the player stops here."""
        if self.selected is None or not (self.rank or self.suit):
            return None
        present = draft.deal.cards[self.selected]
        return Card(self.rank or present.rank, self.suit or present.suit) if present else None

    def preview(self, draft: Draft) -> Deal:
        """With the half-entered card, unless that would take a card from another cell."""
        card = self.half_entered(draft)
        if not card or self.selected is None or card in draft.deal.cards:
            return draft.deal
        return draft.deal.with_card(self.selected, card)

    def select(self, cell: int | None) -> None:
        self.rank = self.suit = self.displaced = None
        self.selected, self.swapping, self.reviewing = cell, False, False

    def tap_cell(self, draft: Draft, cell: int | None) -> None:
        if self.swapping and self.selected is not None and cell is not None:
            draft.change(draft.deal.with_cells_swapped(self.selected, cell))
            self.select(None)
        else:
            self.finish_card(draft)
            self.select(cell)

    def press(self, draft: Draft, rank: Rank | None, suit: Suit | None) -> None:
        """A key goes to the cell that is selected when it arrives, so a player can type ahead."""
        if self.selected is None or self.swapping:
            return
        self.rank, self.suit = rank or self.rank, suit or self.suit
        if self.rank and self.suit:
            self.choose(draft, self.selected, Card(self.rank, self.suit))

    def finish_card(self, draft: Draft) -> None:
        if self.selected is not None and (card := self.half_entered(draft)):
            self.choose(draft, self.selected, card)

    def choose(self, draft: Draft, cell: int, card: Card, stray: Spot | None = None) -> None:
        """Then on to the next gap; or, if the card lay elsewhere, to the place that it left."""
        before = draft.deal
        draft.change(before.with_stray_in(cell, stray) if stray else before.with_card(cell, card))
        elsewhere = [at for at in draft.deal.gaps if before.cards[at] == card]
        onwards = sorted(draft.deal.gaps, key=lambda gap: (gap - cell) % SIZE)
        self.select(next(iter(elsewhere or onwards), None))
        self.displaced = (card, before.cards[cell]) if elsewhere else None

    def undo(self, draft: Draft) -> None:
        if self.rank or self.suit:
            self.select(self.selected)
        elif draft.earlier:
            draft.undo()
            self.select(None if self.selected is None else next(iter(draft.deal.gaps), None))
