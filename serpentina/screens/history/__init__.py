"""Looking back: past matches, players, the bin, backups and exports."""
