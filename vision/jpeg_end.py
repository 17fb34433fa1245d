"""Tells a JPEG that lacks only its end marker from one that is cut off, with any decoder.

The file is decoded twice: with an end marker added, and with filler bytes before that marker. If
no image data is missing, the decoder never uses the filler and both pictures are the same.
"""

import numpy as np

from vision.picture import Picture

ENDINGS = b"\xff\xd9", b"\x5a" * 4096 + b"\xff\xd9"
UNDECODED = 128  # The grey with which libjpeg pads a picture that ends early.


def is_whole(one: Picture, other: Picture) -> bool:
    """Takes the file as decoded with each of the `ENDINGS`."""
    return np.array_equal(one.rgb, other.rgb) and bool(np.any(one.rgb[-1, -1] != UNDECODED))
