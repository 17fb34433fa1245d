"""The app's moves, hints and judgements. They are thought out a little at a time, between taps
and outside any transaction, and nothing but the result is stored.
"""

import time
from enum import Enum, auto
from functools import lru_cache
from random import Random
from threading import Lock
from typing import NamedTuple

from scoring import Card, Runs, View
from scoring.advice import MOST_GUESSES, advising
from scoring.match_review import player_review
from scoring.play import Role
from scoring.splitting import splitting
from scoring.thought import Thought
from scoring.view import PART
from serpentina.screens.review import deals as reviews
from serpentina.storage import devices
from serpentina.storage.database import Database
from serpentina.storage.devices import DeviceState
from serpentina.storage.practice import SPLIT, Judgement, Practice, Strength

SLICE_SECONDS = 0.15
GUESSES = {Strength.FAIR: 2, Strength.STRONG: MOST_GUESSES}  # The easy one plays by chance.


class Purpose(Enum):
    MOVE = auto()
    HINT = auto()
    JUDGEMENT = auto()


class Question(NamedTuple):
    """It holds only what the decision's player could know."""

    purpose: Purpose
    number: int  # Of the deal.
    decision: int  # `SPLIT`, or a play's number.
    known: View | tuple[Card, ...]  # Or the nine cards.
    runs: Runs
    seed: int
    strength: Strength = Strength.STRONG
    given: tuple[Card, ...] = ()  # In a split that is judged.


class Choice(NamedTuple):
    cards: tuple[Card, ...]  # One to play, or three to give.
    expected: float = 0
    show: tuple[Card, ...] = ()


def question_in(state: DeviceState) -> Question | None:
    if not (game := state.game) or state.page == "lesson":
        return None
    deal, number = game.deal, len(game.deals)
    if deal.is_over:
        return next((_question(game, Purpose.JUDGEMENT, *one) for one in _unjudged(game)), None)
    decision = len(deal.played) + 1 if deal.is_split else SPLIT
    if deal.is_players_turn:
        return _question(game, Purpose.HINT, number, decision) if game.wants_hint else None
    strength = game.strength
    if decision == SPLIT and strength is Strength.FAIR:  # A good split is worth two points.
        strength = Strength.EASY
    return _question(game, Purpose.MOVE, number, decision)._replace(strength=strength)


def think(database: Database, device: str, question: Question) -> None:
    """For a moment. If that brings the answer, it is stored, unless the game has moved on."""
    if not (choices := _pondering(question).go_on()):
        return
    with database.writing() as connection:
        state = devices.load(connection, device)
        if state.game and question_in(state) == question:
            _apply(state.game, question, choices)
            devices.save(connection, device, state)


def _question(game: Practice, purpose: Purpose, number: int, decision: int) -> Question:
    deal = game.deals[number - 1]
    known = deal.nine if decision == SPLIT else deal.view(decision - 1)
    # A hint and a judgement share a seed, so following a hint is never a mistake.
    seed = Random(f"{game.id} {number} {decision} advice").getrandbits(32)
    given = deal.give if (purpose, decision) == (Purpose.JUDGEMENT, SPLIT) else ()
    return Question(purpose, number, decision, known, game.runs, seed, given=given)


def _unjudged(game: Practice) -> list[tuple[int, int]]:
    """Of the decisions that the review on screen shows."""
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


def _apply(game: Practice, question: Question, choices: list[Choice]) -> None:
    deal, best = game.deals[question.number - 1], choices[0]
    if question.purpose is Purpose.JUDGEMENT:
        made = {*question.given} or {deal.played[question.decision - 1]}
        (chosen,) = (choice for choice in choices if {*choice.cards} == made)
        regret = abs(best.expected - chosen.expected)
        deal.judgements[question.decision] = Judgement(regret, best.cards)
        return
    if question.decision == SPLIT:
        deal.give, deal.show = best.cards, best.show
    if question.purpose is Purpose.HINT:
        game.wants_hint, game.hint, game.expected = False, best.cards, best.expected
    elif question.decision == SPLIT:
        deal.is_split = True
    else:
        deal.played += best.cards


def _choices(question: Question) -> Thought[list[Choice]]:
    """Best first."""
    known, runs, seed = question.known, question.runs, question.seed
    is_by_chance = question.strength is Strength.EASY
    if not isinstance(known, View):
        if is_by_chance:
            drawn = Random(seed).sample(known, 2 * PART)
            return [Choice(tuple(drawn[:PART]), show=tuple(drawn[PART:]))]
        splits = yield from splitting(known, runs, seed, question.given)
        return [Choice(one.give, one.expected, one.show) for one in splits]
    legal = known.position().legal
    if is_by_chance or (len(legal) == 1 and question.purpose is Purpose.MOVE):
        return [Choice((Random(seed).choice(legal),))]
    advice = yield from advising(known, runs, seed, GUESSES[question.strength])
    return [Choice((option.card,), option.expected) for option in advice.options]


class _Pondering:
    def __init__(self, question: Question) -> None:
        self._thought, self._turn = _choices(question), Lock()  # Two tabs may ask at once.
        self._choices: list[Choice] = []

    def go_on(self) -> list[Choice]:
        with self._turn:
            deadline = time.monotonic() + SLICE_SECONDS
            try:
                while not self._choices and time.monotonic() < deadline:
                    next(self._thought)
            except StopIteration as end:
                self._choices = end.value
            return self._choices


_pondering = lru_cache(8)(_Pondering)
