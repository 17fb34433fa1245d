"""Finds the uncertain cards whose rank matters to the score."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

from scoring import shapes
from scoring.cards import Rank
from scoring.shapes import Runs
from scoring.table import Table

MAX_TABLES = 400  # With more combinations of ranks to try, every uncertain card is returned.


def doubts_that_matter(
    table: Table, other_ranks: Mapping[int, Sequence[Rank]], runs: Runs
) -> list[int]:
    """The places in `table.cards` where another rank changes the total, alone or with others."""
    options = [{card.rank, *other_ranks.get(place, ())} for place, card in enumerate(table.cards)]
    doubted = [place for place, ranks in enumerate(options) if len(ranks) > 1]
    if prod(map(len, options)) > MAX_TABLES:
        return doubted
    totals = {ranks: shapes.points(ranks, runs) for ranks in product(*options)}
    return [
        place
        for place in doubted
        if any(
            total != totals[(*ranks[:place], table.cards[place].rank, *ranks[place + 1 :])]
            for ranks, total in totals.items()
        )
    ]
