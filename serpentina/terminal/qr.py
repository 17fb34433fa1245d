"""A QR code that scans on light and dark terminals."""

from itertools import zip_longest

import segno
from rich.console import Console
from rich.text import Text

QUIET_ZONE = 3
HALF_BLOCKS = " ▄▀█"  # Indexed by two bits: is the upper module dark, and the lower.
BLACK_ON_WHITE = "#000000 on #ffffff"


def print_qr(link: str, console: Console) -> None:
    rows = list(map(list, segno.make_qr(link).matrix_iter(border=QUIET_ZONE)))
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0]):
        blocks = (HALF_BLOCKS[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        console.print(Text("".join(blocks), BLACK_ON_WHITE), soft_wrap=True)
