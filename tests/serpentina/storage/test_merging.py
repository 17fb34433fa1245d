"""Three copies of a match are edited and exchanged at random."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import count, permutations
from random import Random

import pytest

from serpentina.storage.deal import Deal
from serpentina.storage.history import History
from serpentina.storage.match import Match
from serpentina.storage.merging import merged

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


def edited(history, chance, points):
    match, deal = history.match(), Deal(points=points, agreed=True)
    one, other = (chance.randint(1, len(match.deals) or 1) for _ in range(2))
    edits = [
        lambda: match.with_deal_inserted(match.next_number, replace(deal, id=history.next_deal_id)),
        lambda: match.with_deal_inserted(one, replace(deal, id=f"inserted {points}")),
        lambda: replace(match, names=("Ana", f"Boris {points}")),
        lambda: match.with_deal_replaced(one, deal),
        lambda: match.without_deal(one),
        lambda: match.with_deal_moved(one, other),
    ]
    (edit,) = chance.choices(edits, [5, 1, 1, 2, 1, 1] if match.deals else [1, 0, 0, 0, 0, 0])
    return merged(history.with_commit(edit(), NOON))


def restored(here, there):
    """The player answers any conflict by keeping this copy."""
    both = merged(here.union(there))
    while both.other_heads:
        both = merged(both.with_commit(both.match(), NOON, [both.head, both.other_heads[0]]))
    return both


def points_of(deals):
    return [deal.points for deal in deals]


@pytest.mark.parametrize("seed", range(40))
def test_copies_converge_and_never_double_or_lose_a_deal(seed):
    chance, numbers = Random(seed), count(1)
    copies = [History().with_commit(Match("0" * 32, ("Ana", "Boris"), NOON), NOON)] * 3
    for _ in range(25):
        one, other = chance.sample(range(3), 2)
        if chance.random() < 0.6:
            copies[one] = edited(copies[one], chance, next(numbers))
            continue
        here, there = copies[one], copies[other]
        ours, theirs = merged(here.union(there)), merged(there.union(here))
        assert bool(ours.other_heads) == bool(theirs.other_heads)
        assert ours.other_heads or ours.match() == theirs.match()
        copies[one] = restored(here, there)
        on_sheet = points_of(copies[one].match().deals)
        in_bin = points_of(former.deal for former in copies[one].former_deals)
        assert len(set(on_sheet)) == len(on_sheet)
        assert {*points_of(here.deals.values()), *points_of(there.deals.values())} == {
            *on_sheet,
            *in_bin,
        }
    for one, other in permutations(range(3), 2):
        copies[one] = restored(copies[one], copies[other])
    assert copies[0].match() == copies[1].match() == copies[2].match()
