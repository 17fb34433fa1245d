"""A pair's page, its records, the standings' periods and a match's date."""

import re
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from serpentina.screens.history.trend import MOST_POINTS, trend_chart
from serpentina.storage import clock, listings, records
from tests.serpentina.phones import Phone, all_matches

BELGRADE = ZoneInfo("Europe/Belgrade")
WIN, LOSS = [9, 3] * 4, [3, 4] * 4  # For whoever directs first.
COMEBACK = [3, 9, 3, 4, 9, 3, 9, 3]  # From 7 behind after two rounds.


@pytest.fixture
def phone(database):
    return Phone(database, timezone=BELGRADE)


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(local):
        moment = datetime.fromisoformat(local).replace(tzinfo=BELGRADE).astimezone(UTC)
        monkeypatch.setattr(clock, "now", lambda: moment)

    return set_to


def play(phone, *sheets):
    for sheet in sheets:
        phone.start("Ana", "Boris").enter(*sheet)
    return phone


def pair_page(phone):
    return phone.tap("Matches", "Trend and records")


def wins_in(phone, period):
    found = re.search(r"Ana Points \d+ : \d+ (\d+)", phone.tap("Matches", period).text)
    return int(found[1]) if found else 0


def test_a_pairs_page_has_wins_and_streaks_whoever_directed_first(phone):
    play(phone, WIN, WIN, WIN, LOSS).start("Ana", "Cveta").enter(*WIN)
    play(phone, [5]).do("end_match").start("Boris", "Ana").enter(*WIN)
    text = pair_page(phone).text
    assert "Wins Ana 3 Boris 2 Boris : 2 wins in a row" in text
    assert "Greatest lead 3 0 Longest streak 3 2" in text
    assert "Ana 12 : 36 Boris Ana 5 : 0 Boris Ended early" in text
    assert "Cveta" not in text


def test_each_record_opens_its_table_or_sheet_and_back_returns(phone):
    play(phone, WIN, COMEBACK, [5, 2]).photograph().record()
    text = pair_page(phone).text
    assert re.search("Best deal Ana .* 14 scored 5 J 2 8 8 8", text)
    assert re.search("Best defence Ana .* 2 conceded Greatest comeback Ana .* 7 behind", text)
    assert phone.tap("Best deal").draft.deal.points == 14
    assert phone.do("back").do("back").tap("Best defence").draft.deal.points == 2
    phone.do("back").do("back").tap("Greatest comeback")
    assert phone.page.version.match == all_matches(phone.database)[1].id
    assert phone.do("back").text == text


def test_a_record_is_told_when_it_is_beaten_but_not_in_the_first_deals(phone):
    phone.start()
    for points in range(3, 11):
        assert "A record" not in phone.enter(points).text
    play(phone, COMEBACK)
    assert "A record" not in play(phone, [10]).text
    assert "Best deal: 11 points for Boris. It was 10." in phone.enter(11).text
    assert "Best defence: Boris concedes 1 point. It was 3." in phone.enter(1).text
    assert "A record" not in phone.enter(9, 11, 1, 11).text
    assert "Greatest comeback: Ana wins from 9 points behind. It was 7." in phone.enter(1).text
    assert "A record" not in phone.start("Ana", "Cveta").enter(20).text


def test_a_record_must_beat_all_matches_and_not_only_a_sample(phone, monkeypatch):
    monkeypatch.setattr(records, "SAMPLE", 1)
    assert "A record" not in play(phone, WIN, [20, 3] * 4, [15]).text
    assert "It was 20" in phone.enter(21).text


def test_a_deal_that_does_not_count_is_no_record(phone):
    play(phone, [5, 5] * 4 + [30]).remove(1).insert(6, as_deal=1)
    assert re.search(r"Best deal Ana .* 6 scored", pair_page(phone).text)


