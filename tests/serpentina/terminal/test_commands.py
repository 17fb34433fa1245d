import io
import json
import os
import shutil
import subprocess
import sys
import tomllib

import cv2
import numpy as np
import pytest
from PIL import Image
from rich.console import Console
from rich.text import Text
from typer.testing import CliRunner

from scoring import parse_table
from serpentina.terminal.arguments import with_command
from serpentina.terminal.commands import commands
from serpentina.terminal.qr import print_qr
from serpentina.terminal.start import Start
from tests.harness import ROOT, SERPENTINA
from tests.pictures import EXAMPLE_PHOTO, with_stray, without
from tests.tables import EXAMPLE, EXAMPLE_CARDS, EXAMPLE_ROWS, REVOKED, WRAPAROUND


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def run_json(*arguments):
    result = run(*arguments, "--json")
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("given", [EXAMPLE, str(EXAMPLE_PHOTO)], ids=["typed", "photo"])
def test_score_as_json(given):
    status, (result,) = run_json("score", given)
    assert status == 0
    assert (result["input"], result["rows"], result["total"]) == (given, EXAMPLE_ROWS, 14)
    assert (result["unsure"], result["warnings"]) == ([], [])
    assert result["combinations"][0] == {
        "kind": "pair",
        "cards": ["5H", "5C"],
        "cells": [[0, 0], [1, 0]],
        "points": 2,
        "wraparound": False,
    }


def test_a_failed_input_does_not_stop_the_others():
    inputs = ["absent.JPG", EXAMPLE.replace("JD", "ZZ"), "5H " * 5000, "", EXAMPLE]
    status, results = run_json("score", *inputs, "--runs", "every")
    assert status == 1
    assert [result["input"] for result in results] == inputs
    assert "no file absent.JPG" in results[0]["error"]
    assert "“ZZ” is not a card" in results[1]["error"]
    assert [result["code"] for result in results[2:4]] == ["text_too_long", "card_count"]
    assert results[4]["total"] == 18


def test_a_missing_card_gives_no_total_and_fails(tmp_path):
    with_stray(without(8), 8).save(tmp_path / "gap.jpg")
    status, (result,) = run_json("score", tmp_path / "gap.jpg")
    assert (status, result["total"], result["rows"][1][2]) == (1, None, None)
    assert "row 2, place 3" in result["warnings"][0]
    assert "left out: 4C" in result["warnings"][1]
    assert "Total" not in run("score", tmp_path / "gap.jpg").output


def test_score_in_words():
    assert "wraparound K-A-2" in run("score", WRAPAROUND).output
    serbian = run("score", EXAMPLE, "--lang", "sr").output
    assert "Ukupno: 14 bodova" in serbian
    assert "Sa --runs every: 18 bodova" in serbian
    assert "„x[red]y“ nije karta" in run("score", "5H x[red]y", "--lang", "sr").output


def test_cards_lists_each_card_with_its_corners():
    status, (result,) = run_json("cards", EXAMPLE_PHOTO)
    assert status == 0
    assert sorted(card["card"] for card in result["cards"]) == sorted(EXAMPLE_CARDS)
    assert all(
        0.9 < card["confidence"] <= 1 and len(card["corners"]) == 4 for card in result["cards"]
    )
    assert "12 cards" in run("cards", EXAMPLE_PHOTO).output


def test_annotated_pictures_overwrite_nothing(tmp_path):
    photo = shutil.copy(EXAMPLE_PHOTO, tmp_path / "deal.jpg")
    assert run("score", photo, photo, "--annotate", tmp_path).exit_code == 0
    assert photo.read_bytes() == EXAMPLE_PHOTO.read_bytes()
    assert sorted(file.name for file in tmp_path.iterdir()) == [
        "deal-2.jpg",
        "deal-3.jpg",
        "deal.jpg",
    ]
    assert Image.open(tmp_path / "deal-2.jpg").size == (2000, 1500)
    assert "Nothing can be written" in run("score", photo, "--annotate", photo).output


