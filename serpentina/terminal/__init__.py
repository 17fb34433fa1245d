"""The `serpentina` command and what it prints."""
