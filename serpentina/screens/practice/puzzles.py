"""Puzzles: the day's, as many more as one likes, and a player's own mistakes."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from itertools import count
from typing import Any, cast

from scoring import Card, Runs
from scoring.judging import Verdict
from scoring.play import Role
from scoring.puzzles import Grade, find_puzzle
from scoring.reasons import Contrast
from scoring.solver import best_first, value, values
from serpentina.screens.practice.replay import RetryView, all_open, resumed
from serpentina.screens.review import deals as reviews
from serpentina.screens.review.deals import OwnDeal
from serpentina.screens.review.judge import Judge, JudgedPlay
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import listings
from serpentina.storage.devices import DeviceState
from serpentina.storage.match import Match, new_id
from serpentina.storage.periods import Calendar
from serpentina.storage.practice import Origin, Practice, PracticeDeal, Puzzle, ReviewPage
from serpentina.words import Words

# From Monday to Sunday.
DAILY_GRADES = (*[Grade.EASY] * 2, *[Grade.MEDIUM] * 3, *[Grade.HARD] * 2)
PRACTICE_DEALS_KEPT = 24


@action(Target.NOTHING)
def daily_puzzle(device: Device, day: date) -> None:
    """Under the sheet's rule whatever the house's, so that it is the same on every phone."""
    role = list(Role)[day.toordinal() % 2]
    _open_found(device, day.isoformat(), DAILY_GRADES[day.weekday()], role, Runs.SHEET)


@action(Target.NOTHING)
def new_puzzle(device: Device, grade: Grade) -> None:
    """The roles take turns."""
    last = device.state.games.get("puzzle")
    role = last.deal.role.other if last else Role.DIRECTOR
    _open_found(device, f"{grade} {new_id()[:8]}", grade, role, device.house_rule)


@action(Target.NOTHING)
def own_puzzle(device: Device, player: str = "") -> None:
    """The unsolved mistake after the last one shown. With no `player`, one from practice."""
    state, last = device.state, device.state.games.get("puzzle")
    due = unsolved(state, _deals_of(device, player, Calendar()), Judge(device.connection))
    if not due:
        state.page = _way_back(state)
        device.tell("mistakes_solved")
        return
    names, shown = list(due), last.puzzle.name if last and last.puzzle else ""
    name = names[(names.index(shown) + 1) % len(names) if shown in names else 0]
    deal, judgement = due[name]
    game = resumed(deal, judgement.turn, _way_back(state))
    game.deal.is_open = True
    if game.origin:  # Open cards may show a still better one, but the card that was taught counts.
        taught = values(game.deal.position, game.runs)[judgement.contrast.better]
        game.origin = replace(game.origin, best=taught)
    _open(state, game, Puzzle(name, player=player))


@action(Target.GAME)
def show_solution(device: Device) -> None:
    game = device.game
    if game.puzzle and not game.contrast:
        position = game.deal.position
        points = values(position, game.runs)
        game.hint = (best_first(points, points, position.role)[0],)
        _solve(game, game.hint[0])


def attempt(game: Practice, card: Card) -> None:
    """An own mistake comes back until it is solved at the first try."""
    if not (puzzle := game.puzzle) or not game.origin or game.contrast:
        return
    position = game.deal.position
    points = values(position, game.runs).get(card)
    if points is None or position.role.sign * (points - game.origin.best) < 0:
        game.refused, puzzle.has_missed = card, puzzle.has_missed or points is not None
        return
    _solve(game, card)
    if puzzle.grade or not puzzle.has_missed:
        game.solved.add(puzzle.name)


def _solve(game: Practice, card: Card) -> None:
    """Explains it against the card last tried, else the one first played, else the next best."""
    position, played = game.deal.position, game.origin.played if game.origin else ()
    points = values(position, game.runs)
    ranked, sign = best_first(points, points, position.role), position.role.sign
    worse = [one for one in ranked if sign * (points[one] - points[card]) < 0]
    tried = (game.refused, *played[position.turn :][:1], *worse)
    game.contrast = Contrast(card, next(one for one in tried if one and one in worse))
    game.deal.played, game.refused = (*position.played, card), None


def _open_found(device: Device, name: str, grade: Grade, role: Role, runs: Runs) -> None:
    position = find_puzzle(name, grade, role, runs)
    deal, best = all_open(position), value(position, runs)
    deal.role = role
    origin = Origin(position.turn, best, best, _way_back(device.state))
    _open(device.state, Practice([deal], runs, origin=origin), Puzzle(name, grade))


def _open(state: DeviceState, game: Practice, puzzle: Puzzle) -> None:
    game.puzzle, game.solved = puzzle, _solved(state)
    state.games["puzzle"], state.page = game, "puzzle"


def _way_back(state: DeviceState) -> ReviewPage:
    if state.game and state.game.puzzle and state.game.origin:
        return state.game.origin.page
    return cast(ReviewPage, state.page) if state.page in ("puzzles", "player") else "rules"


def _solved(state: DeviceState) -> set[str]:
    return game.solved if (game := state.games.get("puzzle")) else set()


def unsolved(state: DeviceState, deals: Iterable[OwnDeal], judge: Judge) -> dict[str, JudgedPlay]:
    """By their names as puzzles. A mistake that cost nothing has no solution with open cards."""
    named = {
        f"{deal.name[:12]} {play.judgement.turn}": play
        for deal, role, _ in deals
        for play in judge.plays(deal)
        if (play.judgement.verdict, play.judgement.role) == (Verdict.MISTAKE, role)
        if play.judgement.points
    }
    return {name: play for name, play in named.items() if name not in _solved(state)}


def _deals_of(device: Device, player: str, calendar: Calendar) -> list[OwnDeal]:
    if player:
        return reviews.of_player(device.connection, player, calendar)
    game = device.state.games.get("practice")
    played = [(game.runs, deal) for deal in game.deals[::-1]] + game.earlier if game else []
    return [OwnDeal(reviews.practised(one, runs), one.role) for runs, one in played if one.is_over]


def practice_to_keep(device: Device) -> list[tuple[Runs, PracticeDeal]]:
    """The deals that a new game takes over: those that may hold an unsolved mistake."""
    judge = Judge(device.connection)
    return [
        (own.deal.runs, own.deal.practised)
        for own in _deals_of(device, "", Calendar())
        if own.deal.practised
        if unsolved(device.state, [own], judge) or own.deal in judge.awaited
    ][:PRACTICE_DEALS_KEPT]


def daily(state: DeviceState, calendar: Calendar) -> dict[str, Any]:
    today, solved = calendar.today, _solved(state)
    is_solved = today.isoformat() in solved
    days = (today - timedelta(days=ago) for ago in count(not is_solved))
    streak = next(run for run, day in enumerate(days) if day.isoformat() not in solved)
    grade = DAILY_GRADES[today.weekday()]
    return {"daily": {"day": today, "grade": grade, "is_solved": is_solved, "streak": streak}}


def page_facts(device: Device, calendar: Calendar, judge: Judge) -> dict[str, Any]:
    """The mistakes are those of the two who last played at this phone's match, or at any."""
    state, latest = device.state, listings.latest(device.connection, 1)
    match = device.match_on_screen() or next(iter(latest), None)
    players = [match.names[seat] for seat in match.sides] if match else []
    due = {one: unsolved(state, _deals_of(device, one, calendar), judge) for one in (*players, "")}
    solved = {grade: sum(name.startswith(grade) for name in _solved(state)) for grade in Grade}
    return daily(state, calendar) | {"due": due, "solved": solved, "awaited": len(judge.awaited)}


