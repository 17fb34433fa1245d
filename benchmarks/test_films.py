"""The films' benchmark must be able to fail, and its films must show what their labels say."""

import json
from dataclasses import replace

import pytest

from benchmarks.films import Outcome, measure, tally
from models.training.render.rng import Rng
from models.training.render.story import Mishap, Story
from scoring import parse_table
from scoring.play import laid_out
from scoring.position import Position
from tests.tables import EXAMPLE, EXAMPLE_ROWS
from vision.film import frames_of
from vision.reading import Reading, SeenCard
from vision.watching import WatchedDeal

LABEL = {"rows": EXAMPLE_ROWS, "done_at": 10, "cleared_at": 15, "seen_from_start": False}
COLUMNS = "right with no tap", "asked", "wrong, doubled or invented"


def report(last="KH", confidence=0.99, doubts=()):
    table = parse_table(EXAMPLE.replace("KH", last))
    seen = [SeenCard(card, 0.99, (), ()) for card in table.cards]
    reading = Reading((*seen[:-1], replace(seen[-1], confidence=confidence)), ())
    return WatchedDeal(1, 11, table, reading, None, None, doubts, None)


@pytest.mark.parametrize(
    ("deals", "counts"),
    [
        ([], (0, 0, 0, 0)),
        ([report()], (1, 0, 0, 0)),
        ([report(), replace(report(), at=12)], (1, 0, 1, 0)),
        ([report(doubts=((0, 0),))], (0, 1, 0, 0)),
        ([report("QH", doubts=((1, 5),))], (0, 1, 0, 0)),
        ([report("QH", doubts=((0, 0),))], (0, 0, 1, 0)),
        ([report("KD")], (0, 0, 1, 0)),
        ([report("KD", confidence=0.6)], (0, 0, 1, 1)),
        ([report("8C", confidence=0.6)], (0, 0, 1, 0)),
    ],
)
def test_how_reports_are_counted(deals, counts):
    figures = tally([Outcome("film", "held", [LABEL], deals)])
    assert tuple(map(figures.get, (*COLUMNS, "… but marked, with the right total"))) == counts


def test_a_story_s_play_is_mostly_legal_and_each_table_is_filmed_when_it_is_done():
    story = Story([Mishap.LATE_START, *(one for one in Mishap if one != "late start")], Rng(1))
    tables = [laid_out(deal.played, (0, 0)) for deal in story.deals]
    assert sum(len(Position.of_table(table, (0, 0)).revoked_turns) for table in tables) <= 2
    assert not story.is_filmed(story.deals[0].began_at)
    for deal in story.deals:
        assert story.is_filmed(deal.done_at)
        on_table = [path.at(deal.done_at) for card, path in story.cards if card in deal.played]
        assert sum(pose.tilt == 0 for pose in on_table) == 12


@pytest.mark.training
def test_a_film_is_written_with_its_labels_and_in_each_format(tmp_path):
    from benchmarks.rendered_films import WRITERS, film, write

    def footage(size):
        return film("2", [Mishap.NONE], size, elevation=55, bearing=0, lettering="A J Q K")

    for suffix in WRITERS:
        write(footage((160, 96)), path := tmp_path / f"small{suffix}", fps=1)
        assert {picture().size for _, picture in frames_of(path)} == {(160, 96)}
    write(footage((1280, 720)), tmp_path / "labels.mp4", fps=3)
    assert len(json.loads((tmp_path / "labels.json").read_text())["films"]) == 1
    assert tuple(map(tally(list(measure(tmp_path))).get, COLUMNS)) == (1, 0, 0)
