"""The benchmark must be able to fail."""

import io
import json
from zipfile import ZipFile

import pytest

from benchmarks.accuracy import differences, measure_folder, shortfalls, tally
from benchmarks.judging import judge_scene, judge_table
from benchmarks.readers import LocalReader
from scoring import parse_card
from serpentina.storage import misreads
from serpentina.storage.database import Database
from tests.pictures import EXAMPLE_PHOTO, saved, without
from tests.serpentina.phones import Phone
from tests.tables import EXAMPLE_CARDS, EXAMPLE_ROWS
from vision.runtime import SHIPPED_NETWORKS

READER = LocalReader(SHIPPED_NETWORKS)
CARDS = tuple(map(parse_card, EXAMPLE_CARDS))


def judged(label, photo=EXAMPLE_PHOTO):
    return judge_table("tables", "example", photo, label, READER)


def relabelled(cell, card):
    return (*CARDS[:cell], card and parse_card(card), *CARDS[cell + 1 :])


def test_a_table_is_right_from_any_side_but_not_in_another_order():
    assert judged(CARDS[::-1]).right
    swapped = judged((CARDS[1], CARDS[0], *CARDS[2:]))
    assert (swapped.right, swapped.cards_right) == (False, 10)


@pytest.mark.parametrize(("card", "silently_wrong"), [("9S", True), ("8C", False), (None, True)])
def test_only_a_wrong_total_is_silently_wrong(card, silently_wrong):
    outcome = judged(relabelled(3, card))
    assert (outcome.right, outcome.silently_wrong) == (False, silently_wrong)


def test_a_refused_photo_is_a_miss_but_not_a_silent_one():
    outcome = judged(CARDS, saved(without(*range(6))))
    assert (outcome.right, outcome.cards_right, outcome.silently_wrong) == (False, 0, False)


def test_cards_beyond_the_label_are_phantoms():
    outcome = judge_scene("scenes", "example", EXAMPLE_PHOTO, list(CARDS[:10]), READER)
    assert (outcome.right, outcome.cards_right, outcome.phantoms) == (False, 10, 2)


def test_a_covered_card_is_no_phantom_and_a_sure_phantom_is_counted():
    outcome = judge_scene("scenes", "example", EXAMPLE_PHOTO, CARDS[:10], READER, CARDS[10:11])
    assert (outcome.phantoms, outcome.sure_mistakes) == (1, 1)


def test_a_sure_card_is_never_excused():
    label = relabelled(3, "9S")
    assert not judge_table("tables", "example", EXAMPLE_PHOTO, label, READER, label).right


def test_the_apps_export_of_corrected_photos_is_such_a_folder(tmp_path):
    phone = Phone(Database(tmp_path / "database")).start()
    phone.photograph(jpeg=EXAMPLE_PHOTO.read_bytes(), doubts={3: "9S"}).choose(3, "9S").record()
    misreads.write_zip(phone.database, file := io.BytesIO())
    ZipFile(file).extractall(tmp_path)
    (outcome,) = measure_folder(tmp_path / misreads.FOLDER, READER, degraded=False)
    assert outcome.cards_right == 11


def test_a_folder_is_tallied_and_held_to_its_floors(tmp_path):
    (tmp_path / "one.jpg").write_bytes(EXAMPLE_PHOTO.read_bytes())
    tables = [{"file": name, "rows": EXAMPLE_ROWS} for name in ("one.jpg", "absent.jpg")]
    (tmp_path / "labels.json").write_text(json.dumps({"tables": tables}))
    outcomes = list(measure_folder(tmp_path, READER, degraded=False))
    assert tally(outcomes, "tables")["right"] == 1
    floors = {"tables": {"at least": {"right": 2, "cards right": 12}, "at most": {"photos": 1}}}
    assert list(shortfalls(outcomes, floors)) == [
        "tables: 1 right, below 2",
        "tables: 2 photos, above 1",
    ]


def test_a_table_that_the_browser_reads_otherwise_is_named():
    here, there = judged(CARDS), judged(CARDS, saved(without(8)))
    assert not list(differences([here], [here]))
    assert len(list(differences([here, here], [here, there]))) == 1
