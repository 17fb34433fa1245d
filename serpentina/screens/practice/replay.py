"""Going through a reviewed deal card by card, and taking over at any of them."""

from dataclasses import replace
from typing import Annotated, cast

from pydantic import Field

from scoring import score
from scoring.deal_review import reachable
from scoring.errors import InputError
from scoring.judging import Verdict
from scoring.match_review import player_in
from scoring.play import ROLES, Role
from scoring.position import Position
from scoring.solver import value
from scoring.table import SIZE
from scoring.view import PART
from serpentina.screens.errors import ScreenProblem
from serpentina.screens.practice.view import GameView
from serpentina.screens.review import deals as reviews
from serpentina.screens.review.deals import Reviewed
from serpentina.screens.review.judge import Judge
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage.devices import DeviceState
from serpentina.storage.match import Match
from serpentina.storage.practice import Origin, Practice, PracticeDeal, ReviewPage
from serpentina.words import Words
from serpentina.words.reasons import verdict_on

Turn = Annotated[int, Field(ge=0, lt=SIZE)]
MARKS = {Verdict.MISTAKE: "played", Verdict.GOOD: "better"}


@action(Target.NOTHING)
def replay(device: Device, deal: str, turn: Turn = 0) -> None:
    """`deal` is the name of one of the reviewed deals on screen."""
    shown = reviews.on_screen(device, device.match_on_screen(), device.draft_on_screen())
    if not (chosen := next((one for one in shown if one.name == deal), None)):
        raise InputError(ScreenProblem.BOARD_CHANGED)
    state = device.state
    game = state.games["retry"] = resumed(chosen, turn, cast(ReviewPage, state.page))
    state.page = "retry"
    _go_to(game, turn, is_replay=True)


@action(Target.GAME)
def replay_at(device: Device, turn: Turn) -> None:
    _go_to(device.game, turn, is_replay=True)


@action(Target.GAME)
def replay_step(device: Device, by: int) -> None:
    """From wherever the replay is by then, so that taps can run ahead of the screen."""
    if origin := device.game.origin:
        _go_to(device.game, min(max(origin.turn + by, 0), SIZE - 1), is_replay=True)


@action(Target.GAME)
def take_over(device: Device, turn: Turn) -> None:
    _go_to(device.game, turn, is_replay=False)


def leave(state: DeviceState, game: Practice, origin: Origin) -> None:
    """Back from a second try to the replay, and from that or a puzzle to where it was opened."""
    if origin.played and not (game.is_replay or game.puzzle):
        _go_to(game, origin.turn, is_replay=True)
        return
    if not game.puzzle:
        del state.games[state.page]
    state.page = origin.page


def resumed(deal: Reviewed, turn: int, page: ReviewPage) -> Practice:
    """The game just before a play, with that play's cards in the player's hand."""
    end, practised = deal.end, deal.practised
    dealt = replace(practised) if practised else all_open(end)
    dealt.role, dealt.played, dealt.laid_from = ROLES[turn], end.played[:turn], deal.start
    total, best = score(deal.table, deal.runs).total, value(end.before(turn), deal.runs)
    role = practised.role if practised else None
    origin = Origin(turn, total, best, page, end.played, deal.match, deal.number, role)
    return Practice([dealt], deal.runs, origin=origin)


def all_open(position: Position) -> PracticeDeal:
    give, three = position.defender[:PART], position.defender[PART:]
    deal = PracticeDeal(Role.DIRECTOR, (*position.director, *give), three, give)
    return replace(deal, is_split=True, is_open=True, played=position.played)


def _go_to(game: Practice, turn: int, is_replay: bool) -> None:
    """A replay shows the card of that turn on the table. A second try begins before it."""
    if not (origin := game.origin) or not origin.played or game.puzzle:
        raise InputError(ScreenProblem.BOARD_CHANGED)
    best = value(Position.of_plays(origin.played).before(turn), game.runs)
    game.origin, game.is_replay = replace(origin, turn=turn, best=best), is_replay
    game.deal.role, game.deal.played = ROLES[turn], origin.played[: turn + is_replay]
    game.move_on()


class RetryView(GameView):
    """The cards keep the names and the sides of those who first played them."""

    kind = "retry"

    def __init__(self, game: Practice, words: Words, origin: Origin, match: Match | None) -> None:
        super().__init__(game, words)
        self.origin, self.progress = origin, ""
        if match:
            seats = {role: player_in(origin.number, role) for role in Role}
            self.name_of = {role: match.names[seats[role]] for role in Role}
            self.left = next(role for role in Role if seats[role] == match.sides[0])
            self.progress = words("review.deal", number=origin.number)
        elif origin.role:
            self.name_of = {origin.role: words("game.you"), origin.role.other: words("game.app")}
            self.left = origin.role
        elif origin.played:
            self.name_of, self.left = {role: words(f"role.{role}") for role in Role}, Role.DIRECTOR

    def _said_of_play(self, key: str) -> str:
        turn = self.origin.turn
        card = self.origin.played[turn].pretty
        return self._words(key, number=turn + 1, name=self.name_of[ROLES[turn]], card=card)

    def _task(self) -> str:
        if self.origin.played and len(self.deal.played) == self.origin.turn:
            role = self._words(f"game.retry_as_{self.deal.role}")
            return f"{self._said_of_play('game.played_here')} {role}"
        return super()._task()

    def _ending(self) -> str:
        compared = self._words("game.compared", total=self.origin.total, best=self.origin.best)
        return f"{super()._ending()} {compared}"


class ReplayView(RetryView):
    kind = "replay"

    def __init__(
        self, game: Practice, words: Words, origin: Origin, match: Match | None, judge: Judge
    ) -> None:
        super().__init__(game, words, origin, match)
        self.end, deal = Position.of_plays(origin.played), self.deal
        practised = None if deal.is_open else deal
        plays = judge.plays(Reviewed(self.end, game.runs, deal.start, practised=practised))
        self._is_judged, self.reach = not judge.awaited, reachable(self.end, game.runs)
        self.plays = {play.judgement.turn: play for play in plays}
        self.play, mark = self.plays.get(origin.turn), "glowing"
        if self.play:
            self.reason, self.guess = self.play.reason, self.play.judgement.contrast.guess
            mark = MARKS.get(self.play.judgement.verdict, mark)
        self.marks = {origin.played[origin.turn]: mark}

    def _sentence(self) -> str:
        return f"{self._said_of_play('review.play')}. {self._verdict()}"

    def _verdict(self) -> str:
        turn, say = self.origin.turn, self._words
        if turn not in (legal := self.end.turns_before_revoke):
            return say("review.stops", number=len(legal) + 1)
        if len(self.end.before(turn).legal) == 1:
            return say("why.forced")
        if self.play:
            return verdict_on(say, self.play.judgement)
        return say("review.sound" if self._is_judged else "review.judging")
