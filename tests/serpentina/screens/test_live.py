"""The live camera's screens: in the hand, and propped up for a whole match."""

import re
from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest

from scoring import Table, parse_table, score
from scoring.cards import DECK
from scoring.table import Cell
from serpentina.screens.live import following
from serpentina.storage.errors import StorageError, StorageProblem
from serpentina.words import Language, catalogue
from tests.analyses import analysis_of
from tests.serpentina import cameras
from tests.serpentina.cameras import BOTTOM, TOP, Lens
from tests.serpentina.phones import Phone, stored_photos
from tests.tables import EXAMPLE, WRAPAROUND
from vision.errors import LayoutProblem, PhotoError, PhotoProblem
from vision.watching import Scene

DOUBT = {3: "9C"}  # The 8♠ may be a 9, which would cost a pair.
PLAYED = "5H 5C 2D JD 2C 4C 3S 8S 8D 5D KH 8H"
OTHERS = [str(Table(tuple(Random(seed).sample(DECK, 12)))) for seed in range(8)]


def points_of(*tables):
    return [score(parse_table(table)).total for table in tables]


def said(phone):
    return "".join(re.findall('data-say="(.*?)"', phone.html))


@pytest.fixture
def lens(phone):
    return Lens(phone.start())


def test_a_whole_match_is_kept_with_no_tap(phone, lens, database):
    for number, table in enumerate(OTHERS):
        lens.shows(Scene()).sees_deal(table, (TOP, BOTTOM)[number % 2])
    assert phone.points == points_of(*OTHERS)
    assert [deal.start for deal in phone.match.deals] == [TOP, BOTTOM] * 4
    assert len(stored_photos(database)) == 8
    assert said(phone).endswith(f"{phone.match.names[phone.match.standing.winner]} wins.")


def test_the_twelfth_card_is_shown_said_and_recorded_with_undo(phone, lens):
    assert "+14 Ana" in lens.sees_deal(EXAMPLE).text
    assert said(phone) == "14 points for Ana. Ana 14. Boris 0."
    assert phone.tap("Undo").points == []


def test_frames_store_nothing_and_give_no_hint(phone, lens, database):
    before = database.path.read_bytes()
    lens.sees_plays("5H 5C 2D").shows().shows()
    assert (lens.board, database.path.read_bytes()) == (["5", "5", "2"], before)
    assert "+" not in lens.text
    assert "outlines" not in lens.sight["html"]


def test_the_board_does_not_turn_when_the_deal_ends(lens):
    during = lens.sees_plays(PLAYED).board
    turned = " / ".join(" ".join(row.split()[::-1]) for row in EXAMPLE.split(" / ")[::-1])
    assert lens.sees_deal(turned, Cell(1, 5)).board == during


def test_a_deal_is_recorded_once_however_often_it_is_seen(phone, other_phone, lens):
    second = Lens(other_phone.join(phone))
    lens.sees_deal(EXAMPLE).sees_again(EXAMPLE)
    notice = phone.state.notice
    second.sees_deal("KH 5D 3S 4C 2D 5C / 8H 8D 8S 2C JD 5H")
    Lens(phone).sees_deal(EXAMPLE)  # After a reload.
    assert (phone.points, phone.draft, phone.state.notice) == ([14], None, notice)
    assert "+14 Ana" in second.text


def test_a_photo_from_a_second_phone_does_not_double_it(phone, other_phone, lens):
    late = other_phone.join(phone).hold_photo(WRAPAROUND)
    lens.sees_deal(WRAPAROUND)
    assert "already recorded" in late().text
    record = other_phone.photograph().hold("Record")
    lens.sees_deal(EXAMPLE)
    record()
    assert (phone.points, other_phone.draft) == (points_of(WRAPAROUND, EXAMPLE), None)


def test_the_last_match_s_table_is_not_the_first_deal_of_the_next(phone):
    phone.start().enter(*range(7)).photograph().record().tap("Rematch")
    Lens(phone).sees_deal(EXAMPLE)
    assert (phone.points, phone.draft) == ([], None)


@pytest.mark.parametrize("taps", [["Undo"], ["Undo", "Discard"]])
def test_an_undone_deal_is_not_recorded_again(phone, lens, taps):
    lens.sees_deal(EXAMPLE)
    Lens(phone.tap(*taps)).sees_deal(EXAMPLE)
    assert (phone.points, bool(phone.draft)) == ([], taps == ["Undo"])


