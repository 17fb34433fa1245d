"""Reviews of real deals and matches, and the corner where play began."""

import json
import re
from datetime import UTC, datetime

import pytest

from scoring import parse_table, review
from scoring.judging import Judgement, Verdict
from scoring.play import CORNERS
from scoring.reasons import Contrast
from scoring.table import CELLS
from serpentina.screens.review import deals
from serpentina.storage import clock, devices, judgements
from serpentina.storage.errors import StorageError, StorageProblem
from tests.scoring.test_review import exhaustive, played_out, table_of
from tests.serpentina.phones import all_matches
from tests.serpentina.screens.test_practice import play_out, take
from tests.tables import EXAMPLE

pytestmark = pytest.mark.usefixtures("few_samples")

TABLES = [table_of(played_out(seed)[0]) for seed in range(3, 7)]
EARLY_REVOKE = "9S 4H 10S 4S KS 8H / 6D 9H 9D 2D 5C QH"


def typed(phone, table):
    return phone.do("paste_table", text=str(table))


def watched(phone, table, cell=0):
    """Recorded with its first card known."""
    return typed(phone, table).do("set_start", cell=cell).do("record", despite="confirm_repeat")


def first_card(phone, number, cell):
    """A tap on the screen as it is now. It arrives when the result is called."""
    wanted = {"deal": phone.match.deal(number).id, "cell": str(cell)}
    (offer,) = (one for one in phone.page.offers if wanted.items() <= one.fields.items())
    return lambda: phone.send(offer.fields, offer.version)


def test_a_corner_is_never_guessed_not_even_from_the_seats_or_the_duty_to_follow(phone):
    watched(watched(phone.start(), TABLES[0].forms()[2], 6), TABLES[1].forms()[2], 6)
    text = typed(phone, "4H 5D 9S 5C 3D 7D / 6H 9H 4S 4C 8D 7H").tap("Review").text
    assert "Where did play begin" in text
    assert "followed" not in text
    assert "could have followed" in phone.do("set_start", cell=6).text


def test_a_match_is_asked_about_in_one_pass_and_unanswered_deals_are_left_out(phone):
    phone.start()
    for table, form in zip(TABLES, (3, 1, 2, 0), strict=True):
        typed(phone, table.forms()[form]).record()
    assert phone.enter(4).tap("Score", "Review the match").text.count("led first") == 4
    for tap in [first_card(phone, number, cell) for number, cell in ((1, 11), (2, 5), (3, 6))]:
        tap()  # All from one screen, faster than it answers.
    text = phone.tap("Review without the rest").wait().text
    assert "Deal 4 is left out until you tap its first card" in text
    assert "Deal 5 has only points" in text
    assert "The sums skip deal 3" in text
    assert "Deal 4 ·" not in text
    pars = [review(table).par for table in TABLES]
    assert re.search(rf" {pars[0]} [\w ]+ With best play, 1 deal each {pars[1]} ", text)
    first_card(phone.tap("Deal 4 is left out"), 4, 0)()
    assert f"2 deals each {pars[1] + pars[3]} " in phone.text


def test_a_first_card_that_another_phone_named_first_stands(phone, other_phone):
    other_phone.join(typed(typed(phone.start(), TABLES[0]).record(), TABLES[1]).record())
    for one in (phone, other_phone):
        one.tap("Score", "Review the match")
    same, other, corrected = (first_card(phone, *at) for at in ((1, 0), (1, 5), (2, 0)))
    first_card(other_phone, 1, 0)()
    assert not same().state.notice
    assert other().state.notice.tone == "error"
    other_phone.open_deal(2).choose(0, "KS").do("replace_deal")
    assert [deal.start for deal in corrected().match.deals] == [(0, 0), None]
    assert first_card(phone, 1, 0)().match.deal(1).start is None


def test_a_match_review_sums_up_what_its_deals_say(phone, other_phone):
    watched(watched(phone.start(), EXAMPLE), TABLES[0]).tap("Score", "Review the match")
    assert "played better" not in phone.text
    text, lost = phone.wait().text, {}
    assert other_phone.join(phone).tap("Score", "Review the match").text == text
    said = " ".join(phone.open_deal(number).tap("Review").text for number in (1, 2))
    for name in ("Ana", "Boris"):
        lost[name] = [*map(int, re.findall(rf"{name}: \S+ A mistake that cost (\d+)", said))]
        hindsight = re.findall(rf"{name}: \S+ Hindsight[^.]* was (\d+)", said)
        assert re.search(rf"{name}: to learn from Deal . · D\w+ · {max(lost[name])} point", text)
        assert (
            str(sum(map(int, hindsight)))
            in re.search(r"(\d+) Points missed.*? (\d+)", text).groups()
        )
    first, second = map(sum, lost.values())
    better = "Ana" if first < second else "Boris"
    assert f"{first} {better} played better Points that mistakes cost {second}" in text


def test_judging_begins_when_the_match_is_over(phone):
    watched(phone.start(), EXAMPLE).wait().tap("Score", "Review the match")
    assert "Judging" in phone.text
    assert "Judging" not in phone.do("end_match").tap("Play").wait().tap("Review").text


def test_a_review_says_that_it_stops_at_a_revoke(phone):
    text = typed(phone.start(), EARLY_REVOKE).tap("Review").do("set_start", cell="0").wait().text
    assert "2 scored, par 7" in text
    assert "The review stops at card" in text
    assert "No play changed" not in text
    assert text.index("could have followed") < text.index("2 scored")
    text = phone.record().tap("Score", "Review the match").text
    assert "Deal 1 is judged only up to" in text
    assert "each must have directed" in text


