"""Each sentence is read back as a player reads it, and its claims are checked by the scorer."""

import re
from itertools import permutations
from random import Random

import pytest

from scoring import Runs, View, parse_cards, score
from scoring.advice import advice_from, sampled
from scoring.cards import DECK
from scoring.incremental import run_to_end
from scoring.play import CORNERS, laid_out
from scoring.position import Position
from scoring.reasons import explain, of_advice
from serpentina.words import Language, Words, catalogue
from serpentina.words.reasons import why, why_split
from tests.scoring.test_review import exhaustive, legal, played_out, table_of

CARD = r"\w+[♣♦♥♠]"
FIELDS = {"high": CARD, "low": CARD, "answer": CARD}
FIELDS |= dict.fromkeys(("found", "rest"), rf"the (?:pair|run)(?: {CARD})+")
LINKS = ("completes", "joins", "forces", "saves", "allows")


def read(sentence):
    """The keys of the sentence's two parts, and what it names."""
    forms = catalogue(Language.ENGLISH)["why"]
    for first in ("high", "low"):
        for outcome in ("director", "defender", "shorter"):
            for link in LINKS:
                form = forms[f"{first}_{outcome}"].replace("{link}", forms[f"{first}_{link}"])
                for name, pattern in FIELDS.items():
                    form = form.replace(f"{{{name}}}", f"(?P<{name}>{pattern})", 1)
                    form = form.replace(f"{{{name}}}", f"(?P={name})")
                if found := re.fullmatch(form, sentence):
                    return first, outcome, link, found.groupdict()
    raise AssertionError(sentence)


def check(sentence, reason, runs, start=CORNERS[0]):
    first, outcome, link, named = read(sentence)
    cards = {name: parse_cards(" ".join(re.findall(CARD, text))) for name, text in named.items()}
    position, found = reason.position, {*cards["found"]}
    hands, turn = (position.director, position.defender), position.turn
    ends = {"high": reason.high.end.played, "low": reason.low.end.played}
    value, scores = exhaustive(table_of(ends["high"]), runs), {}
    for side, end in ends.items():
        assert end[: turn + 1] == (*position.played, *cards[side])
        assert all(end[at] in legal(hands, end[:at]) for at in range(turn, 12))
        scores[side] = score(laid_out(end, start), runs)
        assert scores[side].total == value(end[: turn + 1])
    assert scores["high"].total > scores["low"].total
    assert cards[first] == (reason.card,)
    made = {side: [(f.kind, {*f.cards}) for f in scores[side].combinations] for side in ends}
    assert (named["found"].split()[1], found) in made["high"]
    assert not any(found <= other for _, other in made["low"])
    if outcome == "shorter":
        assert ("run", rest := {*cards["rest"]}) in made["low"]
        assert len(found) > len(rest) >= len(found & rest) >= 2
    else:
        assert outcome == position.role
    laid = ends["high"][: turn + 1]
    assert (link in ("completes", "joins")) == (laid[-1] in found)
    assert (link == "completes") == (laid[-1] in found and found <= {*laid})
    if link == "forces":
        assert turn % 2 == 0
        assert legal(hands, laid) == [*cards["answer"]]
        assert found > {*cards["answer"]}
    assert link != "saves" or found > {*cards["low"]}
    return {(first, outcome), (first, link)}


def test_every_sentence_about_a_play_is_true():
    met = set()
    for seed in range(80):
        played, runs, start = (
            tuple(played_out(seed)[0]),
            list(Runs)[seed % 3],
            CORNERS[seed // 4 % 4],
        )
        position = Position.of_plays(played).before(turn := 6 + seed % 4)
        value = exhaustive(table_of(played), runs)
        for card in position.legal:
            if value((*played[:turn], card)) != value(played[: turn + 1]):
                for cards in permutations((played[turn], card)):
                    reason = explain(position, cards, runs, start, played)
                    supposed, sentence = why(Words(), reason).split(": ")
                    assert supposed == "With best play"
                    met |= check(sentence, reason, runs, start)
    assert len(met) == 2 * (3 + len(LINKS))


@pytest.mark.usefixtures("few_samples")
def test_a_hints_sentence_is_true_of_the_hidden_cards_that_it_names():
    explained = 0
    for seed in range(12):
        end = Position.of_plays(tuple(played_out(seed)[0]))
        view = View.of(end.before(5 + seed % 4), end.director[3:] + end.defender[3:])
        samples = run_to_end(sampled(view, Runs.SHEET))
        advice, contrast = advice_from(samples, view.role), of_advice(view, samples, Runs.SHEET)
        if not contrast:
            assert len({option.expected for option in advice.options}) == 1
            continue
        reason = contrast.explained(view, Runs.SHEET)
        supposed, sentence = why(Words(), reason, contrast.guess).split(": ")
        guess = parse_cards(" ".join(re.findall(CARD, supposed)))
        assert {*guess} <= {*view.candidates()}
        assert reason.position == view.position(guess)
        assert reason.card == reason.endings[0].card == advice.card
        explained += bool(check(sentence, reason, Runs.SHEET))
    assert explained > 6


def test_a_splits_sentence_is_true():
    met = set()
    for seed in range(300):
        nine = Random(seed).sample(DECK, 9)
        sentence, gift, kept = why_split(Words(), sorted(nine), tuple(nine[:3])), nine[:3], nine[3:]
        first, *rest = (parse_cards(one) for one in re.findall(rf"(?:{CARD} ?)+", sentence) or [""])
        kind = re.search("draw out|whole run|the run|the pair|no pair", sentence)[0]
        met.add(kind)
        assert {*first} <= {*kept}
        if kind == "no pair":
            ranks = [card.rank % 13 for card in nine]
            runs = [{(low + step) % 13 for step in range(3)} for low in range(13)]
            assert all(ranks.count(rank) == 1 for rank in ranks[3:])
            assert not any(run <= {*ranks} and run & {*ranks[3:]} for run in runs)
            continue
        cards = (*first, *rest[0]) if kind == "draw out" else (first, *rest)[-1]
        assert {*cards} - {*first} <= {*gift}
        filler = [card for card in DECK if card not in cards][: 12 - len(cards)]
        row = [*cards, *filler]
        table = laid_out(row, CORNERS[0])  # Along the snake, each card touches the next.
        assert any({*cards} <= {*one.cards} for one in score(table, Runs.EVERY).combinations)
    assert len(met) == 5
