"""A QR code that scans on light and dark terminals, in any encoding."""

from itertools import zip_longest

import segno
from rich.console import Console
from rich.text import Text

QUIET_ZONE = 3
HALF_BLOCKS = " ▄▀█"  # By whether the upper and the lower module are dark.
ON_PAPER = "#000000 on #ffffff"


def print_qr(link: str, console: Console) -> None:
    rows = list(map(list, segno.make_qr(link).matrix_iter(border=QUIET_ZONE)))
    if HALF_BLOCKS.encode(console.encoding, "ignore").decode(console.encoding) == HALF_BLOCKS:
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0]):
            blocks = (
                HALF_BLOCKS[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True)
            )
            console.print(Text("".join(blocks), ON_PAPER), soft_wrap=True)
        return
    # The colours draw the code. The signs are for a log or a pipe, which drops them.
    dark, light = ("##", "#000000 on #000000"), ("  ", ON_PAPER)
    for row in rows:
        console.print(Text.assemble(*(dark if module else light for module in row)), soft_wrap=True)
