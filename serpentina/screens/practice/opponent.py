"""The searches behind the app's moves, its hints and its judgement of a player's split."""

from enum import Enum, auto
from random import Random
from typing import NamedTuple

from scoring import Card, Runs, View
from scoring.advice import MAX_SAMPLES, advice_from, sampled
from scoring.incremental import Incremental
from scoring.judging import NOISE
from scoring.play import Role
from scoring.reasons import Contrast, of_advice
from scoring.splitting import split_incrementally
from scoring.view import PART
from serpentina.screens.page.searching import resumable
from serpentina.storage import devices
from serpentina.storage.database import Database
from serpentina.storage.devices import DeviceState
from serpentina.storage.practice import Practice, Strength

SAMPLES = {Strength.FAIR: 2, Strength.STRONG: MAX_SAMPLES}  # Easy plays at random.


class Purpose(Enum):
    MOVE = auto()
    HINT = auto()
    JUDGEMENT = auto()


class SearchRequest(NamedTuple):
    """One decision to search. It holds only what the player who makes it could know."""

    purpose: Purpose
    known: View | tuple[Card, ...]  # For a split, the nine cards.
    runs: Runs
    strength: Strength = Strength.STRONG
    seed: int = 0  # Hints and judgements all have 0, so following a hint is never a mistake.
    given: tuple[Card, ...] = ()  # The cards that the player gave, if a split is being judged.


class Choice(NamedTuple):
    cards: tuple[Card, ...]  # One to play, or three to give.
    expected: float = 0
    show: tuple[Card, ...] = ()
    contrast: Contrast | None = None


def pending_search(state: DeviceState) -> SearchRequest | None:
    """The search whose result the screen is waiting for, if any."""
    if not (game := state.game) or state.page in ("lesson", "puzzle") or game.is_replay:
        return None
    deal, strength = game.deal, game.strength
    if deal.is_over:
        if game.reviewing == "deal" and deal.role is Role.DIRECTOR and deal.better_gift is None:
            return SearchRequest(Purpose.JUDGEMENT, deal.nine, game.runs, given=deal.give)
        return None
    known = deal.view(len(deal.played)) if deal.is_split else deal.nine
    if deal.is_players_turn:
        return SearchRequest(Purpose.HINT, known, game.runs) if game.wants_hint else None
    if strength is Strength.STRONG:
        return SearchRequest(Purpose.MOVE, known, game.runs)
    seed = Random(f"{game.id} {len(game.deals)} {len(deal.played)}").getrandbits(32)
    return SearchRequest(Purpose.MOVE, known, game.runs, strength, seed)


def continue_search(database: Database, device: str, request: SearchRequest) -> bool:
    """Whether this slice has ended the search. Its result is stored if the game still needs it."""
    if not (choices := _choices(request).run_slice()):
        return False
    with database.write_transaction() as connection:
        state = devices.load(connection, device)
        if state.game and pending_search(state) == request:
            _apply(state.game, request.purpose, choices)
            devices.save(connection, device, state)
    return True


def _apply(game: Practice, purpose: Purpose, choices: list[Choice]) -> None:
    deal, best = game.deal, choices[0]
    if purpose is Purpose.JUDGEMENT:
        (chosen,) = (choice for choice in choices if {*choice.cards} == {*deal.give})
        deal.regret = best.expected - chosen.expected
        deal.better_gift = best.cards if deal.regret > NOISE else ()
    elif purpose is Purpose.HINT:
        game.wants_hint, game.hint = False, best.cards
        game.expected, game.contrast = best.expected, best.contrast
        if not deal.is_split and (piles := (deal.give, deal.show)) != (best.cards, best.show):
            game.own_split, deal.give, deal.show = piles, best.cards, best.show
    elif deal.is_split:
        deal.played += best.cards
    else:
        deal.give, deal.show, deal.is_split = best.cards, best.show, True


@resumable
def _choices(request: SearchRequest) -> Incremental[list[Choice]]:
    """Best first."""
    known, runs, seed, strength = request.known, request.runs, request.seed, request.strength
    if not isinstance(known, View):
        if strength is not Strength.STRONG:
            drawn = Random(seed).sample(known, 2 * PART)
            return [Choice(tuple(drawn[:PART]), show=tuple(drawn[PART:]))]
        splits = yield from split_incrementally(known, runs, seed, request.given)
        return [Choice(one.give, one.expected, one.show) for one in splits]
    legal, is_hint = known.position().legal, request.purpose is Purpose.HINT
    if strength is Strength.EASY or (len(legal) == 1 and not is_hint):
        return [Choice((Random(seed).choice(legal),))]
    samples = yield from sampled(known, runs, seed, SAMPLES[strength])
    best = advice_from(samples, known.role).options[0]
    contrast = of_advice(known, samples, runs) if is_hint else None
    return [Choice((best.card,), best.expected, contrast=contrast)]
