"""What the screen says about the deal that is open."""

from functools import cached_property
from sqlite3 import Connection

from scoring import Card, Runs, score
from serpentina.screens.deal.next_step import next_step, twin_of
from serpentina.screens.deal.photo import PhotoView
from serpentina.storage.deal import Deal
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match

ALTERNATIVES = 3


class DealView:
    def __init__(self, connection: Connection, draft: Draft, match: Match | None) -> None:
        self.draft, self.deal, self.match = draft, draft.shown, match
        self.is_editing = draft.selected is not None
        self.table = self.deal.table
        self.score = score(self.table, self.deal.runs) if self.table else None
        self.doubts, self.unsure = self.deal.open_doubts, self.deal.unsure
        self.photo = PhotoView(self.deal.photo) if self.deal.photo else None
        self.points_only = self.deal.is_points_only and not self.is_editing
        self.twin = None if self.is_editing else twin_of(connection, draft)
        self.step = next_step(draft, match, self.twin)
        self.can_be_added = bool(match and not match.is_over)
        self.is_in_match = bool(match and draft.belongs_in(match))
        self.can_be_inserted = bool(
            match and match.deals and not draft.recorded and self.deal.is_recordable
        )

    @property
    def names(self) -> tuple[str, str] | None:
        """The Director's and the Defender's."""
        match, number = self.match, self.draft.number
        return (
            (match.director(number), match.director(number + 1))
            if match and self.is_in_match
            else None
        )

    @cached_property
    def other_readings(self) -> list[tuple[Runs, int]]:
        if not self.table or not self.score:
            return []
        totals = [(runs, score(self.table, runs).total) for runs in Runs]
        return [(runs, total) for runs, total in totals if total != self.score.total]

    @property
    def rival(self) -> Deal | None:
        """What has been recorded in this deal's place."""
        return self.match.deal(self.draft.number) if self.match else None

    @property
    def placeable(self) -> dict[int, Card]:
        """Cards that the photo shows in no cell, while an empty one is being filled."""
        cell, photo = self.draft.selected, self.deal.photo
        if cell is None or self.draft.deal.cards[cell] or not photo:
            return {}
        return {at: spot.candidates[0] for at, spot in photo.free_strays.items() if spot.candidates}

    def alternatives(self, cell: int) -> list[Card]:
        spot, displaced = self.deal.spots[cell], self.draft.displaced or (None, None)
        likely = dict.fromkeys([displaced[1], *(spot.candidates if spot else ())])
        ruled_out = (displaced[0], self.draft.deal.cards[cell])
        return [card for card in likely if card and card not in ruled_out][:ALTERNATIVES]
