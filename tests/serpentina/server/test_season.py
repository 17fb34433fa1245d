"""The Season page, run by `AppTest`."""

import csv
import io
import json
from datetime import date
from types import SimpleNamespace

import pytest
from streamlit.dataframe_util import convert_arrow_bytes_to_pandas_df
from streamlit.testing.v1 import AppTest

from serpentina.server.desktop import navigation, season
from serpentina.server.desktop.context import Services
from serpentina.server.desktop.season_tables import as_csv
from serpentina.words import Language, Words
from tests.serpentina.phones import Phone
from tests.serpentina.server.test_desktop import DEVICE, script

WIN = [8, 1, 8, 1, 8, 1, 9, 2]  # For whoever directs first.


@pytest.fixture
def page(database, monkeypatch):
    """`AppTest` cannot switch to a page that is a function, so Season is made the first."""
    browser = SimpleNamespace(cookies={"serpentina_device": DEVICE}, headers={})
    monkeypatch.setattr("streamlit.context", browser)
    monkeypatch.setattr(navigation.table, "PATH", season.PATH)
    monkeypatch.setattr(navigation, "PAGES", [(season.PATH, None, season.show)])
    return AppTest.from_function(script, args=(Services(database, None),), default_timeout=120)


@pytest.fixture
def played(phone):
    phone.start("Boris", "Ana").enter(*WIN).do("date_match", day="2024-03-08")
    phone.start("Boris", "Ana").enter(*WIN).do("date_match", day="2024-04-01")
    return phone.start("Cveta", "Ana").enter(*WIN)


def table(page, at):
    assert not page.exception
    return page.dataframe[at].value.to_numpy().tolist()


def chart(page, at, *columns):
    data = page.get("vega_lite_chart")[at].proto.data.data
    return convert_arrow_bytes_to_pandas_df(data)[list(columns)].to_numpy().tolist()


def test_without_deals_it_has_nothing_to_chart(page, phone):
    assert page.run().info[0].value == "No matches in this period."
    phone.start()
    assert [row[:3] for row in table(page.run(), 0)] == [["Ana", 0, 0], ["Boris", 0, 0]]
    assert len(page.dataframe) == 1


def test_it_has_the_phones_standings_and_every_deal(page, played):
    assert table(page.run(), 0) == [
        ["Boris", 2, 0, 2, 8.3, 1.3, 9],
        ["Cveta", 1, 0, 1, 8.3, 1.3, 9],
        ["Ana", 0, 3, 0, 1.3, 8.3, 2],
    ]
    deals = table(page, 1)
    assert (len(deals), deals[-1]) == (24, [date(2024, 3, 8), 1, 8, "Ana", "Boris", 2])


def test_players_and_dates_are_chosen(page, played):
    page.run().multiselect[0].set_value(["Boris", "Ana"]).run()
    assert [row[:3] for row in table(page, 0)] == [["Boris", 2, 0], ["Ana", 0, 3]]
    assert table(page.toggle[0].set_value(True).run(), 0)[1][:3] == ["Ana", 0, 2]
    assert chart(page, 0, "lead") == [[0], [1], [2], [0], [-1], [-2]]
    assert chart(page, 1, "month", "scored")[::2] == [["2024-03", 8.3], ["2024-04", 8.3]]
    assert [row for row in chart(page, 2, "player", "points", "deals") if row[2]] == [
        *(["Boris", 8, 6], ["Boris", 9, 2], ["Ana", 1, 6], ["Ana", 2, 2])
    ]
    colours = json.loads(page.get("vega_lite_chart")[0].proto.spec)["encoding"]["color"]
    assert colours["scale"]["domain"] == ["Ana", "Boris"]

    for days, deals in (([date(2024, 3, 8)] * 2, 8), ([date(2024, 3, 9)], 8)):
        assert len(table(page.date_input[0].set_value(days).run(), 1)) == deals
    assert page.date_input[0].set_value([date(2020, 1, 1), date(2024, 3, 7)]).run().info


def test_names_stay_text(page, phone, monkeypatch):
    names = "=1+1", "![x](y) :red[*z*]"
    phone.start(*names).enter(*WIN)
    offered = []
    monkeypatch.setattr("streamlit.download_button", lambda _, data, *a, **k: offered.append(data))
    assert [row[0] for row in table(page.run(), 0)] == ["'=1+1", names[1]]
    as_markdown = [*page.markdown, *page.caption, *page.subheader, *page.title]
    assert not [one for one in as_markdown if "red[" in one.value]
    first, *_ = csv.DictReader(io.StringIO(offered[0]().decode("utf-8-sig")))
    assert (first["Director"], first["Defender"], first["Points"]) == ("'=1+1", names[1], "8")


def test_it_speaks_the_language_chosen_on_the_screens(page, played, database):
    Phone(database, DEVICE).do("set_language", language="sr-Cyrl")
    assert [page.run().title[0].value, page.subheader[0].value] == ["Сезона", "Табела"]
    assert as_csv([{"points": 1}], Words(Language("sr"))) == '\ufeff"Bodovi"\r\n1\r\n'.encode()
