"""Serpentina's Python API: the public names of `scoring` and `vision`, in one namespace.

`vision` is imported when one of its names is first used, so that scoring typed cards loads no
image library. The subpackages here are the app itself, and are not public.
"""

from typing import TYPE_CHECKING

from scoring import (
    Advice,
    Card,
    CardOption,
    Combination,
    NearMiss,
    Rank,
    Review,
    Runs,
    Score,
    Split,
    Suit,
    Table,
    TableError,
    View,
    advise,
    parse_card,
    parse_cards,
    parse_table,
    parse_view,
    review,
    score,
    split,
)

__all__ = [
    "Advice",
    "Card",
    "CardOption",
    "Combination",
    "FilmError",
    "NearMiss",
    "NoTableError",
    "PhotoError",
    "Rank",
    "Reading",
    "Review",
    "Runs",
    "Score",
    "SeenCard",
    "Split",
    "Suit",
    "Table",
    "TableError",
    "View",
    "WatchedDeal",
    "advise",
    "parse_card",
    "parse_cards",
    "parse_table",
    "parse_view",
    "read_cards",
    "read_table",
    "review",
    "score",
    "split",
    "watch",
]

if TYPE_CHECKING:
    from vision import (
        FilmError,
        NoTableError,
        PhotoError,
        Reading,
        SeenCard,
        WatchedDeal,
        read_cards,
        read_table,
        watch,
    )
else:  # A type checker that saw `__getattr__` would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import vision

        return getattr(vision, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
