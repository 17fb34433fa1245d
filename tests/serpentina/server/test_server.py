"""The real server on loopback, asked without a browser."""

import io
import json
import os
import re
import shlex
import socket
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from zoneinfo import ZoneInfo

import pytest
from PIL import ExifTags, Image

from tests.harness import ROOT, SERPENTINA, Server
from tests.pictures import EXAMPLE_PHOTO, example, saved
from tests.serpentina.phones import stored_photos
from tests.serpentina.server.asking import ask, phone_at, upload
from tests.tables import EXAMPLE_CARDS

KEY = "a key with spaces & ž"
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2VycGVudGluYSB0ZXN0cw==",
    "Sec-WebSocket-Protocol": "streamlit",
}
ROUTES = [
    ("GET", "/", {}),
    ("GET", "/play", {}),
    ("GET", "/photos", {}),
    ("GET", "/api/room/1", {}),
    ("PUT", "/_stcore/upload_file/session/file", {}),
    ("GET", "/_stcore/stream", WEBSOCKET),
    ("GET", "/_stcore/health", {}),
    ("GET", "/_stcore/host-config", {}),
    ("GET", "/_stcore/metrics", {}),
    ("GET", "/static/js/any.js", {}),
    ("GET", "/page/screens/static/example.jpg", {}),
    ("GET", "/api/misreads.zip", {}),
    ("POST", "/api/taps", {"Content-Type": "application/json"}),
    ("GET", "/api/backup", {}),
    ("GET", f"/api/photos/{'0' * 32}.jpg", {}),
    ("GET", "/media/any.jpg", {}),
    ("POST", "/api/photo", {"X-Message": '{"id": "1"}'}),
    ("POST", "/api/frame", {"X-Frame": '{"camera": "1", "time": 0}'}),
    ("POST", "/api/restore", {"X-Message": '{"id": "2"}'}),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("open")) as running:
        yield running


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("keyed"), SERPENTINA_KEY=KEY) as running:
        yield running


@pytest.mark.parametrize(("method", "path", "headers"), ROUTES, ids=[route[1] for route in ROUTES])
def test_every_route_needs_the_key(keyed, method, path, headers):
    welcome = ask(keyed, "GET", keyed.link.removeprefix(keyed.origin))
    cookies = "; ".join(cookie.split(";")[0] for cookie in welcome.headers.get_all("Set-Cookie"))
    refused = 403 if headers is WEBSOCKET else 401
    assert ask(keyed, method, path, headers | {"Cookie": cookies}).status not in (refused, 500)
    for wrong in ({}, {"Cookie": "serpentina_key=\xe8"}):
        assert ask(keyed, method, f"{path}?key=wrong", headers | wrong).status == refused


@pytest.mark.parametrize("header", [{"Host": "cards.test"}, {"Origin": "http://cards.test"}])
def test_without_a_key_only_this_machines_own_pages_get_in(server, header):
    assert {ask(server, m, path, headers | header).status for m, path, headers in ROUTES} == {403}
    assert ask(server, "GET", "/_stcore/stream", WEBSOCKET).status == 101


def test_the_plain_start_names_a_lan_command_that_works_as_shown(tmp_path):
    with Server(tmp_path, PATH=os.defpath) as plain:
        command = re.search("start it with: (.*)", plain.output)[1]
    lan = Server(tmp_path, PATH=os.defpath)
    lan.command = [*shlex.split(command), "--no-browser", "--port", str(lan.port)]
    with lan:
        assert ask(lan, "GET", "/").status == 401
        assert f"kept in {tmp_path}" in lan.output


def test_servers_on_one_computer_keep_their_keys_in_different_cookies(keyed, tmp_path):
    with Server(tmp_path, SERPENTINA_KEY="another key, as long") as other:
        jar = {}
        for server in (keyed, other):
            welcome = ask(server, "GET", server.link.removeprefix(server.origin))
            jar |= dict(
                one.split(";")[0].split("=") for one in welcome.headers.get_all("Set-Cookie")
            )
        cookies = {"Cookie": "; ".join(map("=".join, jar.items()))}
        assert [ask(server, "GET", "/", cookies).status for server in (keyed, other)] == [200, 200]


def test_the_first_release_s_cookie_still_admits(keyed):
    cookie = f"serpentina_key={sha256(KEY.encode()).hexdigest()}"
    assert ask(keyed, "GET", "/", {"Cookie": cookie}).status == 200


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "America/Argentina/Salta"])
def test_downloads_are_dated_in_the_phone_s_time_zone(server, zone):
    match = phone_at(server).start("Ana", zone).enter(3).match
    cookie = {"Cookie": f"serpentina_timezone={zone}"}
    name = ask(server, "GET", f"/api/matches/{match.id}.csv", cookie).headers["Content-Disposition"]
    assert f"{match.started.astimezone(ZoneInfo(zone)):%Y-%m-%d-%H%M}" in name


