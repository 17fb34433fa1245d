"""Labelled pictures of cards on tables. Needs no PyTorch, so benchmarks use it too."""
