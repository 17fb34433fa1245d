import numpy as np

from scoring import parse_card
from scoring.cards import DECK
from vision.naming import name_jointly


def named(*crops, is_clear=False):
    likelihoods = np.zeros((len(crops), len(DECK)))
    for row, chances in zip(likelihoods, crops, strict=True):
        for card, chance in chances.items():
            row[DECK.index(parse_card(card))] = chance
    names, chances = name_jointly(likelihoods, np.full(len(crops), is_clear))
    return [(str(DECK[name]), row[name]) for name, row in zip(names, chances, strict=True)]


def test_the_less_sure_of_two_twins_takes_its_runner_up():
    (first, confidence), (second, _) = named({"5H": 0.999, "5D": 0.001}, {"5H": 0.6, "5D": 0.4})
    assert (first, second) == ("5H", "5D")
    assert confidence > 0.99


def test_equal_claims_on_one_name_leave_both_in_doubt():
    names = dict(named({"9S": 0.99, "10S": 0.01}, {"9S": 0.99, "10S": 0.01}))
    assert names.keys() == {"9S", "10S"}
    assert max(names.values()) < 0.6


def test_unclear_cards_never_share_a_name():
    chances = np.random.default_rng(0).dirichlet(np.full(52, 0.02), 52)
    names, _ = name_jointly(chances, np.full(52, False))
    assert sorted(names) == list(range(52))


def test_two_clear_copies_of_a_card_both_keep_their_name():
    names = named({"2C": 1}, {"2C": 1}, {"3C": 1}, is_clear=True)
    assert [(card, confidence > 0.99) for card, confidence in names] == [
        (card, True) for card in ("2C", "2C", "3C")
    ]