def test_a_discarded_table_that_is_relaid_waits_for_a_tap(phone, lens):
    lens.sees_deal(EXAMPLE)
    phone.tap("Undo", "Discard")
    lens.sees_again(relaid := "5H JD 2C 8S KH 8H / 5C 2D 4C 3S 5D 8D")
    assert phone.points == []
    assert phone.tap("Record").points == points_of(relaid)


def test_cards_relaid_after_the_score_change_it_only_on_a_player_s_word(phone, lens):
    lens.sees_deal(EXAMPLE).sees_again(relaid := "5H JD 2C 8S KH 8H / 5C 2D 4C 3S 8D 5D")
    assert phone.points == [14]
    assert phone.tap("Another table came for deal 1", "Replace").points == points_of(relaid)


@pytest.mark.parametrize(("entered", "start"), [(14, TOP), (12, TOP), (12, None)])
def test_a_deal_that_may_have_been_counted_by_hand_waits_for_a_tap(phone, lens, entered, start):
    phone.enter(entered)
    lens.sees_deal(EXAMPLE, start)
    assert (phone.points, said(phone)) == ([entered], "14 points. Please look at the screen.")
    assert "The last deal has only points" in phone.text


def test_points_by_hand_hold_nothing_up_if_the_director_has_changed_since(phone, lens):
    lens.sees_deal(OTHERS[0], TOP)
    phone.enter(5)
    lens.sees_deal(EXAMPLE, TOP)
    assert phone.points[1:] == [5, 14]


def test_a_doubt_is_asked_and_play_goes_on_behind_it(phone, other_phone, lens, database):
    other_phone.join(phone)
    lens.sees_deal(EXAMPLE, TOP, DOUBT)
    assert said(phone) == "Please look at the screen."
    lens.shows(Scene()).sees_deal(OTHERS[0], BOTTOM).sees_deal(OTHERS[1], TOP)
    assert phone.points == []
    assert "2 later deals are kept" in other_phone.text
    assert other_phone.tap("That is right").points == points_of(EXAMPLE, *OTHERS[:2])
    assert (phone.draft, len(stored_photos(database))) == (None, 3)


def test_a_changed_card_is_recorded_by_a_tap_and_the_next_deal_follows(phone, lens):
    lens.sees_deal(EXAMPLE, doubts=DOUBT).sees_deal(OTHERS[0])
    assert phone.choose(3, "9C").points == []
    assert phone.tap("Record 12 for Ana").points == [12, *points_of(OTHERS[0])]


def test_a_retake_leaves_the_deals_behind_it(phone, lens):
    lens.sees_deal(EXAMPLE, doubts=DOUBT).sees_deal(OTHERS[0])
    assert "1 later deal is kept" in phone.photograph(doubts=DOUBT).text
    assert phone.photograph().points == points_of(EXAMPLE, OTHERS[0])


def test_a_better_view_ends_a_doubt(phone, lens):
    lens.sees_deal(EXAMPLE, doubts=DOUBT).sees_again(EXAMPLE)
    assert (phone.points, phone.draft) == ([14], None)


def test_a_better_view_does_not_overrule_a_player(phone, lens):
    lens.sees_deal(EXAMPLE, doubts=DOUBT)
    phone.choose(3, "9C")
    lens.sees_again(EXAMPLE)
    assert (phone.points, phone.cards[3]) == ([], "9C")


def test_an_empty_board_does_not_hold_a_deal_up(phone, other_phone, lens):
    other_phone.join(phone).do("tap_in")
    lens.sees_deal(EXAMPLE)
    assert (phone.points, other_phone.draft) == ([14], None)


def test_it_asks_if_the_wrong_player_seems_to_direct(phone, lens):
    lens.sees_deal(EXAMPLE, TOP).sees_deal(OTHERS[0], TOP)
    assert "Boris should direct deal 2, but Ana seemed to lead" in phone.text
    phone.tap("for Boris")
    lens.sees_deal(OTHERS[1], BOTTOM)  # They have changed seats, so it asks no more.
    assert phone.points == points_of(EXAMPLE, *OTHERS[:2])