class PuzzleView(RetryView):
    kind = "puzzle"

    def __init__(self, game: Practice, words: Words, origin: Origin, match: Match | None) -> None:
        super().__init__(game, words, origin, match)
        self.can_tap = not game.contrast
        if game.puzzle and game.puzzle.grade:
            self.progress = words(f"puzzle.{game.puzzle.grade}")
        if game.contrast:
            self.marks = {game.contrast.better: "better"}

    def _sentence(self) -> str:
        game, origin, say = self.practice, self.origin, self._words
        if game.contrast and game.puzzle:
            is_first_try = not (game.hint or game.puzzle.has_missed)
            key = "shown" if game.hint else "solved" if is_first_try else "found"
            best = value(self.deal.position.before(origin.turn), game.runs)
            key = key if value(self.deal.position, game.runs) == best else "enough"
            said = say(f"puzzle.{key}", card=game.contrast.better.pretty)
            return said if is_first_try or game.puzzle.grade else f"{said} {say('puzzle.returns')}"
        task = say(f"puzzle.as_{self.deal.role}", count=origin.best)
        points = values(self.deal.position, game.runs)
        if (card := game.refused) and card in points:
            return f"{say('puzzle.wrong', card=card.pretty, count=points[card])} {task}"
        return f"{self._said_of_play('game.played_here')} {task}" if origin.played else task
