"""Reading straight from a file, with the shipped networks.

Pillow is imported on the first call, so that a host with a decoder of its own can do without it.
"""

from os import PathLike

from vision.reading import Reading, SeenCard, cards_in, table_in
from vision.runtime import SHIPPED_NETWORKS


def read_table(source: str | PathLike[str] | bytes) -> Reading:
    """Reads a finished deal from a photo's path or bytes. Raises `PhotoError` or `NoTableError`."""
    from vision.photo import open_photo

    return table_in(open_photo(source), SHIPPED_NETWORKS)


def read_cards(source: str | PathLike[str] | bytes) -> tuple[SeenCard, ...]:
    """Reads the face-up cards in any layout but a fan, from the top down. Raises `PhotoError`."""
    from vision.photo import open_photo

    return cards_in(open_photo(source), SHIPPED_NETWORKS)
