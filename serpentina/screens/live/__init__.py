"""The live camera: a viewfinder in the hand, or a propped phone that keeps the match."""