def test_both_reviews_warn_of_a_doubtful_suit_although_it_changes_no_score(phone):
    phone.start().photograph(doubts={3: "8C"}).tap("Review").do("set_start", cell=0)
    assert "A card was read with doubt" in phone.text
    assert "Deal 1 has a card that was read" in phone.record().tap("Score", "Review the match").text


def test_each_turning_point_gets_a_verdict_and_agreed_points_are_named(phone):
    typed(phone, EXAMPLE).do("agree", points="12").tap("Review").do("set_start", cell="0").wait()
    said = re.findall(r"Card (\d+), (\w+): \S+ (?:A mistake|Hindsight)", phone.text)
    assert [(int(number), who.lower()) for number, who in said] == [
        (turn.play.number, turn.play.role) for turn in review(parse_table(EXAMPLE)).turning_points
    ]
    assert "The cards count 14. The players agreed on 12" in phone.text


@pytest.mark.parametrize("corner", [1, 2])
def test_a_deal_is_replayed_and_taken_over_on_the_board_as_it_lay(phone, corner):
    table, played = TABLES[0].forms()[corner], tuple(played_out(3)[0])
    watched(phone.start(), table, CELLS.index(CORNERS[corner])).tap("Score", "Review the match")
    match, summary, value = phone.match, phone.wait().text, exhaustive(TABLES[0], "sheet")
    assert "Card 1, Ana" in phone.tap("Deal 11").text  # The button's name, and then its text.
    for step in [phone.hold("The next card") for _ in range(6)]:
        step()  # Ahead of the screen.
    replay = phone.text
    assert f"Card 7, Boris: {played[6].pretty}" in replay
    assert f"best play: {value(played[:6])} → {value(played[:7])}" in replay
    late = phone.hold("The next card")
    game = phone.tap("Try again").state.game
    assert game.deal.cells == tuple(card if card in played[:6] else None for card in table.cards)
    assert f"Card 7, Boris: {played[6].pretty} was played here" in late().text
    while not phone.wait().state.game.deal.is_over:
        take(phone, *phone.tap("Hint").wait().state.game.hint)
    assert phone.state.game.deal.points(game.runs) == value(played[:6])
    assert phone.tap("Back to the replay").text == replay
    assert phone.tap("Back to the review").text == summary
    assert phone.match == match


def test_a_second_try_stored_by_format_2_can_be_played_to_its_end(phone, database):
    typed(phone, EXAMPLE).tap("Review").do("set_start", cell=0).tap("Replay card")
    state = json.loads(devices.STATE.dump_json(phone.do("take_over", turn=6).state))
    retry = state["games"]["retry"]
    retry["origin"] = {"turn": 6, "total": 14, "best": 6, "page": "play"}
    retry["deals"][0] |= {"judgements": {}, "laid_from": None}
    with database.write_transaction() as connection:
        connection.execute("UPDATE devices SET state = ?", (json.dumps(state),))
    assert "The first time it was 14" in play_out(phone).text
    assert "14 scored, par 8" in phone.tap("Back to the review").text


def test_with_the_storage_full_a_review_still_shows_what_it_can(phone, monkeypatch):
    def refuse(*_):
        raise StorageError(StorageProblem.DATABASE_UNWRITABLE)

    watched(watched(phone.start(), EXAMPLE), TABLES[0]).tap("Score", "Review the match")
    monkeypatch.setattr(judgements, "save", refuse)
    assert re.search("With best play.* Judging", phone.wait().text)


@pytest.mark.parametrize(
    ("losses", "said"),
    [
        ((5, 1), "Yes. A deal's mistakes cost 5.5 points in the earlier months, and 1.5"),
        ((1, 5), "it has slipped"),
        ((3, 3), "No clear change"),
        ((3,), "Too early to say"),
    ],
)
def test_a_players_page_says_whether_mistakes_cost_less(phone, database, monkeypatch, losses, said):
    monkeypatch.setattr("scoring.match_review.FEWEST_FOR_A_TREND", 2)
    for month, loss in enumerate(losses, 1):
        monkeypatch.setattr(clock, "now", lambda at=month: datetime(2026, at, 9, tzinfo=UTC))
        phone.start()
        for table in TABLES[2 * month - 2 : 2 * month]:
            watched(phone, table)
        phone.do("end_match")
        with database.write_transaction() as connection:
            for turn, deal in enumerate(deals.of_match(phone.match)):  # Ana's first card in each.
                contrast = Contrast(*deal.end.played[:2])
                own = Judgement(turn, Verdict.MISTAKE, contrast, loss + turn)
                others = Judgement(1 - turn, Verdict.MISTAKE, contrast, 9)
                unlucky = Judgement(turn + 4, Verdict.HINDSIGHT, contrast, 7)
                judgements.save(connection, deal.name, (own, others, unlucky))
    assert len(all_matches(database)) == len(losses)
    assert said in phone.do("go", page="player", player="Ana").text
    assert f"Jan 2026 {losses[0]}.5" in phone.text


def test_a_review_asks_for_the_suits_when_it_needs_them(phone, other_phone):
    phone.start().do("paste_table", text="5 J 2 8 8 8 / 5 2 4 3 5 K").record()
    other_phone.join(phone)
    phone.do("go", page="review", match=phone.match.id).tap("until you add its suits")
    for card in EXAMPLE.replace("/", "").split():
        assert "Which suit is the marked card?" in phone.text
        if card == "8D":  # The 8♠ is taken.
            assert phone.do("give_suit", suit="S").cards[4] == "8"
        phone.do("give_suit", suit=card[-1])
    assert "14 scored, par 8" in phone.do("set_start", cell=0).text
    assert str(phone.match.deal(1).table) == EXAMPLE
    assert "was changed" not in other_phone.text
    assert "The bin is empty" in phone.open_bin().text
