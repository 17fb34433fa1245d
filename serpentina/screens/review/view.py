"""The referee's and the solver's findings, for the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.deal_review import TurningPoint
from scoring.match_review import player_review
from scoring.referee import Revoke
from scoring.table import CELLS
from serpentina.screens.review.deals import Reviewed
from serpentina.storage.match import Match
from serpentina.storage.practice import SPLIT, Judgement

NOISE = 0.5  # Two choices this close in expected points cannot be told apart.


class Verdict(NamedTuple):
    judgement: Judgement | None  # Until the app has thought about it.

    @property
    def is_mistake(self) -> bool:
        return bool(self.judgement and self.judgement.regret > NOISE)


class Turn(NamedTuple):
    deal: Reviewed
    point: TurningPoint

    @property
    def better(self) -> int:
        """The cell in which the better card ended up."""
        return self.deal.table.cards.index(self.point.best)

    @property
    def verdict(self) -> Verdict | None:
        """Only where it is known which cards were hidden."""
        practised = self.deal.practised
        return Verdict(practised.judgements.get(self.point.play.number)) if practised else None


class DealReview:
    def __init__(self, deal: Reviewed, unsure: Sequence[int] = ()) -> None:
        self.deal, self.found, self._unsure = deal, deal.review, unsure
        self.turns = [Turn(deal, point) for point in self.found.turning_points]
        self.split = deal.practised and Verdict(deal.practised.judgements.get(SPLIT))

    def to_check(self, revoke: Revoke) -> list[int]:
        """The cells read with doubt on which this complaint rests."""
        cells = [play.cell for play in (revoke.lead, revoke.answer, *revoke.could_have_followed)]
        return [cell for cell in map(CELLS.index, cells) if cell in self._unsure]


class MatchReview:
    def __init__(
        self, reviewed: list[Reviewed], names: tuple[str, str], match: Match | None = None
    ) -> None:
        self.names, self.deals = names, {deal.number: deal for deal in reviewed}
        found = {deal.number: deal.review for deal in reviewed}
        self.players = first, second = [player_review(seat, found) for seat in (0, 1)]
        self.costliest = [
            [Turn(self.deals[number], point) for number, point in player.costliest]
            for player in self.players
        ]
        # Each is a lead of the first player's, and together they are the lead in points.
        self.by_cards = first.par - second.par
        self.by_revokes = first.past_revokes - second.past_revokes
        self.by_play = first.scored - second.scored - self.by_cards - self.by_revokes
        self.has_revokes = any(one.revokes for one in found.values())
        recorded = dict(enumerate(match.counted_deals, 1)) if match else {}
        left_out = {at: deal for at, deal in recorded.items() if at not in found}
        self.without_suits = [number for number, deal in left_out.items() if deal.without_suit]
        self.to_ask = [at for at, deal in left_out.items() if deal.table and not deal.without_suit]
        self.without_cards = [number for number, deal in left_out.items() if not deal.table]
        self.agreed = [
            at for at in recorded if at in found and recorded[at].points != found[at].total
        ]
