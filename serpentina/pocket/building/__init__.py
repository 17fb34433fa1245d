"""Writes the static site. None of this is part of it."""
