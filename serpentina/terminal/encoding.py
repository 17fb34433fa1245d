"""Keeps the output usable where the terminal's encoding lacks ♥, → or đ, as cp1252 does."""

import codecs
import io
import sys
import unicodedata

from scoring import Suit

_STAND_INS = {suit.symbol: suit.value for suit in Suit} | {
    **dict.fromkeys("“”„", '"'),
    **{"→": "->", "–": "-", "×": "x", "…": "...", "đ": "dj", "Đ": "Dj"},
}


def spell_out_what_cannot_be_shown() -> None:
    codecs.register_error("spell_out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell_out")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or unaccented or "?", error.start + 1
