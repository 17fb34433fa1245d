"""The game of Serpentina in pure Python. The names here are the public ones."""

from scoring.cards import Card, Rank, Suit
from scoring.combinations import Combination, NearMiss, Score, score
from scoring.deal_review import Review, review
from scoring.errors import TableError
from scoring.notation import parse_card, parse_table
from scoring.shapes import Runs
from scoring.table import Table

__all__ = [
    "Card",
    "Combination",
    "NearMiss",
    "Rank",
    "Review",
    "Runs",
    "Score",
    "Suit",
    "Table",
    "TableError",
    "parse_card",
    "parse_table",
    "review",
    "score",
]
