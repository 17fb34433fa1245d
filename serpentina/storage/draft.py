"""A deal that a player is entering, checking or correcting."""

from dataclasses import dataclass, field, replace
from hashlib import sha256

from scoring import Card, Rank, Suit
from scoring.table import SIZE
from serpentina.storage.deal import Deal, Spot
from serpentina.storage.match import Match, new_id

UNDO_STEPS = 20


@dataclass
class Draft:
    deal: Deal
    # Where it belongs: fixed when the photo was taken or the first card entered.
    match: str | None = None
    number: int = 1
    id: str = field(default_factory=new_id)  # A new table is a new draft.
    recorded: Deal | None = None  # As it stands on the score sheet, if it was opened from there.
    earlier: list[Deal] = field(default_factory=list)  # For undo.
    selected: int | None = None
    # Half a card for the selected cell. The other half completes it, in either order.
    rank: Rank | None = None
    suit: Suit | None = None
    swapping: bool = False
    # The card just taken from the selected cell, and the one that it pushed out.
    displaced: tuple[Card, Card | None] | None = None
    reviewing: bool = False
    choosing_corner: bool = False
    left_out: list[int] = field(default_factory=list)  # Of the cards in a refused photo.

    @property
    def half_entered(self) -> Card | None:
        """What the selected cell becomes if the player stops here."""
        if self.selected is None or not (self.rank or self.suit):
            return None
        present = self.deal.cards[self.selected]
        return Card(self.rank or present.rank, self.suit or present.suit) if present else None

    @property
    def shown(self) -> Deal:
        """With a half-entered card, unless that is only passing by one that lies elsewhere."""
        card = self.half_entered
        if not card or self.selected is None or card in self.deal.cards:
            return self.deal
        return self.deal.with_card(self.selected, card)

    @property
    def fingerprint(self) -> str:
        """Changes with anything that a player has checked before they record."""
        deal = self.shown
        return sha256(
            repr((deal.cards, deal.points, deal.agreed, deal.unsure)).encode()
        ).hexdigest()[:12]

    @property
    def is_changed(self) -> bool:
        return self.recorded is not None and self.deal != self.recorded

    def succeeded_by(self, deal: Deal) -> "Draft":
        """A retake. It keeps this draft's place, and undo brings this table back."""
        earlier = [*self.earlier, self.shown][-UNDO_STEPS:]
        return Draft(deal.scored(self.deal.runs), self.match, self.number, earlier=earlier)

    def change(self, deal: Deal) -> None:
        if (deal := deal.scored()) != self.deal:
            self.earlier = [*self.earlier, self.deal][-UNDO_STEPS:]
            self.deal = deal

    def select(self, cell: int | None) -> None:
        self.rank = self.suit = self.displaced = None
        self.selected, self.swapping, self.reviewing = cell, False, False

    def tap_cell(self, cell: int) -> None:
        if self.swapping and self.selected is not None:
            self.change(self.deal.with_cells_swapped(self.selected, cell))
            self.select(None)
        else:
            self.finish_card()
            self.select(cell)

    def press(self, rank: Rank | None, suit: Suit | None) -> None:
        """Keys go to the cell that is selected when they arrive, so they need no screen between."""
        if self.selected is None or self.swapping:
            return
        self.rank, self.suit = rank or self.rank, suit or self.suit
        if self.rank and self.suit:
            self.choose(self.selected, Card(self.rank, self.suit))

    def finish_card(self) -> None:
        if self.selected is not None and (card := self.half_entered):
            self.choose(self.selected, card)

    def choose(self, cell: int, card: Card, stray: Spot | None = None) -> None:
        """Then on to the next gap; or, if the card lay elsewhere, to the place that it left."""
        cards = self.deal.cards
        self.change(
            self.deal.with_stray_in(cell, stray) if stray else self.deal.with_card(cell, card)
        )
        elsewhere = [at for at in self.deal.gaps if cards[at] == card]
        onwards = sorted(self.deal.gaps, key=lambda gap: (gap - cell) % SIZE)
        self.select(next(iter(elsewhere or onwards), None))
        self.displaced = (card, cards[cell]) if elsewhere else None

    def undo(self) -> None:
        if self.rank or self.suit:
            self.select(self.selected)
        elif self.earlier:
            before = self.earlier.pop()
            if before.photo and self.deal.photo and before.photo.id == self.deal.photo.id:
                before = replace(before, start=self.deal.start)
            self.deal = before.scored(self.deal.runs)
            self.select(None if self.selected is None else next(iter(self.deal.gaps), None))

    def belongs_in(self, match: Match) -> bool:
        """A table photographed after the last deal stands by itself."""
        return self.match == match.id and (not match.is_over or self.number < match.next_number)

    def place_in(self, match: Match) -> None:
        self.match, self.number = match.id, match.next_number
        self.deal = self.deal.scored(match.runs)