@pytest.mark.parametrize("zone", ["Etc/Unknown", "undefined", "Europe", "../x", "x" * 300])
def test_an_unknown_time_zone_does_no_harm(server, zone):
    assert ask(server, "GET", "/play", {"Cookie": f"serpentina_timezone={zone}"}).status == 200


def test_the_page_for_a_missing_key_is_in_serbian_for_a_croatian_browser(keyed):
    assert "nema ključa" in ask(keyed, "GET", "/", {"Accept-Language": "hr,en"}).body.decode()


def test_both_score_sheets(server):
    match = phone_at(server).start("Đorđe", "Милица").enter(3).match
    for_excel = ask(server, "GET", f"/api/matches/{match.id}/sr.csv").body.decode("utf-16")
    assert for_excel.startswith('"Deljenje"\t"Direktor"\t')
    assert ask(server, "GET", f"/api/matches/{match.id}.csv").body.startswith(
        b'\xef\xbb\xbf"deal",'
    )


def test_without_onnx_runtime_the_app_says_why_and_takes_typed_cards(tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    with Server(tmp_path, PYTHONPATH=str(tmp_path)) as broken:
        phone = phone_at(broken)
        assert upload(broken, phone, EXAMPLE_PHOTO.read_bytes()) == 200
        assert "did not load (DLL load failed)" in phone.text
        tap = {
            "message": {"id": "typed"},
            "fields": {"do": "paste_table", "text": " ".join(EXAMPLE_CARDS)},
        }
        headers = {
            "Cookie": f"serpentina_device={phone.device}",
            "Content-Type": "application/json",
        }
        answer = ask(broken, "POST", "/api/taps", headers, json.dumps({"taps": [tap]}))
    assert 'class="total ">14<' in json.loads(answer.body)["html"]
    assert "Traceback" not in broken.output


def test_the_lan_key_survives_a_restart(tmp_path):
    server = Server(tmp_path, "--lan")
    with server:
        link = server.link
        assert ask(server, "GET", "/").status == 401
        assert "▄" in server.output or "no network" in server.output
    with server:
        assert server.link == link
        assert ask(server, "GET", link.removeprefix(server.origin)).status == 200


def test_two_photos_at_a_cold_start_are_both_read(tmp_path):
    with Server(tmp_path) as cold, ThreadPoolExecutor() as pool:
        phones = [phone_at(cold), phone_at(cold)]
        statuses = pool.map(lambda one: upload(cold, one, EXAMPLE_PHOTO.read_bytes()), phones)
        assert list(statuses) == [200, 200]
    assert [phone.cards for phone in phones] == [EXAMPLE_CARDS] * 2


def test_the_stored_photo_is_reduced_and_has_no_tags(server):
    exif, phone = Image.Exif(), phone_at(server)
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (44.0, 49.0, 0.0)
    upload(server, phone, saved(example(), exif=exif))
    path = f"/api/photos/{phone.draft.deal.photo.id}"
    stored = Image.open(io.BytesIO(ask(server, "GET", f"{path}.jpg").body))
    assert (stored.size, dict(stored.getexif())) == ((1600, 1200), {})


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
    upload(server, phone, None, "2", **{"Content-Length": str(10**9)})
    assert "limit is 150 MB" in phone.text
    upload(server, phone, b"plain text", "3", "/api/restore")
    assert "not a Serpentina backup" in phone.text
    assert phone.cards == EXAMPLE_CARDS
    assert b"a photo" in stored_photos(phone.database)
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
        assert ask(server, "GET", "/api/backup").body.startswith(b"contents/")
        assert ask(server, "GET", "/", {"Host": "cards.test"}).status == 403


def test_both_ways_to_start_have_the_same_private_settings():
    settings = (ROOT / "serpentina" / "server" / "streamlit.toml").read_text()
    assert settings == (ROOT / ".streamlit" / "config.toml").read_text()
    assert tomllib.loads(settings)["server"]["address"] == "127.0.0.1"
    assert tomllib.loads(settings)["browser"]["gatherUsageStats"] is False


@pytest.mark.parametrize(
    ("headers", "content", "status"),
    [
        ({}, b"", 403),
        ({"X-Frame": '{"camera": "1", "time": NaN}'}, b"", 403),
        ({"X-Frame": '{"camera": "1", "time": 0}'}, b"no picture", 400),
        ({"X-Frame": '{"camera": "1", "time": 0}', "Content-Length": "5000000"}, b"", 413),
    ],
)
def test_a_frame_that_makes_no_sense_is_refused(server, headers, content, status):
    assert ask(server, "POST", "/api/frame", headers, content).status == status
