"""A full disk, and uploads that a killed server leaves behind."""

import re
import shutil
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest

from serpentina.server.incoming import Incoming
from serpentina.storage.backup.restoring import restore
from serpentina.storage.database import Database
from tests.harness import Server
from tests.serpentina.phones import sheets
from tests.serpentina.server.asking import ask, phone_at

MESSAGE = {"X-Message": '{"id": "1"}'}
# No file can grow, as on a full disk. So the output goes through `cat`, which has no such limit.
WITH_A_FULL_DISK = ("bash", "-c", 'exec > >(cat) 2>&1; ulimit -f 0; exec "$@"', "-")

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="limits the size of files")


def waiting_files(server):
    return [path for path in Incoming(server.folder).folder.rglob("*") if path.is_file()]


def until(condition):
    deadline = time.monotonic() + 60
    while not (answer := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return answer


@on_linux
def test_on_a_full_disk_it_starts_says_so_and_can_back_up(tmp_path):
    server = Server(tmp_path, "--lan")
    server.command[:0] = WITH_A_FULL_DISK
    phone = phone_at(server).start("Ana", "Boris").enter(3)
    with server:
        link = until(lambda: re.search(r"save a backup: (\S+)", server.output))[1]
        assert "cannot be written" in server.output
        assert "work only until Serpentina stops" in server.output
        assert ask(server, "GET", "/play").status == 401
        assert ask(server, "GET", server.play_link.removeprefix(server.origin)).status == 200
        backup = ask(server, "GET", link.removeprefix(server.origin)).body
    assert "Traceback" not in server.output
    (tmp_path / "backup").write_bytes(backup)
    restore(copy := Database(tmp_path / "copy.sqlite"), tmp_path / "backup")
    assert sheets(copy) == sheets(phone.database)


@on_linux
def test_a_disk_that_fills_during_an_upload_is_named_and_no_file_stays(tmp_path):
    import resource

    with Server(tmp_path) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (200_000, 200_000))
        answer = ask(server, "POST", "/api/restore", MESSAGE, bytes(210_000))
    assert (answer.status, waiting_files(server)) == (507, [])
    assert f"Nothing can be written to {tmp_path}" in answer.body.decode()
    assert "Traceback" not in server.output


def test_a_backup_is_refused_unread_only_if_the_disk_has_no_room_for_it(tmp_path):
    free = shutil.disk_usage(tmp_path).free
    with Server(tmp_path) as server:
        assert ask(server, "GET", f"/api/room/{free // 2}").status == 200
        for answer in (
            ask(server, "GET", f"/api/room/{free * 2}"),
            ask(server, "POST", "/api/restore", MESSAGE | {"Content-Length": str(free * 2)}),
        ):
            assert answer.status == 507
            assert re.search(r"needs \d+ MB.*only \d+ MB free", answer.body.decode())


def test_the_next_start_clears_the_upload_of_a_killed_restore(tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    server = Server(tmp_path, TMPDIR=str(temporary))
    of_a_running_server = Incoming(tmp_path).new_file(1)
    with server, closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        headers = MESSAGE | {"Content-Length": "2000000"}
        connection.request("POST", "/api/restore", bytes(1_000_000), headers)
        until(lambda: waiting_files(server))
        server.kill()
    assert waiting_files(server)
    of_a_running_server.touch()
    with server:
        assert waiting_files(server) == [of_a_running_server]
    assert [path for path in temporary.rglob("*") if path.stat().st_size > 100_000] == []
