"""A match, and what can be done to its score sheet. Deals are numbered from 1."""

from dataclasses import dataclass, replace
from datetime import datetime
from uuid import uuid4

from scoring import Runs
from scoring.errors import InputError
from scoring.match import Standing, director_of, standing
from serpentina.storage.deal import Deal, Identifier
from serpentina.storage.errors import MatchProblem
from serpentina.storage.names import sides_of


def new_id() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class Match:
    id: Identifier
    names: tuple[str, str]  # The first directs the first deal.
    started: datetime
    runs: Runs = Runs.SHEET
    ended_early: bool = False
    deals: tuple[Deal, ...] = ()
    deleted: bool = False  # It is in the bin.
    # For each player, the names that were merged into theirs, so that a merge can be undone.
    former_names: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())

    @property
    def sheet(self) -> object:
        """Equal for two states of a match unless a player would see a difference in its score."""
        return replace(self, deals=()), [(deal.entry, deal.points) for deal in self.deals]

    @property
    def sides(self) -> tuple[int, int]:
        """The left and the right player's places in `names`. A pair keeps its sides for good."""
        return sides_of(*self.names)

    @property
    def standing(self) -> Standing:
        return standing([deal.points or 0 for deal in self.deals])

    @property
    def is_over(self) -> bool:
        return self.ended_early or self.standing.winner is not None

    @property
    def next_number(self) -> int:
        return len(self.deals) + 1

    @property
    def counted_deals(self) -> tuple[Deal, ...]:
        return self.deals[: self.standing.played]

    @property
    def surplus(self) -> int:
        """How many deals came after the deciding one."""
        return len(self.deals) - self.standing.played

    @property
    def has_tables(self) -> bool:
        return any(deal.table for deal in self.deals)

    def director(self, number: int) -> str:
        return self.names[director_of(number)]

    def deal(self, number: int) -> Deal:
        if not 1 <= number <= len(self.deals):
            raise InputError(MatchProblem.NO_SUCH_DEAL, number=number)
        return self.deals[number - 1]

    def number_of(self, deal_id: str | None) -> int | None:
        return next((at for at, deal in enumerate(self.deals, 1) if deal.id == deal_id), None)

    def number_for(self, deal_id: str) -> int:
        """A deal that is not on the sheet will be the next."""
        return self.number_of(deal_id) or self.next_number

    def find(self, deal_id: str | None) -> Deal | None:
        return next((deal for deal in self.deals if deal.id == deal_id), None)

    def with_names(self, first: str, second: str) -> "Match":
        former = dict(zip(self.names, self.former_names, strict=True))
        former_names = former.get(first, ()), former.get(second, ())
        return replace(self, names=(first, second), former_names=former_names)

    def with_deal_inserted(self, number: int, deal: Deal) -> "Match":
        if not 1 <= number <= self.next_number:
            raise InputError(MatchProblem.NO_SUCH_DEAL, number=number)
        if not deal.id or self.find(deal.id):
            deal = replace(deal, id=new_id())
        before, after = self.deals[: number - 1], self.deals[number - 1 :]
        return replace(self, deals=(*before, deal.scored(self.runs), *after))

    def with_deal_replaced(self, number: int, deal: Deal) -> "Match":
        in_its_place = replace(deal, id=self.deal(number).id)
        return self.without_deal(number).with_deal_inserted(number, in_its_place)

    def without_deal(self, number: int) -> "Match":
        removed = self.deal(number)
        return replace(self, deals=tuple(deal for deal in self.deals if deal is not removed))

    def with_deal_moved(self, number: int, to: int) -> "Match":
        return self.without_deal(number).with_deal_inserted(to, self.deal(number))

    def with_deal_restored(self, number: int, former: Deal) -> "Match":
        """A replaced deal takes its place back. A removed one goes where it stood."""
        if at := self.number_of(former.id):
            return self.with_deal_replaced(at, former)
        return self.with_deal_inserted(min(number, self.next_number), former)

    def with_last_deal_undone(self) -> "Match":
        """Whoever undoes a deal means to enter it again, so a match ended early goes on."""
        return replace(self.without_deal(len(self.deals)), ended_early=False)

    def counted_as(self, runs: Runs) -> "Match":
        deals = tuple(deal if deal.runs is runs else deal.scored(runs) for deal in self.deals)
        return replace(self, runs=runs, deals=deals)

    def ended(self) -> "Match":
        return replace(self, ended_early=self.standing.winner is None)
