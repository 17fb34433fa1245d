import json
import shutil
from pathlib import Path

import pytest

from serpentina.pocket.database import PocketDatabase
from serpentina.pocket.host import DEVICE, Pocket
from serpentina.storage.database import Database
from serpentina.words import Language, catalogue
from tests.serpentina.phones import Phone, sheets
from tests.tables import REVOKED

VERSION_1 = Path(__file__).parents[1] / "storage" / "samples" / "version-1.sqlite"


def last_change(pocket):
    return json.loads(pocket.last_change())["result"]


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
    assert reminds()
    change = last_change(pocket)
    phone.start().enter(*range(8)).do("count_backup", change=change)
    assert not reminds()
    wait(days=15)
    assert reminds()  # Of the deals that came after the file was made.
    phone.do("count_backup", change=last_change(pocket))
    wait(days=15)
    assert not reminds()


@pytest.mark.parametrize("has_match", [True, False])
@pytest.mark.parametrize("is_retake", [True, False])
def test_of_two_tabs_photos_the_one_that_gives_way_can_be_brought_back(phone, has_match, is_retake):
    if has_match:
        phone.start()
    if is_retake:
        phone.photograph(doubts={3: "9S"})
    first, second = phone.hold_photo(jpeg=b"first"), phone.hold_photo(REVOKED, jpeg=b"second")
    first()
    assert "in the bin" in second().text
    shown = phone.cards
    assert phone.tap("Bring").cards != shown


def test_its_wording_stands_in_for_sentences_that_exist():
    sections = catalogue(Language.ENGLISH)
    keys = [key.split(".") for key in sections["pocket"]]
    assert keys
    assert all(name in sections[section] for section, name in keys)


def test_a_backup_made_with_the_clock_ahead_does_not_silence_the_reminder(tmp_path, wait):
    pocket = Pocket(str(tmp_path / "file"), "link", "en", None)
    wait(days=365)
    phone = Phone(PocketDatabase(tmp_path / "file"), DEVICE).do("count_backup", change=0)
    wait(days=-365)
    phone.start().enter(*range(8))
    assert "Back up now" in pocket.exchange('{"taps": []}')


def test_erasing_a_match_does_not_hide_later_deals_from_the_reminder(tmp_path, wait):
    pocket = Pocket(str(tmp_path / "file"), "link", "en", None)
    phone = Phone(PocketDatabase(tmp_path / "file"), DEVICE).start().enter(1, 2, 3, 4)
    phone.do("put_off_backup").do("delete_match").open_bin().tap("Delete for", "Delete for")
    phone.start().enter(5).do("end_match")
    wait(days=15)
    assert "Back up now" in pocket.exchange('{"taps": []}')
