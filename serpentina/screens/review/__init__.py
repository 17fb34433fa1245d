"""Reviewing the play of a deal or a match."""
