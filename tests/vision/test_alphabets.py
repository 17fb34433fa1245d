from dataclasses import replace

import numpy as np
import pytest

from scoring import Rank
from tests.analyses import evidence_of
from vision.letters import ALPHABETS, GLYPHS, LETTERED_RANKS, LETTERS, remembered_alphabets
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
        ("KH BS", "KH JS"),
        ("WH 7S", "JH? 7S"),  # A rare letter alone may be a strange one, such as N.
        ("WH DS", "JH QS"),
        ("JH QH KH BS DS", "JH QH KH JS QS"),  # Two decks, mixed.
    ],
)
def test_a_letter_is_settled_by_the_others_or_stays_unsure(indices, cards):
    assert read(indices) == cards


def test_a_letter_that_fits_no_alphabet_here_is_guessed_to_be_its_lookalike():
    assert read("VC DC RD BH") == "JC QC KD KH?"
    assert read("JC QC KD BH") == "JC QC KD JH"


def test_a_figure_chooses_the_guess_but_settles_nothing():
    assert named([evidence_of("VH", face="QH"), evidence_of("AS")]) == "QH? AS"
    assert named([evidence_of("VH", face="JH")]) == "JH?"
    jacks = [evidence_of(f"V{suit}", face=f"J{suit}") for suit in "CDHS"]
    assert named(jacks) == "JC? JD? JH? JS?"


def test_letters_of_no_known_alphabet_make_every_court_unsure():
    assert read("otherH otherS HD").count("?") == 3


def test_a_trace_of_strangeness_on_one_court_puts_all_courts_in_doubt():
    strange, plain = evidence_of("KS", rival="otherS", face="KS"), evidence_of("QH", face="QH")
    assert named([strange, plain, evidence_of("7S")]) == "KS? QH? 7S"


def slightly_strange(one):
    other = np.eye(len(GLYPHS))[GLYPHS.index("other")]
    return replace(one, glyphs=0.97 * one.glyphs + 0.03 * other)


def test_a_slightly_strange_letter_is_doubted_unless_its_figure_bears_it_out():
    king = evidence_of("KH", face="KH")
    assert named([slightly_strange(evidence_of("QS", face="QS")), king]) == "QS KH"
    assert named([slightly_strange(evidence_of("QS", face="JS")), king]) == "QS? KH"


def test_a_lone_letter_is_sure_only_if_it_is_very_clear_or_known_from_an_earlier_table():
    queen = evidence_of("QS", face="QS")
    assert named([queen]) == "QS"
    assert named([slightly_strange(queen), evidence_of("QH", face="QH")]) == "QS? QH?"
    assert named([slightly_strange(queen)], remembered_alphabets([[("A", Rank.ACE)]])) == "QS?"
    assert named([slightly_strange(queen)], remembered_alphabets([[("J", Rank.JACK)]])) == "QS"


@pytest.mark.parametrize(
    ("jack", "trace", "expected"),
    [("KnH", 0.05, "KC? JH"), ("KnH", 0.003, "KC JH"), ("BH", 0.05, "KC JH")],
)
def test_a_k_with_a_trace_of_kn_is_doubted_where_jacks_are_lettered_so(jack, trace, expected):
    glyphs = (1 - trace) * evidence_of("KC").glyphs + trace * evidence_of("KnC").glyphs
    assert named([replace(evidence_of("KC"), glyphs=glyphs), evidence_of(jack)]) == expected


def test_an_a_beside_a_figure_is_doubted_for_a_trace_of_the_russian_queen():
    glyphs = 0.97 * evidence_of("AS").glyphs + 0.03 * evidence_of("ДS").glyphs
    courts = [evidence_of("BH", face="JH"), evidence_of("KH", face="KH")]
    assert named([replace(evidence_of("AS", face="QS"), glyphs=glyphs), *courts]) == "QS? JH KH"
    assert named([replace(evidence_of("AS", face="AS"), glyphs=glyphs), *courts]) == "AS JH KH"


def test_an_ace_with_a_figure_is_sure_only_if_its_letter_is_very_clear():
    glyphs = 0.97 * evidence_of("AS").glyphs + 0.03 * evidence_of("4S").glyphs
    ace, king = evidence_of("AS", face="QS"), evidence_of("KH", face="KH")
    assert named([ace, king]) == "AS KH"
    assert named([replace(ace, glyphs=glyphs), king]) == "AS? KH"


def test_doubt_about_a_letter_spreads_to_the_other_cards_that_have_it():
    others = [evidence_of(card, face=card) for card in ("QH", "KH")]
    assert named([slightly_strange(evidence_of("QS", face="JS")), *others]) == "QS? QH? KH"


@pytest.mark.parametrize(("rank", "suit"), [("2", "S"), ("Q", "C")])
def test_large_pips_outweigh_the_small_ones_of_the_index_but_a_figure_does_not(rank, suit):
    one = replace(evidence_of(f"{rank}C", face=f"{rank}S"), face_suits=np.eye(4)[3])
    assert named([one]) == f"{rank}{suit}?"


def test_a_card_with_a_figure_is_a_b_rather_than_an_eight():
    assert named([evidence_of("8H", face="JH"), evidence_of("8S", face="8S")]) == "JH 8S"


@pytest.mark.parametrize(("in_view", "expected"), [((0.97, 0.95), "10D?"), ((1, 0.95), "9D")])
def test_the_pips_are_counted_only_if_both_indices_may_be_clipped(in_view, expected):
    assert named([evidence_of("9D", in_view=in_view, face="10D")]) == expected


def test_the_index_has_the_last_word_over_a_picture():
    assert named([evidence_of("AH", face="QH")]) == "AH"


def test_what_was_settled_holds_until_a_photo_contradicts_it():
    dutch = remembered_alphabets([[("V", Rank.QUEEN)]])
    assert read("VH 7S", dutch) == "QH 7S"
    assert read("VH RS", dutch) == "JH KS"


def checked(first, second):
    return first.with_second_opinion(second.glyphs, second.index_suits)


@pytest.mark.parametrize(("second", "is_unsure"), [("KS", False), ("QS", True), ("KH", True)])
def test_a_card_is_unsure_where_two_networks_differ(second, is_unsure):
    king = checked(evidence_of("KS"), evidence_of(second))
    assert named([king, evidence_of("JD")]).split()[0].endswith("?") == is_unsure


def test_a_second_opinion_that_sees_only_the_colour_leaves_the_suit_sure():
    black = replace(evidence_of("KS"), index_suits=np.array([[0.5, 0, 0, 0.5]] * 2))
    assert named([checked(evidence_of("KS"), black), evidence_of("JD")]) == "KS JD"


def test_a_card_with_both_usual_indices_hidden_is_named_by_its_other_corners():
    hidden = evidence_of("5S", in_view=(0.01, 0.01))
    assert named([hidden]).endswith("?")
    assert named([hidden.with_indices_of(evidence_of("KD"))]) == "KD"


@pytest.mark.parametrize(
    "other", [evidence_of("noneD"), evidence_of("KD", in_view=(0.3, 0.3))], ids=["bare", "covered"]
)
def test_other_corners_that_are_bare_or_covered_count_for_nothing(other):
    usual = evidence_of("5S", rival="6S")
    joined = usual.with_indices_of(other)
    assert np.array_equal(joined.by_indices, usual.by_indices)
    assert joined.lacks_index == usual.lacks_index


def test_a_card_under_another_is_never_a_blend_of_the_two():
    assert named([evidence_of("10H", other_end="KD", in_view=(1, 0.01))]) == "10H"
    assert named([evidence_of("10H", other_end="KD")]) in ("10H?", "KD?")