def test_a_missed_deal_is_inserted_and_the_waiting_one_follows(phone, lens):
    lens.sees_deal(EXAMPLE, TOP).sees_deal(OTHERS[0], TOP)
    phone.tap("A deal is missing", "Next", points="9").tap("Insert a deal")
    assert phone.points == [14, 9, *points_of(OTHERS[0])]


@pytest.mark.parametrize("start", [TOP, None])
def test_a_card_is_corrected_in_mid_deal(phone, lens, start):
    lens.sees_plays("5H 5C 2D JD").tap("five of clubs").tap("9", "spades")
    assert (lens.shows().board, phone.state.dialog) == (["5", "J", "9", "2"], None)
    lens.sees_deal(EXAMPLE, start)
    assert str(phone.match.deal(1).table) == EXAMPLE.replace("5C", "9S")


def test_a_correction_holds_though_the_order_of_play_was_guessed_wrongly(phone, lens):
    lens.sees_plays("4C 2C JD 2D 5C 5H").tap("five of clubs").tap("9", "spades")
    assert lens.sees_plays("5H 5C 2D JD 2C 4C 3S").board == ["5", "J", "2", "9", "2", "4", "3"]
    lens.sees_deal(EXAMPLE)
    assert str(phone.match.deal(1).table) == EXAMPLE.replace("5C", "9S")


def test_a_table_that_waits_for_a_better_view_shows_its_doubt_and_can_be_corrected(phone, lens):
    lens.number = 1
    (doubted,) = re.findall(
        'unsure" data-card="(..)', lens.sees_again(EXAMPLE, BOTTOM, DOUBT).sight["html"]
    )
    assert doubted == "8S"
    lens.tap("eight of spades").tap("9", "clubs")
    lens.sees_deal(EXAMPLE, BOTTOM, DOUBT)
    assert phone.points == [12]


def test_a_correction_casts_doubt_on_the_other_card_of_that_name(lens):
    lens.sees_plays("5H 5C 2D JD").tap("five of clubs").tap("J", "diamonds")
    marks = re.findall('class="card (.*?)" data-card="JD"', lens.shows().sight["html"])
    assert marks == ["unsure", ""]  # The fourth play lies in the top row.


def test_the_header_names_the_deal_that_is_corrected(phone, lens):
    lens.sees_deal(EXAMPLE).tap("eight of spades")
    assert "14 Ana Director 1/8 0 Boris" in phone.text
    assert "14 Ana 2/8 0 Boris Director" in phone.do("go", page="sheet").text


def test_a_forgotten_dialog_closes_when_another_deal_ends(phone, lens):
    lens.sees_plays("5H 5C 2D JD").tap("five of clubs")
    lens.sees_deal(EXAMPLE)
    assert "The camera reads 5♣" in phone.text
    lens.sees_deal(OTHERS[0])
    assert phone.state.dialog is None


@pytest.mark.parametrize(
    "table", [EXAMPLE.replace("5C", "9S").replace("KH", "5C"), WRAPAROUND.replace("7H", "5C")]
)
def test_a_correction_changes_no_other_card_of_that_name(phone, lens, table):
    lens.sees_plays("5H 5C 2D JD").tap("five of clubs").tap("9", "spades")
    lens.sees_deal(table, TOP)
    assert str(phone.match.deal(1).table) == table


def test_a_recorded_card_is_corrected_from_the_board(phone, lens):
    lens.sees_deal(EXAMPLE, BOTTOM).tap("eight of spades").do("press", rank="9").do("back")
    phone.tap("Save as 12")
    assert "+12 Ana" in lens.shows().text
    Lens(phone).sees_deal(EXAMPLE)
    assert "Another table" not in phone.tap("Play").text


@pytest.mark.parametrize("way_out", ["replace_deal", "discard", "back"])
def test_a_correction_leads_back_to_where_it_began(phone, lens, way_out):
    lens.sees_deal(EXAMPLE, BOTTOM).tap("eight of spades").do("press", rank="9").do("back")
    assert phone.do(way_out).state.page == "play"
    phone.tap("Score").open_deal(1).choose(0, "AH")
    assert phone.do(way_out).state.page == "sheet"


def lying(table):
    return Scene(tuple(analysis_of(table, {}).cards()))


