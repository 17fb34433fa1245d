"""Sums up a match's judged deals for each player. Players are numbered as in `match.py`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, variance

from scoring.judging import STANDARD_ERRORS, Judgement, Verdict
from scoring.match import director_of
from scoring.play import Role

FEWEST_FOR_A_TREND = 16  # Deals, in each of the two periods.


def player_in(number: int, role: Role) -> int:
    return director_of(number + (role is Role.DEFENDER))


def comparable(numbers: Collection[int]) -> list[int]:
    """As many of these deals as can be had with both players directing equally often."""
    directed = ([at for at in sorted(numbers) if director_of(at) == player] for player in (0, 1))
    return sorted(number for both in zip(*directed, strict=False) for number in both)


def lost(judgements: Iterable[Judgement], role: Role, verdict: Verdict = Verdict.MISTAKE) -> int:
    return sum(one.points for one in judgements if (one.role, one.verdict) == (role, verdict))


@dataclass(frozen=True)
class PlayerReview:
    """The sums are over the comparable deals. A play comes from any, with its deal's number."""

    by_mistakes: int
    in_hindsight: int
    best: tuple[int, Judgement] | None
    costliest: tuple[int, Judgement] | None


def player_review(player: int, judged: Mapping[int, Sequence[Judgement]]) -> PlayerReview:
    roles = {at: role for at in judged for role in Role if player_in(at, role) == player}

    def total(verdict: Verdict) -> int:
        return sum(lost(judged[at], roles[at], verdict) for at in comparable(judged))

    def greatest(verdict: Verdict) -> tuple[int, Judgement] | None:
        own = [(at, one) for at in judged for one in judged[at] if one.role is roles[at]]
        plays = [(at, one) for at, one in own if one.verdict is verdict]
        return max(plays, key=lambda play: (play[1].points, play[1].margin), default=None)

    return PlayerReview(
        total(Verdict.MISTAKE),
        total(Verdict.HINDSIGHT),
        greatest(Verdict.GOOD),
        greatest(Verdict.MISTAKE),
    )


def change(earlier: Sequence[int], later: Sequence[int]) -> float | None:
    """Of the mean loss in a deal: 0 if luck could explain it, and `None` with too few deals.

    >>> change([3, 5] * 8, [0, 2] * 8), change([0, 9] * 8, [0, 8] * 8), change([9], [0])
    (-3.0, 0, None)
    """
    if min(len(earlier), len(later)) < FEWEST_FOR_A_TREND:
        return None
    error = sqrt(sum(variance(losses) / len(losses) for losses in (earlier, later)))
    difference = fmean(later) - fmean(earlier)
    return difference if abs(difference) > STANDARD_ERRORS * error else 0
