"""Finds answers that broke the duty to follow."""

from dataclasses import dataclass

from scoring.play import Play, plays
from scoring.table import Table


@dataclass(frozen=True)
class Revoke:
    lead: Play
    answer: Play
    could_have_followed: tuple[Play, ...]  # The same player's later cards.


def revokes(table: Table, start: tuple[int, int] = (0, 0)) -> tuple[Revoke, ...]:
    played, found = plays(table, start), []
    for lead, answer in zip(played[::2], played[1::2], strict=True):
        held = [later for later in played[answer.number :] if later.role is answer.role]
        following = tuple(later for later in held if later.card.follows(lead.card))
        if following and not answer.card.follows(lead.card):
            found.append(Revoke(lead, answer, following))
    return tuple(found)
