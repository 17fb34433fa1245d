"""How well the advice plays: `python -m benchmarks.strength`. Fails if a target is missed."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from random import Random
from statistics import fmean, stdev
from typing import Annotated

import typer

from scoring import Card, Runs, View, advise, shapes, split
from scoring.cards import DECK
from scoring.play import CORNERS, ROLES, Role, snake
from scoring.position import Position, is_answer, legal_answers
from scoring.table import CELLS, SIZE
from scoring.view import PART

PLAYOUTS, PLAYOUTS_FOR_A_GIFT = 200, 100
MIN_LEAD, MAX_TIME_RATIO = 0.7, 5
TURN_AT = [snake(CORNERS[0]).index(cell) for cell in CELLS]

Player = Callable[[View, Random], Card]
Cards = Sequence[Card]


def playout(position: Position, rng: Random) -> int:
    hands, played = {role: [*position.hand(role)] for role in Role}, [*position.played]
    for turn in range(position.turn, SIZE):
        hand = hands[ROLES[turn]]
        played.append(
            rng.choice(legal_answers(hand, played[-1].follows) if is_answer(turn) else hand)
        )
        hand.remove(played[-1])
    return shapes.points([played[turn].rank.value for turn in TURN_AT], Runs.SHEET)


def flat(view: View, rng: Random) -> Card:
    """The baseline, flat Monte Carlo: the card with the best mean of random playouts."""
    candidates = view.candidates()
    guessed = [view.position(rng.sample(candidates, view.unseen_count)) for _ in range(PLAYOUTS)]
    best = max if view.role is Role.DIRECTOR else min
    return best(
        guessed[0].legal, key=lambda card: sum(playout(p.after(card), rng) for p in guessed)
    )


def advised(view: View, rng: Random) -> Card:
    return advise(view, seed=rng.getrandbits(32)).card


def flat_split(nine: Cards, rng: Random) -> Cards:
    """The cards in the order: give, show, hide."""
    unseen = [card for card in DECK if card not in nine]
    hidden = [rng.sample(unseen, PART) for _ in range(PLAYOUTS_FOR_A_GIFT)]
    ways = [(*gift, *(c for c in nine if c not in gift)) for gift in combinations(nine, PART)]
    return max(
        ways,
        key=lambda way: sum(playout(Position(way[PART:], (*way[:PART], *h)), rng) for h in hidden),
    )


def advised_split(nine: Cards, rng: Random) -> Cards:
    best = split(nine, seed=rng.getrandbits(32))[0]
    return (*best.give, *best.show, *best.hide)


def play(cards: Cards, director: Player, defender: Player, rng: Random) -> tuple[int, list[float]]:
    """`cards` are the split nine, then the Defender's. Gives the points, and each side's time."""
    give, show, hide, theirs = (tuple(cards[at : at + PART]) for at in range(0, SIZE, PART))
    position, seconds = Position(show + hide, give + theirs), [0.0, 0.0]
    while not position.is_over:
        seat, card = position.role is Role.DEFENDER, position.legal[0]
        if len(position.legal) > 1:
            start = time.process_time()
            card = (director, defender)[seat](View.of(position, hide + theirs), rng)
            seconds[seat] += time.process_time() - start
        position = position.after(card)
    return playout(position, rng), seconds


def pair_of_deals(seed: int, number: int) -> tuple[float, ...]:
    """One deal with a random split, from both seats: the lead, our time and the baseline's."""
    rng = Random(f"{seed} {number}")
    cards = rng.sample(DECK, SIZE)
    scored, first = play(cards, advised, flat, rng)
    conceded, second = play(cards, flat, advised, rng)
    return scored - conceded, scored, conceded, first[0] + second[1], first[1] + second[0]


def three_splits(seed: int, number: int) -> tuple[float, ...]:
    """The points after each way to split, with the same players, and then each way's time."""
    rng = Random(f"split {seed} {number}")
    cards = rng.sample(DECK, SIZE)
    points, seconds = [], []
    for choose in (advised_split, flat_split, lambda nine, _: nine):
        start = time.process_time()
        nine = choose(cards[:-PART], rng)
        seconds.append(time.process_time() - start)
        points.append(play([*nine, *cards[-PART:]], advised, advised, rng)[0])
    return points[0] - points[1], points[0] - points[2], *seconds[:2]


def interval(values: Sequence[float]) -> str:
    return f"{fmean(values):.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def main(
    deals: Annotated[int, typer.Option(min=2, help="Each is played from both seats.")] = 1000,
    splits: Annotated[int, typer.Option(help="Deals on which to compare splits too.")] = 0,
    seed: int = 1,
) -> None:
    print("| Measure | Mean, with its 95% interval |\n| --- | --- |")
    with ProcessPoolExecutor() as pool:
        rows = pool.map(partial(pair_of_deals, seed), range(deals))
        lead, scored, conceded, ours, theirs = zip(*rows, strict=True)
        print(f"| Points as Director against flat, in {deals} deals | {interval(scored)} |")
        print(f"| Flat's points as Director, with the same cards | {interval(conceded)} |")
        print(f"| The lead in a pair of deals | {interval(lead)} |")
        ratio = sum(ours) / sum(theirs)
        print(
            f"| Search time in a pair, against flat's {fmean(theirs):.2f} s | {ratio:.1f} × |",
            flush=True,
        )
        if splits > 1:
            rows = pool.map(partial(three_splits, seed), range(splits))
            over_flat, over_random, own_time, flat_time = zip(*rows, strict=True)
            print(f"| `split` over a random split, in {splits} deals | {interval(over_random)} |")
            print(f"| … over a split by flat playouts | {interval(over_flat)} |")
            times = sum(own_time) / sum(flat_time)
            print(f"| … search time, against flat's {fmean(flat_time):.2f} s | {times:.1f} × |")
    if fmean(lead) < MIN_LEAD or ratio > MAX_TIME_RATIO:
        raise SystemExit(f"Missed: a lead of {MIN_LEAD} in at most {MAX_TIME_RATIO} × the time.")


if __name__ == "__main__":
    typer.run(main)
