"""The best deal, the best defence and the greatest comeback. Whoever set one first holds it."""

from collections.abc import Sequence
from datetime import datetime
from sqlite3 import Connection
from typing import Literal, NamedTuple

from serpentina.storage import listings
from serpentina.storage.match import Match
from serpentina.storage.summary import Summary

Kind = Literal["deal", "defence", "comeback"]
DEALS_BEFORE_NEWS = 16  # In a pair's first matches, every few deals would be a record.
SAMPLE = 30  # Matches to check first. A deal that is no record among them needs no full scan.


class Record(NamedTuple):
    points: int  # Scored, conceded, or made up.
    holder: str
    match: str
    started: datetime
    number: int | None = None  # Of the deal. A comeback takes a whole match.


def records_in(played: Sequence[Summary]) -> dict[Kind, Record]:
    if not (begun := [summary for summary in played if summary.points]):
        return {}
    highest = max(begun, key=lambda summary: max(summary.points))
    lowest = min(begun, key=lambda summary: min(summary.points))
    found: dict[Kind, Record] = {
        "deal": _of_deal(highest, max(highest.points), is_defence=False),
        "defence": _of_deal(lowest, min(lowest.points), is_defence=True),
    }
    turned = max(begun, key=_deficit_made_up)
    if (deficit := _deficit_made_up(turned)) and (winner := turned.standing.winner) is not None:
        found["comeback"] = Record(deficit, turned.names[winner], turned.id, turned.started)
    return found


def broken_by_last_deal(connection: Connection, match: Match) -> list[tuple[Kind, Record, Record]]:
    """Each record that this match's last deal has beaten: the former one and the new one."""
    points = [deal.points or 0 for deal in match.deals]
    own = Summary(match.id, match.started, match.names, match.runs, points, match.standing)

    def others(limit: int = listings.ALL) -> list[Summary]:
        found = listings.between(connection, match.names, limit)
        return [summary for summary in found if summary.id != match.id]

    held = [one for one in records_in([*others(SAMPLE), own]).values() if one.match == match.id]
    if not any(record.number in (len(points), None) for record in held):
        return []
    earlier = [*others(), own.with_points(points[:-1])]
    if sum(len(summary.points) for summary in earlier) < DEALS_BEFORE_NEWS:
        return []
    before, after = records_in(earlier), records_in([*earlier, own])
    return [
        (kind, old, after[kind]) for kind, old in before.items() if after[kind].points != old.points
    ]


def _of_deal(summary: Summary, points: int, is_defence: bool) -> Record:
    number = summary.points.index(points) + 1
    holder = summary.defender(number) if is_defence else summary.director(number)
    return Record(points, holder, summary.id, summary.started, number)


def _deficit_made_up(summary: Summary) -> int:
    """Only after whole rounds, since in between one player has directed once more."""
    if (winner := summary.standing.winner) is None:
        return 0
    rounds = summary.standing.running_totals[1::2]
    return max(0, *(totals[1 - winner] - totals[winner] for totals in rounds))
