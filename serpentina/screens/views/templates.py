"""Jinja, with escaping on: whatever players typed stays text."""

from datetime import datetime
from typing import Any

from babel.dates import format_date
from jinja2 import Environment, PackageLoader, StrictUndefined

from scoring import Rank, Runs, Suit
from scoring.match import director_of
from scoring.table import CELLS
from serpentina.words import Words

_TEMPLATES = Environment(
    loader=PackageLoader("serpentina.screens"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(
    CELLS=CELLS,
    RANKS=list(Rank),
    READINGS=list(Runs),
    SUITS=[Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS],
    director_of=director_of,
)


def rendered(template: str, words: Words, **facts: Any) -> str:
    def day(moment: datetime) -> str:
        return format_date(moment.astimezone(), "medium", words.language.locale)

    return _TEMPLATES.get_template(f"{template}.html").render(w=words, day=day, **facts)


def compile_all() -> None:
    """So that no first tap waits for it."""
    for name in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(name)
