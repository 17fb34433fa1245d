"""Measurements of accuracy and speed. docs/figures.md holds their current results."""