@pytest.mark.parametrize("unseen", ["8S", "8H"])
@pytest.mark.parametrize(("then", "seconds"), [(None, 9), (Scene(), 1)])
def test_a_table_with_a_card_that_cannot_be_seen_is_kept(phone, lens, unseen, then, seconds):
    lens.shows(lying(EXAMPLE.replace(unseen, "-"))).shows(seconds=2)
    assert not phone.draft
    assert lens.shows(then, seconds).shows(Scene()).sight["found"] == 1
    assert "1 card missing" in phone.text


def test_a_misdeal_that_is_swept_away_is_not_kept(phone, lens):
    lens.shows(lying("5H JD 2C 8S 8D - / 5C 2D 4C 3S 5D -")).shows(seconds=9).shows(Scene())
    assert not phone.draft


@pytest.mark.parametrize("early", [EXAMPLE.replace("8H", "-"), "5H JD 2C - - - / 5C 2D 4C - - -"])
@pytest.mark.parametrize("doubts", [None, DOUBT])
def test_the_twelfth_card_completes_a_photo_that_was_taken_too_soon(phone, lens, early, doubts):
    phone.photograph(early)
    lens.sees_deal(EXAMPLE, doubts=doubts)
    if doubts:
        phone.tap("That is right")
    assert (phone.points, phone.draft) == ([14], None)


def test_a_table_with_a_gap_is_not_replaced_by_the_next_that_shares_many_cards(phone, lens):
    lens.shows(lying(EXAMPLE.replace("8H", "-"))).shows(Scene())
    lens.sees_deal("5H JD 2C 8S AS AH / 5C 2D 4C 3S AC AD")
    assert phone.points == []
    assert "1 later deal is kept" in phone.text


def test_a_photo_of_the_next_deal_does_not_replace_one_that_waits(phone, lens):
    lens.sees_deal(EXAMPLE, doubts=DOUBT)
    phone.photograph(WRAPAROUND).tap("That is right", "for Boris")
    assert phone.points == points_of(EXAMPLE, WRAPAROUND)


def test_a_deal_that_is_brought_back_goes_before_those_that_wait(phone, lens):
    lens.sees_deal(EXAMPLE, doubts=DOUBT).sees_deal(WRAPAROUND, doubts={0: "4C"})
    lens.sees_deal(OTHERS[0])
    phone.tap("Discard", "Bring", "That is right", "Record", "That is right")
    assert phone.points == points_of(EXAMPLE, WRAPAROUND, OTHERS[0])


def test_a_correction_that_comes_after_the_last_card_goes_on_in_the_editor(phone, lens):
    lens.sees_plays(PLAYED[:-3]).tap("five of clubs")
    late = phone.hold("9")
    lens.sees_deal(EXAMPLE, TOP)
    late().do("back").tap("Save as")
    assert str(phone.match.deal(1).table) == EXAMPLE.replace("5C", "9C")


def test_it_follows_a_rematch_that_another_phone_began(phone, other_phone, lens):
    other_phone.join(phone.enter(*range(8))).tap("Rematch")
    lens.sees_deal(OTHERS[0]).sees_deal(OTHERS[1])
    assert other_phone.points == phone.points == points_of(*OTHERS[:2])


def test_deals_played_after_the_match_all_go_into_the_next(phone, lens):
    phone.enter(*range(7)).photograph().record()
    for table in OTHERS[:3]:
        lens.sees_deal(table)
    assert phone.start("Boris", "Ana").points == points_of(*OTHERS[:3])


def test_a_deal_waits_in_the_camera_while_the_storage_is_full(phone, lens, monkeypatch):
    def refuse(*_):
        raise StorageError(StorageProblem.DATABASE_UNWRITABLE)

    with monkeypatch.context() as patch:
        patch.setattr(following, "perform", refuse)
        for table in OTHERS[:2]:
            with pytest.raises(StorageError):
                lens.sees_deal(table)
    assert (lens.shows(Scene()).sight["found"], phone.points) == (2, points_of(*OTHERS[:2]))


@pytest.mark.parametrize("doubts", [None, DOUBT])
def test_a_deal_whose_photo_cannot_be_made_at_first_is_not_lost(phone, lens, monkeypatch, doubts):
    with monkeypatch.context() as short_of_memory:
        short_of_memory.setattr(cameras, "StoredCopy", Mock(side_effect=MemoryError))
        assert lens.sees_deal(EXAMPLE, doubts=doubts).sight["found"] == 0
    assert lens.shows(Scene()).sight["found"] == 1
    assert (phone.points, bool(phone.draft)) == (([], True) if doubts else ([14], False))


