"""Combines two copies of a match with a three-way merge. What conflicts is left to the players."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, NamedTuple, TypeVar

from serpentina.storage.deal import Deal
from serpentina.storage.history import History
from serpentina.storage.match import Match

Value = TypeVar("Value")
# These say that play has stopped, so they give way to a copy in which it went on.
_STOPS = ("ended_early", "deleted")
_SETTINGS = [one.name for one in fields(Match) if one.name not in ("deals", *_STOPS)]


class _ConflictError(Exception):
    pass


class _Side(NamedTuple):
    deals: list[Deal]
    known: set[str]  # The ids of all deals that this copy has ever had.

    @property
    def order(self) -> list[str]:
        return [deal.id for deal in self.deals]


def merged(history: History) -> History:
    """With every other head that fits merged in. Those that conflict stay in `other_heads`."""
    for other in history.other_heads:
        if history.head in history.ancestors(other):
            history = replace(history, head=other)
            continue
        with suppress(_ConflictError):
            heads = history.head, other
            # The time comes from the parents, so that both copies make the very same commit.
            at = max(history.commits[head].at for head in heads)
            history = history.with_commit(_match(history, *heads), at, heads)
    return history


def _three_way(bases: Sequence[Value], ours: Value, theirs: Value) -> Value:
    """The side that differs from the base. Old formats give no base, and criss-cross merges two."""
    for changed, other in ((ours, theirs), (theirs, ours)):
        if changed == other or (bases and all(base == other for base in bases)):
            return changed
    raise _ConflictError


def _match(history: History, *heads: str) -> Match:
    lines = [history.ancestors(head) for head in heads]
    bases = [history.match(base) for base in history.tips(lines[0] & lines[1])]
    ours, theirs = copies = [history.match(head) for head in heads]

    def chosen(name: str, default: Sequence[bool] = ()) -> Any:
        in_bases = [getattr(base, name) for base in bases] or default
        return _three_way(in_bases, getattr(ours, name), getattr(theirs, name))

    match = replace(ours, **{name: chosen(name) for name in _SETTINGS})
    sides = [
        _Side(list(copy.counted_as(match.runs).deals), history.deal_ids(line))
        for copy, line in zip(copies, lines, strict=True)
    ]
    if not bases and _may_hide_a_removal(history, lines, sides):
        raise _ConflictError
    deals = _deals([base.counted_as(match.runs).deals for base in bases], *sides)
    stops: dict[str, Any] = {
        name: chosen(name, [False])
        and any(getattr(copy, name) and len(copy.deals) >= len(deals) for copy in copies)
        for name in _STOPS
    }
    return replace(match, deals=deals, **stops)


def _may_hide_a_removal(history: History, lines: list[set[str]], sides: list[_Side]) -> bool:
    """Format 2 has no merge base, so a deal added there looks the same as one removed here."""
    ours, theirs = ({name for id in line for name in history.commits[id].parents} for line in lines)
    shorter, longer = sorted((set(side.order) for side in sides), key=len)
    return bool(ours & theirs) and shorter < longer


def _deals(bases: Sequence[Sequence[Deal]], ours: _Side, theirs: _Side) -> tuple[Deal, ...]:
    # What both copies entered in the same place is one deal, even if its ids differ.
    for at, (one, other) in enumerate(zip(ours.order, theirs.order, strict=False)):
        if one not in theirs.known and other not in ours.known:
            for side in (ours, theirs):
                side.deals[at] = replace(side.deals[at], id=min(one, other))
    *in_bases, in_ours, in_theirs = (
        {deal.id: deal for deal in deals} for deals in (*bases, ours.deals, theirs.deals)
    )
    deals = {
        id: _deal([base.get(id) for base in in_bases] or [None], in_ours.get(id), in_theirs.get(id))
        for id in in_ours | in_theirs
    }
    order = _order([list(base) for base in in_bases], ours, theirs)
    if set(order) != {id for id, deal in deals.items() if deal}:
        raise _ConflictError
    return tuple(filter(None, map(deals.get, order)))


def _order(bases: list[list[str]], ours: _Side, theirs: _Side) -> list[str]:
    """If both changed it, one must simply be ahead: any other merge would change Directors."""
    with suppress(_ConflictError):
        return _three_way(bases, ours.order, theirs.order)
    behind, ahead = sorted((ours, theirs), key=lambda side: len(side.deals))
    played = len(behind.deals)
    if ahead.order[:played] != behind.order or behind.known & set(ahead.order[played:]):
        raise _ConflictError
    return ahead.order


def _deal(bases: Sequence[Deal | None], ours: Deal | None, theirs: Deal | None) -> Deal | None:
    with suppress(_ConflictError):
        return _three_way(bases, ours, theirs)
    if ours and theirs and ours.says_the_same_as(theirs):
        return max(ours, theirs, key=_richness)
    # Compare again without the starting corner, so that setting it never conflicts.
    *in_bases, one, other = (deal and deal.entry for deal in (*bases, ours, theirs))
    return ours if _three_way(in_bases, one, other) == one else theirs


def _richness(deal: Deal) -> tuple[bool, bool, int, bool, str]:
    """The last part only makes both copies choose the same."""
    return bool(deal.photo), bool(deal.table), -len(deal.without_suit), bool(deal.start), repr(deal)
