"""Reads cards from photos. The names here are the public ones."""

from vision.api import read_cards, read_table
from vision.errors import NoTableError, PhotoError
from vision.reading import Reading, SeenCard

__all__ = ["NoTableError", "PhotoError", "Reading", "SeenCard", "read_cards", "read_table"]
