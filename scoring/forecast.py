"""Bit-parallel minimax: the value of every legal card with both hands open.

It scores all lines of play at once, one bit for each (see `lines.py`), and is exact.
"""

from collections import defaultdict
from functools import lru_cache, reduce
from itertools import combinations, product
from operator import and_, or_

from scoring import shapes
from scoring.cards import Card
from scoring.lines import Bits, Slots, lines_from
from scoring.play import ROLES, Role
from scoring.position import HAND_SIZE, Position, is_answer
from scoring.shapes import PAIR_POINTS, Runs
from scoring.table import SIZE

# A bit-sliced number for each line of play: item k has bit k of every line's points.
Points = list[Bits]
POINT_BITS = 10
CACHE_BYTES = 24_000_000
# `Forecast.work` estimates running time. Each possible pair or run costs OVERHEAD, plus 1 for every
# LINES_PER_WORK lines. The minimax pass costs as much as MINIMAX_AS_SETS more of them.
# Covering n runs costs as much as n² / COVERING more.
OVERHEAD, LINES_PER_WORK, MINIMAX_AS_SETS, COVERING = 8, 4000, 8, 12


class Forecast:
    """Evaluates positions that are all at the same turn, and caches what they have in common."""

    def __init__(self, turn: int, runs: Runs) -> None:
        self.lines, self.runs, self.work = lines_from(turn), runs, 0
        cache_size = CACHE_BYTES * 8 // self.lines.count
        self._connected = lru_cache(cache_size)(self.lines.where_connected)

    def values(self, position: Position) -> dict[Card, int]:
        """The Director's points after each legal card, if both play best from there."""
        hands = {role: position.hand(role) for role in Role}
        cards = [card for role in Role for card in (*position.played_by(role), *hands[role])]
        points, following = self._points([card.rank.value for card in cards]), _following(cards)
        for turn in range(SIZE - 1, position.turn, -1):
            if self.lines.choices(turn) > 1:
                points = self._after_best_choice(turn, points, self._legal(turn, following))
        digits = {card: hands[position.role].index(card) for card in position.legal}
        return {
            card: sum([(bits >> digit & 1) << at for at, bits in enumerate(points)])
            for card, digit in digits.items()
        }

    def _points(self, ranks: list[int]) -> Points:
        points = [0] * POINT_BITS
        pairs = [(a, b) for a, b in combinations(range(SIZE), 2) if ranks[a] == ranks[b]]
        for first, second in pairs:
            _add(points, PAIR_POINTS, self._connected(1 << first | 1 << second))
        groups = shapes.sequences(ranks)
        if self.runs is Runs.STRAIGHT:
            groups = [list(filter(shapes.is_in_one_row, group)) for group in groups]
        sets = MINIMAX_AS_SETS + len(pairs) + sum(map(len, groups))
        by_rank = [0] * shapes.RANK_COUNT
        for slot, rank in enumerate(ranks):
            by_rank[rank - 1] |= 1 << slot
        in_longer: dict[Slots, Bits] = defaultdict(int)
        for group in sorted(filter(None, groups), key=lambda group: -group[0].bit_count()):
            counted, ends = {}, _ends(group[0], by_rank)
            for run in group:
                made, covered = self._connected(run), in_longer.pop(run, 0)
                if (either := made | covered) != covered:
                    counted[run] = either ^ covered
                for end in ends:
                    in_longer[run & ~end] |= either
            needs_fewest = self.runs is Runs.SHEET and len(counted) > 2
            sets += needs_fewest * len(counted) ** 2 // COVERING
            for lines in _fewest(counted) if needs_fewest else counted.values():
                _add(points, group[0].bit_count(), lines)
        self.work += sets * (OVERHEAD + self.lines.count // LINES_PER_WORK)
        while points and not points[-1]:
            points.pop()
        return points

    def _legal(self, turn: int, following: list[Slots]) -> list[Bits]:
        lines = self.lines
        if not is_answer(turn):
            return [(1 << lines.count_before[turn]) - 1] * lines.choices(turn)
        legal = [0] * lines.choices(turn)
        for lead, led in lines.played[turn - 1].items():
            for digit, answering in enumerate(lines.answers(turn, following[lead])):
                legal[digit] |= led & answering
        return legal

    def _after_best_choice(self, turn: int, points: Points, open_choices: list[Bits]) -> Points:
        """One minimax step: for each line before `turn`, the points of its best legal choice.

        It compares the points bit by bit from the highest, and drops the choices that are worse.
        """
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


def _following(cards: list[Card]) -> list[Slots]:
    """For each slot, the other player's cards that follow it. To follow is mutual."""
    following = [0] * SIZE
    for one, other in product(range(HAND_SIZE), range(HAND_SIZE, SIZE)):
        if cards[one].follows(cards[other]):
            following[one] |= 1 << other
            following[other] |= 1 << one
    return following


def _add(points: Points, amount: int, lines: Bits) -> None:
    """Adds `amount` to the points of these lines, as a ripple-carry adder does."""
    for lowest in range(amount.bit_length()):
        carry, at = lines if amount >> lowest & 1 else 0, lowest
        while carry:
            points[at], carry, at = points[at] ^ carry, points[at] & carry, at + 1


def _ends(run: Slots, by_rank: list[Slots]) -> list[Slots]:
    """All cards of the run's first rank, and of its last, if it is still a run without one."""
    if run.bit_count() <= shapes.SHORTEST_RUN:
        return []
    return [
        cards
        for at, cards in enumerate(by_rank)
        if run & cards and not (run & by_rank[at - 1] and run & by_rank[at + 1 - len(by_rank)])
    ]


def _fewest(counted: dict[Slots, Bits]) -> list[Bits]:
    """Item k has the lines on which more than k of these runs are needed to cover their cards.

    A breadth-first search for the smallest cover, on all lines at once. Each step takes a line's
    first card that is still uncovered, and tries every run that holds it.
    """
    in_all = reduce(and_, counted)
    runs_with = {
        1 << slot: [(run, lines) for run, lines in counted.items() if run >> slot & 1]
        for slot in shapes.places(reduce(or_, counted) ^ in_all)
    }
    if all(len(runs) == 1 for runs in runs_with.values()):
        return list(counted.values())
    # The cards with the fewest runs come first, since they branch least.
    used = {
        card: reduce(or_, (lines for _, lines in runs))
        for card, runs in sorted(runs_with.items(), key=lambda item: len(item[1]))
    }
    needed: list[Bits] = []
    unfinished = reduce(or_, counted.values())
    unused = {card: unfinished ^ using for card, using in used.items()}
    covers = {0: unfinished}  # By the cards dealt with so far, the lines that can get there.
    while unfinished:
        needed.append(unfinished)
        wider: dict[Slots, Bits] = defaultdict(int)
        for cover, lines in covers.items():
            lines &= unfinished
            for card, using in used.items():
                if not lines:
                    break
                if not cover & card and (lacking := lines & using):
                    lines ^= lacking
                    for run, made in runs_with[card]:
                        if both := lacking & made:
                            wider[cover | run] |= both
                cover |= card
        covers = wider
        for cover, lines in covers.items():
            for card, free in unused.items():
                if not cover & card and not (lines := lines & free):
                    break
            else:
                unfinished ^= unfinished & lines
    return needed
