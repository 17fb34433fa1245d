from dataclasses import replace

import pytest

from scoring import Rank
from tests.analyses import QUAD, evidence_of
from vision.doubt import other_ranks
from vision.letters import ALPHABETS, LETTERED_RANKS, LETTERS, remembered_alphabets
from vision.reading import PhotoAnalysis


def named(evidence, *remembered):
    cards = PhotoAnalysis(evidence, [], 1).cards(*remembered)
    return " ".join(f"{seen.card}{'?' * seen.unsure}" for seen in cards)


def read(indices, *remembered):
    return named(list(map(evidence_of, indices.split())), *remembered)


def test_the_network_has_a_class_for_every_letter_and_no_other():
    used = {letter for one in ALPHABETS.values() for letter in (*one.aces, *one.courts)}
    assert used == set(LETTERS)


@pytest.mark.parametrize("name", ALPHABETS)
def test_every_alphabet_is_read_from_its_own_letters(name):
    letters = next(iter(ALPHABETS[name].aces)), *ALPHABETS[name].courts
    indices = " ".join(letter + suit for suit in "HS" for letter in letters)
    assert read(indices) == " ".join(f"{rank!s}{suit}" for suit in "HS" for rank in LETTERED_RANKS)


@pytest.mark.parametrize(
    ("indices", "cards"),
    [
        ("VH 7S", "JH? 7S"),
        ("VH VS", "JH? JS?"),
        ("VH HS", "QH KS"),
        ("VH BS", "QH JS"),
        ("VH DS", "JH QS"),
        ("VH 1S", "JH? AS"),
        ("VH 1S 1D 1C", "JH? AS AD AC"),
        ("KH BS", "KH? JS?"),  # They may be Greek.
        ("WH 7S", "JH 7S"),
        ("WH DS", "JH QS"),
        ("JH QH KH BS DS", "JH? QH? KH? JS? QS?"),  # Two decks mixed, or unknown letters.
    ],
)
def test_a_letter_is_settled_by_the_others_or_stays_unsure(indices, cards):
    assert read(indices) == cards


def test_a_letter_that_fits_no_alphabet_here_is_unsure_and_the_others_are_not():
    assert read("VC DC RD BH") == "JC QC KD JH?"
    assert read("JC QC KD BH") == "JC QC KD JH?"


def test_a_figure_chooses_the_guess_but_settles_nothing():
    assert named([evidence_of("VH", figure="Q"), evidence_of("AS")]) == "QH? AS"
    queens = [evidence_of(f"V{suit}", figure="Q") for suit in "CDHS"]
    assert named(queens) == "QC? QD? QH? QS?"


def test_letters_of_no_known_alphabet_make_every_court_unsure():
    assert read("otherH otherS HD").count("?") == 3


@pytest.mark.parametrize(
    ("figures", "others", "cards"),
    [
        ("KJ", [], "KH JS"),
        ("QK", [], "? ?"),
        ("QK", ["ΘD"], "QH KS JD"),
        ("QK", ["DD"], "KH JS QD"),
    ],
)
def test_k_and_b_are_unsure_if_the_figures_are_greek_and_no_letter_decides(figures, others, cards):
    courts = [evidence_of("KH", figure=figures[0]), evidence_of("BS", figure=figures[1])]
    found = named([*courts, *map(evidence_of, others)]).split()
    assert ["?" if "?" in card else card for card in found] == cards.split()


@pytest.mark.parametrize("rival", ["otherD", "QD", "JS", "BD"])
def test_an_unclear_card_does_not_drag_down_a_clear_one(rival):
    entering = evidence_of("KD", rival=rival)
    assert named([evidence_of("JS", figure="J"), evidence_of("7D"), entering]).startswith("JS 7D ")


def test_a_name_won_only_because_a_neighbour_took_the_likelier_one_is_unsure():
    assert named([evidence_of("5H"), evidence_of("5H", rival="5D")]) == "5H 5D?"


@pytest.mark.parametrize(
    ("taken", "rival", "ranks"),
    [("5H", "5D", ()), ("AS", "AC", ()), ("8H", "6H", (Rank.EIGHT,)), ("KS", "QS", (Rank.KING,))],
)
def test_the_doubt_about_such_a_name_is_the_likelier_one_and_no_other(taken, rival, ranks):
    evidence = [evidence_of(taken), evidence_of(taken, rival=rival), evidence_of("JD")]
    _, seen, _ = PhotoAnalysis(evidence, [], 1).cards()
    assert (seen.unsure, str(seen.runners_up[0][0]), other_ranks(seen)) == (True, taken, ranks)


def test_the_index_has_the_last_word_over_a_picture():
    assert named([evidence_of("AH", figure="Q")]) == "AH"


def test_what_was_settled_holds_until_a_photo_contradicts_it():
    dutch = remembered_alphabets([[("V", Rank.QUEEN)]])
    assert read("VH 7S", dutch) == "QH 7S"
    assert read("VH RS", dutch) == "JH KS"


def test_a_number_with_a_figure_may_be_any_court():
    two = replace(evidence_of("2S"), is_court=0.7)
    assert named([two, replace(evidence_of("3S"), is_court=0.1)]) == "2S? 3S"
    (seen,) = PhotoAnalysis([two], [], 1).cards()
    assert {Rank.JACK, Rank.QUEEN, Rank.KING} <= {*other_ranks(seen)}


@pytest.mark.parametrize(
    ("size", "chance", "card"), [(1, 0.95, "5C"), (0.3, 0.95, "5C?"), (0.3, 1, "5C")]
)
def test_a_tiny_card_is_sure_only_if_it_is_very_clear(size, chance, card):
    five = evidence_of("5C", quad=QUAD * size)
    index = five.index * chance + evidence_of("9C").index * (1 - chance)
    assert named([replace(five, index=index)]) == card
