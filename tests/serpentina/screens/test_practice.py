"""The lesson, and games against the app."""

import re

import pytest

from scoring import parse_card, score
from scoring.play import laid_out
from serpentina.screens.practice import lesson, opponent
from serpentina.storage import devices
from serpentina.words import Language
from tests.serpentina.phones import Phone, all_matches, naming


@pytest.fixture(autouse=True)
def same_cards(monkeypatch, few_samples):
    monkeypatch.setattr("serpentina.storage.match.uuid4", lambda: type("Id", (), {"hex": "a" * 32}))


def take(phone, *cards):
    for card in cards:
        phone.do("take_card", **naming(str(card)))
    return phone


def begin(phone, length="deal", role="director", strength="easy"):
    phone.tap("Learn", "Play against the app")
    return phone.tap("Deal", length=length, role=role, strength=strength).wait()


def do_as_taught(phone):
    game = phone.state.game
    sorted_out = () if game.deal.is_split else game.deal.give + game.deal.show
    wanted = [card for card in lesson.wanted(game) if card not in sorted_out]
    return take(phone, wanted[0]) if wanted else phone.do("lesson_forward")


def play_out(phone, choose=None):
    while not (deal := phone.wait().state.game.deal).is_over:
        if deal.is_split:
            take(phone, choose() if choose else deal.position.legal[0])
        else:
            take(phone, *deal.nine[:6]).do("lay_split")
    return phone


@pytest.mark.parametrize("language", Language)
def test_the_lesson_is_a_legal_deal_that_meets_every_rule(database, language):
    phone, said = Phone(database, language=language).do("learn"), set()
    while (game := phone.state.game).step < len(lesson.STEPS) - 1:
        said.add(phone.text)
        do_as_taught(phone)
    assert len(said) > len(lesson.STEPS)
    assert not game.deal.position.revoked_turns
    scored = score(laid_out(game.deal.played, game.deal.start))
    assert sum(found.wraparound for found in scored.combinations) == 1
    lit = [{*map(parse_card, step.lit.split())} for step in lesson.STEPS if step.lit]
    assert all({*found.cards} in lit for found in scored.combinations)
    assert f" {scored.total} " in phone.text


def test_the_lesson_says_why_a_card_is_not_taken(phone):
    phone.tap("Learn", "Learn the game", "Next")
    assert "could give A♦ too, but this lesson needs the app to hold 4♣" in take(phone, "AD").text
    assert "You have given 7♣ to the app" in take(phone, *lesson.GIVE, "7C").text
    take(phone, "7H", "9H", "JH").tap("Next", "Next")
    assert "The rules allow 2♠ too, but the lesson needs 7♥" in take(phone, "2S").text
    take(phone, "7H").tap("Next", "Next", "Next")
    assert "2♠ does not follow K♦" in take(phone, "2S").text
    assert "lay 2♠" in take(phone, "AD").tap("Play", "Learn", "Learn the game").text


def test_stepping_back_through_the_lesson_shows_each_screen_as_it_was(phone):
    screens = {}
    phone.do("learn")
    while (step := phone.state.game.step) < len(lesson.STEPS) - 1:
        screens.setdefault(step, phone.html)
        do_as_taught(phone)
    for step in reversed(screens):
        phone.tap("Back", "Learn", f"Go on at step {step + 1}" if step else "A guided")
        assert phone.html == screens[step]
    assert phone.tap("Next", "Learn", "Begin the lesson again").state.game.step == 0


def test_a_hints_split_can_be_taken_back(phone):
    own = take(begin(phone), *phone.state.game.deal.nine[:4]).state.game.deal
    assert phone.tap("Hint").wait().tap("Hint").wait().state.game.deal.is_sorted
    assert phone.tap("Take back").state.game.deal == own
    assert "Take back" not in phone.text


def test_a_tie_is_announced(phone, database):
    state = play_out(begin(phone, "match")).state
    state.game.deals *= 8
    with database.write_transaction() as connection:
        devices.save(connection, phone.device, state)
    assert "Level after 8 deals, so two more are played" in phone.text
    assert "9/10" in phone.tap("Next deal").text


