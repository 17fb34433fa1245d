"""Bitsets over every way to finish a deal: each line of play is one bit of a long integer.

One operation on such integers then answers a question for all lines of play at once. Nothing here
depends on the cards: a card is its slot, 0 to 5 for the Director and 6 to 11 for the Defender, and
each player's played cards fill their first slots. A line's number has a digit for each turn, the
latest being the highest, which says which of the cards in hand was played.
"""

from collections import defaultdict
from functools import cache, lru_cache
from operator import or_

from scoring.play import ROLES, Role
from scoring.position import HAND_SIZE, legal_answers
from scoring.shapes import TOP_ROW
from scoring.table import COLUMNS, SIZE

Slots = int  # A bitset of slots.
Bits = int  # A bitset of lines.
ROWS_KEPT = 24  # Each takes 0.4 MB at the first turn.
_FIRST_SLOT = {Role.DIRECTOR: 0, Role.DEFENDER: HAND_SIZE}


class Lines:
    def __init__(self, first_turn: int) -> None:
        self.first_turn = first_turn
        self.count_before = [1] * (SIZE + 1)  # How many lines lead up to each turn.
        # By turn: each hand that its player may hold, and the lines so far that leave that hand.
        self._hands: list[dict[tuple[int, ...], Bits]] = []
        # By turn: each slot, and the lines so far that play it at that turn.
        self.played: list[dict[int, Bits]] = []
        hands = {role: {tuple(range(at, at + HAND_SIZE)): 1} for role, at in _FIRST_SLOT.items()}
        for turn, role in enumerate(ROLES):
            count, choices = self.count_before[turn], self.choices(turn)
            played: dict[int, Bits] = defaultdict(int)
            left: dict[tuple[int, ...], Bits] = defaultdict(int)
            for hand, lines in hands[role].items():
                for digit, slot in enumerate(hand[:choices]):
                    played[slot] |= lines << digit * count
                    left[hand[:digit] + hand[digit + 1 :]] |= lines << digit * count
            self._hands.append(hands[role])
            self.played.append(played)
            self.count_before[turn + 1] = count * choices
            others = hands[role.other].items()
            hands[role.other] = {hand: _repeated(lines, count, choices) for hand, lines in others}
            hands[role] = left
        self.count = self.count_before[SIZE]
        self.all: Bits = (1 << self.count) - 1
        self._in_column = [[0] * COLUMNS for _ in range(SIZE)]
        for turn, count in enumerate(self.count_before[1:]):
            for slot, lines in self.played[turn].items():
                self._in_column[slot][turn // 2] = _repeated(lines, count, self.count // count)
        self._in_columns = lru_cache(ROWS_KEPT)(self._columns_of)
        self._answers: dict[tuple[int, Slots], list[Bits]] = {}

    def choices(self, turn: int) -> int:
        return HAND_SIZE - turn // 2 if turn >= self.first_turn else 1

    def answers(self, turn: int, following: Slots) -> list[Bits]:
        """For each digit, the lines up to this turn in which it is a legal answer."""
        if (turn, following) not in self._answers:
            legal = [0] * self.choices(turn)
            for hand, lines in self._hands[turn].items():
                for slot in legal_answers(hand, lambda slot: following >> slot & 1):
                    legal[hand.index(slot)] |= lines
            self._answers[turn, following] = legal
        return self._answers[turn, following]

    def where_connected(self, cards: Slots) -> Bits:
        """The lines on which these cards end up connected.

        Going from left to right, a column begins a new group if it has one of the cards and none
        of those touches one in the column before. They are connected if that happens only once.
        """
        rows = self._in_columns(cards & TOP_ROW), self._in_columns(cards & ~TOP_ROW)
        begun = twice = former_top = former_bottom = 0
        for top, bottom in zip(*rows, strict=True):
            begins = (top | bottom) ^ (top & former_top | bottom & former_bottom)
            twice |= begun & begins
            begun |= begins
            former_top, former_bottom = top, bottom
        return self.all ^ twice

    def _columns_of(self, cards: Slots) -> list[Bits]:
        """For each column, the lines that put one of these cards of one player there."""
        if not cards:
            return [0] * COLUMNS
        last = cards.bit_length() - 1
        own, others = self._in_column[last], cards ^ 1 << last
        return list(map(or_, self._in_columns(others), own)) if others else own


@cache
def lines_from(turn: int) -> Lines:
    return Lines(turn)


def _repeated(lines: Bits, count: int, times: int) -> Bits:
    whole = count * times
    while count < whole:
        lines, count = lines | lines << count, 2 * count
    return lines & (1 << whole) - 1
