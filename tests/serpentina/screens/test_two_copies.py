"""A match kept in two places, which exchange backups or send it to each other."""

from codecs import BOM_UTF8

import pytest

from serpentina.screens.history.downloads import download
from serpentina.storage.backup import pacing, restoring
from serpentina.storage.database import Database
from tests.serpentina.phones import Phone, all_matches, backup_of, sheets, stored_photos


@pytest.fixture
def here(phone):
    return phone.start().enter(5, 7, 9)


@pytest.fixture
def new_phone(tmp_path):
    return Phone(Database(tmp_path / "there.sqlite"))


@pytest.fixture
def there(here, new_phone):
    return new_phone.restore(backup_of(here.database)).join(here)


def take_from(source, phone):
    return phone.restore(backup_of(source.database))


def sent(phone):
    return b"".join(download(phone.database, "", f"matches/{phone.match.id}.txt").pieces)


def test_a_deal_removed_here_does_not_count_again_unasked(here, there):
    take_from(there.enter(4), here.remove(3))
    assert here.points == [5, 7]
    assert "Deal 3: – here, 9 in the other copy" in here.tap("Score").text


def test_a_removal_reaches_a_copy_that_has_not_changed(here, there):
    assert "Nothing new" in take_from(there, here.remove(3)).text
    assert "Brought up to date (1): Ana – Boris (5 : 7)" in take_from(here, there).text


def test_a_correction_here_and_more_deals_there_are_both_kept(here, there):
    here.open_deal(1).do("agree", points="6")
    assert take_from(there.enter(4), here).points == [6, 7, 9, 4]


def test_a_deal_photographed_here_and_typed_there_keeps_its_photo(here, there):
    photographed = here.photograph().record().match.deal(4)
    there.enter(14, 2)
    for source, phone in [(there, here), (here, there)]:
        take_from(source, phone)
        assert (phone.points, phone.match.deal(4)) == ([5, 7, 9, 14, 2], photographed)
        assert stored_photos(phone.database) == [b"a photo"]


@pytest.mark.parametrize(
    ("choice", "kept"), [("Keep this one", [8]), ("Take the other", [3]), ("Keep both", [3, 8])]
)
def test_a_real_conflict_is_settled_once(here, there, choice, kept):
    theirs = backup_of(there.enter(3).database)
    here.enter(8).restore(theirs).restore(theirs)
    while_waiting = backup_of(here.database)
    assert here.tap("Matches", "disagree").text.count("Deal 4: 8 here, 3 in the other") == 1
    here.tap(choice)
    for backup in (theirs, while_waiting):
        assert "Nothing new" in here.restore(backup).text
    assert "disagree" not in take_from(here, there).text
    for phone in (here, there):
        assert sorted(sheets(phone.database)) == [[5, 7, 9, last] for last in kept]
    if len(kept) == 1:
        assert f"before it was changed {11 - kept[0]} points" in here.open_bin().text


def test_a_conflict_goes_to_the_bin_with_its_match_and_comes_back_with_it(here, there):
    take_from(there.enter(3), here.enter(8)).do("delete_match")
    assert "with a second copy" in here.open_bin().text
    here.tap("Bring back", "Keep both")
    assert sorted(sheets(here.database)) == [[5, 7, 9, 3], [5, 7, 9, 8]]


def test_a_deleted_match_stays_in_the_bin_unless_play_went_on(here, there):
    here.do("delete_match")
    assert "in the bin (1): Ana – Boris" in take_from(there, here).text
    assert sheets(here.database) == []
    assert sheets(take_from(there.enter(4), here).database) == [[5, 7, 9, 4]]


def test_two_phones_keep_one_rivalry_by_sending_the_match(here, new_phone):
    file = sent(here.photograph(jpeg=b"large" * 9999).record())
    assert len(file) < 10_000
    assert "1 match restored: Ana – Boris (14 : 21)" in new_phone.restore(file).text
    assert "<image" not in new_phone.join(here).open_deal(4).html
    assert here.restore(sent(new_phone.enter(2))).points == [5, 7, 9, 14, 2]
    assert "<image" in here.open_deal(4).html


