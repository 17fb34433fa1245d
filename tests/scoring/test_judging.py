"""Verdicts on plays, and puzzles. Exhaustive search is the judge of both."""

from itertools import combinations
from statistics import fmean

import pytest

from scoring import Runs, parse_cards
from scoring.cards import DECK
from scoring.incremental import run_to_end
from scoring.judging import NOISE, Verdict, judge
from scoring.match_review import comparable
from scoring.play import Role
from scoring.position import Position
from scoring.puzzles import Grade, find_puzzle
from tests.scoring.test_review import ROW_OF_TURN, exhaustive, following, played_out, table_of

pytestmark = pytest.mark.usefixtures("few_samples")


def judged(played, hidden=()):
    found = run_to_end(judge(Position.of_plays(tuple(played)), Runs.SHEET, hidden))
    return {one.turn: one for one in found}


def mean_gain_unseen(played, turn, better, worse):
    """Over every hand that the other could hold, given that they followed when they could."""
    row = ROW_OF_TURN[turn]
    theirs = [at for at in range(turn, 12) if ROW_OF_TURN[at] != row]
    seen = [card for at, card in enumerate(played) if at not in theirs]
    answers = [at for at in range(1, turn, 2) if ROW_OF_TURN[at] != row]
    not_followed = [played[at - 1] for at in answers if not following([played[at]], played[at - 1])]
    unseen = [c for c in DECK if c not in seen and not following(not_followed, c)]
    gains = []
    for hand in combinations(unseen, len(theirs)):
        guess = dict(zip(theirs, hand, strict=True))
        value = exhaustive(table_of([guess.get(at, c) for at, c in enumerate(played)]), Runs.SHEET)
        gains.append(value((*played[:turn], better)) - value((*played[:turn], worse)))
    return fmean(gains) * (-1 if row else 1)


def test_a_mistake_is_worse_both_unseen_and_open_and_the_rest_is_hindsight():
    checked = set()
    for seed in range(8):
        played = tuple(played_out(seed)[0])
        found, value = judged(played), exhaustive(table_of(played), Runs.SHEET)
        for turn in range(4, 12):
            loss, one = abs(value(played[: turn + 1]) - value(played[:turn])), found.get(turn)
            assert bool(loss) == bool(one and one.verdict is not Verdict.GOOD)
            if not one:
                continue
            better, worse, _ = one.contrast
            ends = [value((*played[:turn], card)) for card in (better, worse)]
            assert one.points == one.role.sign * (ends[0] - ends[1]) > 0
            assert played[turn] == (better if one.verdict is Verdict.GOOD else worse)
            if turn == 9 or (turn == 8 and one.verdict not in checked):
                gain = mean_gain_unseen(played, turn, better, worse)
                assert gain > 0 or one.verdict is Verdict.HINDSIGHT
                if turn == 9:  # Few enough guesses for the product to try them all.
                    assert (gain > NOISE) == (one.verdict is not Verdict.HINDSIGHT)
                checked.add(one.verdict)
    assert checked == set(Verdict)


def test_what_lay_open_decides_between_a_mistake_and_hindsight():
    """The Defender's 7♥ pairs with the Director's last card, and nothing else can score."""
    played = parse_cards("2S 5S 9S QS 4C 10C 2C KC JH 5H 7H 7S")
    others = [card for card in played if card != played[11]]
    assert judged(played, hidden=others[:6])[9].verdict is Verdict.MISTAKE
    assert judged(played, hidden=[*others[:5], played[11]])[9].verdict is Verdict.HINDSIGHT
    assert judged(played)[9].verdict is Verdict.HINDSIGHT


def test_with_the_hidden_cards_known_a_mistake_that_cost_nothing_is_still_one():
    lucky = []
    for seed in range(2):
        end = Position.of_plays(played := tuple(played_out(seed)[0]))
        hidden = end.director[3:] + end.defender[3:]
        for one in judged(played, hidden).values():
            if one.contrast.guess:
                better, worse = one.explained(end, Runs.SHEET, hidden).endings
                assert (one.verdict, one.points, worse.card) == ("mistake", 0, played[one.turn])
                assert one.role.sign * (better.points - worse.points) > 0
                lucky.append(one)
    assert lucky


@pytest.mark.parametrize(
    ("numbers", "kept"), [([1], []), ([1, 2, 3], [1, 2]), ([1, 3, 4, 5, 8], [1, 3, 4, 8])]
)
def test_only_equally_many_deals_are_compared(numbers, kept):
    assert comparable(numbers) == kept


@pytest.mark.parametrize("role", Role)
@pytest.mark.parametrize("grade", Grade)
def test_a_puzzle_is_legal_and_has_exactly_one_best_card(grade, role):
    for seed, runs in enumerate(Runs):
        position = find_puzzle(str(seed), grade, role, runs)
        rest = {one: iter(position.hand(one)) for one in Role}
        order = [next(rest[list(Role)[row]]) for row in ROW_OF_TURN[position.turn :]]
        value = exhaustive(table_of([*position.played, *order]), runs)
        *_, second, best = sorted(role.sign * value((*position.played, c)) for c in position.legal)
        assert best >= second + 2
        assert (position.role, position.revoked_turns) == (role, [])
        assert len(position.hand(role)) == (4 if grade is Grade.HARD else 3)
        assert len(position.legal) >= 3
