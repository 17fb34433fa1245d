"""The rules of a watched deal, on made-up layouts."""

import random

import pytest

from scoring import Rank, Runs, parse_card, parse_cards, parse_table
from scoring.cards import DECK
from scoring.following import PATIENCE, PATIENCE_IF_COVERED, Follower
from scoring.layout import Layout
from scoring.play import CORNERS, snake
from scoring.table import CELLS, Table
from tests.tables import EXAMPLE, SCORES_NOTHING

TABLE, OTHER = parse_table(EXAMPLE), parse_table(SCORES_NOTHING)


def in_order(table=TABLE, start=(0, 0)):
    return tuple(table[cell] for cell in snake(start))


def laid(table=TABLE, count=12, start=(0, 0), first=1):
    """Each card's cell and time, if a card is played every second."""
    return {table[cell]: (cell, first + turn) for turn, cell in enumerate(snake(start)[:count])}


def found(cards, time=0):
    return {card: (cell, time) for card, (cell, _) in cards.items()}


def open_cards(text, row):
    return {card: ((row, column), 0) for column, card in enumerate(parse_cards(text))}


def layout(cards, gone=(), **doubts):
    at = {cell: card for card, (cell, _) in cards.items()}

    def neighbours(down, across):
        steps = (down, across), (-down, -across)
        return {
            card: [at[r + y, c + x] for y, x in steps if (r + y, c + x) in at]
            for (r, c), card in at.items()
        }

    is_whole = all(cell in at and at[cell] not in gone for cell in CELLS)
    table = Table(tuple(at[cell] for cell in CELLS)) if is_whole else None
    since = {card: time for card, (_, time) in cards.items()}
    return Layout(since, gone, neighbours(0, 1), neighbours(1, 0), table, **doubts)


def decisions(*steps):
    """Each step is a time, and what lies there from then on, or `None` for no change."""
    follower, decided = Follower(Runs.SHEET), []
    for time, lying in steps:
        if lying:
            follower.see(lying, time)
        decided += filter(None, [follower.decide(time)])
    return decided


@pytest.mark.parametrize("start", CORNERS)
def test_the_board_fills_along_the_snake_and_leaves_out_the_open_cards(start):
    opens = open_cards("AC 3C 6C", -1) | open_cards("AD 3D 6D", 2)
    plays = ()
    for count in range(13):
        plays = layout(opens | laid(count=count, start=start)).plays(plays)
        assert plays == (in_order(start=start)[:count] if count > 1 else ())


@pytest.mark.parametrize("start", CORNERS)
def test_who_led_and_from_which_end(start):
    (deal,) = decisions((13, layout(laid(start=start))))
    assert (deal.table, deal.start, deal.played) == (TABLE, start, in_order(start=start))


def test_a_hidden_play_is_covered_if_a_later_one_shows_and_else_taken_back():
    order, cards = in_order(), laid(count=6)
    assert layout(cards, gone=order[1:3]).plays(order[:6]) == order[:6]
    assert layout(cards, gone=order[4:6]).plays(order[:6]) == order[:4]
    assert layout(cards, gone=order).plays(order[:6]) == ()
    assert layout({}).plays(order[:6]) == ()


def test_a_card_that_was_lost_and_found_late_does_not_spoil_the_order():
    for card, (cell, _) in laid().items():
        assert layout(laid() | {card: (cell, 20)}).played() == in_order()


@pytest.mark.parametrize(("missed", "start"), [(4, (0, 0)), (6, (0, 0)), (10, None), (12, None)])
def test_a_start_in_mid_deal_gives_the_table_but_no_order(missed, start):
    (deal,) = decisions((13, layout(laid() | found(laid(count=missed)))))
    assert (deal.table, deal.start, deal.played) == (TABLE, start, None)


def test_a_camera_that_pans_over_a_finished_table_learns_no_order():
    panned = {TABLE[cell]: (cell, 2 * cell.column + cell.row) for cell in CELLS}
    assert (layout(panned).start(), layout(panned).played()) == (None, None)


def test_a_misdeal_is_no_deal_and_the_next_one_is():
    steps = (11, layout(laid(count=11))), (15, layout({})), (40, layout(laid(OTHER, first=25)))
    assert [(deal.number, deal.table) for deal in decisions(*steps)] == [(1, OTHER)]


