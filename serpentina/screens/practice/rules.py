"""The examples that the rules and the house rule are explained with."""

from functools import cache
from typing import Any

from scoring import Runs, parse_cards, parse_table, score
from scoring.notation import WORKED_EXAMPLE
from scoring.position import Position
from serpentina.screens.deal.count import counted

SHAPES = parse_table("KS AD 9C 7H 7S 7D / 4H 2C JD 9H 4S QC")


@cache
def rules_facts() -> dict[str, Any]:
    director, defender = WORKED_EXAMPLE.rows
    (lead,), hand = parse_cards("8H"), parse_cards("3H 5C 8S JD QH KC")
    return {
        "example": WORKED_EXAMPLE,
        "scores": {runs: score(WORKED_EXAMPLE, runs) for runs in Runs},
        "counts": {runs: counted(score(WORKED_EXAMPLE, runs).combinations) for runs in Runs},
        "own": director,
        "give": defender[:3],
        "following": Position((lead,), hand, (lead,)),
        "shapes": SHAPES,
        "shapes_count": counted(score(SHAPES).combinations),
    }
