"""Days, months and years in a phone's time zone. A day lasts until five the next morning."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal, NamedTuple

from serpentina.storage import clock

Period = Literal["today", "month", "year", "all"]
Span = tuple[datetime, datetime]  # Without its end.
ALL_TIME: Span = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
DAY_BEGINS = 5  # So that a game night that passes midnight is one evening.
FIRST_DAY = date(1970, 1, 2)  # Windows has no local time before that.


class Calendar(NamedTuple):
    timezone: tzinfo | None = None  # Without it, this machine's is used.

    @property
    def today(self) -> date:
        return self.day_of(clock.now())

    def day_of(self, moment: datetime) -> date:
        return (moment.astimezone(self.timezone) - timedelta(hours=DAY_BEGINS)).date()

    def at(self, day: date, hour: int = DAY_BEGINS) -> datetime:
        return datetime.combine(day, time(hour), self.timezone).astimezone(UTC)

    def days(self, first: date, last: date) -> Span:
        return self.at(first), self.at(last + timedelta(days=1))

    def span(self, period: Period) -> Span:
        """A match that a wrong clock has put in the future counts only for all time."""
        if period == "all":
            return ALL_TIME
        today = self.today
        month = today.replace(day=1)
        first = {"today": today, "month": month, "year": month.replace(month=1)}[period]
        return self.days(first, today)
