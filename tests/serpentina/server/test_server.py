"""The real server on loopback, asked without a browser."""

import io
import os
import socket
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest
from PIL import ExifTags, Image

from serpentina.server.site import Site
from tests.harness import ROOT, SERPENTINA, Server
from tests.pictures import EXAMPLE_PHOTO, example, saved
from tests.serpentina.screens.phones import Phone, stored_photos
from tests.tables import EXAMPLE_CARDS

KEY = "a key with spaces & ž"
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2VycGVudGluYSB0ZXN0cw==",
    "Sec-WebSocket-Protocol": "streamlit",
}
DOORS = [
    ("GET", "/", {}),
    ("GET", "/_stcore/stream", WEBSOCKET),
    ("GET", "/_stcore/health", {}),
    ("GET", "/api/example.jpg", {}),
    ("GET", "/api/backup", {}),
    ("GET", f"/api/photos/{'0' * 32}.jpg", {}),
    ("GET", "/media/any.jpg", {}),
    ("POST", "/api/photo", {"X-Message": "1"}),
    ("POST", "/api/restore", {"X-Message": "2"}),
]


def ask(server, method, path, headers=None, body=None):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.body = response.read() if response.status != 101 else b""
        return response


def upload(server, phone, content, message="1", path="/api/photo"):
    headers = {"Cookie": f"serpentina_device={phone.device}", "X-Message": message}
    return ask(server, "POST", path, headers, content).status


def phone_at(server):
    return Phone(Site(server.folder, key=None), os.urandom(12).hex())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("open")) as running:
        yield running


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("keyed"), SERPENTINA_KEY=KEY) as running:
        yield running


@pytest.mark.parametrize(("method", "path", "headers"), DOORS, ids=[door[1] for door in DOORS])
def test_every_door_needs_the_key(keyed, method, path, headers):
    welcome = ask(keyed, "GET", keyed.link.removeprefix(keyed.origin))
    cookies = "; ".join(cookie.split(";")[0] for cookie in welcome.headers.get_all("Set-Cookie"))
    assert ask(keyed, method, path, headers | {"Cookie": cookies}).status in (101, 200, 204, 404)
    for wrong in ({}, {"Cookie": "serpentina_key=\xe8"}):
        assert ask(keyed, method, f"{path}?key=wrong", headers | wrong).status in (401, 403)


@pytest.mark.parametrize("header", [{"Host": "cards.test"}, {"Origin": "http://cards.test"}])
def test_without_a_key_only_this_machines_own_pages_get_in(server, header):
    assert {ask(server, m, path, headers | header).status for m, path, headers in DOORS} == {403}
    assert ask(server, "GET", "/_stcore/stream", WEBSOCKET).status == 101


def test_the_plain_start_points_to_lan_mode(server):
    assert "serpentina serve --lan" in server.output


def test_the_lan_key_survives_a_restart(tmp_path):
    server = Server(tmp_path, "--lan")
    with server:
        link = server.link
        assert ask(server, "GET", "/").status == 401
        assert "█" in server.output or "no network" in server.output
    with server:
        assert server.link == link
        assert ask(server, "GET", link.removeprefix(server.origin)).status == 200


def test_two_photos_at_a_cold_start_are_both_read(tmp_path):
    with Server(tmp_path) as cold, ThreadPoolExecutor() as pool:
        phones = [phone_at(cold), phone_at(cold)]
        statuses = pool.map(lambda one: upload(cold, one, EXAMPLE_PHOTO.read_bytes()), phones)
        assert list(statuses) == [204, 204]
    assert [phone.cards for phone in phones] == [EXAMPLE_CARDS] * 2


def test_the_stored_photo_is_reduced_and_has_no_tags(server):
    exif, phone = Image.Exif(), phone_at(server)
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (44.0, 49.0, 0.0)
    upload(server, phone, saved(example(), exif=exif))
    path = f"/api/photos/{phone.desk.new.deal.sighting.photo}"
    stored = Image.open(io.BytesIO(ask(server, "GET", f"{path}.jpg").body))
    assert (stored.size, dict(stored.getexif())) == ((1600, 1200), {})
    assert ask(server, "GET", f"{path}/card.jpg?corner=1,nan").status == 400


def test_a_photo_sent_again_does_not_undo_corrections(server):
    phone = phone_at(server)
    upload(server, phone, EXAMPLE_PHOTO.read_bytes())
    phone.choose(0, "AS")
    upload(server, phone, EXAMPLE_PHOTO.read_bytes())
    assert phone.cards[0] == "AS"


def test_a_bad_upload_says_why_and_keeps_the_open_deal(server):
    phone = phone_at(server).photograph()
    upload(server, phone, b"plain text")
    assert "not a photo" in phone.text
    too_long = {"Cookie": f"serpentina_device={phone.device}", "Content-Length": str(10**9)}
    ask(server, "POST", "/api/photo", too_long | {"X-Message": "2"})
    assert "limit is 150 MB" in phone.text
    upload(server, phone, b"plain text", "3", "/api/restore")
    assert "not a Serpentina backup" in phone.text
    assert phone.cards == EXAMPLE_CARDS
    assert b"a photo" in stored_photos(phone.site)
    assert ask(server, "POST", "/api/photo", body=b"no header").status == 403


def refusal_to_start(*flags, **environment):
    command = [*SERPENTINA, "serve", "--no-browser", *map(str, flags)]
    done = subprocess.run(command, capture_output=True, env=os.environ | environment, timeout=120)
    assert done.returncode == 1
    assert b"Traceback" not in done.stderr
    return done.stderr.decode()


def test_what_stops_a_start_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} cannot be used" in refusal_to_start(
            "--port", port, "--data-dir", tmp_path
        )
    assert "at least 16" in refusal_to_start("--data-dir", tmp_path, SERPENTINA_KEY="short")
    (tmp_path / "serpentina.sqlite").write_text("no database" * 100)
    assert "is damaged" in refusal_to_start("--data-dir", tmp_path)


def test_streamlit_run_starts_the_same_guarded_app(tmp_path):
    server = Server(tmp_path, SERPENTINA_DATA_DIR=str(tmp_path))
    server.command = [sys.executable, "-m", "streamlit", "run", "app.py"]
    server.command.append(f"--server.port={server.port}")
    server.working_folder = ROOT
    with server:
        assert ask(server, "GET", "/api/backup").body.startswith(b"SQLite")
        assert ask(server, "GET", "/", {"Host": "cards.test"}).status == 403


def test_both_ways_to_start_have_the_same_private_settings():
    settings = (ROOT / "serpentina" / "server" / "streamlit.toml").read_text()
    assert settings == (ROOT / ".streamlit" / "config.toml").read_text()
    assert tomllib.loads(settings)["server"]["address"] == "127.0.0.1"
    assert tomllib.loads(settings)["browser"]["gatherUsageStats"] is False
