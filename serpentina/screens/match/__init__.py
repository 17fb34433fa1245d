"""Keeping a match: starting it, recording deals and editing the score sheet."""
