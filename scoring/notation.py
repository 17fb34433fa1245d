"""Parses cards, tables and positions as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import fields

from scoring.cards import Card, Rank, Suit
from scoring.errors import PositionProblem, TableError, TableProblem
from scoring.table import COLUMNS, ROWS, Table
from scoring.view import View

MAX_TEXT_LENGTH = 2000
RANKS_THAT_MEAN_CARDS = 3  # One or two may be words in a file's name.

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
    Rank.JACK: "j jack zandar zaca pub decko ј жандар жаца пуб дечко",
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
_SUIT_WORD = _one_of(name for name in _SUITS if name not in "cdhs")
_SUIT_FIRST = re.compile(_SUIT_WORD + _JOIN + _one_of(_RANKS) + r"(?!\w)")
_RANK_WORD = re.compile(_one_of(_RANKS) + r"(?!\w)")
# Not before a mistyped suit: "kralj pikk" must not become a king and the K♠.
_RANK_ALONE = re.compile(rf"{_RANK_WORD.pattern}(?!{_JOIN}{_SUIT_WORD})")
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
    cards = tuple(_scan(text, needs_suits=True))
    if len(cards) != 1:
        raise TableError(TableProblem.UNKNOWN_CARD, text=text.strip())
    return cards[0]


def parse_cards(text: str) -> tuple[Card, ...]:
    """In any number of groups, split as the rows of a table are. Each card needs its suit."""
    return tuple(card for row in _rows(text, needs_suits=True) for card in row)


def cards_in(text: str) -> Iterator[Card]:
    """With or without suits. It raises only on reaching a mistake, so half-typed text works."""
    for group in _split("/".join(text.splitlines())):
        yield from _scan(group, needs_suits=False)


def has_card(text: str) -> bool:
    """Whether cards stand in the text as words of their own, and not as part of a path.

    >>> has_card("ZZ dama tref"), has_card("5 J 2 X"), has_card("/home/jd/5h.txt")
    (True, True, False)
    """
    plain = "".join(map(_normalized, text))
    ranks = sum(word in _RANKS for word in _WORD.findall(plain))
    return ranks >= RANKS_THAT_MEAN_CARDS or bool(_CARD_AS_WORD.search(plain))


def parse_view(text: str) -> View:
    """Own hidden cards / own open cards / the other's open cards / the cards played."""
    parts = [tuple(_scan(group, needs_suits=True)) for group in _split(text)]
    if len(parts) != len(fields(View)):
        raise TableError(PositionProblem.PART_COUNT, count=len(parts))
    return View(*parts)


def parse_table(text: str) -> Table:
    """Two rows split by `/`, `|` or a line break, or twelve cards in one line.

    >>> print(parse_table("5 J 2 8 8 8 / 5 2 4 3 5 kralj"))
    5 J 2 8 8 8 / 5 2 4 3 5 K
    """
    rows = _rows(text, needs_suits=False)
    if len(rows) > 1 and any(len(row) > 1 for row in rows):
        if len(rows) != ROWS:
            raise TableError(TableProblem.ROW_COUNT, count=len(rows))
        for number, row in enumerate(rows, 1):
            if len(row) != COLUMNS:
                raise TableError(TableProblem.ROW_LENGTH, row=number, count=len(row))
    return Table(tuple(card for row in rows for card in row))


def _rows(text: str, needs_suits: bool) -> list[list[Card]]:
    groups = _split("/".join(text.splitlines()))
    return list(filter(None, (list(_scan(group, needs_suits)) for group in groups)))


def _split(text: str) -> list[str]:
    if len(text) > MAX_TEXT_LENGTH:
        raise TableError(TableProblem.TEXT_TOO_LONG, limit=MAX_TEXT_LENGTH)
    return re.split(r"[/|]", text)


def _normalized(character: str) -> str:
    """Drops case, accents, emoji selectors and invisible marks."""
    parts = unicodedata.normalize("NFKD", character.casefold())
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def _scan(typed: str, needs_suits: bool) -> Iterator[Card]:
    text = "".join(map(_normalized, typed))
    typed_at = [index for index, character in enumerate(typed) for _ in _normalized(character)]
    position = 0
    while (position := _past_gap(text, position)) < len(text):
        if found := _RANK_FIRST.match(text, position):
            yield Card(_RANKS[found[1]], _SUITS[found[2]])
        elif found := _SUIT_FIRST.match(text, position):
            yield Card(_RANKS[found[2]], _SUITS[found[1]])
        elif not needs_suits and (found := _rank_alone(text, position)):
            yield Card(_RANKS[found[1]])
        else:
            raise TableError(
                TableProblem.UNKNOWN_CARD, text=_unknown_word(typed[typed_at[position] :])
            )
        position = found.end()


def _past_gap(text: str, position: int) -> int:
    return gap.end() if (gap := _GAP.match(text, position)) else position


def _rank_alone(text: str, position: int) -> re.Match[str] | None:
    """Among cards with suits, an unknown word after a rank is its mistyped suit, as "dama žir"."""
    if not (found := _RANK_ALONE.match(text, position)):
        return None
    after = _past_gap(text, found.end())
    goes_on = any(form.match(text, after) for form in (_RANK_FIRST, _SUIT_FIRST, _RANK_WORD))
    return found if after == len(text) or goes_on or not _CARD_AS_WORD.search(text) else None


def _unknown_word(rest: str) -> str:
    """The word that is no card, with the next one if that was meant as its suit."""
    first, *others = _WORD.findall(rest) or [rest]
    lone_rank = "".join(map(_normalized, first)) in _RANKS
    if lone_rank and others and not _RANK_FIRST.match("".join(map(_normalized, " ".join(others)))):
        return f"{first} {others[0]}"
    return str(first)


WORKED_EXAMPLE = parse_table("5H JD 2C 8S 8D 8H / 5C 2D 4C 3S 5D KH")
