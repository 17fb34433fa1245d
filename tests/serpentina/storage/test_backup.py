import shutil
import tracemalloc
from itertools import count
from random import Random

import pytest

from scoring.errors import InputError
from serpentina.screens.history.downloads import download
from serpentina.storage.backup import archive
from serpentina.storage.backup.restoring import Outcome, restore
from serpentina.storage.database import Database
from tests.serpentina.phones import Phone, all_matches, backup_of, sheets, stored_photos
from tests.serpentina.storage.test_database import change_stored, run_sql
from tests.serpentina.storage.test_versions import SAMPLES
from tests.tables import REVOKED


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


def test_a_backup_restores_everything_on_another_machine_once(backup, database, restored):
    first, fresh = restored(backup)
    assert (first.outcomes, bool(first.losses)) == ({Outcome.ADDED: 2}, False)
    assert restored(backup, fresh)[0].outcomes == {Outcome.ALREADY_HERE: 2}
    assert (all_matches(fresh), stored_photos(fresh)) == (all_matches(database), [b"a photo"])


def test_a_backup_holds_no_device_and_nothing_deleted_for_good(phone, database):
    phone.start("Cveta", "Dado").do("delete_match").open_bin()
    phone.tap("Delete for good", "Delete for good").start().photograph(jpeg=b"not recorded")
    content = backup_of(database)
    assert b"Boris" in content
    assert not any(part in content for part in (b"Cveta", b"not recorded", phone.device.encode()))


CHANGES = {
    "one more deal": (lambda phone: phone.enter(8), [14, 3, 8]),
    "a correction": (lambda phone: phone.open_deal(2).do("agree", points="9"), [14, 9]),
    "a removal": (lambda phone: phone.do("edit_sheet", how="remove", number=2, to=0), [14]),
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


def test_a_backup_repairs_a_damaged_match(backup, phone, restored):
    before = all_matches(phone.database)
    change_stored(phone.database, "Dado", "Dodo")
    assert restored(backup, phone.database)[0].outcomes[Outcome.ADDED] == 1
    assert all_matches(phone.database) == before


def test_a_bad_photo_costs_only_that_photo_and_the_sound_backup_repairs_it(backup, tmp_path):
    fresh = Phone(Database(tmp_path / "fresh")).restore(backup.replace(b"a photo", b"a phoTo"))
    assert sheets(fresh.database) == [[14, 3], [1]]
    assert "Ana – Boris (14 : 3). Photos left out: 1." in fresh.text
    assert "Photos put back: 1." in fresh.restore(backup).text
    assert stored_photos(fresh.database) == [b"a photo"]


def test_damage_in_the_database_is_named_when_the_backup_is_made(backup, phone, restored):
    run_sql(phone.database.path, "UPDATE photos SET jpeg = x'00'")
    change_stored(phone.database, "Dado", "Dodo")
    content = b"".join(download(phone.database, phone.device, "backup").pieces)
    assert "Matches left out: 1. Their players: Cveta – Dado. Photos left out: 1." in phone.text
    assert sheets(restored(content)[1]) == [[14, 3]]


def test_a_changed_row_is_noticed_when_a_database_is_restored(backup, phone, restored):
    change_stored(phone.database, "Dado", "Dodo")
    outcome, fresh = restored(phone.database.path.read_bytes())
    assert (outcome.losses.matches, outcome.losses.is_unchecked) == (1, False)
    assert sheets(fresh) == [[14, 3]]


@pytest.mark.parametrize("bad_name", ["Borys", "BOris"])
@pytest.mark.parametrize("version", [1, 2])
def test_an_old_database_with_a_bad_name_and_photo_is_repaired(version, bad_name, phone, tmp_path):
    copy = shutil.copy(SAMPLES / f"version-{version}.sqlite", tmp_path / "old")
    run_sql(copy, f"UPDATE matches SET second_director = '{bad_name}' WHERE first_director = 'Ana'")
    run_sql(copy, "UPDATE photos SET jpeg = x'00'")
    assert "Photos left out: 1. This older kind of backup has no checksum" in (
        phone.restore(copy.read_bytes()).text
    )
    if version == 2:
        phone.restore((SAMPLES / "version-2.backup").read_bytes())
    else:  # Neither file has a checksum, so only the player can tell which name is right.
        phone.restore(OLD).tap("Matches", "disagree", "Take the other")
    assert all_matches(phone.database)[2].names == ("Ana", "Boris")
    assert bad_name not in phone.tap("Close", "Matches").text
    assert len(stored_photos(phone.database)) == 1


def test_a_restore_holds_only_a_small_part_of_the_backup_in_memory(phone, tmp_path):
    for number in range(40):
        phone.start(f"A{number}", "B").photograph(jpeg=Random(number).randbytes(250_000))
        phone.do("record", despite="confirm_repeat")
    (file := tmp_path / "backup").write_bytes(backup_of(phone.database))
    (fresh := Database(tmp_path / "fresh")).check()
    tracemalloc.start()
    restore(fresh, file)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(stored_photos(fresh)) == 40
    assert peak < file.stat().st_size / 4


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
            assert match == originals[match.id]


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


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_backup_with_a_misspelled_column_loses_nothing(version, restored):
    content = (SAMPLES / f"version-{version}.sqlite").read_bytes()
    _, fresh = restored(content.replace(b"ended_early", b"ended_earlx"))
    assert all_matches(fresh) == all_matches(restored(content)[1])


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
