import shutil
from dataclasses import replace
from itertools import count
from random import Random
from uuid import uuid4

import pytest

from scoring.errors import InputError
from serpentina.screens import Message, Screens
from serpentina.storage.backup import archive
from serpentina.storage.backup.contents import Losses
from serpentina.storage.backup.merging import Outcome, restore
from serpentina.storage.database import Database
from tests.serpentina.phones import Phone, all_matches, sheets, stored_photos
from tests.serpentina.storage.test_database import run_sql
from tests.serpentina.storage.test_versions import SAMPLES
from tests.tables import REVOKED


def backup_of(database, losses=None):
    return b"".join(archive.write(database, Losses() if losses is None else losses))


@pytest.fixture
def restored(tmp_path):
    """Restores these bytes, into a new database unless one is given."""
    numbers = count()

    def done(content, database=None):
        (folder := tmp_path / f"restore {next(numbers)}").mkdir()
        (folder / "upload").write_bytes(content)
        database = database or Database(folder / "new.sqlite")
        return restore(database, folder / "upload"), database

    return done


@pytest.fixture
def backup(phone, database):
    phone.start("Cveta", "Dado").enter(1).start().photograph().record().enter(3)
    return backup_of(database)


def report(phone, outcome):
    Screens(phone.database).receive(phone.device, Message(uuid4().hex), outcome)
    return phone.text


def test_a_backup_restores_everything_on_another_machine_once(backup, database, restored):
    first, fresh = restored(backup)
    assert (first.outcomes, bool(first.losses)) == ({Outcome.ADDED: 2}, False)
    assert restored(backup, fresh)[0].outcomes == {Outcome.ALREADY_HERE: 2}
    assert (all_matches(fresh), stored_photos(fresh)) == (all_matches(database), [b"a photo"])


def test_a_backup_holds_no_device_and_nothing_deleted(phone, database):
    phone.start("Cveta", "Dado").do("delete_match").start().photograph(jpeg=b"not recorded")
    content = backup_of(database)
    assert b"Boris" in content
    assert not any(part in content for part in (b"Cveta", b"not recorded", phone.device.encode()))


