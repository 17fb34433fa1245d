"""Sums up a match's deal reviews for each player. Players are numbered as in `match.py`."""

from collections.abc import Mapping
from dataclasses import dataclass

from scoring.deal_review import Review, TurningPoint
from scoring.match import director_of
from scoring.play import Role

COSTLIEST = 3


def player_in(number: int, role: Role) -> int:
    return director_of(number + (role is Role.DEFENDER))


@dataclass(frozen=True)
class PlayerReview:
    par: int  # Like `scored`, summed over the deals that they directed.
    scored: int
    lost_as_director: int
    lost_as_defender: int
    past_revokes: int  # How far their score moved after revokes, where the review stops.
    costliest: tuple[tuple[int, TurningPoint], ...]  # Each with its deal's number.


def player_review(player: int, reviews: Mapping[int, Review]) -> PlayerReview:
    directed = [found for number, found in reviews.items() if director_of(number) == player]
    own = [
        (number, turn)
        for number, found in reviews.items()
        for turn in found.turning_points
        if player_in(number, turn.play.role) == player
    ]
    par, scored = sum(found.par for found in directed), sum(found.total for found in directed)
    judged = sum(turn.after - turn.before for found in directed for turn in found.turning_points)
    lost = {role: sum(turn.gain for _, turn in own if turn.play.role is role) for role in Role}
    own.sort(key=lambda one: -one[1].gain)
    return PlayerReview(
        par,
        scored,
        lost[Role.DIRECTOR],
        lost[Role.DEFENDER],
        scored - par - judged,
        tuple(own[:COSTLIEST]),
    )
