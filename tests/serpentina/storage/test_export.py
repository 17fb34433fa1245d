import csv
import io

import pytest

from serpentina.server.site import Site
from serpentina.storage import backup, matches
from serpentina.storage.errors import StorageError
from serpentina.storage.score_sheet import as_csv
from tests.serpentina.screens.phones import Phone, stored_photos
from tests.serpentina.storage.test_database import HARM, run_sql
from tests.tables import EXAMPLE


@pytest.fixture
def backup_file(phone, site, tmp_path):
    phone.start("Cveta", "Dado").enter(1).start().photograph().record().enter(3)
    backup.back_up(site.database(), tmp_path / "backup")
    return tmp_path / "backup"


def all_matches(site):
    with site.database().reading() as connection:
        return [matches.load(connection, match.id) for match in matches.summaries(connection)]


def test_a_backup_restores_everything_on_another_machine_once(backup_file, phone, site, tmp_path):
    fresh = Site(tmp_path / "fresh")
    assert [backup.restore(fresh.database(), backup_file) for _ in range(2)] == [2, 0]
    assert (all_matches(fresh), stored_photos(fresh)) == (all_matches(site), [b"a photo"])
    assert Phone(fresh).match == phone.match


def test_an_old_backup_adds_nothing_to_a_match_that_went_on(backup_file, phone, site):
    phone.enter(8)
    assert backup.restore(site.database(), backup_file) == 0
    assert phone.points == [14, 3, 8]


def test_a_match_that_differs_is_restored_beside_the_present_one(backup_file, phone, site):
    phone.do("take_back", match=phone.match.id, number=2).enter(9)
    assert [backup.restore(site.database(), backup_file) for _ in range(2)] == [1, 0]
    points = [[deal.points for deal in match.deals] for match in all_matches(site)]
    assert sorted(points) == [[1], [14, 3], [14, 9]]


BAD_BACKUPS = {
    "newer": (HARM["newer"][0], "backup_newer"),
    "foreign": (HARM["foreign"][0], "backup_foreign"),
    "empty": (lambda path: path.write_bytes(b""), "backup_foreign"),
    "cut off": (HARM["cut off"][0], "backup_damaged"),
    "no table": (lambda path: run_sql(path, "DROP TABLE deals"), "backup_damaged"),
    "bad points": (lambda path: run_sql(path, "UPDATE deals SET points = -4"), "backup_damaged"),
    "bad photo": (lambda path: run_sql(path, "UPDATE photos SET jpeg = x'00'"), "backup_damaged"),
}


@pytest.mark.parametrize("fault", BAD_BACKUPS)
def test_a_bad_backup_changes_nothing(fault, backup_file, tmp_path):
    database, (damage, code) = Site(tmp_path / "fresh").database(), BAD_BACKUPS[fault]
    before = database.path.read_bytes()
    damage(backup_file)
    with pytest.raises(StorageError) as caught:
        backup.restore(database, backup_file)
    assert (caught.value.code, database.path.read_bytes()) == (code, before)


def sheet_of(phone):
    return list(csv.DictReader(io.StringIO(as_csv(phone.match).decode("utf-8-sig"))))


def test_the_score_sheet(phone):
    first, second = sheet_of(phone.start("Đorđe", "Милица").photograph().record().enter(3))
    assert list(first.values()) == [
        "1",
        "Đorđe",
        "14",
        "0",
        "1",
        "sheet",
        EXAMPLE,
        "Đorđe",
        "14",
        "Милица",
        "0",
    ]
    assert (second["director"], second["agreed"], second["total_2"]) == ("Милица", "1", "3")


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), ("\t@a", "'@a"), ("-2", "'-2"), ("+a", "'+a"), ('a,"b"', 'a,"b"')],
)
def test_names_stay_text_in_a_spreadsheet(phone, name, cell):
    (row,) = sheet_of(phone.start(name).enter(1))
    assert row["director"] == row["player_1"] == cell
