"""Screens as HTML. The modules here work out the facts, and `templates/` lays them out."""
