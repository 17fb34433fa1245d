import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import pytest

from serpentina.storage.database import Database, uri_of
from serpentina.storage.errors import StorageError
from tests.harness import ROOT
from tests.serpentina.phones import Phone


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def change_stored(database, old, new):
    changed = f"CAST(replace(history, '{old}', '{new}') AS BLOB)"
    run_sql(database.path, f"UPDATE matches SET history = {changed}")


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
    "last byte": (lambda path: os.truncate(path, path.stat().st_size - 1), "database_damaged"),
    "emptied": (lambda path: os.truncate(path, 0), "database_empty"),
    "schema not UTF-8": (
        lambda path: overwrite(path, path.read_bytes().index(b"CREATE TABLE photos"), b"\xc3"),
        "database_damaged",
    ),
}


@pytest.mark.parametrize("harm", HARM)
def test_an_unusable_database_is_named_and_left_untouched(harm, phone, database):
    path, (damage, code) = database.path, HARM[harm]
    phone.start().enter(5)
    damage(path)
    before = path.read_bytes()
    with pytest.raises(StorageError) as caught:
        Database(path).check()
    assert (caught.value.code, path.read_bytes()) == (code, before)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("harm", ["header", "emptied"])
def test_moving_a_damaged_database_away_works_while_the_app_runs(harm, phone, database):
    phone.start()
    HARM[harm][0](database.path)
    assert "Move it away" in phone.text
    database.path.rename(database.path.with_name("damaged"))
    assert phone.start().enter(3).points == [3]


def test_a_changed_row_is_noticed_and_costs_only_its_match(phone, database):
    phone.start().photograph().record()
    change_stored(database, "Boris", "Borys")
    assert "A stored match is damaged" in phone.text
    assert phone.start("Cveta", "Dado").enter(3).points == [3]


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_an_unwritable_database_is_named(folder_mode, file_mode):
    user = os.geteuid()
    with TemporaryDirectory() as folder:
        Database(path := Path(folder, "db")).check()
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        os.seteuid(user or 65534)  # Root may write anywhere.
        try:
            with pytest.raises(StorageError, match="database_unwritable"):
                Database(path).check_writable()
        finally:
            os.seteuid(user)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\games\db", "file:////nas/games/db"),
        (r"C:\Users\Đ #1?\db", "file:///C:/Users/%C4%90%20%231%3F/db"),
    ],
)
def test_a_windows_path_gives_a_uri_without_a_host(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri


def test_sqlite_opens_a_path_in_the_form_that_a_share_has(tmp_path):
    assert Phone(Database(Path(f"/{tmp_path}", "a #1?.sqlite"))).start().enter(3).points == [3]


def test_a_failure_that_is_no_corruption_is_not_called_damage(database):
    with (
        pytest.raises(StorageError, match="database_failed"),
        database.read_transaction() as connection,
    ):
        connection.execute("SELECT a_function_of_a_later_sqlite()")


KILLED_MID_WRITE = """
import os, sys
from dataclasses import replace
from pathlib import Path
from serpentina.storage import matches
from serpentina.storage.database import Database

with Database(Path(sys.argv[1])).write_transaction() as connection:
    matches.save(connection, replace(matches.load(connection, sys.argv[2]), deals=()))
    # More than the cache holds, so it is written.
    connection.execute("INSERT INTO photos VALUES ('', ?)", (os.urandom(8_000_000),))
    print("writing", flush=True)
    sys.stdin.read()
"""


def test_killing_the_server_mid_write_loses_no_confirmed_deal(phone, database):
    confirmed = phone.start().photograph().record().enter(3).match
    path = database.path
    command = [sys.executable, "-c", KILLED_MID_WRITE, path, confirmed.id]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        writer.kill()
    assert path.stat().st_size > 1_000_000
    assert Phone(Database(path), phone.device).match == confirmed
