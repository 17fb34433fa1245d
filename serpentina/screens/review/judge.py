"""Gives a screen the judgements that are ready, and works out the first one that is not."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from scoring import Card
from scoring.judging import Judgement, judge
from scoring.reasons import Reason
from serpentina.screens.page.searching import resumable
from serpentina.screens.review.deals import Reviewed
from serpentina.storage import judgements
from serpentina.storage.database import Database

_judging = resumable(judge)


class JudgedPlay(NamedTuple):
    deal: Reviewed
    judgement: Judgement

    @property
    def card(self) -> Card:
        return self.deal.end.played[self.judgement.turn]

    @property
    def reason(self) -> Reason:
        deal = self.deal
        return self.judgement.explained(deal.end, deal.runs, deal.hidden, deal.start)


class Judge:
    """For the drawing of one screen."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.awaited: list[Reviewed] = []

    def of(self, deal: Reviewed) -> tuple[Judgement, ...] | None:
        if (found := judgements.load(self._connection, deal.name)) is None:
            self.awaited.append(deal)
        return found

    def begin(self, deals: Iterable[Reviewed]) -> None:
        """Ahead of a review that is likely to be opened next, so that it need not be waited for."""
        for deal in deals:
            self.of(deal)

    def plays(self, deal: Reviewed) -> list[JudgedPlay]:
        return [JudgedPlay(deal, judgement) for judgement in self.of(deal) or ()]


def continue_judging(database: Database, deal: Reviewed) -> None:
    """Runs one slice, and stores the result if that was the last."""
    if (found := _judging(deal.end, deal.runs, deal.hidden).run_slice()) is not None:
        with database.write_transaction() as connection:
            judgements.save(connection, deal.name, found)
