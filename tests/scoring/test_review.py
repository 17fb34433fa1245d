from functools import cache
from random import Random

import pytest

from scoring import Runs, Table, parse_table, review, score, shapes
from scoring.cards import DECK
from scoring.play import CORNERS
from scoring.referee import revokes
from tests.tables import EXAMPLE, REVOKED

# Written out from the rules, so that the tests do not lean on the product's snake.
ROW_OF_TURN = [0, 1, 1, 0] * 3
TURN_OF_CELL = [0, 3, 4, 7, 8, 11, 1, 2, 5, 6, 9, 10]


def following(hand, lead):
    return [card for card in hand if card.suit == lead.suit or card.rank == lead.rank]


def legal(hands, played):
    hand = [card for card in hands[ROW_OF_TURN[len(played)]] if card not in played]
    return (following(hand, played[-1]) if len(played) % 2 else []) or hand


def table_of(played):
    return Table(tuple(played[turn] for turn in TURN_OF_CELL))


def played_out(seed, revoke=False):
    """Random play. Also gives the answer that broke the rules, if it found a chance to."""
    rng, played, planted = Random(seed), [], None
    cards = rng.sample([card for card in DECK if card.rank <= 7 + seed % 7], 12)
    hands = cards[:6], cards[6:]
    for turn in range(12):
        allowed = legal(hands, played)
        forbidden = [c for c in hands[ROW_OF_TURN[turn]] if c not in played and c not in allowed]
        if revoke and forbidden and not planted and rng.random() < 0.6:
            planted = rng.choice(forbidden)
            allowed = [planted]
        played.append(rng.choice(allowed))
    return played, planted


def exhaustive(table, runs):
    """The value of every line of play, with nothing pruned."""
    points = cache(lambda ranks: shapes.points(ranks, runs))

    @cache
    def value(played):
        if len(played) == 12:
            return points(tuple(played[turn].rank for turn in TURN_OF_CELL))
        choose = min if ROW_OF_TURN[len(played)] else max
        return choose(value((*played, card)) for card in legal(table.rows, played))

    return value


@pytest.mark.parametrize("seed", range(6))
def test_the_solver_agrees_with_exhaustive_search(seed):
    played, runs = tuple(played_out(seed)[0]), list(Runs)[seed % 3]
    table = table_of(played)
    value, result = exhaustive(table, runs), review(table, runs)
    values = [value(played[:count]) for count in range(13)]
    assert result.par == values[0] == score(result.best_table, runs).total
    assert [(t.play.number, t.before, t.after) for t in result.turning_points] == [
        (n, values[n - 1], values[n]) for n in range(1, 13) if values[n] != values[n - 1]
    ]
    for turn in result.turning_points:
        assert value((*played[: turn.play.number - 1], turn.best)) == turn.before
        assert (turn.after < turn.before) == (turn.play.role == "director")
    assert not revokes(result.best_table)


def test_legal_play_never_draws_a_complaint():
    assert not any(revokes(table_of(played_out(seed)[0])) for seed in range(500))


def test_a_planted_revoke_is_always_found():
    deals = [deal for seed in range(500) if (deal := played_out(seed, revoke=True))[1]]
    assert len(deals) > 400
    for played, planted in deals:
        (found,) = revokes(table_of(played))
        turn = played.index(planted)
        later = [played[t] for t in range(turn + 1, 12) if ROW_OF_TURN[t] == ROW_OF_TURN[turn]]
        assert (found.lead.card, found.answer.card) == (played[turn - 1], planted)
        assert [p.card for p in found.could_have_followed] == following(later, played[turn - 1])


def test_turning_points_end_before_the_first_revoke():
    result = review(parse_table(REVOKED))
    assert str(result.revokes[0].answer.card) == "2H"
    assert all(turn.play.number < 2 for turn in result.turning_points)


def test_each_corner_reads_the_same_deal_from_its_side():
    table = parse_table(EXAMPLE)
    for corner, form, best in zip(
        CORNERS, table.forms(), review(table).best_table.forms(), strict=True
    ):
        result = review(form, start=corner)
        assert (result.total, result.par, result.revokes) == (14, 8, ())
        assert result.best_table == best


def test_play_begins_in_a_corner():
    with pytest.raises(ValueError, match="corner"):
        review(parse_table(EXAMPLE), start=(0, 2))
