from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import Card, Table, TableError, parse_card, parse_table, review, score, split
from tests.tables import EXAMPLE, EXAMPLE_CARDS, tables


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("10h", "10H"),
        ("Th", "10H"),
        ("10♥", "10H"),
        ("t♡", "10H"),
        ("Q♥\ufe0f", "QH"),
        ("♠Q", "QS"),
        ("5-herc", "5H"),
        ("J karo", "JD"),
        ("kec pik", "AS"),
        ("DAMA TREF", "QC"),
        ("žandar herc", "JH"),
        ("z\u030candar herc", "JH"),
        ("zandar herc", "JH"),
        ("краљ пик", "KS"),
        ("ace of spades", "AS"),
        ("as", "AS"),
        ("dečko karo", "JD"),
        ("дечко каро", "JD"),
        ("as karo", "AD"),
    ],
)
def test_a_card_as_people_type_it(typed, card):
    assert str(parse_card(typed)) == card


@pytest.mark.parametrize(
    "typed",
    [
        EXAMPLE.lower(),
        EXAMPLE.replace("/", "|"),
        EXAMPLE.replace(" / ", "\r\n") + "\r\n\r\n",
        "\ufeff" + EXAMPLE.replace(" ", "\u00a0"),
        *(gap.join(EXAMPLE_CARDS) for gap in (" ", ",", ", ", ";", "\t", "\n")),
        "5♥J♦2♣8♠8♦8♥/5♣2♦4♣3♠5♦K♥",
        "5-herc, J karo, 2 tref, 8 pik, 8 karo, 8 herc / "
        "5 tref 2 karo 4 tref 3 pik 5 karo kralj herc",
    ],
)
def test_a_table_as_people_type_it(typed):
    assert str(parse_table(typed)) == EXAMPLE


@pytest.mark.parametrize(
    ("typed", "code", "facts"),
    [
        ("", "card_count", {"count": 0}),
        (" ".join(EXAMPLE_CARDS[:11]), "card_count", {"count": 11}),
        (EXAMPLE + " AS", "row_length", {"row": 2, "count": 7}),
        (EXAMPLE.replace("8H /", "/ 8H"), "row_length", {"row": 1, "count": 5}),
        (EXAMPLE + " / AS AD", "row_count", {"count": 3}),
        (EXAMPLE.replace("JD", "1X"), "unknown_card", {"text": "1X"}),
        (EXAMPLE.replace("JD", "11D"), "unknown_card", {"text": "11D"}),
        (EXAMPLE.replace("JD", "dama žir"), "unknown_card", {"text": "dama žir"}),
        (EXAMPLE.replace("JD", "5♥"), "duplicate_card", {"cards": "5H"}),
        ("8 J 8 8 8 8 / 5 2 4 3 5 K", "five_of_a_rank", {"rank": "8", "count": 5}),
        ("8H 8D 8C 8S 8 J / 5 2 4 3 5 K", "five_of_a_rank", {"rank": "8", "count": 5}),
        ("5 J 2 8 8 X / 5 2 4 3 5 K", "unknown_card", {"text": "X"}),
        ("5 J 2 8 8 8 / 5 2 4 3 kralj pikk", "unknown_card", {"text": "kralj pikk"}),
        ("5 J 2 88 8 / 5 2 4 3 5 K", "unknown_card", {"text": "88"}),
        ("5H " * 1000, "text_too_long", {"limit": 2000}),
    ],
)
def test_a_mistake_is_named(typed, code, facts):
    with pytest.raises(TableError) as caught:
        parse_table(typed)
    assert (caught.value.code, caught.value.facts) == (code, facts)


@given(tables(), st.sets(st.integers(0, 11)))
def test_suits_can_be_left_out_and_are_never_invented(table, bare):
    cards = tuple(Card(card.rank) if at in bare else card for at, card in enumerate(table.cards))
    typed = parse_table(str(Table(cards)))
    assert (typed.cards, score(typed).total) == (cards, score(table).total)


@pytest.mark.parametrize("use", [review, lambda table: split(table.cards[:9])])
def test_whatever_plays_the_cards_asks_for_their_suits(use):
    with pytest.raises(TableError, match=r"suits_missing cards=J$"):
        use(parse_table(EXAMPLE.replace("JD", "J")))


@given(tables())
def test_a_table_reads_back_what_it_prints(table):
    assert parse_table(str(table)) == table


@given(st.integers(0, len(EXAMPLE)), st.text(max_size=4))
def test_any_typo_gives_a_table_or_a_table_error(place, typo):
    with suppress(TableError):
        assert len(parse_table(EXAMPLE[:place] + typo + EXAMPLE[place:]).cards) == 12
