"""What a release has stored opens whole in every later one."""

import shutil
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest

from serpentina.storage.backup.restoring import Outcome, restore
from serpentina.storage.errors import StorageError
from serpentina.storage.schema import VERSION
from tests.serpentina.phones import Phone, all_matches, sheets, stored_photos
from tests.serpentina.storage.test_database import run_sql
from tests.tables import EXAMPLE
from vision.photo import open_photo

SAMPLES = Path(__file__).with_name("samples")
DEVICE = "0123456789abcdef01234567"


def install(sample, database):
    database.path.parent.mkdir()
    shutil.copy(SAMPLES / sample, database.path)


def assert_has_the_samples_matches(database):
    matches = all_matches(database)
    first, agreed, points_only = matches[0].deals
    assert (matches[0].names, matches[0].runs) == (("Đorđe", "Милица"), "every")
    assert (str(first.table), first.points, first.start) == (EXAMPLE, 18, (0, 0))
    assert (first.spots[11].unsure, first.spots[11].other_ranks) == (True, (12,))
    assert (agreed.points, agreed.agreed, agreed.table is None) == (4, True, False)
    assert (points_only.points, points_only.table) == (7, None)
    assert open_photo(stored_photos(database)[0]).pixels.shape == (280, 600, 3)
    listed = [(match.standing.totals, match.ended_early) for match in matches]
    assert listed == [((25, 4), False), ((2, 0), True), ((21, 20), False)]


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_the_sample_of_every_version_opens_whole(version, database):
    install(f"version-{version}.sqlite", database)
    assert_has_the_samples_matches(database)
    phone = Phone(database, DEVICE)
    # A deal was left half corrected, in Serbian.
    assert "je premeštena" in phone.text
    assert "Ovo liči na isti sto" in phone.do("undo").text
    assert phone.tap("Ipak upiši").points == [18, 4, 7, 18]
    assert "Ana 1 : 0 Boris" in phone.do("go", page="player", player="Ana").text


@pytest.mark.parametrize("sample", sorted(file.name for file in SAMPLES.glob("version-?.*")))
def test_every_sample_restores(sample, database, tmp_path):
    restored = restore(database, Path(shutil.copy(SAMPLES / sample, tmp_path)))
    assert (restored.outcomes, bool(restored.losses)) == ({Outcome.ADDED: 3}, False)
    assert_has_the_samples_matches(database)


def test_an_old_backup_adds_nothing_to_its_upgraded_database(database, tmp_path):
    install("version-1.sqlite", database)
    Phone(database, DEVICE).do("discard").open_deal(3).do("agree", points="8")
    restored = restore(database, Path(shutil.copy(SAMPLES / "version-1.sqlite", tmp_path)))
    assert restored.outcomes == {Outcome.ALREADY_HERE: 3}


def test_an_old_match_that_is_damaged_stays_listed_until_a_backup_replaces_it(database):
    install("version-1.sqlite", database)
    run_sql(database.path, "UPDATE deals SET points = -4 WHERE points = 7")
    assert "A stored match is damaged" in Phone(database).tap("Matches", "Ended early").text
    Phone(database).restore((SAMPLES / "version-1.sqlite").read_bytes())
    assert_has_the_samples_matches(database)


def test_an_old_database_that_has_lost_its_version_is_not_taken_for_an_empty_one(database):
    install("version-2.sqlite", database)
    run_sql(database.path, "PRAGMA user_version = 0")
    before = database.path.read_bytes()
    with pytest.raises(StorageError):
        database.check()
    assert database.path.read_bytes() == before


def test_a_sent_match_of_version_3_opens(phone):
    phone.restore((SAMPLES / "version-3-match.txt").read_bytes())
    assert sheets(phone.database) == [[18, 4, 7]]


def old_case(name):
    return (SAMPLES / "version-2-cases" / name).read_bytes()


def test_version_2_opens_with_its_open_deals_its_bin_and_its_unsettled_copy(database):
    install("version-2-cases/evening.sqlite", database)
    assert sheets(database) == [[], [], [8], [1, 6], [5, 14, 9]]
    assert all_matches(database)[2].names == ("Zoran", "Zoran")
    assert stored_photos(database) == [b"discarded", b"open", b"recorded", b"rival"]
    in_bin = Phone(database).open_bin().text
    for entry in ("Cveta – Dado 7 : 0", "Deal 4, removed 3 points", "Discarded table 0 points"):
        assert entry in in_bin
    assert "Start a match with it" in Phone(database, "alone").text
    # Two phones had different tables open for deal 4.
    assert "Record 20 for Boris" in Phone(database, "second").text
    first = Phone(database, "first").tap("Bin")
    first.send(*next((o.fields, o.version) for o in first.page.offers if "draft" in o.fields))
    first.tap("Record 3 for Boris")
    assert Phone(database, "corrector").tap("Save as 12").points == [5, 12, 9, 3]
    assert Phone(database, "copier").tap("disagree", "Take the other").points == [1, 4]
    assert "Ana 0 : 0 Zoran" in Phone(database).do("go", page="player", player="Zoran").text


@pytest.mark.parametrize("name", ["evening.backup", "evening.sqlite"])
def test_version_2_restores_with_its_unsettled_copy(name, phone):
    phone.restore(old_case(name)).tap("Matches", "disagree", "Keep both")
    assert sorted(sheets(phone.database)) == [[], [], [1, 4], [1, 6], [5, 14, 9], [8]]
    assert "Nothing new" in phone.restore(old_case(name)).text


@pytest.mark.parametrize("order", list(permutations(["earlier", "later", "elsewhere"])))
def test_old_backups_of_one_match_merge_without_doubling_a_deal(order, phone):
    for name in order:
        assert "disagree" not in phone.restore(old_case(f"{name}.backup")).text
    assert sheets(phone.database) == [[5, 14, 9, 2]]


KILLED_MIDWAY = """
import os, sys
from pathlib import Path
from serpentina.storage import database, migration

def die(connection, *_):
    connection.execute("INSERT INTO photos VALUES ('', ?)", (os.urandom(8_000_000),))
    os._exit(1)  # With more written than the cache holds, so that the file has changed.

migration._convert_device = die
database.Database(Path(sys.argv[1])).check()
"""


def test_the_upgrade_keeps_a_copy_and_survives_a_kill(database):
    install("version-1.sqlite", database)
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY, database.path]).returncode == 1
    assert database.path.stat().st_size > 1_000_000
    assert_has_the_samples_matches(database)
    (copy,) = set(database.path.parent.iterdir()) - {database.path}
    assert copy.name == "serpentina.version-1.sqlite"
    assert copy.read_bytes() == (SAMPLES / "version-1.sqlite").read_bytes()
