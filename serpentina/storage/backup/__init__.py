"""Backups: `archive` writes and reads them, `old` reads databases, and `merging` restores."""
