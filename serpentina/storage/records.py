"""The best deal, the best defence and the greatest comeback. Whoever set one first holds it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from serpentina.storage.results import Result

Kind = Literal["deal", "defence", "comeback"]
DEALS_BEFORE_NEWS = 16  # In a pair's first matches, every few deals would be a record.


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


def broken_by_last_deal(played: Sequence[Result], match: str) -> list[tuple[Kind, Record, Record]]:
    """Each record that this match's last deal has beaten: the former one and the new one."""
    earlier = [one.with_points(one.points[:-1]) if one.match == match else one for one in played]
    if sum(len(result.points) for result in earlier) < DEALS_BEFORE_NEWS:
        return []
    before, after = records_in(earlier), records_in(played)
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
