"""The day's puzzle, graded ones, and a player's own mistakes."""

import re
from datetime import UTC, datetime

import pytest

from scoring import parse_cards, parse_table
from scoring.judging import Judgement, Verdict
from scoring.reasons import Contrast
from scoring.solver import best_first, values
from serpentina.screens.review.judge import Judge
from serpentina.storage import clock
from serpentina.storage.database import Database
from tests.serpentina.phones import Phone, backup_of
from tests.serpentina.screens.test_practice import begin, play_out, take
from tests.serpentina.screens.test_reviewing import watched
from tests.tables import EXAMPLE

pytestmark = pytest.mark.usefixtures("few_samples")


def ranked(phone):
    game = phone.state.game
    points = values(game.deal.position, game.runs)
    return best_first(points, points, game.deal.role)


def due(phone):
    return int((re.findall(r"(\d+) mistakes? to solve", phone.wait().text) or [0])[0])


def test_the_days_puzzle_is_the_same_on_every_phone_whatever_its_house_rule(
    phone, tmp_path, monkeypatch
):
    monkeypatch.setattr(clock, "now", lambda: datetime(2026, 3, 7, 12, tzinfo=UTC))
    other = Phone(Database(tmp_path / "other"), timezone=UTC).tap("Settings", "Straight runs")
    phone.timezone = UTC
    first, second = (one.tap("Learn", "Puzzle of the day").state.game for one in (phone, other))
    assert (first.deal, first.runs) == (second.deal, second.runs)
    # Pinned, since every release and every Python must give this day these cards.
    assert " ".join(map(str, first.deal.played)) == "QC JC KS 9S"
    assert ["Runs in this puzzle" in one.text for one in (phone, other)] == [False, True]


def test_a_wrong_card_is_answered_and_the_right_one_explained(phone, monkeypatch):
    # A Monday, since at weekends the day's puzzle is labelled "Hard" too.
    monkeypatch.setattr(clock, "now", lambda: datetime(2026, 3, 2, 12, tzinfo=UTC))
    best, *_, worst = ranked(phone.tap("Learn", "More puzzles", "Hard"))
    game, late = phone.state.game, phone.hold("Show the solution")
    points = values(game.deal.position, game.runs)
    assert f"makes sure of {points[best]} points" in phone.text
    assert f"After {worst.pretty}, best play gives {points[worst]}" in take(phone, worst).text
    assert (
        f"Yes, {best.pretty} is best. With best play: {best.pretty} here"
        in take(phone, best).wait().text
    )
    assert [f"→ {points[card]} point" in phone.text for card in (best, worst)] == [True, True]
    late()
    assert phone.state.game.deal.played == (*game.deal.played, best)
    assert "holds the Director to" in phone.tap("Next puzzle").text
    assert "is best" in phone.tap("Show the solution").text
    assert "later. Solved: 1." in phone.do("back").text


def test_days_in_a_row_are_counted_and_a_backup_keeps_them(phone, database, tmp_path, wait):
    for _ in range(2):
        wait(days=1)
        take(phone, ranked(phone.tap("Learn", "Puzzle of the day"))[0])
    assert "Solved · 2 days in a row" in phone.do("back").text
    new = Phone(Database(tmp_path / "new")).do("new_puzzle", grade="easy")
    assert "Solved · 2 days in a row" in new.restore(backup_of(database)).tap("Learn").text
    wait(days=1)
    assert re.search("(Easy|Medium|Hard) · 2 days in a row", phone.text)
    wait(days=1)
    assert "days in a row" not in phone.text


def test_a_real_mistake_comes_back_until_it_is_solved_at_the_first_try(phone):
    watched(phone.start(), EXAMPLE).do("go", page="player", player="Boris")
    assert (count := due(phone)) >= 1
    name = phone.tap("Mistakes as puzzles").state.game.puzzle.name
    assert re.search(r"Card \d+, Boris: \S+ was played here", phone.text)
    best, *_, worst = ranked(phone)
    assert "This one will come back" in take(phone, worst, best).text
    assert due(phone.do("back")) == count
    solved = []
    phone.tap("Mistakes as puzzles")
    while game := phone.state.game:
        solved.append(game.puzzle.name)
        assert "Solved!" in take(phone, ranked(phone)[0]).text
        phone.tap("Next puzzle")
    assert (len(solved), solved[-1]) == (count, name)
    assert "All these mistakes are solved" in phone.text
    assert due(phone) == 0


def test_mistakes_in_practice_outlast_their_game(phone, monkeypatch):
    monkeypatch.setattr("serpentina.storage.match.uuid4", lambda: type("Id", (), {"hex": "a" * 32}))
    play_out(begin(phone, role="defender"), lambda: ranked(phone)[-1])
    assert (count := due(phone.tap("Learn", "More puzzles")))
    assert due(begin(phone).tap("Learn", "More puzzles")) == count
    assert "hidden card" not in phone.tap("Against the app").html


def test_the_card_that_a_review_taught_solves_its_puzzle_even_if_another_is_better(
    phone, monkeypatch
):
    table = parse_table("8S 6D AS 5S 9C 4H / 8C 8D 7S 5C 9S AC")
    taught, played = parse_cards("AS 8S")
    mistake = Judgement(0, Verdict.MISTAKE, Contrast(taught, played), 2, 1)
    monkeypatch.setattr(Judge, "of", lambda *_: (mistake,))
    watched(phone.start(), table).do("own_puzzle", player="Ana")
    assert ranked(phone)[0] != taught
    assert "Yes, A♠ does it." in take(phone, taught).text
    assert "All these mistakes are solved" in phone.tap("Next puzzle").text
