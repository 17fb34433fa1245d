"""Chooses the view of the game that is on screen."""

from typing import Any

from serpentina.screens.practice.lesson import LessonView
from serpentina.screens.practice.puzzles import PuzzleView
from serpentina.screens.practice.replay import ReplayView, RetryView
from serpentina.screens.practice.view import GameView
from serpentina.screens.review.deals import Reviewed, of_game
from serpentina.screens.review.judge import Judge
from serpentina.screens.review.view import DealReview, MatchReview
from serpentina.screens.taps.device import Device
from serpentina.words import Words


def game_page(
    device: Device, reviewed: list[Reviewed], judge: Judge, words: Words
) -> tuple[str, dict[str, Any]]:
    game = device.game
    if device.state.page == "lesson":
        return "game", {"game": LessonView(game, words)}
    if origin := game.origin:
        match = device.load(origin.match)
        if game.is_replay:
            return "game", {"game": ReplayView(game, words, origin, match, judge)}
        second_try = (PuzzleView if game.puzzle else RetryView)(game, words, origin, match)
        return "game", {"game": second_try, "house_rule": device.house_rule}
    view = GameView(game, words)
    if game.reviewing == "match":
        return "match_review", {"game": view, "review": MatchReview(reviewed, judge, view.names)}
    if game.reviewing:
        return "game_review", {"game": view, "review": DealReview(reviewed[0], judge)}
    if game.deal.is_over:
        judge.begin(of_game(game))
    return "game", {"game": view}