CHANGES = {
    "one more deal": (lambda phone: phone.enter(8), [14, 3, 8]),
    "a correction": (lambda phone: phone.open_deal(2).do("agree", points="9"), [14, 9]),
    "a removal": (lambda phone: phone.do("mend", how="remove", number=2, to=0), [14]),
    "a new name": (
        lambda phone: phone.do("go", page="player", player="Ana").do("rename_player", name="Anka"),
        [14, 3],
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_copy_that_continues_or_corrects_the_other_wins(change, backup, phone, restored):
    act, points = CHANGES[change]
    _, elsewhere = restored(backup)
    act(phone)
    assert restored(backup, phone.database)[0].outcomes == {Outcome.ALREADY_HERE: 2}
    assert restored(backup_of(phone.database), elsewhere)[0].outcomes[Outcome.UPDATED] == 1
    assert all_matches(elsewhere) == all_matches(phone.database)
    assert sheets(elsewhere) == [points, [1]]


@pytest.mark.parametrize(
    ("choice", "kept"),
    [
        ("Keep this one", [[14, 3, 8]]),
        ("Take the backup's", [[14, 3, 9]]),
        ("Keep both", [[14, 3, 8], [14, 3, 9]]),
    ],
)
def test_a_real_conflict_is_settled_by_the_player_once(choice, kept, backup, phone, restored):
    _, elsewhere = restored(backup)
    theirs = backup_of(Phone(elsewhere).join(phone).enter(9).database)
    phone.enter(8)
    for _ in range(2):
        assert restored(theirs, phone.database)[0].outcomes[Outcome.CONFLICT] == 1
    assert phone.tap("Matches").text.count("Deal 3: 8 here, 9 in the backup") == 1
    assert sheets(phone.database) == [[14, 3, 8], [1]]
    phone.tap(choice)
    assert restored(theirs, phone.database)[0].outcomes == {Outcome.ALREADY_HERE: 2}
    assert sorted(sheets(phone.database)) == [[1], *kept]
    assert ("Bring back" in phone.text) == (len(kept) == 1)


def test_a_backup_brings_back_a_deleted_match_and_mends_a_damaged_one(backup, phone, restored):
    before = all_matches(phone.database)
    phone.do("delete_match")
    run_sql(phone.database.path, "UPDATE deals SET points = -4 WHERE points = 1")
    assert restored(backup, phone.database)[0].outcomes == {Outcome.ADDED: 2}
    assert all_matches(phone.database) == before


def test_a_bad_photo_costs_only_that_photo(backup, phone, restored):
    outcome, fresh = restored(backup.replace(b"a photo", b"a phoTo"))
    assert sheets(fresh) == [[14, 3], [1]]
    assert "2 matches restored. Photos left out: 1." in report(phone, outcome)


def test_damage_in_the_database_is_named_when_the_backup_is_made(backup, phone, restored):
    run_sql(phone.database.path, "UPDATE photos SET jpeg = x'00'")
    run_sql(phone.database.path, "UPDATE deals SET points = -4 WHERE points = 1")
    content = backup_of(phone.database, losses := Losses())
    assert "Matches left out: 1. Their players: Cveta – Dado. Photos left out: 1." in report(
        phone, losses
    )
    assert sheets(restored(content)[1]) == [[14, 3]]


def flipped(content, bit):
    changed = bytearray(content)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def test_no_flipped_bit_or_cut_changes_a_match_or_goes_unmentioned(backup, phone, restored):
    phone.start("Ela", "Filip").photograph(REVOKED, jpeg=b"another").record()
    content, chance = backup_of(phone.database), Random(0)
    originals = {match.id: match for match in all_matches(phone.database)}
    used = [at for at, byte in enumerate(content) if byte]
    flips = [flipped(content, 8 * chance.choice(used) + chance.randrange(8)) for _ in range(120)]
    cuts = [content[: chance.randrange(used[-1])] for _ in range(30)]
    for damaged in flips + cuts:
        try:
            outcome, fresh = restored(damaged)
        except InputError:
            assert damaged in cuts
            continue
        found = all_matches(fresh)
        assert outcome.losses or found == list(originals.values())
        assert damaged in cuts or len(found) >= len(originals) - 1
        for match in found:
            deals = zip(match.deals, originals[match.id].deals, strict=True)
            whole = tuple(replace(deal, photo=deal.photo or was.photo) for deal, was in deals)
            assert replace(match, deals=whole) == originals[match.id]


OLD = (SAMPLES / "version-1.sqlite").read_bytes()


def old_after(statement, tmp_path):
    run_sql(copy := shutil.copy(SAMPLES / "version-1.sqlite", tmp_path / "old"), statement)
    return copy.read_bytes()


@pytest.mark.parametrize(
    ("statement", "left"),
    [
        ("UPDATE photos SET jpeg = x'00'", 3),
        ("UPDATE deals SET points = 19 WHERE points = 18", 2),
        ("UPDATE deals SET points = -4 WHERE points = 7", 2),
        ("DELETE FROM deals WHERE points = 18", 2),
    ],
)
def test_an_old_backup_gives_what_passes_its_checks(statement, left, restored, tmp_path):
    outcome, fresh = restored(old_after(statement, tmp_path))
    assert (bool(outcome.losses), len(sheets(fresh))) == (True, left)


@pytest.mark.parametrize("text", [b"first_director", b"deals_by_photo", b"matchesmatches"])
def test_an_old_backup_with_a_damaged_schema_loses_nothing(text, restored):
    outcome, fresh = restored(flipped(OLD, 8 * OLD.index(text) + 7))
    assert (outcome.losses.is_damaged, sheets(fresh)) == (True, sheets(restored(OLD)[1]))


@pytest.mark.parametrize("missing", [1, 2, 50, 4096, 5000, 20_000, 40_000, 61_400])
def test_an_old_backup_that_is_cut_off_changes_no_score(missing, restored):
    whole = sheets(restored(OLD)[1])
    try:
        outcome, fresh = restored(OLD[:-missing])
    except InputError as error:
        outcome, fresh, code = None, None, error.code
    assert outcome.losses if outcome else code == "backup_damaged"
    assert not fresh or all(sheet in whole for sheet in sheets(fresh))


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (lambda _: b"", "backup_foreign"),
        (lambda _: b"plain text" * 999, "backup_foreign"),
        (lambda path: old_after("PRAGMA application_id = 7", path), "backup_foreign"),
        (lambda path: old_after("PRAGMA user_version = 99", path), "backup_newer"),
        (lambda path: old_after("DROP TABLE deals", path)[:5000], "backup_damaged"),
    ],
)
def test_a_file_that_gives_nothing_changes_nothing(content, code, phone, restored, tmp_path):
    before = phone.start().database.path.read_bytes()
    with pytest.raises(InputError) as caught:
        restored(content(tmp_path), phone.database)
    assert (caught.value.code, phone.database.path.read_bytes()) == (code, before)


def test_a_backup_from_a_newer_release_is_refused(database, restored, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(archive, "VERSION", 99)
        content = backup_of(database)
    with pytest.raises(InputError, match="backup_newer"):
        restored(content)
