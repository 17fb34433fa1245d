"""Follows cards from one look to the next, and adds up what the looks say of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from scoring.cards import DECK, Card
from vision.geometry import Floats, Quad, area, axes
from vision.reading import SeenCard

# Seconds.
REST = 0.35  # A card that stays so long in one place has been laid there.
GONE_AFTER = 1.5  # A hand that passes over a card hides it for less.
FORGOTTEN_AFTER = 30
# Card sizes.
SAME_SPOT = 0.35  # A card that has moved by less is still at rest.
SAME_PLACE = 0.75  # One that has moved by less was tidied, and not played anew.

PLAUSIBLE = 0.1  # A name's chance against the likeliest one's.
_PLACE_IN_DECK = {card: at for at, card in enumerate(DECK)}


@dataclass(eq=False)
class Track:
    sighting: SeenCard  # The latest.
    quad: Quad  # Where it lies now, in pixels of the frame as it was given.
    # For each name in `DECK`, its lowest odds against the likeliest name in any look. So each look
    # can rule names out, a blurred one does no harm, and the same view twice adds nothing.
    odds: Floats
    since: float  # When it was first seen in this place.
    still_since: float
    seen_at: float
    is_in_sight: bool = True
    has_rested: bool = False

    @property
    def card(self) -> Card:
        return DECK[int(self.odds.argmax())]

    @property
    def seen(self) -> SeenCard:
        chances, last = self.odds / self.odds.sum(), self.sighting
        likeliest = np.argsort(-chances, kind="stable")[: 1 + len(last.runners_up)]
        (card, confidence), *rivals = ((DECK[at], float(chances[at])) for at in likeliest)
        corners = tuple((x, y) for x, y in self.quad.tolist())
        letter = last.letter if last.card == card else None
        return SeenCard(card, confidence, tuple(rivals), corners, letter)

    @property
    def is_laid(self) -> bool:
        """Whether it has a place, though it may just have been nudged."""
        return self.has_rested or self.since < self.still_since

    def is_gone(self, time: float) -> bool:
        return time - self.seen_at > GONE_AFTER


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []

    @property
    def in_sight(self) -> list[Track]:
        return [track for track in self.tracks if track.is_in_sight]

    def update(self, sightings: Sequence[SeenCard], time: float) -> None:
        """Takes all the cards that one look found."""
        self._follow_camera(sightings)
        unseen, seen = list(self.tracks), []
        for sighting in sorted(sightings, key=lambda one: -one.confidence):
            new = Track(sighting, np.array(sighting.corners), _odds(sighting), time, time, time)
            same = [old for old in unseen if _may_be_one(old, new)]
            if old := max(same, key=lambda old: (old.card == new.card, old.seen_at), default=None):
                unseen.remove(old)
                _continue(old, new)
            seen.append(new)
        moved = {track.card for track in seen if not track.sighting.unsure}
        self.tracks = seen + [
            replace(old, is_in_sight=False)
            for old in unseen
            if old.is_laid and old.card not in moved and time - old.seen_at < FORGOTTEN_AFTER
        ]

    def hold(self, time: float, is_unchanged: Callable[[Quad], bool]) -> None:
        """Takes a frame that was not looked at, so that cards can come to rest without a look."""
        for track in self.in_sight:
            track.seen_at = time
            if not track.has_rested and time - track.still_since >= REST:
                track.has_rested = is_unchanged(track.quad)

    def _follow_camera(self, sightings: Sequence[SeenCard]) -> None:
        """If known cards have all moved as one, the camera has, and so every track moves along.

        Points are complex numbers here, so a turn, a zoom and a shift are `z * turn + shift`.
        """
        known = {track.card: track for track in reversed(self.tracks)}
        anchors = [one for one in sightings if one.card in known and not one.unsure]
        if not anchors:
            return
        quads = np.array([one.corners for one in anchors])
        now = quads.mean(1) @ (1, 1j)
        before = np.array([known[one.card].quad.mean(0) for one in anchors]) @ (1, 1j)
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
        for track in self.tracks:
            corners = track.quad @ (1, 1j) * best[0] + best[1]
            track.quad = np.column_stack([corners.real, corners.imag])


def offsets(quads: Floats, others: Floats) -> Floats:
    """From each card to each of the others: across it in its widths, and along it in lengths."""
    to_card_sizes = np.linalg.pinv(np.array(list(map(axes, quads))))
    return np.asarray(np.abs((others.mean(1) - quads.mean(1)[:, None]) @ to_card_sizes))


def _distance(old: Track, new: Track) -> float:
    return float(offsets(old.quad[None], new.quad[None]).max())


def _odds(sighting: SeenCard) -> Floats:
    named = {**dict(sighting.runners_up), sighting.card: sighting.confidence}
    chances = np.full(len(DECK), (1 - sum(named.values())) / (len(DECK) - len(named)))
    chances[[_PLACE_IN_DECK[card] for card in named]] = list(named.values())
    # A card may hold its name only because a neighbour took a likelier one, so that one is capped.
    own = max(sighting.confidence, 1 / len(DECK))
    odds = np.clip(chances / own, np.finfo(np.float32).eps, np.nextafter(1, 0))
    odds[_PLACE_IN_DECK[sighting.card]] = 1
    return np.asarray(odds)


def _may_be_one(old: Track, new: Track) -> bool:
    is_alike = max(old.odds[new.odds.argmax()], new.odds[old.odds.argmax()]) >= PLAUSIBLE
    return bool(is_alike and _distance(old, new) < SAME_PLACE)


def _continue(old: Track, new: Track) -> None:
    if not old.is_gone(new.seen_at):  # Or else another card may have been laid there meanwhile.
        odds = np.minimum(old.odds, new.odds)
        new.odds = odds / odds.max()
    elif old.card != new.card:
        return
    new.since = old.since
    if _distance(old, new) < SAME_SPOT:
        new.still_since = old.still_since
        new.has_rested = new.seen_at - new.still_since >= REST
