"""What has happened to a match since a phone last saw it, worked out from its history."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from serpentina.storage.deal import Deal
from serpentina.storage.history import History
from serpentina.storage.match import Match


class Change(NamedTuple):
    kind: str  # A key in the catalogue's section `change`.
    name: str = ""
    number: int = 0
    before: Deal | None = None
    after: Deal | None = None


def since(history: History, revision: str) -> list[Change]:
    """Deals are followed step by step. What was done and then undone is left out."""
    if not (path := _path(history, revision)):
        return []
    states = [history.match(commit) for commit in path]
    of_deals = [change for step in pairwise(states) for change in _deal_changes(*step)]
    # A deal that was deleted for good has no points left to tell.
    told = [one for one in of_deals if all(d.points is not None for d in one[3:] if d)]
    return [*_net(told), *_setting_changes(states[0], states[-1])]


def _net(changes: list[Change]) -> list[Change]:
    left: list[Change] = []
    for change in changes:
        reversed_by_it = [
            one
            for one in left
            if one.before
            and (one.before, one.after, one.number) == (change.after, change.before, change.number)
        ]
        left = (
            [one for one in left if one not in reversed_by_it]
            if reversed_by_it
            else [*left, change]
        )
    return left


def _path(history: History, start: str) -> list[str]:
    path = [history.head]
    while path[-1] != start:
        towards_start = (
            parent
            for parent in history.commits  # In a merge, this copy's own parent is the older.
            if parent in history.parents[path[-1]] and parent not in path
            if start in history.ancestors(parent)
        )
        if not (parent := next(towards_start, None)):
            return []
        path.append(parent)
    return path[::-1]


def _deal_changes(before: Match, after: Match) -> Iterator[Change]:
    # A merge may give another id to a deal that both copies had entered.
    for number, (was, now) in enumerate(zip(before.deals, after.deals, strict=False), 1):
        if not after.find(was.id) and not before.find(now.id) and was.says_the_same_as(now):
            before = before.without_deal(number).with_deal_inserted(number, now)
    for number, deal in enumerate(before.deals, 1):
        if not after.find(deal.id):
            yield Change("removed", before.director(number), number, deal)
    for number, deal in enumerate(after.deals, 1):
        if not (former := before.find(deal.id)):
            is_last = not any(before.find(later.id) for later in after.deals[number:])
            kind = "recorded" if is_last else "inserted"
            yield Change(kind, after.director(number), number, None, deal)
        elif not deal.includes(former):
            yield Change("replaced", after.director(number), number, former, deal)
    places = [at for deal in after.deals if (at := before.number_of(deal.id))]
    if places != sorted(places):
        yield Change("reordered")


def _setting_changes(before: Match, after: Match) -> Iterator[Change]:
    if before.names != after.names:
        yield Change("swapped" if before.names == after.names[::-1] else "renamed", after.names[0])
    if before.started != after.started:
        yield Change("redated")
    if before.runs is not after.runs:
        yield Change("recounted")
    if before.ended_early != after.ended_early:
        yield Change("ended" if after.ended_early else "resumed")
    if before.deleted != after.deleted:
        yield Change("deleted" if after.deleted else "undeleted")
