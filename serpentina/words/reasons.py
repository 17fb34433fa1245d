"""Sentences on a play or a split, from the facts that `scoring` gives."""

from collections.abc import Iterable, Sequence

from scoring import Card, Combination, View
from scoring.judging import Judgement
from scoring.reasons import Reason
from scoring.splitting import Gift, prospect
from serpentina.words import Words


def listed(cards: Iterable[Card]) -> str:
    return " ".join(card.pretty for card in cards)


def why(words: Words, reason: Reason, guess: Sequence[Card] = ()) -> str:
    """About the card that was played or advised. `guess` are the assumed hidden cards."""
    high, position, rest = reason.high, reason.position, reason.rest

    def named(found: Combination) -> str:
        return words(f"why.{found.kind}", cards=listed(found.cards))

    facts = {
        "high": high.card.pretty,
        "low": reason.low.card.pretty,
        "answer": listed(high.end.played[position.turn + 1 :][:1]),
        "found": named(reason.found),
        "rest": named(rest) if rest else "",
    }
    first = "high" if reason.card == high.card else "low"
    link = words(f"why.{first}_{reason.link}", **facts)
    sentence = words(f"why.{first}_{'shorter' if rest else position.role}", link=link, **facts)
    if guess:
        return words("why.if_hidden", cards=listed(guess), count=len(guess), sentence=sentence)
    return words("why.if_best", sentence=sentence)


def verdict_on(words: Words, judgement: Judgement) -> str:
    kind = "lucky" if judgement.contrast.guess else judgement.verdict
    better, worse, _ = judgement.contrast
    return words(f"review.{kind}", count=judgement.points, better=better.pretty, worse=worse.pretty)


def why_any(words: Words, view: View) -> str:
    """Where no card is worse than the advised one."""
    return words("why.forced" if len(view.position().legal) == 1 else "why.all_equal")


def why_split(words: Words, nine: Sequence[Card], gift: Gift) -> str:
    cards = prospect(nine, gift)
    kept, given = ([card for card in cards if (card in gift) == is_given] for is_given in (0, 1))
    kinds = ("whole_run", "run") if len(cards) > 2 else ("pair", "bait")
    kind = kinds[bool(given)] if cards else "nothing"
    return words(f"why.split_{kind}", cards=listed(cards), kept=listed(kept), given=listed(given))
