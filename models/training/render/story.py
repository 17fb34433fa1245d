"""What happens in a film: how two players move their hands and cards. Sizes are in card widths."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import pi
from typing import NamedTuple

import numpy as np

from models.training.render import layouts
from models.training.render.layouts import CARD_LENGTH
from models.training.render.rng import Rng
from scoring.cards import DECK, Card
from scoring.play import Role, snake
from scoring.position import Position
from scoring.table import COLUMNS, ROWS, SIZE
from vision.geometry import Quad, axes, overlap, rectangle

REVOKE_CHANCE = 0.02  # For each answer.
SEATS = (-1, 1)  # For each row's player, which way from the table they sit.


class Mishap(StrEnum):
    NONE = "none"
    TAKEN_BACK = "taken back"
    RESTING_HAND = "resting hand"
    BUMPED = "bumped"
    TIDIED = "tidied"
    MISDEAL = "misdeal"
    LATE_START = "late start"
    GAP = "gap"  # No frames come, as with a locked screen or a call.
    LIES_LONG = "lies long"


class Pose(NamedTuple):
    x: float
    y: float
    height: float = 0
    angle: float = 0
    tilt: float = 0  # From face up at 0 to face down at pi.


class Path:
    """A thing's poses over time. It eases from each to the next."""

    def __init__(self, time: float, pose: Pose) -> None:
        self.times, self.poses = [time], [pose]

    @property
    def last(self) -> Pose:
        return self.poses[-1]

    def move(self, start: float, end: float, pose: Pose) -> None:
        self.times += [max(start, self.times[-1]), max(end, self.times[-1])]
        self.poses += [self.last, pose]

    def at(self, time: float) -> Pose:
        step = bisect(self.times, time)
        if step in (0, len(self.times)) or self.poses[step - 1] == self.poses[step]:
            return self.poses[max(0, step - 1)]
        (start, end), pair = self.times[step - 1 : step + 1], self.poses[step - 1 : step + 1]
        share = (1 - np.cos(pi * (time - start) / (end - start))) / 2
        return Pose(*(old + (new - old) * share for old, new in zip(*pair, strict=True)))


@dataclass
class Deal:
    played: tuple[Card, ...]
    mishap: Mishap
    began_at: float  # When the first card was led.
    done_at: float  # When the table was complete, uncovered and filmed.
    cleared_at: float


