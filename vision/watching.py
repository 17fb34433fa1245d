"""Frames in, and what lies on the table out."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from math import inf

from scoring.cards import Card
from scoring.following import FinishedDeal, Follower
from scoring.shapes import Runs
from scoring.table import SIZE, Cell, Table
from vision.arrangement import Names, layout_of, names_of, table_among, with_doubts_weighed
from vision.errors import LayoutProblem
from vision.geometry import Quad
from vision.letters import ALPHABETS, Meaning, remembered_alphabets
from vision.motion import Motion
from vision.networks import Networks
from vision.picture import Picture
from vision.reading import Reading, SeenCard
from vision.spotting import Look, Spotter
from vision.tracking import REST, Track, Tracker

# Seconds.
FRAME_GAP = 0.19  # Frames that come sooner after one another are skipped.
LONGEST_GAP = 2  # Between the frames that are wanted of a still table.
# For stillness, which never comes if a player fidgets or holds the camera. The longer wait lets
# a hand finish its move. The shorter one is for a moving camera, and for the end of a deal.
SHORT_WAIT, LONG_WAIT = 0.7, 1.3
INTERRUPTION = 3  # After so long with no frame, what has changed is searched like a photo.
LULL = 0.6  # After so much stillness, cards that make no table are searched like a photo.

RESTING_SHARE = 1 / 3  # Of the time that nothing has moved, until the next frame is wanted.
NEAR_THE_END = SIZE - 2  # From this many plays on it never rests, so that the score is not late.
SHOWN_FROM = 0.99  # A card that was named with such confidence is taken to be in the deal.
REMEMBERED_DEALS = 8  # Their letters show the deck's alphabet.


@dataclass(frozen=True)
class WatchedDeal:
    number: int  # From 1.
    at: float  # The time of the frame that decided it.
    table: Table
    reading: Reading
    start: Cell | None  # Where the Director led, if enough of the play was seen.
    played: tuple[Card, ...] | None  # In order, if the deal was seen from its start.
    doubts: tuple[Cell, ...]  # Those of the reading's unsure cells that could change the score.
    photo: Picture = field(compare=False, repr=False)  # The frame of the reading.


@dataclass(frozen=True)
class Scene:
    cards: tuple[SeenCard, ...] = ()  # All that were in sight at the last look.
    plays: tuple[Card, ...] = ()  # The board so far, in the likeliest order of play.
    deal: WatchedDeal | None = None  # The finished table as last seen, until it is swept up.
    fault: LayoutProblem | None = None  # Why cards are seen badly. An unfinished table is no fault.


class Watcher:
    """`scene` says at any time what it sees. Times are seconds on a clock that never goes back."""

    def __init__(self, networks: Networks, runs: Runs = Runs.SHEET, rest: float = REST) -> None:
        """A card counts once it has lain still for `rest` seconds."""
        self.scene = Scene()
        self.alphabets: Collection[str] = ALPHABETS  # A match may narrow these down.
        self._networks, self._tracker, self._follower = networks, Tracker(rest), Follower(runs)
        self._eyes: tuple[Motion, Spotter] | None = None
        self._time = self._quiet_at = -inf  # Of the last frame, and the last with nothing to see.
        self._still_for, self._search_at = 0.0, inf
        self._cells: list[Track] = []
        self._gaps: list[Quad] = []
        self._checked: set[int] = set()  # The indices in sight when all were last read.
        self._names: Names = {}  # By their looks alone.
        self._weighed: Names = {}  # By the rules of the deal too.
        self._shown: dict[Card, float] = {}  # When each card was last seen beyond doubt.
        self._letters: deque[list[Meaning]] = deque(maxlen=REMEMBERED_DEALS)  # Newest first.
        self._photo: Picture | None = None  # Of the last look that found a table.
        self._states: list[tuple[Track, bool, bool, bool]] = []

    @property
    def runs(self) -> Runs:
        return self._follower.runs

    @runs.setter
    def runs(self, runs: Runs) -> None:
        self._follower.runs = runs

    @property
    def gap(self) -> float:
        """How long a live camera may rest before it gives the next frame."""
        if len(self.scene.plays) >= NEAR_THE_END and not self.scene.deal:
            return FRAME_GAP
        return min(max(FRAME_GAP, RESTING_SHARE * self._still_for), LONGEST_GAP)

    def wants(self, time: float) -> bool:
        """Whether a frame from that time would be used, and so is worth fetching."""
        return time - self._time >= FRAME_GAP

    async def see(self, frame: Picture, time: float) -> WatchedDeal | None:
        """Returns each deal once, when it is decided. Await one frame before giving the next."""
        if not self.wants(time):
            return None
        elapsed, self._time = time - self._time, time
        if self._eyes and self._eyes[0].size == frame.size:
            await self._see_next(frame, *self._eyes, elapsed)
        else:
            motion = Motion(frame)
            self._eyes = motion, Spotter(self._networks, motion)
            await self._look(frame, self._eyes[1], Look.WHOLE)
        states = [(one, one.is_in_sight, one.has_rested, one.is_gone(time)) for one in self._names]
        if states != self._states:
            self._states = states
            self._follow()
        return self._decide(is_last_chance=False)

    def finish(self) -> WatchedDeal | None:
        """At the end of the frames: a deal that was still waiting for a better view."""
        return self._decide(is_last_chance=True)

    async def _see_next(
        self, frame: Picture, motion: Motion, spotter: Spotter, elapsed: float
    ) -> None:
        was_interrupted = elapsed > INTERRUPTION
        if self._still_for and not was_interrupted:
            # A rest is not time in which cards were hidden, or a hand had to finish its move.
            self._quiet_at = self._time - FRAME_GAP
            self._tracker.hold(self._quiet_at, lambda _: True)
        motion.add(frame)
        self._still_for = 0 if motion.has_changed else self._still_for + elapsed
        if not motion.has_changed:
            self._quiet_at = self._time
            if self._time >= self._search_at:
                # A card that lies in a shadow can come unnoticed, so the gaps are read in any case.
                look = Look.CHANGES if self._has_followed_last_move else Look.WHOLE
                await self._look(frame, spotter, look)
                self._search_at = inf
                return None
        elif motion.is_still or self._time - self._quiet_at >= self._wait(motion):
            is_all_new = was_interrupted or motion.has_camera_moved
            return await self._look(frame, spotter, Look.WHOLE if is_all_new else Look.CHANGES)
        return self._tracker.hold(self._time, lambda quad: not motion.is_changed(quad))

    def _wait(self, motion: Motion) -> float:
        return SHORT_WAIT if self._gaps or self._cells or motion.has_camera_moved else LONG_WAIT

    @property
    def _has_followed_last_move(self) -> bool:
        """Whether the last thing to happen was a play, which leaves the table unfinished."""
        newest, plays = max(self._tracker.in_sight, key=lambda one: one.since), self.scene.plays
        is_recent = newest.since >= self._search_at - LULL - LONG_WAIT
        # With no open card left, the deal may be over and its first cards unnoticed.
        has_more = bool(self._gaps) or len(plays) < min(SIZE, len(self._tracker.in_sight))
        return is_recent and has_more and plays[-1:] == (self._names[newest].card,)

    async def _look(self, frame: Picture, spotter: Spotter, look: Look) -> None:
        self._tracker.update(await spotter.look(frame, look, self._gaps), self._time)
        in_sight = self._tracker.in_sight
        (self._cells, self._gaps), self._quiet_at = table_among(in_sight), self._time
        is_clear = self._cells and all(track.evidence.is_clear for track in self._cells)
        self.scene = replace(self.scene, fault=None if is_clear else spotter.fault)
        self._name(frame.scale)
        if look is not Look.CHANGES:
            self._checked = {track.evidence.likeliest for track in in_sight}
        elif not self._checked.issuperset(track.evidence.likeliest for track in self._cells):
            # A thumbnail can miss that a card was swapped, so a new table is read afresh.
            return await self._look(frame, spotter, Look.AGAIN)
        may_hide_table = in_sight and not (look is Look.WHOLE or self._cells)
        self._search_at = self._time + LULL if may_hide_table else inf
        if self._cells:
            self._photo = replace(frame, pixels=frame.pixels.copy())  # A host may reuse its buffer.
        return None

    def _name(self, scale: float) -> None:
        alphabets = remembered_alphabets(self._letters) & {*self.alphabets} or self.alphabets
        self._names = names_of(self._tracker.tracks, self._cells, self._names, alphabets, scale)
        in_sight = [self._names[track] for track in self._tracker.in_sight]
        self._shown |= {seen.card: self._time for seen in in_sight if seen.confidence >= SHOWN_FROM}
        if len({seen.card for seen in in_sight}) < len(in_sight):
            self.scene = replace(self.scene, fault=LayoutProblem.CARD_TWICE)

    def _follow(self) -> None:
        """Tells the rules how the cards lie."""
        self._weighed = names = self._names
        layout = layout_of(names, self._cells, self._time)
        if layout.table:
            began = min(track.since for track in self._cells)
            shown = {card for card, time in self._shown.items() if time >= began}
            self._weighed = with_doubts_weighed(names, self._cells, layout.start(), shown)
            layout = layout_of(self._weighed, self._cells, self._time)
        self._follower.see(layout, self._time)
        self._describe()

    def _decide(self, is_last_chance: bool) -> WatchedDeal | None:
        decided = self._follower.decide(self._time, is_last_chance, is_still=self._still_for > 0)
        if not decided or not (deal := self.scene.deal):
            return None
        lettered = [(seen.letter, seen) for seen in deal.reading.cells if seen and seen.letter]
        self._letters.appendleft(
            [(letter, None if seen.unsure else seen.card.rank) for letter, seen in lettered]
        )
        self._describe()
        return replace(deal, at=decided.at)

    def _describe(self) -> None:
        finished = self._follower.deal
        cards = tuple(self._weighed[track] for track in self._tracker.in_sight)
        deal = self._as_seen(finished) if finished else None
        self.scene = replace(self.scene, cards=cards, plays=self._follower.plays, deal=deal)

    def _as_seen(self, deal: FinishedDeal) -> WatchedDeal | None:
        cells = tuple(self._weighed[track] for track in self._cells)
        if self._photo is None or deal.table.cards != tuple(seen.card for seen in cells):
            return self.scene.deal  # It is partly hidden now.
        strays = (self._weighed[one] for one in self._tracker.in_sight if one not in self._cells)
        return WatchedDeal(**vars(deal), reading=Reading(cells, tuple(strays)), photo=self._photo)
