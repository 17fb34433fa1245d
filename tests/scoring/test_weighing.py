import pytest

from scoring import parse_card, parse_table
from scoring.weighing import weighed
from tests.tables import EXAMPLE

FIVE, SIX = parse_card("5C"), parse_card("6C")


def chance_of_the_five(start=None, shown=(), rival=SIX):
    """It answers the first lead, a 5H, and the Defender also holds a 5D."""
    cells = [{card: 1.0} for card in parse_table(EXAMPLE).cards]
    cells[6] = {FIVE: 0.4, rival: 0.4}
    return weighed(cells, start, shown)[6][FIVE]


def test_with_nothing_known_of_the_play_a_doubt_stays():
    assert chance_of_the_five() == pytest.approx(0.4)


def test_a_name_that_would_be_a_revoke_is_unlikely_but_possible():
    assert 0.7 < chance_of_the_five(start=(0, 0)) < 0.8


def test_an_answer_that_follows_is_likelier_than_a_free_choice():
    cells = [{card: 1.0} for card in parse_table("5H JD 2C 8S 8D 8H / 5C 2D 4C 3S 9D KS").cards]
    cells[6] = {FIVE: 0.4, SIX: 0.4}
    assert 0.6 < weighed(cells, (0, 0), ())[6][FIVE] < 0.7


def test_a_card_that_was_seen_open_must_have_been_played():
    assert chance_of_the_five(shown=[SIX]) < 0.1


def test_no_card_lies_there_twice():
    assert chance_of_the_five(rival=parse_card("5D")) == pytest.approx(0.8)


def test_two_doubts_over_one_name_do_not_settle_each_other_again():
    king, queen, jack = map(parse_card, ("KD", "QD", "JH"))
    cells = [{card: 1.0} for card in parse_table(EXAMPLE).cards]
    cells[:2] = {queen: 0.75, king: 0.25}, {king: 0.7, jack: 0.3}
    assert weighed(cells, None, ())[0][queen] == pytest.approx(0.75)