def test_review():
    status, (clean, revoked) = run_json("review", EXAMPLE, REVOKED)
    assert (status, clean["total"], clean["par"], clean["revokes"]) == (0, 14, 8, [])
    assert revoked["revokes"][0] == "2H"
    assert "14 scored, par 8" in run("review", EXAMPLE).output
    assert "answered A♠ with 2♥, but could have followed with 9♠" in run("review", REVOKED).output


def test_a_typed_table_is_reviewed_from_the_corner_named():
    forms = dict(zip(Start, map(str, parse_table(EXAMPLE).forms()), strict=True))
    _, (expected,) = run_json("review", EXAMPLE)
    for start, form in forms.items():
        _, (result,) = run_json("review", form, "--start", start)
        assert result["turning_points"] == expected["turning_points"]


@pytest.mark.parametrize(
    ("degrees", "start"),
    [(0, "top-left"), (90, "bottom-left"), (180, "bottom-right"), (270, "top-right")],
)
def test_a_photo_is_reviewed_from_the_corner_where_its_first_card_is_seen(tmp_path, degrees, start):
    Image.open(EXAMPLE_PHOTO).rotate(degrees, expand=True).save(photo := tmp_path / "deal.jpg")
    _, (typed,) = run_json("review", EXAMPLE)
    _, (result,) = run_json("review", photo, "--start", start)
    row, column = result["start"]
    assert (result["rows"][row][column], result["unsure"]) == ("5H", [])
    assert (result["par"], result["turning_points"]) == (8, typed["turning_points"])


def test_a_review_of_a_photo_guesses_neither_the_corner_nor_a_card(tmp_path):
    status, (result,) = run_json("review", EXAMPLE_PHOTO)
    assert (status, result["code"]) == (1, "start_missing")
    assert "--start: top-left, top-right, bottom-left, bottom-right" in result["error"]
    assert "Play began with K♥." in run("review", EXAMPLE_PHOTO, "--start", "bottom-right").output
    without(8).save(tmp_path / "gap.jpg")
    status, (result,) = run_json("review", tmp_path / "gap.jpg", "--start", "top-left")
    assert (status, result["code"]) == (1, "card_missing")
    assert "row 2, place 3" in result["error"]


@pytest.mark.parametrize("command", ["score", "cards"])
def test_a_folder_gives_a_line_for_each_photo_and_an_empty_one_an_error(tmp_path, command):
    photo = shutil.copy(EXAMPLE_PHOTO, tmp_path / "deal.jpg")
    (tmp_path / "empty").mkdir()
    status, results = run_json(command, tmp_path / "empty", tmp_path, tmp_path / "*.png")
    assert (status, results[1]["input"]) == (1, str(photo))
    assert [one.get("code") for one in results] == ["no_photos_in_folder", None, "no_photos_match"]
    assert str(tmp_path / "*.png") in results[2]["error"]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_progress_bar_goes_only_to_a_terminal_and_never_to_stdout(
    tmp_path, capsys, monkeypatch, is_terminal
):
    for name in ("1.jpg", "2.jpg"):
        (tmp_path / name).touch()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    commands(["score", str(tmp_path), "--json"], standalone_mode=False)
    out, err = capsys.readouterr()
    assert [json.loads(line)["code"] for line in out.splitlines()] == ["empty_file"] * 2
    assert "1/2" in err if is_terminal else err == ""


def test_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert printed("--version").decode().split() == ["serpentina", project["version"]]


def test_split_and_advise():
    nine, position = "7H 7C AD 2S 4C 5H 9H JH JS", "8S 8D / JD 2C 8H / 3S 4C / 5H 5C 2D"
    status, (short, result) = run_json("split", "7H 7C", nine, "--seed", 3)
    assert (status, short["code"]) == (1, "nine_cards")
    assert sorted(result["give"] + result["show"] + result["hide"]) == sorted(nine.split())
    assert result["options"][0].items() <= result.items()
    assert f"{result['expected']:.1f}" in run("split", *nine.split(), "--seed", 3).output

    status, (first, advice) = run_json("advise", "2C 3C 4C / 5C 6C 7C / 8C 9C 10C /", position)
    assert (status, len(first["options"]), advice["role"]) == (0, 6, "director")
    assert [sorted(option) for option in advice["options"]] == [["card", "expected"]] * 3
    assert advice["card"] == advice["options"][0]["card"]
    assert "Direktor: igraj" in run("advise", position, "--lang", "sr").output


