"""What could be read from a backup, or written to one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from serpentina.storage.match import Match

MAX_BACKUP_MEGABYTES = 4000


@dataclass
class Losses:
    matches: int = 0
    names: list[tuple[str, str]] = field(default_factory=list)  # Of those whose players are known.
    photos: int = 0
    is_damaged: bool = False  # Even if nothing is known to be lost.

    def __bool__(self) -> bool:
        return self.is_damaged or bool(self.matches or self.photos)


@dataclass
class Contents:
    matches: list[Match]
    photo: Callable[[str], bytes | None]  # Nothing for one that is missing or damaged.
    losses: Losses
    has_checksums: bool
