"""Reviews of real deals and matches, and the corner where play began."""

import re

import pytest

from scoring import parse_table, review
from scoring.corners import legal_starts
from scoring.match_review import player_review
from tests.scoring.test_review import played_out, table_of
from tests.serpentina.screens.test_practice import take
from tests.tables import EXAMPLE

TABLES = [table_of(played_out(seed)[0]) for seed in range(40)]
UNCLEAR = [table for table in TABLES if len(legal_starts(table)) > 1]
CLEAR = [table for table in TABLES if len(legal_starts(table)) == 1]
EARLY_REVOKE = "9S 4H 10S 4S KS 8H / 6D 9H 9D 2D 5C QH"


def typed(phone, table):
    return phone.do("paste_table", text=str(table))


def test_the_corner_is_asked_for_only_when_nothing_points_to_one(phone):
    assert "Corner guessed" in typed(phone.start(), CLEAR[0]).tap("Review").text
    phone.do("discard")
    assert "Where did play begin" in typed(phone, UNCLEAR[0].forms()[3]).tap("Review").text
    phone.do("set_start", cell="11").record()
    text = typed(phone, UNCLEAR[1].forms()[3]).tap("Review").text
    assert "Corner guessed" in text
    assert f"par {review(UNCLEAR[1]).par}" in text


@pytest.mark.parametrize("seed", range(12))
def test_nobody_is_accused_on_a_guessed_corner(phone, seed):
    played, planted = played_out(seed, revoke=True)
    typed(phone.start(), TABLES[0]).tap("Review").do("set_start", cell="0").record()
    assert "could have followed" not in typed(phone, table_of(played)).tap("Review").text
    assert ("could have followed" in phone.do("set_start", cell="0").text) == bool(planted)


def test_a_review_says_that_it_stops_at_a_revoke(phone):
    text = typed(phone, EARLY_REVOKE).tap("Review").do("set_start", cell="0").text
    assert "2 scored, par 7" in text
    assert "The review stops at card" in text
    assert "No play changed" not in text
    assert text.index("could have followed") < text.index("2 scored")


def test_the_account_of_a_match_adds_up_past_a_revoke(phone):
    typed(phone.start(), EARLY_REVOKE).tap("Review").do("set_start", cell="0").do("back").record()
    text = phone.do("go", page="review").text
    assert "Par 7 0 Scored 2 0 Lost as Director 0 0 Given away as Defender 0 0" in text
    assert "Change after not following -5 0" in text


def test_a_turning_point_names_who_lost_what_and_agreed_points_are_named(phone):
    typed(phone, EXAMPLE).do("agree", points="12").tap("Review").do("set_start", cell="0")
    turns = review(parse_table(EXAMPLE)).turning_points
    said = re.findall(r"(Director lost|Defender gave away) (\d+)", phone.text)
    assert [(who.split()[0].lower(), int(n)) for who, n in said] == [
        (t.play.role, t.gain) for t in turns
    ]
    assert "The cards count 14. The players agreed on 12" in phone.text


def test_par_and_the_plays_add_up_to_the_score():
    reviews = dict(enumerate(map(review, [*TABLES[:7], parse_table(EARLY_REVOKE)]), 1))
    first, second = (player_review(seat, reviews) for seat in (0, 1))
    for own, other in ((first, second), (second, first)):
        assert (
            own.scored == own.par - own.lost_as_director + other.lost_as_defender + own.past_revokes
        )
        assert [turn.gain for _, turn in own.costliest] == sorted(
            (t.gain for _, t in own.costliest), reverse=True
        )
    assert (first.past_revokes, second.past_revokes) == (0, -5)


def test_a_match_is_reviewed_in_one_tap_and_a_play_tried_again(phone):
    phone.start()
    for table in (CLEAR[0], CLEAR[1], *UNCLEAR[:5]):
        typed(phone, table).record()
    match = phone.enter(99).enter(99).match
    text = phone.tap("Review").text
    assert "Where did" not in text
    assert "only points: 8" in text
    assert text.count("Try again") == 6

    game = phone.tap("Try again").state.game
    assert len(game.deal.played) == game.origin.turn
    assert "Take back" not in phone.text
    assert f"you play the {game.deal.role.title()}'s cards" in phone.text
    while not phone.wait().state.game.deal.is_over:
        take(phone, *phone.tap("Hint").wait().state.game.hint)
    assert phone.state.game.deal.points(game.runs) == game.origin.best
    assert phone.tap("Back to the review").text == text
    assert phone.match == match


def test_the_match_review_asks_for_one_corner_and_guesses_the_rest(phone):
    phone.start()
    for table in [table for table in TABLES if len(legal_starts(table)) > 2][:2]:
        typed(phone, table).record()
    assert "Where did deal 1 begin" in phone.tap("Score", "Review the match").text
    assert "Where did" not in phone.do("set_start_of", number="1", cell="0").text


def test_a_review_asks_for_the_suits_when_it_needs_them(phone, other_phone):
    phone.start().do("paste_table", text="5 J 2 8 8 8 / 5 2 4 3 5 K").record()
    other_phone.join(phone)
    phone.do("go", page="review", match=phone.match.id).tap("Add the suits of deal 1")
    for card in EXAMPLE.replace("/", "").split():
        assert "Which suit is the marked card?" in phone.text
        if card == "8D":  # The 8♠ is taken.
            assert phone.do("give_suit", suit="S").cards[4] == "8"
        phone.do("give_suit", suit=card[-1])
    assert "14 scored, par 8" in phone.do("set_start", cell=0).text
    assert str(phone.match.deal(1).table) == EXAMPLE
    assert "was changed" not in other_phone.text
    assert "The bin is empty" in phone.open_bin().text
