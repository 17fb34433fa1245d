"""The best deal, the best defence and the greatest comeback. Whoever set one first holds it."""

from collections.abc import Sequence
from datetime import datetime
from sqlite3 import Connection
from typing import Literal, NamedTuple

from serpentina.storage import results
from serpentina.storage.match import Match
from serpentina.storage.results import Result

Kind = Literal["deal", "defence", "comeback"]
DEALS_BEFORE_NEWS = 16  # In a pair's first matches, every few deals would be a record.
SAMPLE = 30  # Matches to check first. A deal that is no record among them needs no full scan.


class Record(NamedTuple):
    points: int  # Scored, conceded, or made up.
    holder: str
    match: str
    started: datetime
    number: int | None = None  # Of the deal. A comeback takes a whole match.


def records_in(played: Sequence[Result]) -> dict[Kind, Record]:
    if not (begun := [result for result in played if result.points]):
        return {}
    highest = max(begun, key=lambda result: max(result.points))
    lowest = min(begun, key=lambda result: min(result.points))
    found: dict[Kind, Record] = {
        "deal": _of_deal(highest, max(highest.points), is_defence=False),
        "defence": _of_deal(lowest, min(lowest.points), is_defence=True),
    }
    turned = max(begun, key=_deficit_made_up)
    if (deficit := _deficit_made_up(turned)) and (winner := turned.standing.winner) is not None:
        found["comeback"] = Record(deficit, turned.names[winner], turned.match, turned.started)
    return found


def broken_by_last_deal(connection: Connection, match: Match) -> list[tuple[Kind, Record, Record]]:
    """Each record that this match's last deal has beaten: the former one and the new one."""
    points = [deal.points or 0 for deal in match.deals]
    own = Result(match.id, match.started, match.names, points, match.standing)

    def others(limit: int | None = None) -> list[Result]:
        found = results.between(connection, match.names, limit)
        return [result for result in found if result.match != match.id]

    held = [one for one in records_in([*others(SAMPLE), own]).values() if one.match == match.id]
    if not any(record.number in (len(points), None) for record in held):
        return []
    earlier = [*others(), own.with_points(points[:-1])]
    if sum(len(result.points) for result in earlier) < DEALS_BEFORE_NEWS:
        return []
    before, after = records_in(earlier), records_in([*earlier, own])
    return [
        (kind, old, after[kind]) for kind, old in before.items() if after[kind].points != old.points
    ]


def _of_deal(result: Result, points: int, is_defence: bool) -> Record:
    number = result.points.index(points) + 1
    holder = result.defender(number) if is_defence else result.director(number)
    return Record(points, holder, result.match, result.started, number)


def _deficit_made_up(result: Result) -> int:
    """Only after whole rounds, since in between one player has directed once more."""
    if (winner := result.standing.winner) is None:
        return 0
    rounds = result.standing.running_totals[1::2]
    return max(0, *(totals[1 - winner] - totals[winner] for totals in rounds))