@pytest.mark.parametrize("command", ["score", "review"])
@pytest.mark.parametrize(
    "typed", [EXAMPLE, EXAMPLE.replace("KH", "kralj herc"), " / ".join(map(",".join, EXAMPLE_ROWS))]
)
def test_a_table_without_quotes_is_one_table(command, typed):
    status, results = run_json(command, *typed.split(), WRAPAROUND)
    assert (status, [result["total"] for result in results]) == (0, [14, 3])
    assert results[0]["input"] == typed


def test_a_mistake_in_a_table_without_quotes_is_one_error():
    _, (result,) = run_json("score", *EXAMPLE.replace("JD", "ZZ").split())
    assert "“ZZ” is not a card" in result["error"]
    assert len(run_json("score", "5H", "JD")[1]) == 2


def test_a_table_that_ends_like_a_file_name_is_a_table():
    typed = EXAMPLE.replace("KH", "kralj.pik")
    assert run_json("score", typed)[1][0]["rows"][1][5] == "KS"
    assert run_json("score", typed.replace("pik", "pikk"))[1][0]["code"] == "unknown_card"


@pytest.mark.parametrize("command", ["score", "cards"])
def test_each_missing_path_is_named_as_missing(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paths = ["my 5h.jpg", "my notes.txt", "photos", "a.txt", "5h.txt", "2d/x", "x/jd/y", "x\\jd"]
    _, results = run_json(command, *paths)
    assert [result["error"] for result in results] == [f"There is no file {p}." for p in paths]
    assert {result["code"] for result in results} == {"no_such_file"}


@pytest.mark.parametrize("mistake", ["*", "5*", "5H*", "5?"])
@pytest.mark.parametrize("others", [EXAMPLE.removeprefix("5H "), "kralj pik dama tref kec herc"])
def test_mistyped_cards_are_neither_a_pattern_nor_a_path(mistake, others):
    typed = f"{mistake} {others}"
    for arguments in ([typed], typed.split()):
        _, (result,) = run_json("score", *arguments)
        assert (result["input"], result["code"]) == (typed, "unknown_card")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("", "serve"), ("--lan", "serve --lan"), ("--help", "--help"), ("score a", "score a")],
)
def test_options_alone_start_the_app(typed, meant):
    assert with_command(typed.split()) == meant.split()


def printed(*arguments, **environment):
    done = subprocess.run(
        [*SERPENTINA, *map(str, arguments)], capture_output=True, env=os.environ | environment
    )
    assert b"Traceback" not in done.stderr
    return done.stdout + done.stderr


def test_output_is_utf_8_whatever_the_code_page():
    text = printed("review", EXAMPLE, "5H čž", "--lang", "sr", PYTHONIOENCODING="cp1252").decode()
    assert "5♥   J♦   2♣   8♠" in text
    assert "„čž“ nije karta" in text


def test_the_qr_code_is_dark_on_light():
    link, file = "http://table.test:8501/?key=abc", io.StringIO()
    print_qr(link, Console(file=file, force_terminal=True, color_system="truecolor"))
    lines = list(map(Text.from_ansi, file.getvalue().splitlines()))
    assert lines[0].spans[0].style.bgcolor.triplet == (255, 255, 255)
    dark = [[sign in half for sign in line.plain] for line in lines for half in ("▀█", "▄█")]
    picture = np.kron(255 * ~np.array(dark), np.ones((8, 8))).astype(np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == link


def test_without_onnx_runtime_a_photo_gets_the_cause_and_a_typed_table_its_score(tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    text = printed("score", EXAMPLE_PHOTO, EXAMPLE, PYTHONPATH=str(tmp_path)).decode()
    assert "ONNX Runtime did not load (DLL load failed)" in text
    assert "Total: 14 points" in text


def test_a_typed_table_loads_no_image_library_and_prints_on_any_console():
    command = [sys.executable, "-X", "importtime", "-m", "serpentina", "score", EXAMPLE]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", check=True, env=ascii_only
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "Total: 14 points" in done.stdout
    assert "scoring" in imported
    assert imported.isdisjoint({"PIL", "cv2", "numpy", "onnxruntime", "streamlit"})
