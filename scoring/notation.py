"""Parses cards, tables and positions as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import fields

from scoring.cards import Card, Rank, Suit
from scoring.errors import PositionProblem, TableError, TableProblem
from scoring.table import COLUMNS, ROWS, Table
from scoring.view import View

MAX_TEXT_LENGTH = 2000

# Without case or accents, as `_normalized` leaves them.
_RANK_NAMES = {
    Rank.ACE: "a ace kec as а кец ас",
    Rank.TWO: "2 two dvojka двојка",
    Rank.THREE: "3 three trojka тројка",
    Rank.FOUR: "4 four cetvorka четворка",
    Rank.FIVE: "5 five petica петица",
    Rank.SIX: "6 six sestica шестица",
    Rank.SEVEN: "7 seven sedmica седмица",
    Rank.EIGHT: "8 eight osmica осмица",
    Rank.NINE: "9 nine devetka деветка",
    Rank.TEN: "10 t ten desetka десетка",
    Rank.JACK: "j jack zandar zaca pub ј жандар жаца пуб",
    Rank.QUEEN: "q queen dama дама",
    Rank.KING: "k king kralj к краљ",
}
_SUIT_NAMES = {
    Suit.CLUBS: "c ♣ ♧ club clubs tref треф",
    Suit.DIAMONDS: "d ♦ ♢ diamond diamonds karo каро",
    Suit.HEARTS: "h ♥ ♡ ❤ heart hearts herc srce херц срце",
    Suit.SPADES: "s ♠ ♤ spade spades pik пик",
}
_RANKS = {name: rank for rank, names in _RANK_NAMES.items() for name in names.split()}
_SUITS = {name: suit for suit, names in _SUIT_NAMES.items() for name in names.split()}


def _one_of(names: Iterable[str]) -> str:
    return "(" + "|".join(sorted(names, key=len, reverse=True)) + ")"


_JOIN = r"(?:\s+of\s+|\s*[-‐‑–—_.]?\s*)"
_WORD_END = r"(?:(?<=\W)|(?![^\W\d_]))"
_RANK_FIRST = re.compile(_one_of(_RANKS) + _JOIN + _one_of(_SUITS) + _WORD_END)
# "pik dama" and "♠Q", but not "DK": on many decks D is the queen.
_SUIT_FIRST = re.compile(
    _one_of(name for name in _SUITS if name not in "cdhs") + _JOIN + _one_of(_RANKS) + r"(?!\w)"
)
_CARD_AS_WORD = re.compile(
    rf"(?<![\w/\\.*-])(?:{_RANK_FIRST.pattern}|{_SUIT_FIRST.pattern})(?![\w/\\.*-])"
)
_GAP = re.compile(r"""[\s,;.\-–—"'“”„‘’()\[\]]*""")
_WORD = re.compile(r"[^\s,;]+")


def parse_card(text: str) -> Card:
    """
    >>> parse_card("dama tref"), parse_card("t♡")
    (<QC>, <10H>)
    """
    cards = _parse_cards(text)
    if len(cards) != 1:
        raise TableError(TableProblem.UNKNOWN_CARD, text=text.strip())
    return cards[0]


def parse_cards(text: str) -> tuple[Card, ...]:
    """In any number of groups, split as the rows of a table are."""
    return tuple(card for row in _rows(text) for card in row)


def has_card(text: str) -> bool:
    """Whether a card stands in the text as a word of its own, and not as part of a path.

    >>> has_card("ZZ dama tref"), has_card("/home/jd/5h.txt")
    (True, False)
    """
    return bool(_CARD_AS_WORD.search("".join(map(_normalized, text))))


def parse_view(text: str) -> View:
    """Own hidden cards / own open cards / the other's open cards / the cards played."""
    parts = _groups(text)
    if len(parts) != len(fields(View)):
        raise TableError(PositionProblem.PART_COUNT, count=len(parts))
    return View(*map(tuple, parts))


def _rows(text: str) -> list[list[Card]]:
    return list(filter(None, _groups("/".join(text.splitlines()))))


def _groups(text: str) -> list[list[Card]]:
    if len(text) > MAX_TEXT_LENGTH:
        raise TableError(TableProblem.TEXT_TOO_LONG, limit=MAX_TEXT_LENGTH)
    return list(map(_parse_cards, re.split(r"[/|]", text)))


def parse_table(text: str) -> Table:
    """Two rows split by `/`, `|` or a line break, or twelve cards in one line."""
    rows = _rows(text)
    if len(rows) > 1 and any(len(row) > 1 for row in rows):
        if len(rows) != ROWS:
            raise TableError(TableProblem.ROW_COUNT, count=len(rows))
        for number, row in enumerate(rows, 1):
            if len(row) != COLUMNS:
                raise TableError(TableProblem.ROW_LENGTH, row=number, count=len(row))
    return Table(tuple(card for row in rows for card in row))


def _normalized(character: str) -> str:
    """Drops case, accents, emoji selectors and invisible marks."""
    parts = unicodedata.normalize("NFKD", character.casefold())
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def _parse_cards(typed: str) -> list[Card]:
    text = "".join(map(_normalized, typed))
    typed_at = [index for index, character in enumerate(typed) for _ in _normalized(character)]
    cards, position = [], 0
    while (gap := _GAP.match(text, position)) and (position := gap.end()) < len(text):
        if found := _RANK_FIRST.match(text, position):
            rank, suit = found.groups()
        elif found := _SUIT_FIRST.match(text, position):
            suit, rank = found.groups()
        else:
            raise TableError(
                TableProblem.UNKNOWN_CARD, text=_unknown_word(typed[typed_at[position] :])
            )
        cards.append(Card(_RANKS[rank], _SUITS[suit]))
        position = found.end()
    return cards


def _unknown_word(rest: str) -> str:
    """The word that is no card, with the next one if that was meant as its suit."""
    first, *others = _WORD.findall(rest) or [rest]
    lone_rank = "".join(map(_normalized, first)) in _RANKS
    if lone_rank and others and not _RANK_FIRST.match("".join(map(_normalized, " ".join(others)))):
        return f"{first} {others[0]}"
    return str(first)


WORKED_EXAMPLE = parse_table("5H JD 2C 8S 8D 8H / 5C 2D 4C 3S 5D KH")
