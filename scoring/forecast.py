"""The value of every legal card with both hands open, from all lines of play at once.

Advice asks this of many guesses at the hidden cards, where `solver.py` would be too slow. It is
exact, but for one thing: under `sheet` it takes the runs needed to use some cards to be as many
as the most cards of one rank among them, and a rare table needs one more.
"""

from collections import defaultdict
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_

from scoring import shapes
from scoring.cards import Card
from scoring.lines import Bits, Slots, lines_from
from scoring.play import ROLES, Role
from scoring.position import HAND_SIZE, Position, is_answer
from scoring.shapes import PAIR_POINTS, Runs
from scoring.table import SIZE

Points = list[Bits]  # A number for each line, in binary: the lowest digits of all, then the next.
POINT_BITS = 10
REMEMBERED_BYTES = 24_000_000
# The work on a set of cards: a fixed part, and one more for so many lines.
OVERHEAD, LINES_PER_WORK, SETS_LIKE_BEST_PLAY = 8, 4000, 8


class Forecast:
    """For positions at one turn. It remembers what they share, and counts its work."""

    def __init__(self, turn: int, runs: Runs) -> None:
        self.lines, self.runs, self.work = lines_from(turn), runs, 0
        room = REMEMBERED_BYTES * 8 // self.lines.count
        self._together = lru_cache(room)(self.lines.hanging_together)

    def values(self, position: Position) -> dict[Card, int]:
        """The Director's points after each legal card, if both play best from there."""
        cards = [c for role in Role for c in (*position.played_by(role), *position.hand(role))]
        points = self._points([card.rank.value for card in cards])
        for turn in range(SIZE - 1, position.turn, -1):
            if self.lines.choices(turn) > 1:
                points = self._after_best_choice(turn, points, self._legal(turn, cards))
        hand = position.hand(position.role)
        return {
            card: sum((bits >> hand.index(card) & 1) << at for at, bits in enumerate(points))
            for card in position.legal
        }

    def _points(self, ranks: list[int]) -> Points:
        points = [0] * POINT_BITS
        pairs = [(a, b) for a, b in combinations(range(SIZE), 2) if ranks[a] == ranks[b]]
        for first, second in pairs:
            _add(points, PAIR_POINTS, self._together(1 << first | 1 << second))
        groups = shapes.sequences(ranks)
        if self.runs is Runs.STRAIGHT:
            groups = [list(filter(shapes.is_in_one_row, group)) for group in groups]
        in_longer: dict[Slots, Bits] = defaultdict(int)
        for group in sorted(filter(None, groups), key=lambda group: -group[0].bit_count()):
            counted = {}
            for run in group:
                made, covered = self._together(run), in_longer.pop(run, 0)
                if (either := made | covered) != covered:
                    counted[run] = either ^ covered
                if run.bit_count() > shapes.SHORTEST_RUN:
                    for shorter in _without_an_end(run, ranks):
                        in_longer[shorter] |= either
            needs_fewest = self.runs is Runs.SHEET and len(counted) > 2
            for lines in _fewest(counted, ranks) if needs_fewest else counted.values():
                _add(points, group[0].bit_count(), lines)
        sets = SETS_LIKE_BEST_PLAY + len(pairs) + sum(map(len, groups))
        self.work += sets * (OVERHEAD + self.lines.count // LINES_PER_WORK)
        while points and not points[-1]:
            points.pop()
        return points

    def _legal(self, turn: int, cards: list[Card]) -> list[Bits]:
        lines = self.lines
        if not is_answer(turn):
            return [(1 << lines.count_before[turn]) - 1] * lines.choices(turn)
        first = 0 if ROLES[turn] is Role.DIRECTOR else HAND_SIZE
        own, legal = range(first, first + HAND_SIZE), [0] * lines.choices(turn)
        for lead, led in lines.played[turn - 1].items():
            following = sum(1 << slot for slot in own if cards[slot].follows(cards[lead]))
            for digit, answering in enumerate(lines.answers(turn, following)):
                legal[digit] |= led & answering
        return legal

    def _after_best_choice(self, turn: int, points: Points, open_choices: list[Bits]) -> Points:
        """From the highest binary digit down, the choices that fall behind drop out."""
        count = self.lines.count_before[turn]
        every = (1 << count) - 1
        flip = 0 if ROLES[turn] is Role.DIRECTOR else every  # The Defender wants zeros.
        best = []
        for bits in reversed(points):
            good = [
                choice & (bits >> digit * count & every ^ flip)
                for digit, choice in enumerate(open_choices)
            ]
            found = reduce(or_, good)
            none = every ^ found
            open_choices = [a | b & none for a, b in zip(good, open_choices, strict=True)]
            best.append(found ^ flip)
        return best[::-1]


def _add(points: Points, amount: int, lines: Bits) -> None:
    for lowest in range(amount.bit_length()):
        carry, at = lines if amount >> lowest & 1 else 0, lowest
        while carry:
            points[at], carry, at = points[at] ^ carry, points[at] & carry, at + 1


def _without_an_end(run: Slots, ranks: list[int]) -> list[Slots]:
    slots = shapes.in_rank_order(run, ranks)
    return [run ^ 1 << slots[0], run ^ 1 << slots[-1]]


def _fewest(counted: dict[Slots, Bits], ranks: list[int]) -> list[Bits]:
    """The lines that need at least one of these runs, at least two, and so on."""
    used: dict[int, dict[int, Bits]] = defaultdict(lambda: defaultdict(int))
    for run, lines in counted.items():
        for slot in shapes.places(run):
            used[ranks[slot]][slot] |= lines
    needed = [0] * max(map(len, used.values()))
    for cards in used.values():
        at_least = [0] * len(cards)
        for lines in cards.values():
            for count, before in enumerate(at_least):
                at_least[count], lines = before | lines, before & lines
        for count, lines in enumerate(at_least):
            needed[count] |= lines
    return needed
