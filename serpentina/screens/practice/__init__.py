"""Learning the game: the rules, the guided deal and playing against the app."""
