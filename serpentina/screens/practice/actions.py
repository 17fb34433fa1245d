"""Playing against the app: the lesson and practice, and the taps that every game shares."""

from typing import Literal

from scoring import Card, Rank, Suit
from scoring.play import Role
from serpentina.screens.page.navigation import go
from serpentina.screens.practice import lesson, puzzles
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage.practice import Practice, Strength


@action(Target.NOTHING)
def learn(device: Device, anew: bool = False) -> None:
    if anew or "lesson" not in device.state.games:
        device.state.games["lesson"] = lesson.new_lesson()
    go(device, "lesson")


@action(Target.GAME)
def lesson_forward(device: Device) -> None:
    if not lesson.STEPS[device.game.step].asks:
        lesson.advance(device.game)


@action(Target.GAME)
def lesson_back(device: Device) -> None:
    if device.game.step:
        lesson.step_back(device.game)


@action(Target.NOTHING)
def practise(
    device: Device, length: Literal["deal", "match"], role: Role, strength: Strength
) -> None:
    game = Practice([], device.house_rule, strength, length == "match")
    game.earlier = puzzles.practice_to_keep(device)
    device.state.games["practice"] = game
    game.deal_next(role)
    go(device, "practice")


@action(Target.GAME)
def take_card(device: Device, rank: Rank, suit: Suit) -> None:
    """A tapped card goes to a pile while the nine are being split, and is played afterwards."""
    game, card = device.game, Card(rank, suit)
    deal = game.deal
    if device.state.page == "lesson":
        lesson.take(game, card)
    elif not deal.is_players_turn or game.is_replay:
        return
    elif game.puzzle:
        puzzles.attempt(game, card)
    elif not deal.is_split and card in deal.nine:
        deal.sort(card)
        game.move_on()  # Cancels a pending hint, which would replace the player's piles.
    elif card in deal.position.legal:
        deal.played += (card,)
        game.move_on()
    else:
        game.refused = card


@action(Target.GAME)
def lay_split(device: Device) -> None:
    game = device.game
    game.deal.is_split, game.own_split = game.deal.is_sorted, None
    game.move_on()


@action(Target.GAME)
def ask_hint(device: Device) -> None:
    game = device.game
    game.move_on()
    game.wants_hint = game.deal.is_players_turn


@action(Target.GAME)
def take_back(device: Device) -> None:
    game = device.game
    if game.own_split:
        (game.deal.give, game.deal.show), game.own_split = game.own_split, None
        game.move_on()
    elif game.can_take_back:
        game.take_back()


@action(Target.GAME)
def next_deal(device: Device) -> None:
    """The match's next deal or, when the game is over, a single deal with the roles swapped."""
    game = device.game
    if game.is_over:
        practise(device, "deal", game.deal.role.other, game.strength)
    elif game.deal.is_over:
        game.deal_next(game.deals[0].role)


@action(Target.GAME)
def review_game(device: Device, of: Literal["deal", "match"]) -> None:
    if device.game.deal.is_over:
        device.game.reviewing = of
