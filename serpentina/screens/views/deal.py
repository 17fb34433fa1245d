"""What the screen says about the deal that is open."""

from functools import cached_property

from scoring import Card, Runs, score
from scoring.match import director_of
from serpentina.screens.actions.visit import is_recordable, open_doubts
from serpentina.screens.views.photo import PhotoView
from serpentina.storage.desks import Draft
from serpentina.storage.records import Deal, Match

ALTERNATIVES = 3


class DealView:
    def __init__(self, draft: Draft, match: Match | None) -> None:
        self.draft, self.deal, self.match = draft, draft.deal, match
        self.table = self.deal.table
        self.score = score(self.table, self.deal.runs) if self.table else None
        self.doubts = open_doubts(self.deal)
        self.is_recordable = is_recordable(self.deal)
        self.photo = PhotoView(self.deal.sighting) if self.deal.sighting else None
        self.unsure = [
            cell
            for cell, sight in enumerate(self.deal.sights)
            if sight and sight.unsure and self.deal.cards[cell]
        ]
        self.gaps = [cell for cell, card in enumerate(self.deal.cards) if not card]
        self.points_only = self.is_recordable and not self.table and draft.selected is None

    @property
    def names(self) -> tuple[str, str] | None:
        """The Director's and the Defender's."""
        if not self.match:
            return None
        director = director_of(self.draft.number)
        return self.match.names[director], self.match.names[1 - director]

    @cached_property
    def other_readings(self) -> list[tuple[Runs, int]]:
        if not self.table or not self.score:
            return []
        totals = [(runs, score(self.table, runs).total) for runs in Runs]
        return [(runs, total) for runs, total in totals if total != self.score.total]

    @property
    def rival(self) -> Deal | None:
        """What another phone has recorded in this deal's place."""
        deals = self.match.deals if self.match and not self.draft.recorded else ()
        return deals[self.draft.number - 1] if self.draft.number <= len(deals) else None

    @property
    def repeats_last(self) -> bool:
        deals = self.match.deals if self.match else ()
        return bool(deals) and deals[-1].has_table_of(self.deal)

    def alternatives(self, cell: int) -> list[Card]:
        sight, displaced = self.deal.sights[cell], self.draft.displaced or (None, None)
        likely = dict.fromkeys([displaced[1], *(sight.candidates if sight else ())])
        ruled_out = (displaced[0], self.deal.cards[cell])
        return [card for card in likely if card and card not in ruled_out][:ALTERNATIVES]
