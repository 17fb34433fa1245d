"""The Streamlit pages, run by `AppTest`."""

import csv
import io
import zipfile
from types import SimpleNamespace

import pytest
from PIL import Image
from streamlit.testing.v1 import AppTest

from scoring import Runs, parse_card
from serpentina.server.desktop import navigation, photos
from serpentina.server.desktop.context import Services
from serpentina.server.desktop.results import as_csv, as_zip
from serpentina.server.scanning import Scanner
from serpentina.words import Words
from tests.films import play, write
from tests.pictures import EXAMPLE_PHOTO, saved, without
from tests.serpentina.phones import Phone, stored_photos
from tests.tables import EXAMPLE, EXAMPLE_CARDS

DEVICE = "ab" * 12
PHOTO = EXAMPLE_PHOTO.read_bytes()


def script(services):
    from serpentina.server.desktop import navigation

    navigation.show(services)


@pytest.fixture
def app(database, monkeypatch):
    browser = SimpleNamespace(cookies={"serpentina_device": DEVICE}, headers={})
    monkeypatch.setattr("streamlit.context", browser)
    services = Services(database, Scanner())
    return AppTest.from_function(script, args=(services,), default_timeout=120)


@pytest.fixture
def page(app, monkeypatch):
    """`AppTest` cannot switch to a page that is a function, so Photos is made the first."""
    monkeypatch.setattr(navigation.table, "PATH", photos.PATH)
    monkeypatch.setattr(navigation, "PAGES", [(photos.PATH, None, photos.show)])
    return app.run()


@pytest.fixture
def player(database):
    return Phone(database, DEVICE)


def drop(page, *contents, name="photo.jpg"):
    page.file_uploader[0].set_value([(name, content, "image/jpeg") for content in contents]).run()
    assert not page.exception


def choose(page, row, place, card):
    page.button(key=f"card-1-{6 * (row - 1) + place - 1}").click().run()
    page.pills[0].set_value(parse_card(card)).run()


def totals(page):
    return [header.value for header in page.header]


def test_it_opens_on_the_screens(app):
    (frame,) = app.run().get("iframe")
    assert (frame.proto.src, list(app.exception)) == ("/play", [])


def test_a_photo_is_explained_corrected_and_sent_to_the_match(page, player):
    player.start("Ana", "Boris")
    drop(page, PHOTO)
    assert totals(page) == ["14 points"]
    assert list(page.table[0].value[0]) == ["Pair"] * 3 + ["Run"] * 2
    choose(page, 1, 4, "9S")
    assert totals(page) == ["12 points"]
    page.button(key="send-1").click().run()
    assert player.cards == [*EXAMPLE_CARDS[:3], "9S", *EXAMPLE_CARDS[4:]]
    assert "Record 12 for Ana" in player.text
    assert len(stored_photos(player.database)) == 1


def test_each_correction_has_a_widget_of_its_own(page):
    drop(page, PHOTO)
    first = page.button(key="card-1-3").click().run().pills[0].id
    assert page.run().pills[0].id == first
    page.pills[0].set_value(parse_card("9S")).run()
    assert page.button(key="card-1-3").click().run().pills[0].key not in first


def test_the_webcam_s_photo_is_read_once(page):
    page.toggle(key="uses-webcam").set_value(True).run()
    page.camera_input[0].set_value(("frame.jpg", PHOTO, "image/jpeg")).run()
    assert totals(page.run()) == ["14 points"]


def test_a_missing_card_is_chosen_and_an_unsure_one_confirmed(page, monkeypatch):
    drop(page, saved(without(8)))
    assert (totals(page), page.warning[0].value[:17]) == ([], "1 card is missing")
    choose(page, 2, 3, "4C")
    assert (totals(page), list(page.warning)) == (["14 points"], [])

    next(button for button in page.button if button.label == "Clear all").click().run()
    monkeypatch.setattr("vision.reading.SURE_FROM", 1.01)
    drop(page, PHOTO)
    assert "12 cards are unsure" in page.warning[0].value
    choose(page, 1, 4, "8S")
    assert "11 cards are unsure" in page.warning[0].value


def test_bad_files_say_why_and_do_not_stop_the_others(page):
    drop(page, b"text", saved(without(*range(6))), *[b""] * 3, PHOTO, name="=1+1/../*x*.jpg")
    assert page.text[0].value == "1 · =1+1/../*x*.jpg"
    assert "not a photo" in page.error[0].value
    assert "6 of 12" in page.warning[0].value
    assert totals(page.pagination[0].set_value(2).run()) == ["14 points"]
    assert totals(page.toggle[1].set_value(True).run()) == []

    results = page.session_state["batch"].results
    rows = list(
        csv.DictReader(io.StringIO(as_csv(results, Runs.SHEET, Words()).decode("utf-8-sig")))
    )
    assert [row["points"] for row in rows] == [""] * 5 + ["14"]
    assert (rows[5]["cards"], rows[2]["note"]) == (EXAMPLE, "The file is empty.")
    archive = zipfile.ZipFile(io.BytesIO(as_zip(results, Runs.SHEET, Words())))
    assert archive.namelist() == ["results.csv", "2-_1_1_____x_.jpg", "6-_1_1_____x_.jpg"]
    assert Image.open(archive.open(archive.namelist()[2])).size == (1600, 1200)


def test_a_film_gives_its_deals(page, tmp_path):
    films = [write(tmp_path / f"{count}.mp4", play([10, count])) for count in (12, 11)]
    drop(page, *(film.read_bytes() for film in films), name="evening.mp4")
    assert (page.text[0].value, totals(page)) == ("1 · evening.mp4 · 0:00:01", ["14 points"])
    assert "No finished deal" in page.error[0].value


def test_the_example_is_scored_by_the_chosen_rule_for_runs(page):
    assert totals(page.button[0].click().run()) == ["14 points"]
    assert totals(page.selectbox(key="runs").set_value(Runs.EVERY).run()) == ["18 points"]


def test_it_speaks_the_language_chosen_on_the_screens(page, player):
    player.do("set_language", language="sr")
    drop(page, PHOTO)
    assert (page.title[0].value, totals(page)) == ("Slike", ["14 bodova"])
