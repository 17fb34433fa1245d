"""Playing against the app: the lesson, practice, and a play tried again."""

from typing import Literal

from scoring import Card, Rank, Suit
from scoring.play import Role
from serpentina.screens.page.navigation import go
from serpentina.screens.practice import lesson
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage.practice import Practice, Strength


@action(Target.NOTHING)
def learn(device: Device) -> None:
    """Goes on with a lesson that was left half way."""
    begun = device.state.games.get("lesson")
    if not begun or begun.is_over:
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
    game = device.state.games["practice"] = Practice(
        [], device.house_rule, strength, length == "match"
    )
    game.deal_next(role)
    go(device, "practice")


@action(Target.GAME)
def take_card(device: Device, rank: Rank, suit: Suit) -> None:
    """A tapped card goes to a pile while the nine are being split, and is played afterwards."""
    game, card = device.game, Card(rank, suit)
    deal = game.deal
    if device.state.page == "lesson":
        lesson.take(game, card)
    elif not deal.is_players_turn:
        return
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
    device.game.deal.is_split = device.game.deal.is_sorted
    device.game.move_on()


@action(Target.GAME)
def ask_hint(device: Device) -> None:
    game = device.game
    game.move_on()
    game.wants_hint = game.deal.is_players_turn


@action(Target.GAME)
def take_back(device: Device) -> None:
    if device.game.can_take_back:
        device.game.take_back()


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
