import numpy as np

from scoring import parse_card
from scoring.cards import DECK
from vision.naming import name_jointly


def named(*crops, is_clear=False):
    likelihoods = np.zeros((len(crops), len(DECK)))
    for row, chances in zip(likelihoods, crops, strict=True):
        for card, chance in chances.items():
            row[DECK.index(parse_card(card))] = chance
    return name_jointly(likelihoods, np.full(len(crops), is_clear))


def test_the_less_sure_of_two_twins_takes_its_runner_up():
    first, second = named({"5H": 0.999, "5D": 0.001}, {"5H": 0.6, "5D": 0.4})
    assert (str(first.card), str(second.card)) == ("5H", "5D")
    assert first.confidence > 0.99
    assert str(second.runners_up[0][0]) == "5H"


def test_equal_claims_on_one_name_leave_both_in_doubt():
    names = named({"9S": 0.99, "10S": 0.01}, {"9S": 0.99, "10S": 0.01})
    assert {str(name.card) for name in names} == {"9S", "10S"}
    assert max(name.confidence for name in names) < 0.6


def test_unclear_cards_never_share_a_name():
    names = name_jointly(
        np.random.default_rng(0).dirichlet(np.full(52, 0.02), 52), np.full(52, False)
    )
    assert {name.card for name in names} == set(DECK)


def test_two_clear_copies_of_a_card_both_keep_their_name():
    names = named({"2C": 1}, {"2C": 1}, {"3C": 1}, is_clear=True)
    assert [(str(name.card), name.confidence > 0.99) for name in names] == [
        (card, True) for card in ("2C", "2C", "3C")
    ]
