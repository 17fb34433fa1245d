"""The shipped weights. `models.training` makes them."""
