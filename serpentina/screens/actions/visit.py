"""One device's view of the database, for the length of a transaction."""

from dataclasses import replace
from sqlite3 import Connection
from typing import Literal

from scoring.doubt import doubts_that_matter
from scoring.errors import InputError
from serpentina.storage import desks, matches
from serpentina.storage.desks import Draft, Notice
from serpentina.storage.errors import MatchProblem
from serpentina.storage.records import Deal, Match


class Visit:
    def __init__(self, connection: Connection, device: str) -> None:
        self.connection, self.device = connection, device
        self.desk = desks.load(connection, device)

    def save_desk(self) -> None:
        desks.save(self.connection, self.device, self.desk)

    def match(self, match_id: str) -> Match:
        if match := matches.load(self.connection, match_id):
            return match
        raise InputError(MatchProblem.NO_SUCH_MATCH)

    def current_match(self) -> Match | None:
        return matches.current(self.connection)

    def match_on_screen(self) -> Match | None:
        chosen = self.desk.match if self.desk.page in ("sheet", "deal") else None
        return matches.load(self.connection, chosen) or self.current_match()

    def tell(self, code: str, **facts: int | str) -> None:
        self.desk.notice = Notice(f"news.{code}", facts)

    def complain(self, error: InputError, tone: Literal["error", "photo_error"] = "error") -> None:
        facts = {
            name: fact if isinstance(fact, int) else str(fact) for name, fact in error.facts.items()
        }
        self.desk.notice = Notice(f"error.{error.code}", facts, tone)

    def begin(self, deal: Deal) -> None:
        """Makes this the unconfirmed deal on screen. A retake keeps the place of the one before."""
        former = self.desk.new or Draft(deal)
        self.desk.new = Draft(deal.scored(former.deal.runs), former.match, former.number)
        self.desk.page, self.desk.dialog = "play", None

    def catch_up(self) -> None:
        """Brings the open deals in line with the matches, which any phone may have changed."""
        if self.desk.new:
            self._place(self.desk.new)
        if self.desk.opened:
            self._follow(self.desk.opened)
        if self.desk.page == "deal" and not self.desk.opened:
            self.desk.page = "sheet"

    def _place(self, draft: Draft) -> None:
        match = self.current_match()
        if match and draft.match == match.id and draft.number <= len(match.deals):
            draft.deal, taken = draft.deal.scored(match.runs), match.deals[draft.number - 1]
            same_table = taken.has_table_of(draft.deal) or taken.table is draft.deal.table is None
            if same_table and taken.points == draft.deal.points:
                self.desk.new = None
                self.tell("already_recorded", number=draft.number)
        elif match and not match.is_over:
            draft.match, draft.number = match.id, len(match.deals) + 1
            draft.deal = draft.deal.scored(match.runs)
        else:
            draft.match, draft.number = None, 1

    def _follow(self, draft: Draft) -> None:
        match = matches.load(self.connection, draft.match)
        if not match or draft.number > len(match.deals):
            self.desk.opened = None
        elif draft.deal == draft.recorded:
            draft.deal = draft.recorded = match.deals[draft.number - 1]
        elif draft.recorded:
            draft.deal, draft.recorded = (
                d.scored(match.runs) for d in (draft.deal, draft.recorded)
            )


def open_doubts(deal: Deal) -> list[int]:
    """The cells to ask about before the points can be trusted."""
    if deal.agreed or not (table := deal.table):
        return []
    doubted = {
        cell: sight.other_ranks for cell, sight in enumerate(deal.sights) if sight and sight.unsure
    }
    return doubts_that_matter(table, doubted, deal.runs)


def is_recordable(deal: Deal) -> bool:
    points_only = deal.agreed and not any(deal.cards) and not deal.sighting
    return points_only or (deal.table is not None and not open_doubts(deal))


def with_deal(match: Match, number: int, deal: Deal) -> Match:
    """Sets the deal with this number, or adds it as the next."""
    return replace(match, deals=(*match.deals[: number - 1], deal, *match.deals[number:]))