def test_a_deal_is_decided_once_though_it_is_covered_turned_or_left_and_seen_again():
    turned = found(laid(TABLE.forms()[3]), 70)
    steps = [laid(), laid(count=5), laid(), {}, laid(OTHER, first=30), {}, turned]
    deals = decisions(*((13 + 10 * at, layout(cards)) for at, cards in enumerate(steps)))
    assert [(deal.number, deal.table) for deal in deals] == [(1, TABLE), (2, OTHER)]


def test_the_same_cards_played_anew_are_a_new_deal():
    steps = (13, layout(laid())), (20, layout({})), (43, layout(laid(first=30)))
    assert [deal.number for deal in decisions(*steps)] == [1, 2]


def test_cards_replayed_after_the_decision_change_that_deal_and_add_none():
    follower = Follower(Runs.SHEET)
    follower.see(layout(laid()), 13)
    assert follower.decide(13)
    changed = parse_table("5H JD 2C 8S 8D 8H / 5C 2D 4C 3S KH 5D")
    follower.see(layout(laid(changed)), 20)
    assert (follower.decide(20), follower.deal.number, follower.deal.table) == (None, 1, changed)


def doubting(card, rank, cards=None, **more):
    return layout(cards or laid(), other_ranks={parse_card(card): [rank]}, **more)


def test_only_a_doubt_that_could_change_the_score_is_waited_for_and_reported():
    assert decisions((13, doubting("KH", Rank.QUEEN)))[0].doubts == ()
    first = 13, doubting("8D", Rank.NINE)
    assert decisions(first, (13 + PATIENCE / 2, None)) == []
    assert decisions(first, (13 + 2 * PATIENCE, None))[0].doubts == ((0, 4),)
    assert decisions(first, (13 + PATIENCE / 2, layout(laid())))[0].doubts == ()


@pytest.mark.parametrize("has_covered", [False, True])
def test_a_still_picture_is_waited_on_only_for_a_hand_to_lift(has_covered):
    follower = Follower(Runs.SHEET)
    follower.see(doubting("8D", Rank.NINE, has_covered=has_covered), 13)
    assert (follower.decide(13, is_still=True) is None) == has_covered


def test_a_covered_card_is_waited_for_longer():
    first = 13, doubting("8D", Rank.NINE, has_covered=True)
    assert decisions(first, (18, None)) == []
    assert decisions(first, (13 + PATIENCE_IF_COVERED, None))[0].doubts == ((0, 4),)


def test_what_may_be_no_card_is_waited_for_though_its_rank_would_not_matter():
    first = 13, doubting("KH", Rank.QUEEN, has_covered=True)
    assert decisions(first, (18, None), (19, layout(laid(count=11))), (40, None)) == []


def test_a_table_in_doubt_is_kept_if_it_is_swept_up_or_the_film_ends():
    first = 13, doubting("8D", Rank.NINE)
    assert decisions(first, (13.2, layout(laid(count=11))), (20, None)) == []
    deals = decisions(first, (13.2, layout(found(laid(OTHER)))), (13.4, None))
    assert [(deal.table, deal.doubts) for deal in deals] == [(TABLE, ((0, 4),)), (OTHER, ())]
    follower = Follower(Runs.SHEET)
    follower.see(first[1], 13)
    assert follower.decide(13, is_last_chance=True).doubts == ((0, 4),)


def test_two_rows_in_a_crowd_of_cards_are_a_deal_only_if_seen_played():
    crowd = open_cards("AC 3C 6C", 5)
    assert decisions((13, layout(crowd | found(laid())))) == []
    assert len(decisions((13, layout(crowd | laid())))) == 1


@pytest.mark.parametrize("seed", range(10))
def test_each_deal_of_a_match_comes_once_whatever_hands_hide(seed):
    chance, steps, wanted = random.Random(seed), [], []
    for first in range(0, 400, 50):
        table, start = Table(tuple(chance.sample(DECK, 12))), chance.choice(CORNERS)
        for count in (*range(13), 12, 12):
            cards = laid(table, count, start, first)
            hidden = chance.sample(sorted(cards), chance.randint(0, count))
            steps += [(first + count, layout(cards, hidden)), (first + count, layout(cards))]
        wanted.append((table, in_order(table, start)))
    assert [(deal.table, deal.played) for deal in decisions(*steps)] == wanted
