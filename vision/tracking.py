"""Follows cards from one look to the next, and adds up what the looks say of each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from vision import thresholds
from vision.evidence import CardEvidence
from vision.geometry import Floats, Quad, area, axes

# Seconds.
REST = 0.35  # A card that stays so long in one place has been laid there.
GONE_AFTER = 1.5  # A hand that passes over a card hides it for less.
FORGOTTEN_AFTER = 30
# Card sizes.
SAME_SPOT = 0.35  # A card that has moved by less is still at rest.
SAME_PLACE = 0.75  # One that has moved by less was tidied, and not played anew.

# Two looks may show one card if some index has such odds in both. They are low, so that looks which
# disagree leave a doubt, and the later one does not simply win.
PLAUSIBLE = 0.01


@dataclass(eq=False)
class Track:
    evidence: CardEvidence  # Of all looks together, with the place of the latest.
    since: float  # When it was first seen in this place.
    still_since: float
    seen_at: float
    is_in_sight: bool = True
    has_rested: bool = False

    def __post_init__(self) -> None:
        # For each suit that some look favoured, the surest such look's chances. Then for glyphs.
        looks = self.evidence.index.sum(1), self.evidence.index.sum(0)
        self.surest = [{int(look.argmax()): look} for look in looks]

    @property
    def quad(self) -> Quad:
        return self.evidence.quad

    @property
    def is_laid(self) -> bool:
        """Whether it has a place, though it may just have been nudged."""
        return self.has_rested or self.since < self.still_since

    def is_gone(self, time: float) -> bool:
        return time - self.seen_at > GONE_AFTER


class Tracker:
    def __init__(self, rest: float = REST) -> None:
        self.tracks: list[Track] = []
        self._rest = rest

    @property
    def in_sight(self) -> list[Track]:
        return [track for track in self.tracks if track.is_in_sight]

    def update(self, cards: Sequence[CardEvidence], time: float) -> None:
        """Takes all the cards that one look found."""
        self._follow_camera(cards)
        seen = [Track(one, time, time, time) for one in sorted(cards, key=lambda one: -one.clarity)]
        unseen = list(self.tracks)
        for new, distances in zip(seen, _distances(self.tracks, seen), strict=True):
            same = [old for old in unseen if distances[old] < SAME_PLACE and _are_alike(old, new)]
            if same:
                old = max(same, key=lambda old: (_says_the_same(old, new), old.seen_at))
                unseen.remove(old)
                _continue(old, new, distances[old])
            new.has_rested = time - new.still_since >= self._rest
        moved = {track.evidence.likeliest for track in seen if track.evidence.is_clear}
        for old in unseen:
            old.is_in_sight = False
        self.tracks = seen + [
            old
            for old in unseen
            if old.is_laid and old.evidence.likeliest not in moved
            if time - old.seen_at < FORGOTTEN_AFTER
        ]

    def hold(self, time: float, is_unchanged: Callable[[Quad], bool]) -> None:
        """Takes a frame that was not looked at, so that cards can come to rest without a look."""
        for track in self.in_sight:
            track.seen_at = time
            if not track.has_rested and time - track.still_since >= self._rest:
                track.has_rested = is_unchanged(track.quad)

    def _follow_camera(self, cards: Sequence[CardEvidence]) -> None:
        """If known cards have all moved as one, the camera has, and so every track moves along.

        Points are complex numbers here, so a turn, a zoom and a shift are `z * turn + shift`.
        """
        known = {track.evidence.likeliest: track for track in reversed(self.tracks)}
        anchors = [one for one in cards if one.likeliest in known and one.is_clear]
        if not anchors:
            return
        quads = np.array([one.quad for one in anchors])
        now = quads.mean(1) @ (1, 1j)
        before = np.array([known[one.likeliest].quad.mean(0) for one in anchors]) @ (1, 1j)
        reach = SAME_SPOT * np.sqrt([area(quad) for quad in quads])
        best, support = (1, 0), np.count_nonzero(np.abs(before - now) < reach)
        for one, other in combinations(range(len(anchors)), 2):
            if support < len(anchors) - 2 and before[one] != before[other]:
                turn = (now[one] - now[other]) / (before[one] - before[other])
                shift = now[one] - before[one] * turn
                # The two cards that gave this motion are no witnesses for it.
                fitting = np.count_nonzero(np.abs(before * turn + shift - now) < reach) - 2
                if fitting > support:
                    best, support = (turn, shift), fitting
        for track in self.tracks if best != (1, 0) else ():
            corners = track.quad @ (1, 1j) * best[0] + best[1]
            quad = np.column_stack([corners.real, corners.imag])
            track.evidence = replace(track.evidence, quad=quad)


def offsets(quads: Floats, others: Floats) -> Floats:
    """From each card to each of the others: across it in its widths, and along it in lengths."""
    to_card_sizes = np.linalg.pinv(np.array(list(map(axes, quads))))
    return np.asarray(np.abs((others.mean(1) - quads.mean(1)[:, None]) @ to_card_sizes))


def _distances(olds: list[Track], news: list[Track]) -> list[dict[Track, float]]:
    """For each new track, how far it is from each old one."""
    if not (olds and news):
        return [{} for _ in news]
    apart = offsets(*(np.array([one.quad for one in some]) for some in (olds, news))).max(2)
    return [dict(zip(olds, column, strict=True)) for column in apart.T.tolist()]


def _says_the_same(old: Track, new: Track) -> bool:
    return old.evidence.likeliest == new.evidence.likeliest


def _shared_odds(looks: Iterable[Floats]) -> Floats:
    """For each class, its lowest odds against the likeliest in any look."""
    return np.asarray(np.min([look / look.max() for look in looks], axis=0))


def _are_alike(old: Track, new: Track) -> bool:
    return bool(_shared_odds([old.evidence.index, new.evidence.index]).max() >= PLAUSIBLE)


def _add_up(old: Track, new: Track) -> None:
    """Suit and glyph are taken apart, since one look may show the one best, and another the other.

    Looks at one card are not independent, so of those that agree only the surest counts: the same
    view adds nothing. Where they disagree, a blurred one does no harm and a clear one leaves doubt.
    """
    poorer, surer = sorted((old, new), key=lambda track: track.evidence.is_card)
    if poorer.evidence.is_card < thresholds.CLEAR_CARD <= surer.evidence.is_card:
        # What is hardly a card, as under a hand, can still seem to have a very clear index.
        new.surest, new.evidence = surer.surest, replace(surer.evidence, quad=new.quad)
        return
    chances = []
    for olds, news in zip(old.surest, new.surest, strict=True):
        news |= {at: max(look, news.get(at, look), key=np.max) for at, look in olds.items()}
        odds = _shared_odds(news.values())
        chances.append(odds / odds.sum())
    clearer = max(old.evidence, new.evidence, key=lambda one: one.clarity)
    is_card = surer.evidence.is_card
    new.evidence = replace(clearer, quad=new.quad, is_card=is_card, index=np.outer(*chances))


def _continue(old: Track, new: Track, distance: float) -> None:
    if not old.is_gone(new.seen_at):  # Or else another card may have been laid there meanwhile.
        _add_up(old, new)
    elif not _says_the_same(old, new):
        return
    new.since = old.since
    if distance < SAME_SPOT:
        new.still_since = old.still_since
