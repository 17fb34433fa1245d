"""Matches, photos and unfinished work in one SQLite file. Nothing here is public but the format."""
