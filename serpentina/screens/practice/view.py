"""What the screen shows of a game against the app. The app's hidden cards never get into it."""

from typing import NamedTuple

from scoring import Card
from scoring.match import REGULAR_DEALS
from scoring.match_review import player_in
from scoring.play import Role
from scoring.reasons import Reason
from scoring.view import PART
from serpentina.storage.practice import Practice
from serpentina.words import Words
from serpentina.words.reasons import why, why_any, why_split


class HandCard(NamedTuple):
    card: Card
    pile: str  # give, show or hide; or empty, while it is still to be sorted.
    is_playable: bool
    is_suggested: bool


class GameView:
    """Its subclasses put a lesson, a replay or a puzzle on the same screen."""

    kind = "practice"

    def __init__(self, game: Practice, words: Words) -> None:
        self.practice, self.deal, self._words = game, game.deal, words
        self.number, self.standing = len(game.deals), game.standing
        you, app = words("game.you"), words("game.app")
        self.names = (app, you) if game.seat else (you, app)
        self.name_of = {role: self.names[player_in(self.number, role)] for role in Role}
        self.left = self.deal.role  # In the header.
        self.progress = words(f"game.{game.strength}")
        if game.is_match:
            self.progress = f"{self.number}/{self.standing.length}"
        self.points = self.deal.points(game.runs)
        self.combinations = sorted(  # The newest first, since the hand may hide the list's end.
            self.deal.combinations(game.runs),
            key=lambda found: -max(map(self.deal.played.index, found.cards)),
        )
        self.is_splitting = not self.deal.is_split and self.deal.role is Role.DIRECTOR
        self.can_tap = self.deal.is_players_turn
        self.suggested = () if self.is_splitting else game.hint
        self.marks: dict[Card, str] = {}  # Classes for cards on the board.
        self.reason: Reason | None = None
        self.guess = game.contrast.guess if game.contrast else ()
        if game.contrast:
            turn = game.origin.turn if game.origin and game.puzzle else len(self.deal.played)
            self.reason = game.contrast.explained(self.deal.view(turn), game.runs, self.deal.start)

    @property
    def hand(self) -> list[HandCard]:
        deal, position = self.deal, self.deal.position
        if self.is_splitting:
            cards = playable = deal.nine
        else:
            cards = tuple(sorted(position.hand(deal.role), key=lambda c: (c in deal.hidden, c)))
            playable = position.legal
        suggested = self.suggested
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
        card, position, say = self.practice.refused, self.deal.position, self._words
        if card and (lead := position.lead) and card not in position.legal:
            suit, rank = say(f"suit.{lead.suit}"), say(f"rank.{lead.rank}")
            return say("game.must_follow", card=card.pretty, lead=lead.pretty, suit=suit, rank=rank)
        return self._sentence()

    @property
    def explanation(self) -> str:
        """The sentence from the cards that goes with a hint or a solution."""
        game, deal, words = self.practice, self.deal, self._words
        if self.reason:
            return why(words, self.reason, self.guess)
        if game.hint and self.is_splitting:
            return why_split(words, deal.nine, game.hint)
        return why_any(words, deal.view(len(deal.played))) if game.hint else ""

    def _sentence(self) -> str:
        game, deal, say = self.practice, self.deal, self._words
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
        if game.is_match and (winner := self.standing.winner) is not None:
            return f"{said} {say('game.won' if winner == game.seat else 'game.lost')}"
        if game.is_match and self.number >= REGULAR_DEALS and self.number % 2 == 0:
            return f"{said} {say('match.tied', count=self.number)}"
        return said

    def _pile(self, card: Card) -> str:
        deal = self.deal
        if self.is_splitting and card in deal.give:
            return "give"
        if card not in deal.hidden:
            return "show"
        return "hide" if deal.is_sorted or not self.is_splitting else ""