def test_without_a_match_the_score_is_said_and_can_start_one(phone):
    Lens(phone).sees_deal(EXAMPLE)
    assert said(phone).startswith("14 points.")
    assert phone.start().points == [14]


def test_a_propped_camera_rests_when_its_watcher_does_and_a_held_one_never(phone, lens):
    held = Lens(phone, is_propped=False)
    lens.watcher.gap = held.watcher.gap = 2
    assert lens.shows().sight["gap"] == 2
    assert held.shows().sight["gap"] < 0.2


def test_the_viewfinder_locks_only_when_sure_and_one_tap_records(phone):
    lens = Lens(phone.start(), is_propped=False)
    assert "A card is unclear" in lens.sees_deal(EXAMPLE, doubts=DOUBT).text
    assert (lens.sight["found"], phone.draft) == (0, None)
    assert (lens.sees_again(EXAMPLE).sight["found"], phone.points) == (1, [])
    assert 'class="pair" d="M50 70L50 210"' in phone.html
    assert phone.tap("Record 14 for Ana").points == [14]


def test_a_late_viewfinder_does_not_make_another_deal(phone, other_phone):
    lens = Lens(phone.start(), is_propped=False)
    other_phone.join(phone).photograph().record()
    lens.sees_deal(EXAMPLE)
    assert ("already recorded" in phone.text, phone.draft) == (True, None)


def test_it_says_how_well_it_sees_from_its_place(lens):
    sure, unsure = (
        tuple(analysis_of("5H 6H 7H", doubts).cards()) for doubts in ({}, {0: "9C", 1: "KC"})
    )
    flat = tuple(replace(one, corners=tuple((x, y / 6) for x, y in one.corners)) for one in sure)
    assert "Stand the phone where" in lens.shows(Scene(fault=LayoutProblem.NO_CARDS)).text
    assert "sees well" in lens.shows(Scene(sure)).text
    assert "hard to read" in lens.shows(Scene(unsure)).text
    assert "higher" in lens.shows(Scene(flat)).text
    assert "More light" in lens.shows(Scene(sure, fault=LayoutProblem.TOO_DARK)).text


def test_a_frame_that_cannot_be_read_names_the_cause(lens, monkeypatch):
    async def fail(*_):
        raise PhotoError(PhotoProblem.WRONG_WEIGHTS, file="face.onnx")

    with monkeypatch.context() as patch:
        patch.setattr(lens.watcher, "see", fail)
        assert "face.onnx" in lens.shows().text
    assert "face.onnx" not in lens.shows().text


def test_every_fault_of_a_picture_has_a_guiding_line():
    about_rows = {"no_cards", "end_missing", "no_table", "too_few_cards", "unclear_table"}
    assert set(LayoutProblem) - about_rows <= set(catalogue(Language.ENGLISH)["guide"])


@pytest.mark.parametrize("seed", range(3))
def test_two_cameras_and_late_answers_keep_the_order_of_play(database, seed):
    chance, phones = Random(seed), [Phone(database), Phone(database)]
    phones[1].join(phones[0].start())
    lenses = list(map(Lens, phones))
    for number, table in enumerate(OTHERS):
        for lens in chance.sample(lenses, chance.choice([1, 2, 2])):
            rival = next(str(card) for card in DECK if str(card) not in table.split())
            doubts = {chance.randrange(12): rival} if chance.random() < 0.6 else None
            lens.sees_deal(table, (TOP, BOTTOM)[number % 2], doubts)
        if chance.random() < 0.3 and "Is this card" in (phone := chance.choice(phones)).text:
            phone.tap("That is right")
    while phones[0].draft:
        phones[0].tap("That is right")
    assert [str(deal.table) for deal in phones[0].match.deals] == OTHERS


def test_a_frame_that_changes_nothing_is_not_drawn_again(phone):
    lens = Lens(phone.start()).sees_plays("5H 5C")
    drawn = lens.sight["html"]
    assert lens.shows().sight["html"] is drawn
    phone.do("set_language", language="sr")
    assert lens.shows().sight["html"] != drawn
