"""The Season page: standings, trends, the spread of points and every deal.

Names go only into options and data, which Streamlit shows as text. Labels are Markdown.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from serpentina.server.desktop.context import PageContext
from serpentina.server.desktop.season_tables import HEADINGS, Row, Season, as_csv
from serpentina.storage import listings, players, standings
from serpentina.storage.names import by_side
from serpentina.storage.periods import ALL_TIME, FIRST_DAY, Calendar
from serpentina.storage.score_sheet import as_text
from serpentina.words import Words

PATH = "season"
# The left and the right player's first. All can be seen on a light page and on a dark one.
COLOURS = ["#c98a1b", "#3d82d6", "#2a9d6f", "#d1495b"]
WHOLE = {"format": "d", "tickMinStep": 1}
UNTITLED = {"title": None}
UPRIGHT = {"labelAngle": 0, "labelOverlap": True}


def show(context: PageContext) -> None:
    words = context.words
    st.title(words("desktop.season"), anchor=False)
    season = _chosen(context)
    if not season.tallies:
        st.info(words("history.none_then"))
        return
    st.subheader(words("history.standings"), anchor=False)
    _table(season.standings(), words)
    _charts(replace(season, tallies=season.tallies[: len(COLOURS)]), words)
    if len(season.tallies) > len(COLOURS):
        st.caption(words("season.charted", number=len(COLOURS)))
    if deals := season.deals():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.subheader(words("season.deals"), anchor=False)
            st.download_button(
                words("season.download"),
                partial(as_csv, deals, words),
                "serpentina-season.csv",
                icon=":material/download:",
                on_click="ignore",
            )
        _table(deals, words)


def _chosen(context: PageContext) -> Season:
    words, calendar = context.words, Calendar(context.client.timezone)
    with context.services.database.read_transaction() as connection:
        known = sorted(players.latest(connection), key=str.casefold)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        names = st.multiselect(
            words("season.players"),
            known,
            placeholder=words("season.everybody"),
            select_all=False,
            key="season-players",
        )
        days = st.date_input(
            words("season.dates"), [], FIRST_DAY, format="DD.MM.YYYY", width=260, key="season-days"
        )
        is_mutual = st.toggle(words("season.only_each_other"), disabled=len(names) < 2)
    # While only the first day is chosen, the range runs on to today.
    span = calendar.days(days[0], (*days, calendar.today)[1]) if days else ALL_TIME
    with context.services.database.read_transaction() as connection:
        played = listings.within(connection, span)
    if names:
        takes_part = all if is_mutual and len(names) > 1 else any
        played = [one for one in played if takes_part(name in names for name in one.names)]
    tallies = [tally for tally in standings.ranked(played) if not names or tally.name in names]
    return Season(played, tallies, calendar)


def _table(rows: list[Row], words: Words) -> None:
    headings: dict[str, Any] = {column: words(HEADINGS[column]) for column in rows[0]}
    for column in headings.keys() & {"scored", "conceded"}:
        headings[column] = st.column_config.NumberColumn(headings[column], format="%.1f")
    if "date" in headings:
        headings["date"] = st.column_config.DateColumn(headings["date"], format="DD.MM.YYYY")
    st.dataframe(rows, column_config=headings, hide_index=True, placeholder="–")


def _charts(season: Season, words: Words) -> None:
    names = [tally.name for tally in season.tallies]
    in_order = [*by_side(*names[:2]), *names[2:]] if len(names) > 1 else names
    scale = {"domain": list(map(as_text, in_order)), "range": COLOURS}

    def field(name: str, kind: str = "quantitative", **more: object) -> dict[str, object]:
        return {"field": name, "type": kind, "title": words(HEADINGS[name]), **more}

    def chart(title: str, rows: list[Row], mark: dict[str, object], **encoding: object) -> None:
        # Not `st.line_chart`, which takes a name such as "#f00" for a colour.
        colour = field("player", "nominal", scale=scale, legend={"orient": "top", "title": None})
        spec = {"mark": mark | {"tooltip": True}, "encoding": encoding | {"color": colour}}
        st.subheader(words(title), anchor=False)
        st.vega_lite_chart(rows, spec, height=300, alt=words(title))

    left, right = st.columns(2, gap="large")
    with left:
        x, y = field("match", axis=WHOLE), field("lead", axis=WHOLE | UNTITLED)
        chart("season.trend", season.leads(), {"type": "line"}, x=x, y=y)
    if not (spread := season.spread()):
        return
    with right:
        x, y = field("month", "ordinal", axis=UPRIGHT), field("scored", axis=UNTITLED)
        line = {"type": "line", "point": True}
        chart("season.averages", season.monthly_averages(), line, x=x, y=y)
    x, y = field("points", "ordinal", axis=UPRIGHT), field("deals", axis=WHOLE)
    side_by_side = field("player", "nominal", sort=scale["domain"])
    chart("season.spread", spread, {"type": "bar"}, x=x, y=y, xOffset=side_by_side)
