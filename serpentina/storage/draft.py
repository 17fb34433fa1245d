"""A deal that is being entered, checked or corrected. All phones at its match share it."""

from dataclasses import dataclass, field, replace

from serpentina.storage.checksums import hash_of
from serpentina.storage.deal import Deal
from serpentina.storage.match import new_id

UNDO_STEPS = 20


@dataclass
class Draft:
    """Its deal already has the id that it will keep. Where it belongs follows from that id alone.

    If the id is on the score sheet, the draft would replace that deal. Otherwise it is the
    match's open deal, and will be recorded as the next, whatever number that has by then.
    """

    deal: Deal
    match: str | None = None
    device: str | None = None  # Only a deal outside any match belongs to one device.
    id: str = field(default_factory=new_id)  # A retake is a new draft of the same deal.
    is_correction: bool = False  # It was opened from the score sheet.
    earlier: list[Deal] = field(default_factory=list)  # For undo.
    left_out: list[int] = field(default_factory=list)  # Of the cards in a refused photo.
    is_watched: bool = False  # A propped phone saw it, so it needs no tap to be recorded.
    director: int | None = None  # Of the match's two names, the one who seemed to direct it.
    # Its place behind the open deal, if it was played while that one waited for an answer. Its
    # deal gets an id only when it becomes the open one.
    queued: int = 0

    @property
    def fingerprint(self) -> str:
        """Changes with anything that a player has checked before they record."""
        deal = self.deal
        return hash_of(repr((deal.cards, deal.points, deal.agreed, deal.unsure)).encode())[:12]

    @property
    def photos(self) -> set[str]:
        return {deal.photo.id for deal in (self.deal, *self.earlier) if deal.photo}

    @property
    def has_earlier_table(self) -> bool:
        return any(not (deal.is_refused or deal.is_blank) for deal in self.earlier)

    def retaken(self, deal: Deal) -> "Draft":
        """With another table. Undo brings this one back."""
        retake = replace(self, id=new_id(), left_out=[])
        retake.change(replace(deal, id=self.deal.id, runs=self.deal.runs))
        return retake

    def change(self, deal: Deal) -> None:
        if (deal := deal.scored()) != self.deal:
            self.earlier = [*self.earlier, self.deal][-UNDO_STEPS:]
            self.deal = deal

    def undo(self) -> None:
        *self.earlier, before = self.earlier
        if before.photo and self.deal.photo and before.photo.id == self.deal.photo.id:
            before = replace(before, start=self.deal.start)
        self.deal = replace(before, id=self.deal.id).scored(self.deal.runs)
