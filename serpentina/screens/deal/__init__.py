"""Scoring one deal: from a photo or by hand, with the player's corrections."""