def test_a_hint_that_comes_late_leaves_the_players_own_split_alone(phone):
    question = opponent.pending_search(begin(phone).tap("Hint").state)
    card = phone.state.game.deal.nine[0]
    assert question
    assert take(phone, card).wait().state.game.deal.give == (card,)


def test_a_finished_game_can_be_found_again(phone):
    play_out(begin(phone)).tap("Learn", "The last game against the app")
    assert "Next deal" in phone.text
    assert "scored, par" in phone.tap("Review").text


@pytest.mark.parametrize("role", ["director", "defender"])
def test_the_apps_hidden_cards_reach_neither_the_screen_nor_a_hint(phone, database, role):
    begin(phone, role=role)
    if role == "director":
        take(phone, *phone.state.game.deal.nine[:6]).do("lay_split")
    state = phone.do("ask_hint").state
    html, question, deal = phone.html, opponent.pending_search(state), state.game.deal
    theirs = [card for card in deal.position.hand(deal.role.other) if card in deal.hidden]
    others = dict(zip(theirs, deal.view(len(deal.played)).candidates(), strict=False))
    deal.nine, deal.three = (
        tuple(others.get(c, c) for c in held) for held in (deal.nine, deal.three)
    )
    assert theirs != [card for card in deal.position.hand(deal.role.other) if card in deal.hidden]
    with database.write_transaction() as connection:
        devices.save(connection, phone.device, state)
    assert (phone.html, opponent.pending_search(phone.state)) == (html, question)


def test_hints_an_illegal_card_and_taking_back(phone):
    assert "would split them like this" in begin(phone).tap("Hint").wait().text
    phone.tap("Lay them out", "Hint").wait()
    (card,) = phone.state.game.hint
    assert f"would play {card.pretty}" in phone.text
    assert re.search(f"if the hidden cards are .*: {card.pretty} here", phone.text)
    before = take(phone, card).wait().state.game.deal.played
    assert len(before) == 3
    assert phone.tap("Take back").wait().state.game.deal.played == ()
    assert take(phone, card).wait().state.game.deal.played == before
    while (position := phone.state.game.deal.position).legal == position.hand(position.role):
        take(phone, position.legal[0]).wait()
    forbidden = next(card for card in position.hand(position.role) if card not in position.legal)
    assert f"does not follow {position.lead.pretty}" in take(phone, forbidden).text
    assert phone.state.game.deal.position == position


def test_a_late_tap_plays_no_second_card_and_a_late_thought_no_card_at_all(phone):
    take(begin(phone), *phone.state.game.deal.nine[:6]).tap("Lay them out")
    first, second = phone.state.game.deal.position.legal[:2]
    version = phone.page.version
    question = opponent.pending_search(take(phone, first).state)
    phone.send({"do": "take_card", **naming(str(second))}, version).tap("Take back")
    opponent.continue_search(phone.database, phone.device, question)
    assert phone.state.game.deal.played == ()


def test_following_every_hint_is_never_called_a_mistake(phone):
    begin(phone, strength="fair").tap("Hint").wait().tap("Lay them out")
    while not phone.wait().state.game.deal.is_over:
        take(phone, *phone.tap("Hint").wait().state.game.hint)
    assert "A good split" in phone.tap("Review").wait().text
    assert phone.state.game.deal.regret == 0
    assert set(re.findall(r"You: \S+ (\w+)", phone.text)) == {"Hindsight", "Well"}


def test_a_whole_match_ends_in_its_review_and_in_nobodys_record(phone, database):
    real = phone.start().enter(3).match
    play_out(begin(phone, "match", "defender"))
    while not phone.state.game.is_over:
        play_out(phone.tap("Next deal"))
    game = phone.state.game
    assert [deal.role for deal in game.deals[:2]] == ["defender", "director"]
    text = phone.tap("Review the match").wait().text
    assert "With best play, 4 deals each" in text
    assert (
        re.findall(r"(You|The app): (?:best play|to learn)", text) == ["You"] * 2 + ["The app"] * 2
    )
    for screen in (phone.html, phone.tap("The app: to learn", "Try again").html):
        assert re.findall(r"<bdi>(You|The app)</bdi>", screen)[:2] == ["You", "The app"]
    assert phone.do("back").do("back").text == text
    assert all_matches(database) == [real]
    assert "Hint" not in phone.tap("Play").text
