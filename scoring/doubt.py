"""Which doubts about a card's rank could change the score."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

from scoring import shapes
from scoring.cards import Rank
from scoring.shapes import Runs
from scoring.table import Table

MOST_TABLES = 400  # Beyond this many, every doubt is taken to matter.


def doubts_that_matter(
    table: Table, other_ranks: Mapping[int, Sequence[Rank]], runs: Runs
) -> list[int]:
    """The places in `table.cards` where another rank changes the total, alone or with others."""
    options = [{card.rank, *other_ranks.get(place, ())} for place, card in enumerate(table.cards)]
    doubted = [place for place, ranks in enumerate(options) if len(ranks) > 1]
    if prod(map(len, options)) > MOST_TABLES:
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
