"""The guided deal: fixed cards that bring up every rule. Its text is under `[lesson]`."""

from typing import Literal, NamedTuple

from scoring import Card, parse_cards
from scoring.play import Role
from serpentina.screens.practice.view import GameView
from serpentina.storage.practice import Practice, PracticeDeal
from serpentina.words import Words
from serpentina.words.reasons import listed

PLAYS = parse_cards("7H 7C KD AD 2S 9S 4C 9H 5H 3D JS JH")
GIVE, THEIRS = parse_cards("4C 7C JS"), parse_cards("KD 9S 3D")


class Step(NamedTuple):
    sentence: str
    played: int = 0  # How many of `PLAYS` are on the table at this step.
    asks: Literal["give", "show", "card"] | None = None
    lit: str = ""  # The cards to highlight.


STEPS = (
    Step("goal"),
    Step("give", asks="give"),
    Step("show", asks="show"),
    Step("hands"),
    Step("snake"),
    Step("lead", 0, "card"),
    Step("answer", 2),
    Step("pair", 2, lit="7H 7C"),
    Step("their_lead", 3),
    Step("follow", 3, "card"),
    Step("lead_again", 4, "card"),
    Step("wraparound", 5, lit="KD AD 2S"),
    Step("cannot_follow", 7, "card"),
    Step("diagonal", 8, lit="9S 9H"),
    Step("bait", 8, "card"),
    Step("bent_run", 10, lit="3D 4C 5H"),
    Step("last", 11, "card"),
    Step("last_pair", 12, lit="JS JH"),
    Step("end", 12),
)


def new_lesson() -> Practice:
    nine = tuple(sorted(card for card in PLAYS if card not in THEIRS))
    return Practice([PracticeDeal(Role.DIRECTOR, nine, THEIRS)])


def wanted(game: Practice) -> tuple[Card, ...]:
    """The cards that the player may tap now."""
    deal, step = game.deal, STEPS[game.step]
    match step.asks:
        case "give":
            return GIVE
        case "show":
            return deal.position.director
        case "card":
            return (PLAYS[step.played],)
    return ()


def advance(game: Practice) -> None:
    _go_to(game, min(game.step + 1, len(STEPS) - 1))


def step_back(game: Practice) -> None:
    """Also empties the piles that the earlier step asks the player to fill."""
    undone = {step.asks for step in STEPS[game.step - 1 :]}
    game.deal.give = () if "give" in undone else game.deal.give
    game.deal.show = () if "show" in undone else game.deal.show
    _go_to(game, game.step - 1)


def _go_to(game: Practice, step: int) -> None:
    game.step = step
    game.deal.played, game.deal.is_split = PLAYS[: STEPS[step].played], game.deal.is_sorted
    game.move_on()


def take(game: Practice, card: Card) -> None:
    deal, asks = game.deal, STEPS[game.step].asks
    game.refused = None if card in wanted(game) else card
    if game.refused:
        return
    if asks != "card":
        deal.sort(card)
    if asks == "card" or deal.is_sorted or (asks == "give" and {*deal.give} == {*GIVE}):
        advance(game)


class LessonView(GameView):
    kind = "lesson"

    def __init__(self, game: Practice, words: Words) -> None:
        super().__init__(game, words)
        self.step, self.is_last_step = STEPS[game.step], game.step == len(STEPS) - 1
        self.progress, self.can_tap = f"{game.step + 1}/{len(STEPS)}", bool(self.step.asks)
        self.suggested = () if self.step.asks == "show" else wanted(game)
        if lit := parse_cards(self.step.lit):
            self.marks = {card: "glowing" if card in lit else "dimmed" for card in PLAYS}

    def _sentence(self) -> str:
        game, asks = self.practice, self.step.asks
        if game.refused and asks:
            cards = {"card": game.refused.pretty, "wanted": listed(wanted(game))}
            return self._words(f"lesson.refused_{asks}", **cards)
        return self._words(f"lesson.{self.step.sentence}", count=self.points)
