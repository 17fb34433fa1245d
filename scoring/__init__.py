"""The game of Serpentina in pure Python. The names here are the public ones."""

from scoring.advice import Advice, CardOption, advise
from scoring.cards import Card, Rank, Suit
from scoring.combinations import Combination, NearMiss, Score, score
from scoring.deal_review import Review, review
from scoring.errors import TableError
from scoring.notation import parse_card, parse_cards, parse_table, parse_view
from scoring.shapes import Runs
from scoring.splitting import Split, split
from scoring.table import Table
from scoring.view import View

__all__ = [
    "Advice",
    "Card",
    "CardOption",
    "Combination",
    "NearMiss",
    "Rank",
    "Review",
    "Runs",
    "Score",
    "Split",
    "Suit",
    "Table",
    "TableError",
    "View",
    "advise",
    "parse_card",
    "parse_cards",
    "parse_table",
    "parse_view",
    "review",
    "score",
    "split",
]
