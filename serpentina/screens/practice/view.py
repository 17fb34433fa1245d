"""What the screen shows of a game against the app. The app's hidden cards never get into it."""

from typing import NamedTuple

from scoring import Card, parse_cards
from scoring.match_review import player_in
from scoring.play import Role
from scoring.view import PART
from serpentina.screens.practice import lesson
from serpentina.storage.practice import Practice
from serpentina.words import Words


class HandCard(NamedTuple):
    card: Card
    pile: str  # give, show or hide; or empty, while it is still to be sorted.
    is_playable: bool
    is_suggested: bool


class GameView:
    def __init__(self, game: Practice, is_lesson: bool, words: Words) -> None:
        self.practice, self.deal, self._words = game, game.deal, words
        self.step = lesson.STEPS[game.step] if is_lesson else None
        self.progress = game.step + 1, len(lesson.STEPS)
        self.is_last_step = is_lesson and game.step == len(lesson.STEPS) - 1
        self.number, self.standing = len(game.deals), game.standing
        you, app = words("game.you"), words("game.app")
        self.names = (app, you) if game.seat else (you, app)
        self.name_of = {role: self.names[player_in(self.number, role)] for role in Role}
        self.points = self.deal.points(game.runs)
        self.combinations = sorted(  # The newest first, since the hand may hide the list's end.
            self.deal.combinations(game.runs),
            key=lambda found: -max(map(self.deal.played.index, found.cards)),
        )
        self.is_splitting = not self.deal.is_split and self.deal.role is Role.DIRECTOR
        self.can_tap = bool(self.step.asks) if self.step else self.deal.is_players_turn
        self.lit = parse_cards(self.step.lit) if self.step else ()

    @property
    def hand(self) -> list[HandCard]:
        deal, game = self.deal, self.practice
        position = deal.position
        if self.is_splitting:
            cards = playable = deal.nine
        else:
            cards = tuple(sorted(position.hand(deal.role), key=lambda c: (c in deal.hidden, c)))
            playable = position.legal
        suggested = () if self.is_splitting else game.hint
        if self.step and self.step.asks != "show":
            suggested = lesson.wanted(game)
        return [
            HandCard(card, self._pile(card), self.can_tap and card in playable, card in suggested)
            for card in cards
        ]

    @property
    def their_hand(self) -> list[Card | None]:
        """With `None` for each card that lies face down."""
        deal = self.deal
        if deal.is_split:
            held = deal.position.hand(deal.role.other)
        else:
            held = deal.three + deal.give if self.is_splitting else deal.nine
        face_up = sorted(card for card in held if card not in deal.hidden)
        return [*face_up, *[None] * (len(held) - len(face_up))]

    @property
    def sentence(self) -> str:
        game, deal, say = self.practice, self.deal, self._words
        lead = deal.position.lead
        if game.refused and lead and game.refused not in deal.position.legal:
            suit, rank = say(f"suit.{lead.suit}"), say(f"rank.{lead.rank}")
            return say(
                "game.must_follow", card=game.refused.pretty, lead=lead.pretty, suit=suit, rank=rank
            )
        if self.step:
            nudge = f" {say('lesson.marked')}" if game.refused and self.step.asks != "show" else ""
            return say(f"lesson.{self.step.sentence}", count=self.points) + nudge
        if deal.is_over:
            return self._ending()
        if game.wants_hint or not deal.is_players_turn:
            return say("game.thinking" if deal.is_split or game.wants_hint else "game.splitting")
        if self.is_splitting:
            if game.hint:
                return say("game.split_hint", count=round(game.expected))
            return say(
                f"game.{'give' if len(deal.give) < PART else 'split' if deal.is_sorted else 'show'}"
            )
        if game.hint:
            return say("game.card_hint", card=game.hint[0].pretty, count=round(game.expected))
        if game.origin and len(deal.played) == game.origin.turn:
            return f"{say(f'game.retry_as_{deal.role}')} {self._task()}"
        return self._task()

    def _task(self) -> str:
        position, say = self.deal.position, self._words
        if not (lead := position.lead):
            return say(f"game.lead_as_{self.deal.role}")
        can_follow = position.legal[0].follows(lead)
        return say("game.answer" if can_follow else "game.any_answer", lead=lead.pretty)

    def _ending(self) -> str:
        game, say = self.practice, self._words
        said = say(f"game.scored_as_{self.deal.role}", count=self.points)
        if origin := game.origin:
            return f"{said} {say('game.compared', total=origin.total, best=origin.best)}"
        if game.is_match and (winner := self.standing.winner) is not None:
            return f"{said} {say('game.won' if winner == game.seat else 'game.lost')}"
        return said

    def _pile(self, card: Card) -> str:
        deal = self.deal
        if self.is_splitting and card in deal.give:
            return "give"
        if card not in deal.hidden:
            return "show"
        return "hide" if deal.is_sorted or not self.is_splitting else ""
