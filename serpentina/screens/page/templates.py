"""Jinja, with escaping on: whatever players typed stays text."""

import json
from dataclasses import asdict
from datetime import datetime, tzinfo
from functools import partial
from typing import Any

from babel.dates import format_date, format_time
from babel.numbers import format_decimal
from jinja2 import Environment, PackageLoader, StrictUndefined

from scoring import Rank, Runs, Suit
from scoring.match import director_of
from scoring.match_review import player_in
from scoring.notation import WORKED_EXAMPLE
from scoring.play import CORNERS, Role
from scoring.table import CELLS
from serpentina.rounding import to_one_decimal
from serpentina.screens.deal.count import counted
from serpentina.screens.practice import lesson
from serpentina.screens.practice.snake import snake_of
from serpentina.storage.periods import Calendar
from serpentina.storage.practice import Strength
from serpentina.words import Language, Words
from serpentina.words.reasons import verdict_on, why, why_split

TEMPLATES = Environment(
    loader=PackageLoader("serpentina.screens"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    CELLS=CELLS,
    CORNERS=list(map(CELLS.index, CORNERS)),
    LANGUAGES=list(Language),
    EXAMPLE=WORKED_EXAMPLE,
    ROLES=list(Role),
    STRENGTHS=list(Strength),
    RANKS=list(Rank),
    RUN_RULES=list(Runs),
    SUITS=[Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS],
    LESSON_STEPS=len(lesson.STEPS),
    counted=counted,
    director_of=director_of,
    player_in=player_in,
    snake_of=snake_of,
)
TEMPLATES.filters["as_json"] = lambda version: json.dumps(asdict(version))


def rendered(template: str, words: Words, timezone: tzinfo | None = None, **facts: Any) -> str:
    locale, calendar = words.language.locale, Calendar(timezone)

    def day(moment: datetime) -> str:
        return format_date(calendar.day_of(moment), "medium", locale)

    def hour(moment: datetime) -> str:
        return format_time(moment.astimezone(timezone).time(), "short", locale=locale)

    def mean(value: float | None) -> str:
        return "–" if value is None else format_decimal(to_one_decimal(value), "0.0", locale)

    helpers = {"w": words, "day": day, "hour": hour, "mean": mean, "calendar": calendar}
    helpers["month"] = partial(format_date, locale=locale)
    helpers |= {say.__name__: partial(say, words) for say in (why, why_split, verdict_on)}
    return TEMPLATES.get_template(f"{template}.html").render(helpers | facts)


def compile_all() -> None:
    """So that no first tap waits for it."""
    for name in TEMPLATES.list_templates():
        TEMPLATES.get_template(name)
