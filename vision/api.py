"""The public functions, which use the shipped networks.

Pillow is imported on the first call, so that a host with a decoder of its own can do without it.
"""

from typing import TYPE_CHECKING

from vision.reading import Reading, SeenCard, cards_in, table_in
from vision.runtime import SHIPPED_NETWORKS

if TYPE_CHECKING:
    from vision.photo import Source


def read_table(source: "Source") -> Reading:
    """Reads a finished deal from a photo. Raises `PhotoError` or `NoTableError`.

    `source` is a path, a file's bytes, a file open in binary mode, a Pillow image, or an RGB array
    of height × width × 3 `uint8`.
    """
    from vision.photo import open_photo

    return table_in(open_photo(source), SHIPPED_NETWORKS)


def read_cards(source: "Source") -> tuple[SeenCard, ...]:
    """Reads the face-up cards in any layout but a fan, from the top down. Raises `PhotoError`.

    `source` is as for `read_table`.
    """
    from vision.photo import open_photo

    return cards_in(open_photo(source), SHIPPED_NETWORKS)
