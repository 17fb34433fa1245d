import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from serpentina.server.site import Site
from serpentina.storage import backup, matches
from serpentina.storage.database import VERSION, Database
from serpentina.storage.errors import StorageError
from tests.harness import ROOT
from tests.serpentina.screens.phones import Phone
from tests.tables import EXAMPLE
from vision.photo import open_photo

SAMPLES = Path(__file__).with_name("samples")


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_the_sample_of_every_released_version_opens_whole(version, site):
    site.folder.mkdir()
    shutil.copy(SAMPLES / f"version-{version}.sqlite", site.folder / "serpentina.sqlite")
    phone = Phone(site, "0123456789abcdef01234567")
    first, agreed, points_only = phone.match.deals
    assert (phone.match.names, phone.match.runs) == (("Đorđe", "Милица"), "every")
    assert (str(first.table), first.points, first.start) == (EXAMPLE, 18, (0, 0))
    assert (first.sights[11].unsure, first.sights[11].other_ranks) == (True, (12,))
    assert (agreed.points, agreed.agreed, agreed.table is None) == (4, True, False)
    assert (points_only.points, points_only.table) == (7, None)
    with site.database().reading() as connection:
        jpeg = connection.execute("SELECT jpeg FROM photos").fetchone()[0]
        listed = [(m.standing.totals, m.ended_early) for m in matches.summaries(connection)]
    assert open_photo(jpeg).pixels.shape == (280, 600, 3)
    assert listed == [((25, 4), False), ((2, 0), True), ((21, 20), False)]
    # A deal was left half corrected, in Serbian.
    assert "je premeštena" in phone.text
    assert "Upiši 18: Милица" in phone.do("undo").text


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_the_sample_of_every_released_version_restores(version, site, tmp_path):
    copy = shutil.copy(SAMPLES / f"version-{version}.sqlite", tmp_path / "backup")
    assert backup.restore(site.database(), copy) == 3


def overwrite(path, start, content):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(content)


HARM = {
    "newer": (lambda path: run_sql(path, "PRAGMA user_version = 99"), "database_newer"),
    "foreign": (lambda path: run_sql(path, "PRAGMA application_id = 7"), "database_foreign"),
    "header": (lambda path: overwrite(path, 0, b"x" * 50), "database_damaged"),
    "pages": (lambda path: overwrite(path, 4096, b"x" * 9000), "database_damaged"),
    "cut off": (lambda path: os.truncate(path, 9000), "database_damaged"),
}


@pytest.mark.parametrize("harm", HARM)
def test_an_unusable_database_is_named_and_left_untouched(harm, phone, site):
    path, (damage, code) = site.database().path, HARM[harm]
    phone.start().enter(5)
    damage(path)
    before = path.read_bytes()
    with pytest.raises(StorageError) as caught:
        Database(path)
    assert (caught.value.code, path.read_bytes()) == (code, before)


def test_a_row_that_makes_no_sense_is_called_damage(phone, site):
    phone.start().photograph().record()
    run_sql(site.database().path, "UPDATE deals SET cards = '5H 5H'")
    with pytest.raises(StorageError, match="database_damaged"):
        _ = phone.text


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_an_unwritable_database_is_named(folder_mode, file_mode):
    user = os.geteuid()
    with TemporaryDirectory() as folder:
        path = Database(Path(folder, "db")).path
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        os.seteuid(user or 65534)  # Root may write anywhere.
        try:
            with pytest.raises(StorageError, match="database_unwritable"):
                Database(path)
        finally:
            os.seteuid(user)


KILLED_MID_WRITE = """
import os, sys
from dataclasses import replace
from pathlib import Path
from serpentina.storage import matches, photos
from serpentina.storage.database import Database

with Database(Path(sys.argv[1])).writing() as connection:
    matches.save(connection, replace(matches.current(connection), deals=()))
    photos.keep(connection, os.urandom(8_000_000))  # More than the cache holds, so it is written.
    print("writing", flush=True)
    sys.stdin.read()
"""


def test_killing_the_server_mid_write_loses_no_confirmed_deal(phone, site):
    confirmed = phone.start().photograph().record().enter(3).match
    path = site.database().path
    command = [sys.executable, "-c", KILLED_MID_WRITE, path]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        writer.kill()
    assert path.stat().st_size > 1_000_000
    assert Phone(Site(site.folder)).match == confirmed
