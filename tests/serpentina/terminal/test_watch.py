import subprocess
from itertools import count

import cv2
import pytest

from tests.films import FPS, ORDER, play, write
from tests.harness import SERPENTINA
from tests.serpentina.terminal.test_commands import run, run_json
from tests.tables import EXAMPLE, EXAMPLE_CARDS

PLAYED = [EXAMPLE_CARDS[cell] for cell in ORDER]


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    return write(tmp_path_factory.mktemp("films") / "deal.mp4", play())


@pytest.fixture
def unfinished(tmp_path):
    return write(tmp_path / "unfinished.mp4", play([11]))


def test_a_deal_has_the_keys_of_score_with_its_time_and_order(film):
    status, (deal,) = run_json("watch", film, "--runs", "every")
    _, (typed,) = run_json("score", EXAMPLE, "--runs", "every")
    assert 12 < deal.pop("at") < 13
    assert (status, deal) == (0, typed | {"input": str(film), "played": PLAYED})


def test_as_text(film):
    printed = run("watch", film, "--lang", "sr").stdout
    assert all(part in printed for part in ("1. deljenje, u 0:00:12", "14 bodova", "5♥ 5♣ 2♦ J♦"))


def test_a_film_with_no_deal_is_no_failure(unfinished):
    assert run_json("watch", unfinished) == (0, [])
    result = run("watch", unfinished)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "No finished deal" in result.stderr


def test_bad_files_say_why_and_do_not_stop_the_others(tmp_path):
    finished = write(tmp_path / "finished.mp4", play([12]))
    status, results = run_json("watch", __file__, tmp_path / "none.mp4", tmp_path, finished)
    codes = [result.get("code") for result in results]
    assert (status, codes) == (1, ["not_a_film", "no_such_file", "unreadable_file", None])
    assert (results[3]["total"], results[3]["played"]) == (14, None)


def test_the_decoder_prints_nothing_of_its_own(film, tmp_path):
    (stump := tmp_path / "stump.mp4").write_bytes(film.read_bytes()[:5000])
    result = subprocess.run([*SERPENTINA, "watch", stump], capture_output=True, text=True)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "is not a film" in line) == (1, True)


def test_it_needs_either_films_or_a_camera(film):
    assert run("watch").exit_code == run("watch", film, "--camera", 0).exit_code == 2


def test_a_camera_is_watched_until_it_stops(tmp_path, monkeypatch):
    cameras = {0: write(tmp_path / "seen.mp4", play([12])), 1: tmp_path / "none.mp4"}
    capture = cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: capture(cameras[number]))
    monkeypatch.setattr("vision.film.monotonic", count(0, 1 / FPS).__next__)
    status, (deal, end) = run_json("watch", "--camera", 0)
    assert (status, deal["input"], deal["total"], end["code"]) == (1, "camera 0", 14, "camera_lost")
    assert run_json("watch", "--camera", 1)[1][0]["code"] == "no_camera"
