"""What is read from a backup, one item at a time, and what could not be."""

from dataclasses import dataclass, field

from serpentina.storage.history import History
from serpentina.storage.practice import Practice


@dataclass(frozen=True)
class SavedMatch:
    history: History
    photos: list[str]  # Those that the backup should hold for it. They come later in the file.


@dataclass(frozen=True)
class SavedGames:
    device: str
    games: dict[str, Practice]


Item = SavedMatch | SavedGames | bytes  # Bytes are a photo.


@dataclass
class Losses:
    """A reader fills this in as it goes."""

    matches: int = 0
    names: list[tuple[str, str]] = field(default_factory=list)  # Of those whose players are known.
    photos: int = 0
    is_damaged: bool = False  # Even if nothing is known to be lost.
    is_unchecked: bool = False  # The file has no checksums, so some damage would not show.

    def __bool__(self) -> bool:
        return self.is_damaged or bool(self.matches or self.photos)

    def add_match(self, first: object, second: object) -> None:
        self.matches += 1
        self.names.append((str(first), str(second)))
