"""Reads cards from photos and films. The names here are the public ones."""

from vision.api import read_cards, read_table
from vision.errors import NoTableError, PhotoError
from vision.film_api import watch
from vision.film_errors import FilmError
from vision.reading import Reading, SeenCard
from vision.watching import WatchedDeal

__all__ = [
    "FilmError",
    "NoTableError",
    "PhotoError",
    "Reading",
    "SeenCard",
    "WatchedDeal",
    "read_cards",
    "read_table",
    "watch",
]
