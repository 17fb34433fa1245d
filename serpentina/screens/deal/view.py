"""What the screen says about the deal that is open."""

from functools import cached_property

from scoring import Card, Runs, score
from serpentina.screens.deal.count import counted
from serpentina.screens.deal.next_step import duplicate_of, next_step
from serpentina.screens.deal.photo import PhotoView
from serpentina.screens.taps.device import Device
from serpentina.storage import drafts, photos
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match

ALTERNATIVES = 3


class DealView:
    def __init__(self, device: Device, draft: Draft, on_screen: Match | None) -> None:
        match = self.match = on_screen if on_screen and on_screen.id == draft.match else None
        self.draft, self.editor = draft, device.editor_of(draft)
        deal = self.deal = draft.deal
        self.recorded = match.find(deal.id) if match else None
        self.number = match.number_for(deal.id) if match else 1
        self.is_editing = self.editor.selected is not None
        self.table = deal.table
        self.score = score(self.table, deal.runs) if self.table else None
        self.count = counted(self.score.combinations if self.score else ())
        self.doubts, self.unsure = deal.open_doubts, deal.unsure
        has_photo = deal.photo and photos.exists(device.connection, deal.photo.id)
        self.photo = PhotoView(deal.photo) if deal.photo and has_photo else None
        self.points_only = deal.is_points_only and not self.is_editing
        self.duplicate = None if self.is_editing else duplicate_of(device.connection, draft)
        self.step = next_step(draft, match, self.duplicate)
        self.behind = len(drafts.waiting(device.connection, match)[1:]) if match else 0
        self.offers_review = bool(self.table and not self.editor.reviewing)
        self.can_be_added = bool(match and not match.is_over)
        self.can_be_inserted = bool(
            on_screen and on_screen.deals and not draft.is_correction and deal.is_recordable
        )

    @property
    def names(self) -> tuple[str, str] | None:
        """The Director's and the Defender's."""
        if not (match := self.match) or not (self.recorded or self.can_be_added):
            return None
        return match.director(self.number), match.director(self.number + 1)

    @cached_property
    def other_rules(self) -> list[tuple[Runs, int]]:
        if not self.table or not self.score:
            return []
        totals = [(runs, score(self.table, runs).total) for runs in Runs]
        return [(runs, total) for runs, total in totals if total != self.score.total]

    @property
    def placeable(self) -> dict[int, Card]:
        """Cards that the photo shows in no cell, while an empty one is being filled."""
        cell, photo = self.editor.selected, self.deal.photo
        if cell is None or self.deal.cards[cell] or not photo:
            return {}
        return {at: spot.candidates[0] for at, spot in photo.free_strays.items() if spot.candidates}

    def alternatives(self, cell: int) -> list[Card]:
        spot, displaced = self.deal.spots[cell], self.editor.displaced or (None, None)
        likely = dict.fromkeys([displaced[1], *(spot.candidates if spot else ())])
        ruled_out = (displaced[0], self.deal.cards[cell])
        return [card for card in likely if card and card not in ruled_out][:ALTERNATIVES]
