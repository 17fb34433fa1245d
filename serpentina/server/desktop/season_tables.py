"""The rows behind the Season page's tables and charts.

Names are made safe for spreadsheets in all of them, since Streamlit can export any as CSV.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from serpentina.rounding import to_one_decimal
from serpentina.storage import standings
from serpentina.storage.deal import MOST_USUAL_POINTS
from serpentina.storage.periods import Calendar
from serpentina.storage.score_sheet import as_text, written
from serpentina.storage.standings import Histogram, Tally
from serpentina.storage.summary import Summary
from serpentina.words import Words

Row = dict[str, object]
# The catalogue's key for each column's heading.
HEADINGS = {
    "player": "season.player",
    "wins": "player.wins",
    "losses": "player.losses",
    "longest_streak": "player.longest_streak",
    "scored": "player.scored",
    "conceded": "player.conceded",
    "best": "record.deal",
    "lead": "season.trend",
    "month": "season.month",
    "deals": "season.deals",
    "date": "season.date",
    "match": "season.match",
    "deal": "csv.deal",
    "director": "role.director",
    "defender": "role.defender",
    "points": "csv.points",
}


@dataclass(frozen=True)
class Season:
    played: Sequence[Summary]
    tallies: Sequence[Tally]  # Of the players to show.
    calendar: Calendar

    def standings(self) -> list[Row]:
        return [
            {
                "player": as_text(tally.name),
                "wins": tally.wins,
                "losses": tally.losses,
                "longest_streak": tally.longest_streak,
                "scored": _average(tally.scored),
                "conceded": _average(tally.conceded),
                "best": max(tally.scored, default=None),
            }
            for tally in self.tallies
        ]

    def leads(self) -> list[Row]:
        return [
            {"player": as_text(tally.name), "match": number, "lead": lead}
            for tally in self.tallies
            for number, lead in enumerate(standings.leads(tally.name, self.played))
        ]

    def monthly_averages(self) -> list[Row]:
        months = groupby(self.played, lambda one: f"{self.calendar.day_of(one.started):%Y-%m}")
        shown = {tally.name for tally in self.tallies}
        return [
            {"player": as_text(tally.name), "month": month, "scored": _average(tally.scored)}
            for month, played in months
            for tally in standings.ranked(played)
            if tally.name in shown and tally.scored
        ]

    def spread(self) -> list[Row]:
        """With the points that nobody scored, so that the chart shows its gaps."""
        most = max((points for tally in self.tallies for points in tally.scored), default=-1)
        usual = range(min(most, MOST_USUAL_POINTS) + 1)
        return [
            {"player": as_text(tally.name), "points": points, "deals": tally.scored[points]}
            for tally in self.tallies
            for points in sorted({*usual, *tally.scored})
        ]

    def deals(self) -> list[Row]:
        """The latest match first."""
        return [
            {
                "date": day,
                "match": match,
                "deal": number,
                "director": as_text(result.director(number)),
                "defender": as_text(result.defender(number)),
                "points": points,
            }
            for match, result in reversed(list(enumerate(self.played, 1)))
            for day in [self.calendar.day_of(result.started)]
            for number, points in result.deals()
        ]


def as_csv(rows: Sequence[Row], words: Words) -> bytes:
    headings = [words(HEADINGS[column]) for column in rows[0]]
    return written([headings, *(list(row.values()) for row in rows)], ",").encode("utf-8-sig")


def _average(spread: Histogram) -> float | None:
    return None if spread.average is None else float(to_one_decimal(spread.average))
