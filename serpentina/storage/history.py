"""A match's history, kept as Git keeps a project's: commits that name their parents.

Commits are only ever added, so two copies of a match are combined by taking their union.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import count
from typing import NamedTuple

from pydantic import TypeAdapter

from serpentina.storage.checksums import hash_of
from serpentina.storage.deal import Deal
from serpentina.storage.match import Match


@dataclass(frozen=True)
class Commit:
    parents: tuple[str, ...]
    at: datetime  # Only shown to players. Clocks can be wrong, so it decides nothing.
    match: Match  # Without its deals.
    deals: tuple[tuple[str, str], ...]  # Each deal's id and its key in `History.deals`.
    alias: str = ""  # What format 2 called this state. A parent may be named by its alias.


class FormerDeal(NamedTuple):
    """A deal that was removed, or the way that one stood before a correction."""

    key: str
    deal: Deal
    number: int


_COMMIT, _DEAL = TypeAdapter(Commit), TypeAdapter(Deal)


@dataclass(frozen=True)
class History:
    head: str = ""  # The commit that this copy shows.
    commits: dict[str, Commit] = field(default_factory=dict)  # By hash, oldest first.
    deals: dict[str, Deal] = field(default_factory=dict)  # By hash, so each is stored once.

    def match(self, commit: str | None = None) -> Match:
        """A deal that was deleted for good leaves only its id in earlier commits."""
        found = self.commits[commit or self.head]
        deals = tuple(self.deals.get(key, Deal(id=id)) for id, key in found.deals)
        return replace(found.match, deals=deals)

    def with_commit(
        self, match: Match, at: datetime, parents: Iterable[str] | None = None, alias: str = ""
    ) -> "History":
        keys = [hash_of(_DEAL.dump_json(deal, exclude_defaults=True)) for deal in match.deals]
        commit = Commit(
            tuple(sorted(filter(None, [self.head] if parents is None else parents))),
            at,
            replace(match, deals=()),
            tuple((deal.id, key) for deal, key in zip(match.deals, keys, strict=True)),
            alias,
        )
        head = hash_of(_COMMIT.dump_json(commit, exclude_defaults=True))
        deals = self.deals | dict(zip(keys, match.deals, strict=True))
        return History(head, self.commits | {head: commit}, deals)

    def union(self, other: "History") -> "History":
        return History(self.head, self.commits | other.commits, self.deals | other.deals)

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        """Of each commit, with aliases resolved and unknown ones left out."""
        named = {id: [id] for id in self.commits}
        for id, commit in self.commits.items():
            named.setdefault(commit.alias, []).append(id)
        return {
            id: [parent for name in commit.parents for parent in named.get(name, ())]
            for id, commit in self.commits.items()
        }

    def ancestors(self, commit: str) -> set[str]:
        """With the commit itself."""
        found: set[str] = set()
        waiting = [commit]
        while waiting:
            if (next_one := waiting.pop()) not in found:
                found.add(next_one)
                waiting += self.parents[next_one]
        return found

    def tips(self, commits: Iterable[str]) -> list[str]:
        """Those of them that are not the parent of another."""
        among = set(commits)
        return sorted(among - {parent for id in among for parent in self.parents[id]})

    @cached_property
    def other_heads(self) -> list[str]:
        """The latest commits of other copies that have not been merged into this one."""
        return self.tips(self.commits.keys() - self.ancestors(self.head))

    def deal_ids(self, commits: Iterable[str]) -> set[str]:
        return {id for commit in commits for id, _ in self.commits[commit].deals}

    @property
    def next_deal_id(self) -> str:
        """Counted and not random, so that two copies give the next deal the same id."""
        used = self.deal_ids(self.commits)
        return next(id for id in map(str, count(1)) if id not in used)

    @property
    def photos(self) -> set[str]:
        return {deal.photo.id for deal in self.deals.values() if deal.photo}

    @cached_property
    def former_deals(self) -> list[FormerDeal]:
        """What the bin offers to bring back, the latest first."""
        found = {
            self.deals[key].entry: FormerDeal(key, self.deals[key], number)
            for commit in self.commits.values()
            for number, (_, key) in enumerate(commit.deals, 1)
            if key in self.deals
        }
        heads = (self.head, *self.other_heads)
        shown = [deal for head in heads for deal in self.match(head).deals]
        shown_too = [former for former in found.values() if self._was_merged_away(former)]
        return [
            former
            for former in reversed(found.values())
            if former not in shown_too and not any(deal.includes(former.deal) for deal in shown)
        ]

    def _was_merged_away(self, former: FormerDeal) -> bool:
        """Two copies entered this deal under different ids, and a merge kept the other."""
        for id, parents in self.parents.items():
            if len(parents) == 2 and any(
                former.key in dict(self.commits[p].deals).values() for p in parents
            ):
                after = self.match(id)
                in_its_place = after.deals[former.number - 1 : former.number]
                if not after.find(former.deal.id) and any(
                    map(former.deal.duplicates, in_its_place)
                ):
                    return True
        return False

    def without(self, erased: Iterable[FormerDeal]) -> "History":
        entries = {former.deal.entry for former in erased}
        kept = {key: deal for key, deal in self.deals.items() if deal.entry not in entries}
        return replace(self, deals=kept)
