"""Backups. Three kinds of file can be restored: an archive, a database, and one sent match."""