class Story:
    """One deal for each of the `mishaps`. Only the first can have a late start."""

    def __init__(self, mishaps: Sequence[Mishap], rng: Rng) -> None:
        self._rng, self._director = rng, rng.randrange(ROWS)
        self._spacing = layouts.Spacing(
            rng.uniform(0.05, 0.35), rng.uniform(0.05, 0.5), rng.choice([0.015, 0.03, 0.05])
        )
        self._middle = (CARD_LENGTH + self._spacing.row_gap) / 2
        self._to_open = self._middle + CARD_LENGTH + rng.uniform(0.35, 1.1)
        self._holds_cards = [rng.happens(0.7) for _ in SEATS]  # Or else they lie face down.
        self.pack = Pose(rng.choice(SEATS) * rng.uniform(4.8, 5.5), rng.uniform(-1, 3), 0, 0, pi)
        self.start = self.end = 0.0
        self.cards: list[tuple[Card, Path]] = []  # Each shows only between its first and last time.
        self.hands = [Path(0, self._before(seat, 3.2, 1.6)) for seat in range(ROWS)]
        self.other_hands = [Path(0, self._before(seat, -2.4, 1.7)) for seat in range(ROWS)]
        self.bumps: list[float] = []
        self.gaps: list[tuple[float, float]] = []
        self.deals: list[Deal] = []
        self._paths: dict[Card, Path] = {}
        for mishap in mishaps:
            if mishap is Mishap.MISDEAL:
                self._play(Mishap.NONE, turns=rng.randint(2, SIZE - 1))
                self._sweep()
            self._deal(mishap)
            self._director = 1 - self._director

    def places(self, with_open_cards: bool) -> list[Quad]:
        """Where cards will lie, so that a camera can be aimed."""
        reach = self._to_open if with_open_cards else self._middle + 0.3
        width = COLUMNS * (1 + self._spacing.gap) + 0.6
        return [rectangle(0, self._middle, width, 2 * reach + CARD_LENGTH)]

    def is_filmed(self, time: float) -> bool:
        return time >= self.start and not any(start <= time < end for start, end in self.gaps)

    def arm_angle(self, seat: int, hand: Pose) -> float:
        shoulder = self._before(seat, hand.x * SEATS[seat] / 2 + 1, 6)
        return float(np.arctan2(hand.y - shoulder.y, hand.x - shoulder.x))

    def _deal(self, mishap: Mishap) -> None:
        rng = self._rng
        played, times = self._play(mishap, SIZE)
        done_at = self._uncovered_at(played, times[-1])
        if mishap is Mishap.LATE_START:
            self.start = rng.uniform(times[2], done_at)
        if mishap is Mishap.GAP:
            start = rng.uniform(times[0] - 4, times[-1])
            self.gaps.append((start, start + rng.choice([rng.uniform(3, 15), rng.uniform(15, 90)])))
            done_at = done_at if self.is_filmed(done_at) else self.gaps[-1][1]
        self.end = max(self.end, done_at) + rng.uniform(3, 5)
        if mishap is Mishap.TIDIED and rng.happens(0.5):
            self._tidy(played)
            self.end += 2
        for _ in range(4 * (mishap is Mishap.LIES_LONG)):
            self._rest_hand(rng.randrange(ROWS), played, rng.uniform(0.2, 3))
            self.end += rng.uniform(5, 40)
        self.deals.append(Deal(played, mishap, times[0], done_at, self.end))
        self._sweep()

    def _play(self, mishap: Mishap, turns: int) -> tuple[tuple[Card, ...], list[float]]:
        """The cards in order, and when each came to rest."""
        rng, position, times = self._rng, self._give_cards(), []
        places = layouts.grid(ROWS, COLUMNS, CARD_LENGTH, self._spacing, rng)
        cells = snake((self._director, rng.choice([0, COLUMNS - 1])))
        unlucky = rng.randrange(1, SIZE - 1 if mishap is Mishap.TAKEN_BACK else SIZE)
        for turn, (seat, column) in enumerate(cells[:turns]):
            place, now = _lying(places[seat * COLUMNS + column]), turn == unlucky and mishap
            self.end += rng.uniform(0.1, 1)
            self._fidget(rng.randrange(ROWS), position)
            may_play = (
                position.hand(position.role) if rng.happens(REVOKE_CHANCE) else position.legal
            )
            if now is Mishap.TAKEN_BACK:
                self._take_back(seat, rng.choice(position.hand(position.role)), place)
            if now is Mishap.BUMPED:
                self.bumps.append(self.end + rng.uniform(0, 1.5))
            if now is Mishap.TIDIED:
                self._tidy(position.played)
            if now is Mishap.RESTING_HAND:  # The other player's, while this one plays on.
                began = self.end
                self._rest_hand(1 - seat, position.played, rng.uniform(3, 8))
                self.end = began + 1
            position = position.after(rng.choice(may_play))
            times.append(self._carry(seat, position.played[-1], place))
        return position.played, times

    def _give_cards(self) -> Position:
        rng, cards = self._rng, self._rng.sample(DECK, SIZE)
        self._paths = {card: Path(self.end, self.pack) for card in cards}
        self.cards += self._paths.items()
        hands = cards[:COLUMNS], cards[COLUMNS:]
        for seat, hand in enumerate(hands):
            for at, card in enumerate(hand[:3]):
                self._paths[card].move(self.end, self.end + 0.5, self._hidden(seat, at))
        for seat, hand in enumerate(hands):
            middle, step = rng.uniform(0, 1.5), rng.uniform(1.08, 1.4)
            for at, card in enumerate(hand[3:]):
                place = self._before(seat, middle + (at - 1) * step, rng.gauss(0, 0.05))
                place = place._replace(angle=place.angle + rng.gauss(0, 0.06))
                self._paths[card].move(self.end, self.end + 0.45, place)
                self._reach(self._director, place, 0.45)
        self._withdraw(self._director)
        return Position(tuple(hands[self._director]), tuple(hands[1 - self._director]))

    def _before(self, seat: int, right: float, back: float) -> Pose:
        """A place from a player's point of view, measured from the middle of their open cards."""
        side = SEATS[seat]
        return Pose(side * right, self._middle + side * (self._to_open + back), 0, pi * (side < 0))

    def _hidden(self, seat: int, at: int) -> Pose:
        if not self._holds_cards[seat]:
            return self._before(seat, -2.2 - 0.3 * at, 0.3)._replace(tilt=pi)
        fan = self._before(seat, -2.7 + 0.3 * at, 1.2)
        return fan._replace(height=0.7 + at / 100, angle=fan.angle + 0.25 * (at - 1), tilt=0.7)

    def _fidget(self, seat: int, position: Position) -> None:
        role = Role.DIRECTOR if seat == self._director else Role.DEFENDER
        held = [self._paths[card] for card in position.hand(role) if self._paths[card].last.height]
        x, y = self._rng.normal(2) * 0.08
        for path in (*held, self.other_hands[seat]):
            pose = path.last
            path.move(self.end - 0.6, self.end, pose._replace(x=pose.x + x, y=pose.y + y))

    def _reach(self, seat: int, card: Pose, seconds: float) -> None:
        """The fingers go to the near half of a card."""
        self.end = max(self.end, self.hands[seat].times[-1]) + seconds
        self.hands[seat].move(self.end - seconds, self.end, Pose(card.x, card.y + SEATS[seat] / 6))

    def _withdraw(self, seat: int) -> None:
        hand = self.hands[seat]
        hand.move(self.end, self.end + self._rng.uniform(0.35, 0.7), hand.poses[0])

    def _carry(self, seat: int, card: Card, place: Pose) -> float:
        """Returns when the card came to rest."""
        rng, path = self._rng, self._paths[card]
        self._reach(seat, path.last, rng.uniform(0.25, 0.5))
        start, turns = self.end, round((path.last.angle - place.angle) / pi)
        self._reach(seat, place, rng.uniform(0.4, 0.8))
        path.move(start, laid_at := self.end, place._replace(angle=place.angle + turns * pi))
        self.end += rng.uniform(0.1, 0.4)
        self._withdraw(seat)
        return laid_at

    def _take_back(self, seat: int, card: Card, place: Pose) -> None:
        home = self._paths[card].last
        self._carry(seat, card, place)
        self.end += self._rng.uniform(1, 3)
        self._carry(seat, card, home)

    def _rest_hand(self, seat: int, cards: Sequence[Card], seconds: float) -> None:
        card = self._paths[self._rng.choice(cards)].last
        self._reach(seat, card._replace(y=card.y - SEATS[seat] * self._rng.uniform(0, 1)), 0.5)
        self.end += seconds
        self._withdraw(seat)

    def _tidy(self, cards: Sequence[Card]) -> None:
        """Straightens the cards one by one, and shifts them all a little."""
        seat, shift, pitch = self._rng.randrange(ROWS), self._rng.spread(0.3), 1 + self._spacing.gap
        for path in map(self._paths.__getitem__, cards):
            x, y, _, angle, _ = path.last
            x = (round(x / pitch - 0.5) + 0.5) * pitch + shift
            neat = Pose(x, 2 * self._middle * (y > self._middle), 0, round(angle / pi) * pi)
            self._reach(seat, path.last, 0.2)
            path.move(self.end, self.end + 0.2, neat)
            self._reach(seat, neat, 0.2)
        self._withdraw(seat)
        self.end += 1

    def _sweep(self) -> None:
        self._reach(self._director, self.pack._replace(x=-self.pack.x / 2, y=self._middle), 0.5)
        for path in self._paths.values():
            heaped = self.pack._replace(x=self.pack.x * 0.6, angle=path.last.angle + 0.3, tilt=0)
            path.move(self.end, self.end + 0.8, heaped)
            path.move(self.end + 0.9, self.end + 1.3, self.pack)
        self._reach(self._director, self.pack, 0.9)
        self.end += 0.4
        self._withdraw(self._director)
        self.end += self._rng.uniform(0.5, 2)

    def _uncovered_at(self, cards: Sequence[Card], time: float) -> float:
        poses = [self._paths[card].last for card in cards]
        places = [rectangle(one.x, one.y, 1, CARD_LENGTH, one.angle) for one in poses]
        while any(overlap(arm, place) for arm in self._arms(time) for place in places):
            time += 0.05
        return time

    def _arms(self, time: float) -> list[Quad]:
        hands = [path.at(time) for path in self.hands]
        angles = [self.arm_angle(seat, hand) for seat, hand in enumerate(hands)]
        return [
            rectangle(hand.x - 3 * np.cos(angle), hand.y - 3 * np.sin(angle), 6, 1, angle)
            for hand, angle in zip(hands, angles, strict=True)
        ]


def _lying(place: Quad) -> Pose:
    (x, y), (across, _) = place.mean(0).tolist(), axes(place)
    return Pose(x, y, 0, float(np.arctan2(across[1], across[0])))