@pytest.mark.parametrize(
    "vary",
    [lambda file: BOM_UTF8 + file, lambda file: file.replace(b"\n", b"\r\n"), bytes.strip],
    ids=["byte order mark", "CRLF", "no final newline"],
)
def test_a_sent_match_survives_what_mail_does_to_text(here, new_phone, vary):
    assert all_matches(new_phone.restore(vary(sent(here))).database) == [here.match]


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        (lambda file: file.replace(b"Boris", b"Borys"), "cut off or damaged"),
        (lambda file: file[:-20], "cut off or damaged"),
        (lambda file: file.replace(b"format 3", b"format 99"), "newer Serpentina"),
    ],
)
def test_a_changed_sent_match_is_refused(here, new_phone, harm, told):
    assert told in new_phone.restore(harm(sent(here))).text
    assert sheets(new_phone.database) == []


def test_a_backup_has_the_games_against_the_app(here, new_phone):
    game = here.do("practise", length="match", role="director", strength="easy")
    assert "Games against the app restored: 1" in take_from(here, new_phone).text
    assert new_phone.state.games == game.state.games


def test_cancel_before_a_restore_begins_restores_nothing(here, new_phone):
    new_phone.do("cancel_restore", upload="it").restore(backup_of(here.database), "it")
    assert ("restore is cancelled" in new_phone.text, sheets(new_phone.database)) == (True, [])


def test_cancel_during_a_restore_stops_it_and_says_what_came(here, new_phone, monkeypatch):
    backup = backup_of(here.start("Cveta", "Dado").database)
    monkeypatch.setattr(pacing, "BATCH_SECONDS", -1)
    monkeypatch.setattr(pacing.time, "sleep", lambda _: new_phone.do("cancel_restore", upload="it"))
    text = new_phone.restore(backup, "it").text
    assert "cancelled midway. What it had done by then stays. 1 match restored: Ana" in text
    assert sheets(new_phone.database) == [[5, 7, 9]]


@pytest.mark.parametrize("before_the_report", [True, False])
def test_cancel_after_a_restore_is_told_that_it_is_too_late(
    here, new_phone, monkeypatch, before_the_report
):
    def restore_and_cancel(*arguments):
        restored = restoring.restore(*arguments)
        new_phone.do("cancel_restore", upload="it")
        return restored

    if before_the_report:
        monkeypatch.setattr("serpentina.screens.restore", restore_and_cancel)
    new_phone.restore(backup_of(here.database), "it")
    if not before_the_report:
        new_phone.do("cancel_restore", upload="it")
    assert "too late to cancel: the restore had finished. 1 match restored" in new_phone.text


def test_two_phones_that_each_keep_both_end_with_two_matches(here, there):
    backups = [backup_of(phone.enter(last).database) for phone, last in [(here, 8), (there, 3)]]
    for phone, backup in zip((there, here), backups, strict=True):
        watcher, own = Phone(phone.database).join(phone).photograph(), phone.points
        phone.restore(backup).tap("Score", "Keep both")
        assert (phone.points, watcher.points, watcher.draft.deal.points) == (own, own, 14)
    assert "disagree" not in take_from(there, here).text
    assert sorted(sheets(here.database)) == [[5, 7, 9, 3], [5, 7, 9, 8]]


def test_a_forgotten_deal_inserted_in_both_copies_is_one_deal(here, there):
    backups = [backup_of(phone.insert(2, as_deal=1).database) for phone in (here, there)]
    for phone, backup in zip((there, here), backups, strict=True):
        assert "was removed" not in phone.restore(backup).text
        assert phone.points == [2, 5, 7, 9]
        assert "The bin is empty" in phone.open_bin().text


def test_a_watching_phone_is_told_when_the_other_copy_is_taken(here, there):
    watcher = Phone(here.database).join(here)
    take_from(there.enter(3), here.enter(8)).tap("Open the match", "Take the other")
    assert "Deal 4 was changed from 8 to 3 points" in watcher.text
