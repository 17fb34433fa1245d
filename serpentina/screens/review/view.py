"""The referee's and the solver's findings, for the screen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scoring import review
from scoring.match import director_of
from scoring.match_review import comparable, player_review
from scoring.referee import Revoke
from scoring.table import CELLS
from serpentina.screens.review.deals import Reviewed, of_match, to_ask
from serpentina.screens.review.judge import Judge, JudgedPlay
from serpentina.storage.deal import Deal
from serpentina.storage.match import Match


class DealReview:
    def __init__(self, deal: Reviewed, judge: Judge, unsure: Sequence[int] = ()) -> None:
        self.deal, self._unsure = deal, unsure
        self.found = review(deal.table, deal.runs, deal.start)
        self.plays, self.is_judged = judge.plays(deal), not judge.awaited

    def to_check(self, revoke: Revoke) -> list[int]:
        """The cells read with doubt on which this complaint rests."""
        cells = [play.cell for play in (revoke.lead, revoke.answer, *revoke.could_have_followed)]
        return [cell for cell in map(CELLS.index, cells) if cell in self._unsure]


class MatchReview:
    """Each pair of figures has the first Director's first."""

    def __init__(
        self,
        reviewed: list[Reviewed],
        judge: Judge,
        names: tuple[str, str],
        match: Match | None = None,
    ) -> None:
        self.names, self.deals = names, {deal.number: deal for deal in reviewed}
        self.compared = comparable(self.deals)
        self.pars = [
            sum(self.deals[at].par for at in self.compared if director_of(at) == seat)
            for seat in (0, 1)
        ]
        judged = {
            at: found for at, one in self.deals.items() if (found := judge.of(one)) is not None
        }
        self.judged = len(judged)
        self.players = [player_review(seat, judged) for seat in (0, 1)]
        self.highlights = [
            {
                kind: play and JudgedPlay(self.deals[play[0]], play[1])
                for kind, play in (("best", player.best), ("costliest", player.costliest))
            }
            for player in self.players
        ]
        recorded = dict(enumerate(match.counted_deals, 1)) if match else {}
        self.to_ask = to_ask(match) if match else []
        self.without_suits = [number for number, deal in recorded.items() if deal.without_suit]
        self.caveats = {
            "without_cards": [number for number, deal in recorded.items() if not deal.table],
            "uncompared": [at for at in self.deals if at not in self.compared and self.compared],
            "revoked": [at for at, deal in self.deals.items() if deal.end.revoked_turns],
            "unsure": [at for at in self.deals if at in recorded and recorded[at].unsure],
            "agreed": [at for at in self.deals if at in recorded and _differs(recorded[at])],
        }


def _differs(deal: Deal) -> bool:
    return deal.agreed and deal.points != replace(deal, agreed=False).scored().points


def match_page(
    match: Match, reviewed: list[Reviewed], judge: Judge, is_asking: bool
) -> tuple[str, dict[str, Any]]:
    """With no first card known there is nothing to show yet, so it asks at once."""
    if is_asking or (to_ask(match) and not reviewed):
        known = {deal.number: deal for deal in of_match(match)}
        judge.begin(known.values())
        return "first_cards", {"to_ask": to_ask(match), "known": known}
    return "match_review", {"review": MatchReview(reviewed, judge, match.names, match)}
