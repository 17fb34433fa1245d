import json
import shutil
from pathlib import Path

from serpentina.pocket.database import PocketDatabase
from serpentina.pocket.host import DEVICE, Pocket
from serpentina.storage.database import Database
from serpentina.words import Language, catalogue
from tests.serpentina.phones import Phone, sheets

VERSION_1 = Path(__file__).parents[1] / "storage" / "samples" / "version-1.sqlite"


def test_an_older_database_is_upgraded_in_place(tmp_path):
    ours, theirs = (shutil.copy(VERSION_1, tmp_path / name) for name in ("ours", "theirs"))
    assert sheets(PocketDatabase(ours)) == sheets(Database(theirs)) != []


def test_a_backup_is_asked_for_between_matches_and_not_again_for_two_weeks(tmp_path, wait):
    pocket = Pocket(str(tmp_path / "file"), "link", "en", None)
    phone = Phone(PocketDatabase(tmp_path / "file"), DEVICE)

    def reminds():
        return "Back up now" in json.loads(pocket.exchange('{"taps": []}'))["result"]["html"]

    phone.start().enter(*range(7))
    assert not reminds()
    phone.enter(7)
    assert reminds()
    phone.do("put_off_backup").start().enter(*range(8))
    assert not reminds()
    wait(days=15)
    assert reminds()
    pocket.download("backup", lambda _: None)
    wait(days=15)
    assert not reminds()


def test_its_wording_stands_in_for_sentences_that_exist():
    sections = catalogue(Language.ENGLISH)
    keys = [key.split(".") for key in sections["pocket"]]
    assert keys
    assert all(name in sections[section] for section, name in keys)


def test_a_backup_made_with_the_clock_ahead_does_not_silence_the_reminder(tmp_path, wait):
    pocket = Pocket(str(tmp_path / "file"), "link", "en", None)
    wait(days=365)
    pocket.download("backup", lambda _: None)
    wait(days=-365)
    Phone(PocketDatabase(tmp_path / "file"), DEVICE).start().enter(*range(8))
    assert "Back up now" in pocket.exchange('{"taps": []}')


def test_erasing_a_match_does_not_hide_later_deals_from_the_reminder(tmp_path, wait):
    pocket = Pocket(str(tmp_path / "file"), "link", "en", None)
    phone = Phone(PocketDatabase(tmp_path / "file"), DEVICE).start().enter(1, 2, 3, 4)
    phone.do("put_off_backup").do("delete_match").open_bin().tap("Delete for", "Delete for")
    phone.start().enter(5).do("end_match")
    wait(days=15)
    assert "Back up now" in pocket.exchange('{"taps": []}')
