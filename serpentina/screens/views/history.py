"""Past matches, and how each two players have fared against each other."""

from dataclasses import dataclass, field
from typing import NamedTuple

from serpentina.storage.matches import Summary

MATCHES_PER_PAGE, RIVALRIES_PER_PAGE = 20, 5


@dataclass
class Rivalry:
    names: tuple[str, str]  # As in their latest match.
    wins: list[int] = field(default_factory=lambda: [0, 0])


class History(NamedTuple):
    matches: list[Summary]
    rivalries: list[Rivalry]
    has_more: bool


def history_of(newest_first: list[Summary], pages: int) -> History:
    rivalries: dict[frozenset[str], Rivalry] = {}
    for match in newest_first:
        if (winner := match.standing.winner) is not None:
            players = [name.casefold() for name in match.names]
            rivalry = rivalries.setdefault(frozenset(players), Rivalry(match.names))
            rivalry.wins[players[winner] != rivalry.names[0].casefold()] += 1
    listed = newest_first[: pages * MATCHES_PER_PAGE]
    shown = list(rivalries.values())[: pages * RIVALRIES_PER_PAGE]
    return History(listed, shown, len(listed) < len(newest_first) or len(shown) < len(rivalries))