def test_an_evening_lasts_past_midnight_in_the_phones_time_zone(phone, set_clock):
    for moment in ("2025-06-01 20:00", "2026-11-30 20:00", "2026-12-31 04:30", "2026-12-31 23:00"):
        set_clock(moment)
        play(phone, WIN)
    set_clock("2027-01-01 00:30")
    play(phone, WIN)
    periods = "Today", "This month", "This year", "All time"
    assert [wins_in(phone, period) for period in periods] == [2, 3, 4, 5]
    set_clock("2027-01-01 05:00")
    assert [wins_in(phone, period) for period in periods] == [0, 0, 0, 5]
    assert wins_in(Phone(phone.database, timezone=ZoneInfo("America/New_York")), "Today") == 2


def test_the_standings_open_on_the_shortest_period_with_a_match(phone, set_clock):
    set_clock("2026-03-01 20:00")
    play(phone, WIN)
    set_clock("2026-03-09 20:00")
    assert 'data-period="month" aria-pressed="true"' in phone.tap("Matches").html
    assert "No matches in this period" in phone.tap("Today").text


def test_a_match_started_with_the_clock_ahead_counts_only_for_all_time(phone, set_clock):
    set_clock("2026-03-02 20:00")
    play(phone, WIN)
    set_clock("2026-03-01 20:00")
    assert [wins_in(phone, period) for period in ("Today", "This year", "All time")] == [0, 0, 1]


def give_date(phone, day):
    return phone.do("go", page="sheet").tap("Change the date", "Save", day=day)


def test_paper_sheets_get_their_date_and_keep_their_order(phone, set_clock):
    for minute, sheet in enumerate((WIN, WIN, LOSS)):
        set_clock(f"2026-12-30 00:3{minute}")
        assert "8 Jul 2019" in give_date(play(phone, sheet), "2019-07-08").text
    assert (wins_in(phone, "This year"), wins_in(phone, "All time")) == (0, 2)
    text = pair_page(phone).text
    assert "Boris : the last win" in text
    assert "8 Jul 2019 Ana 12 : 16 Boris Ana 36 : 12 Boris" in text


def test_saving_the_same_day_changes_nothing(phone, set_clock):
    set_clock("2026-12-30 00:30")
    before = play(phone, WIN).match
    assert phone.do("go", page="sheet").tap("Change the date", "Save").match == before


@pytest.mark.parametrize(
    "day", ["", "soon", "2026-02-30", "0026-03-01", "2026-03-02", "9999-12-31"]
)
def test_a_date_that_cannot_be_is_refused(phone, set_clock, day):
    set_clock("2026-03-01 20:00")
    before = play(phone, WIN).match
    assert "Choose a day between 1970 and today" in give_date(phone, day).text
    assert phone.match == before


def test_figures_are_worked_out_again_only_when_a_match_has_changed(phone, monkeypatch):
    assert wins_in(play(phone, WIN), "All time") == 1
    asked = []
    for query in (listings.within, listings.between):
        spy = partial(lambda real, *given: asked.append(given) or real(*given), query)
        monkeypatch.setattr(listings, query.__name__, spy)
    assert "Ana 1 Boris 0" in phone.text
    assert not asked
    assert "Ana 1 Boris 1" in play(phone, LOSS).tap("Matches").text


def test_figures_follow_a_match_that_is_deleted_for_good(phone):
    play(phone, WIN).start("Ana", "Boris")
    assert "Ana 0 : 0 Boris" in pair_page(phone).text
    phone.do("go", page="sheet").do("delete_match").open_bin()
    phone.do("erase", item=phone.match.id).start("Boris", "Ana")
    assert "Ana 0 : 0 Boris" in pair_page(phone).text


def test_a_long_rivalry_is_listed_in_pages(phone):
    for points in range(7):
        play(phone, [points]).do("end_match")
    assert pair_page(phone).text.count("Ended early") == 5
    assert phone.tap("Show more").text.count("Ended early") == 7


def test_the_trend_puts_each_players_lead_on_their_side_of_the_line():
    chart = trend_chart([0, 1, 0, -1])
    assert chart.areas == (
        "0.0,50.0 100.0,0.0 200.0,50.0 300.0,50.0 300,50.0",
        "0.0,50.0 100.0,50.0 200.0,50.0 300.0,100.0 300,50.0",
    )
    assert len(trend_chart(range(10_000)).areas[0].split()) == MOST_POINTS + 2
