from random import Random

import pytest

from scoring import Runs, TableError, View, advise, parse_cards, parse_view, shapes, split
from scoring.cards import DECK
from scoring.forecast import Forecast
from scoring.position import Position
from tests.scoring.test_review import ROW_OF_TURN, exhaustive, legal, played_out, table_of

NINE = parse_cards("7H 7C AD 2S 4C 5H 9H JH JS")


def end_of(seed):
    played = tuple(played_out(seed)[0])
    hands = (
        tuple(c for c, r in zip(played, ROW_OF_TURN, strict=True) if r == row) for row in (0, 1)
    )
    return Position(*(tuple(sorted(hand)) for hand in hands), played)


@pytest.mark.parametrize("seed", range(20))
def test_a_position_knows_the_legal_cards(seed):
    end = end_of(seed)
    for turn in range(12):
        assert [*end.before(turn).legal] == legal((end.director, end.defender), end.played[:turn])
    assert (end.legal, end.is_over) == ((), True)


@pytest.mark.parametrize("runs", Runs)
@pytest.mark.parametrize("turn", range(3, 12))
def test_the_forecast_agrees_with_exhaustive_search(turn, runs):
    forecast = Forecast(turn, runs)
    for seed in range(turn, turn + 7):
        end = end_of(seed)
        position, value = end.before(turn), exhaustive(table_of(end.played), runs)
        values = {card: value((*position.played, card)) for card in position.legal}
        assert forecast.values(position) == values


@pytest.mark.parametrize("highest", [3, 4, 5, 6, 7])
def test_the_forecast_counts_every_run_of_a_crowded_table(highest):
    forecast = Forecast(11, Runs.SHEET)
    for seed in range(400):
        cards = Random(seed).sample([card for card in DECK if card.rank <= highest], 12)
        played = tuple(cards[at // 2 + 6 * row] for at, row in enumerate(ROW_OF_TURN))
        (value,) = forecast.values(
            Position(tuple(cards[:6]), tuple(cards[6:]), played[:11])
        ).values()
        assert value == shapes.points([card.rank.value for card in cards], Runs.SHEET)


def test_the_advice_is_right_where_runs_cross():
    options = advise(parse_view("AD / KS / 10D / AH QH 9C 9H 10C JC QC 2H")).options
    assert [(str(o.card), round(o.expected, 1)) for o in options] == [("AD", 24.6), ("KS", 18.9)]


def test_every_view_of_a_legal_deal_is_advised_and_the_truth_is_never_ruled_out():
    for seed in range(3):
        end = end_of(seed)
        hidden = end.director[:3] + end.defender[3:]
        for turn in range(12):
            view, position = View.of(end.before(turn), hidden), end.before(turn)
            advice = advise(view)
            assert {option.card for option in advice.options} == {*position.legal}
            expected = [option.expected for option in advice.options]
            assert expected == sorted(expected, reverse=advice.role == "director")
            assert {*position.hand(view.role.other)} & {*hidden} <= {*view.candidates()}


def test_whoever_did_not_follow_holds_no_such_card():
    candidates = parse_view("8S 8D / JD 2C 8H / 3S 4C / 5H 9C 2D").candidates()
    assert not [card for card in candidates if card.suit == "H" or card.rank == 5]
    assert len(candidates) == 52 - 10 - 11 - 3


def test_the_director_makes_a_pair_and_the_defender_avoids_one():
    assert str(advise(parse_view("/ JH 2H / 7S / 2S 5S 9D QD 4C 7C 9C JC")).card) == "JH"
    assert str(advise(parse_view("/ 4S 9H / / 2S 5S 9D QD 7H 2H JC 7C 4H")).card) == "9H"


def test_a_seed_repeats_whatever_the_order_of_the_cards():
    first, second = "8S 8D / JD 2C 8H / 3S 4C / 5H 5C 2D", "8D 8S / 8H JD 2C / 4C 3S / 5H 5C 2D"
    assert advise(parse_view(first), seed=1) == advise(parse_view(second), seed=1)
    assert advise(parse_view(first), seed=1) != advise(parse_view(first), seed=2)
    assert split(NINE, seed=1) == split(NINE[::-1], seed=1)


def test_a_split_uses_each_card_once_and_the_best_comes_first():
    options = split(NINE)
    assert all(sorted(one.give + one.show + one.hide) == sorted(NINE) for one in options)
    assert [one.expected for one in options] == sorted((o.expected for o in options), reverse=True)
    assert len({one.give for one in options}) == 5


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("8S 8D / JD 2C 8H / 3S 4C", "part_count"),
        ("8S 8D / JD 2C 8H / 3S 8S / 5H 5C 2D", "repeated_card"),
        ("8S / JD 2C 8H / 3S 4C / 5H 5C 2D", "hand_size"),
        ("8S / JD 2C 8H 8D / 3S 4C / 5H 5C 2D", "too_many_in_part"),
        ("8S 8D / JD 2C 8H / / 5H 5C 2D", "their_open_count"),
        ("8S 8D / JD 2C 8H / 3S 4H / 5H 9C 2D", "past_revoke"),
        ("8S 8D / JD 2C 8H / 3S 4C / 5H 9C 2H", "past_revoke"),
        ("8S 8D / 2C / 3S / 5H 5C 2D 9H AD KD", "past_revoke"),
        ("/ / / 5H 5C 2D JD 2C 4C 3S 8S 8D 5D KH 8H", "deal_over"),
    ],
)
def test_an_impossible_position_gets_its_cause(text, code):
    with pytest.raises(TableError) as caught:
        advise(parse_view(text))
    assert caught.value.code == code


@pytest.mark.parametrize(("cards", "code"), [(NINE[1:], "nine_cards"), (NINE[:1] * 9, "repeated")])
def test_a_split_needs_nine_different_cards(cards, code):
    with pytest.raises(TableError, match=code):
        split(cards)
