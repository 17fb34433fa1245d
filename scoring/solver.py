"""Best play with both hands open: MTD(f), a null-window alpha-beta search, to the last card."""

from collections.abc import Sequence

from scoring import shapes
from scoring.cards import Card
from scoring.play import CORNERS, ROLES, Role, snake
from scoring.position import HAND_SIZE, Position, is_answer, legal_answers
from scoring.shapes import Runs
from scoring.table import CELLS, SIZE

_INFINITY = 1000
_TURN_AT = tuple(snake(CORNERS[0]).index(cell) for cell in CELLS)
_DIRECTS = tuple(role is Role.DIRECTOR for role in ROLES)

# A card is its place in `Solver.cards`, and a line is the cards played so far.
_Line = tuple[int, ...]


class Solver:
    """Solves one deal. Its transposition table is kept, so later calls cost little."""

    def __init__(self, deal: Position, runs: Runs) -> None:
        self.cards, self.runs = (*deal.director, *deal.defender), runs
        self._hands = {True: range(HAND_SIZE), False: range(HAND_SIZE, SIZE)}
        self._ranks = [card.rank.value for card in self.cards]
        self._follows = [[card.follows(lead) for card in self.cards] for lead in self.cards]
        self._bounds: dict[_Line, tuple[int, int]] = {}
        self._points: dict[tuple[int, ...], int] = {}
        self._cutoffs = [[0] * SIZE for _ in range(SIZE)]

    def value(self, position: Position) -> int:
        """The Director's points if both play best from here."""
        line = self._line(position)
        # Null windows prune far more than a full one, and small scores need few of them.
        low, high, guess = 0, _INFINITY, 8
        while low < high:
            target = min(max(guess, low + 1), high)
            guess = self._search(line, target)
            low, high = (guess, high) if guess >= target else (low, guess)
        return low

    def best_card(self, position: Position, preferred: Card | None = None) -> Card:
        """A best card to play. If `preferred` is one, it is chosen."""
        line, value = self._line(position), self.value(position)
        choices = sorted(self._legal(line), key=lambda card: self.cards[card] != preferred)
        if _DIRECTS[len(line)]:
            keeping = (card for card in choices if self._search((*line, card), value) >= value)
        else:
            keeping = (card for card in choices if self._search((*line, card), value + 1) <= value)
        return self.cards[next(keeping)]

    def _line(self, position: Position) -> _Line:
        return tuple(map(self.cards.index, position.played))

    def _legal(self, line: _Line) -> Sequence[int]:
        hand = [card for card in self._hands[_DIRECTS[len(line)]] if card not in line]
        return (
            legal_answers(hand, self._follows[line[-1]].__getitem__)
            if is_answer(len(line))
            else hand
        )

    def _search(self, line: _Line, target: int) -> int:
        """A lower bound on the value if that reaches `target`, and an upper bound if not."""
        turn = len(line)
        if turn == SIZE:
            return self._score(line)
        low, high = self._bounds.get(line, (0, _INFINITY))
        if low >= target:
            return low
        if high < target:
            return high
        directs, cutoffs = _DIRECTS[turn], self._cutoffs[turn]
        best = -1 if directs else _INFINITY
        # History heuristic: a card that caused a cutoff at this turn often does so again.
        for card in sorted(self._legal(line), key=cutoffs.__getitem__):
            found = self._search((*line, card), target)
            best = max(best, found) if directs else min(best, found)
            if (best >= target) == directs:
                cutoffs[card] -= 1
                break
        self._bounds[line] = (best, high) if best >= target else (low, best)
        return best

    def _score(self, line: _Line) -> int:
        ranks = tuple([self._ranks[line[turn]] for turn in _TURN_AT])
        if ranks not in self._points:
            self._points[ranks] = shapes.points(ranks, self.runs)
        return self._points[ranks]
