"""The searches behind the app's moves, its hints and its judgements of a player's decisions.

A search runs in short slices between taps, outside any transaction. Only its result is stored.
"""

import time
from enum import Enum, auto
from functools import lru_cache
from random import Random
from threading import Lock
from typing import NamedTuple

from scoring import Card, Runs, View
from scoring.advice import MAX_SAMPLES, advice_from, sampled
from scoring.incremental import Incremental
from scoring.match_review import player_review
from scoring.play import Role
from scoring.splitting import split_incrementally
from scoring.view import PART
from serpentina.screens.review import deals as reviews
from serpentina.storage import devices
from serpentina.storage.database import Database
from serpentina.storage.devices import DeviceState
from serpentina.storage.practice import SPLIT, Judgement, Practice, Strength

SLICE_SECONDS = 0.15
SAMPLES = {Strength.FAIR: 2, Strength.STRONG: MAX_SAMPLES}  # Easy plays at random.


class Purpose(Enum):
    MOVE = auto()
    HINT = auto()
    JUDGEMENT = auto()


class SearchRequest(NamedTuple):
    """One decision to search. It holds only what the player who makes it could know."""

    purpose: Purpose
    number: int  # Of the deal.
    decision: int  # `SPLIT`, or a play's number.
    known: View | tuple[Card, ...]  # For a split, the nine cards.
    runs: Runs
    seed: int
    strength: Strength = Strength.STRONG
    given: tuple[Card, ...] = ()  # The cards that the player gave, if a split is being judged.


class Choice(NamedTuple):
    cards: tuple[Card, ...]  # One to play, or three to give.
    expected: float = 0
    show: tuple[Card, ...] = ()


def pending_search(state: DeviceState) -> SearchRequest | None:
    """The search whose result the screen is waiting for, if any."""
    if not (game := state.game) or state.page == "lesson":
        return None
    deal, number = game.deal, len(game.deals)
    if deal.is_over:
        return next((_request(game, Purpose.JUDGEMENT, *one) for one in _unjudged(game)), None)
    decision = len(deal.played) + 1 if deal.is_split else SPLIT
    if deal.is_players_turn:
        return _request(game, Purpose.HINT, number, decision) if game.wants_hint else None
    strength = game.strength
    if decision == SPLIT and strength is Strength.FAIR:  # Fair splits at random too.
        strength = Strength.EASY
    return _request(game, Purpose.MOVE, number, decision)._replace(strength=strength)


def continue_search(database: Database, device: str, request: SearchRequest) -> None:
    """Runs one slice. If that ends the search and the game still needs it, stores the result."""
    if not (choices := _running_search(request).run_slice()):
        return
    with database.write_transaction() as connection:
        state = devices.load(connection, device)
        if state.game and pending_search(state) == request:
            _apply(state.game, request, choices)
            devices.save(connection, device, state)


def _request(game: Practice, purpose: Purpose, number: int, decision: int) -> SearchRequest:
    deal = game.deals[number - 1]
    known = deal.nine if decision == SPLIT else deal.view(decision - 1)
    # A hint and a judgement share a seed, so following a hint is never a mistake.
    seed = Random(f"{game.id} {number} {decision} advice").getrandbits(32)
    given = deal.give if (purpose, decision) == (Purpose.JUDGEMENT, SPLIT) else ()
    return SearchRequest(purpose, number, decision, known, game.runs, seed, given=given)


def _unjudged(game: Practice) -> list[tuple[int, int]]:
    """The deal and decision of each play or split that the review shows and has yet to judge."""
    found = {deal.number: deal.review for deal in reviews.of_game(game)}
    if game.reviewing == "deal":
        shown = [(at, turn.play.number) for at in found for turn in found[at].turning_points]
        shown += [(at, SPLIT) for at in found if game.deal.role is Role.DIRECTOR]
    else:
        players = (player_review(seat, found) for seat in (game.seat, 1 - game.seat))
        shown = [(at, turn.play.number) for player in players for at, turn in player.costliest]
    return [
        (at, decision) for at, decision in shown if decision not in game.deals[at - 1].judgements
    ]


def _apply(game: Practice, request: SearchRequest, choices: list[Choice]) -> None:
    deal, best = game.deals[request.number - 1], choices[0]
    if request.purpose is Purpose.JUDGEMENT:
        made = {*request.given} or {deal.played[request.decision - 1]}
        (chosen,) = (choice for choice in choices if {*choice.cards} == made)
        regret = abs(best.expected - chosen.expected)
        deal.judgements[request.decision] = Judgement(regret, best.cards)
        return
    if request.decision == SPLIT:
        deal.give, deal.show = best.cards, best.show
    if request.purpose is Purpose.HINT:
        game.wants_hint, game.hint, game.expected = False, best.cards, best.expected
    elif request.decision == SPLIT:
        deal.is_split = True
    else:
        deal.played += best.cards


def _choices(request: SearchRequest) -> Incremental[list[Choice]]:
    """Best first."""
    known, runs, seed = request.known, request.runs, request.seed
    is_random = request.strength is Strength.EASY
    if not isinstance(known, View):
        if is_random:
            drawn = Random(seed).sample(known, 2 * PART)
            return [Choice(tuple(drawn[:PART]), show=tuple(drawn[PART:]))]
        splits = yield from split_incrementally(known, runs, seed, request.given)
        return [Choice(one.give, one.expected, one.show) for one in splits]
    legal = known.position().legal
    if is_random or (len(legal) == 1 and request.purpose is Purpose.MOVE):
        return [Choice((Random(seed).choice(legal),))]
    samples = yield from sampled(known, runs, seed, SAMPLES[request.strength])
    advice = advice_from(samples, known.role)
    return [Choice((option.card,), option.expected) for option in advice.options]


class _RunningSearch:
    def __init__(self, request: SearchRequest) -> None:
        self._steps, self._lock = _choices(request), Lock()  # Two tabs may ask at once.
        self._choices: list[Choice] = []

    def run_slice(self) -> list[Choice]:
        """The result, or nothing while it is unfinished."""
        with self._lock:
            deadline = time.monotonic() + SLICE_SECONDS
            try:
                while not self._choices and time.monotonic() < deadline:
                    next(self._steps)
            except StopIteration as end:
                self._choices = end.value
            return self._choices


_running_search = lru_cache(8)(_RunningSearch)  # So that the next slice goes on where one stopped.
