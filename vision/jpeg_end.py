"""Some programs omit a JPEG's end marker. If nothing else is missing, filler changes nothing."""

import numpy as np

from vision.picture import Picture

ENDINGS = tuple(filler * 4096 + b"\xff\xd9" for filler in (b"\x00", b"\x5a"))
UNDECODED = 128  # The grey with which libjpeg pads a picture that ends early.


def is_whole(one: Picture, other: Picture) -> bool:
    """Of a file that was decoded with each of the endings."""
    return np.array_equal(one.rgb, other.rgb) and bool(np.any(one.rgb[-1, -1] != UNDECODED))
