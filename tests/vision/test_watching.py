"""Whole films, with the shipped networks."""

import asyncio
import io
import os
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from scoring import parse_table
from tests.films import (
    FPS,
    ORDER,
    SHRINK,
    mark_as_turned,
    play,
    shifted,
    with_cards,
    with_hand,
    write,
)
from tests.pictures import EXAMPLE_PHOTO, outline
from tests.tables import EXAMPLE
from vision import FilmError, PhotoError, watch
from vision.errors import LayoutProblem
from vision.film import frames_of
from vision.geometry import UNIT_SQUARE, homography
from vision.motion import Motion
from vision.networks import finished
from vision.opencv_picture import OpenCvPicture
from vision.recognition import Recogniser
from vision.runtime import SHIPPED_NETWORKS
from vision.watching import FRAME_GAP, Watcher

TABLE = parse_table(EXAMPLE)
PLAYED = tuple(TABLE.cards[cell] for cell in ORDER)
SAMPLES = Path(__file__).with_name("samples")


class LateNetworks:
    """Answers later, as a browser does, and counts the calls."""

    calls = 0

    async def run(self, network, inputs):
        self.calls += 1
        await asyncio.sleep(0)
        return await SHIPPED_NETWORKS.run(network, inputs)


def test_a_deal_comes_once_and_in_order_despite_a_hand_a_bump_and_a_card_taken_back():
    covered = [with_hand(with_cards(5), ORDER[1])] * 3 * FPS
    later = [shifted(frame, 30, -25, 3) for frame in play([6, 7, 8, 7, 7, 8, 9, 10, 11, 12, 12])]
    frames = [*play(range(6)), *covered, *later, *[with_hand(later[-1], 3)] * FPS, *later[-FPS:]]
    (deal,) = watch(frames, fps=FPS)
    assert (deal.table, deal.played, deal.start, deal.doubts) == (TABLE, PLAYED, (0, 0), ())
    assert 18 < deal.at < 19


def test_a_player_who_never_keeps_still_holds_nothing_up():
    frames = [frame.copy() for frame in play([10, 11, 12, 12])]
    for number, frame in enumerate(frames):
        cv2.circle(frame, (60 + 40 * (number % 2), 40), 30, (205, 150, 125), -1)
    assert [deal.table for deal in watch(frames, fps=FPS)] == [TABLE]


@pytest.mark.parametrize("tremor", [0.7, 2, 8])
def test_a_camera_in_the_hand(tremor):
    shakes = np.random.default_rng(1).normal(0, tremor, (3 * FPS, 2))
    frames = [shifted(one, x, y) for one, (x, y) in zip(play([11, 12, 12]), shakes, strict=True)]
    (deal,) = watch(frames, fps=FPS)
    assert (deal.table, deal.played) == (TABLE, None)


def test_it_runs_as_in_a_browser_says_what_it_sees_and_rests_while_nothing_moves():
    networks, noise = LateNetworks(), np.random.default_rng(0)
    watcher, seconds = Watcher(networks), iter(np.arange(0, 60, 1 / FPS).tolist())

    def show(frames):
        for frame in frames:
            noisy = (frame + noise.integers(-6, 7, (*frame.shape[:2], 1))).clip(0, 255)
            rgba = cv2.cvtColor(noisy.astype(np.uint8), cv2.COLOR_RGB2RGBA)
            asyncio.run(watcher.see(OpenCvPicture(rgba), next(seconds)))

    show(play([2, 3, 4]))
    assert (watcher.scene.plays, watcher.scene.deal) == (PLAYED[:4], None)
    assert {seen.card for seen in watcher.scene.cards} == set(PLAYED[:4])
    networks.calls = 0
    show(play([4, 4, 4]))
    assert networks.calls == 0
    show(play([12]))
    assert watcher.scene.deal.table == TABLE
    show(play([0, 0, 0]))
    assert (watcher.scene.cards, watcher.scene.plays, watcher.scene.deal) == ((), (), None)


def test_it_wants_few_frames_of_a_long_stillness_but_keeps_the_order_and_is_not_late():
    watcher, time, gaps = Watcher(SHIPPED_NETWORKS), 0, {}
    while time < 181:
        finished(watcher.see(OpenCvPicture(with_cards(count := int(time // 15))), time))
        gaps.setdefault(count, []).append(watcher.gap)
        time += watcher.gap + 0.005
    assert (watcher.scene.deal.played, watcher.scene.deal.doubts) == (PLAYED, ())
    assert [gaps[count][0] for count in range(13)] == [FRAME_GAP] * 13
    assert [gaps[count][-1] for count in range(12)] == [2] * 10 + [FRAME_GAP] * 2


def dimmed(frame):
    return frame // 60 + np.random.default_rng(0).integers(0, 12, frame.shape, np.uint8)


def cut_on_the_right(frame):
    return shifted(frame, frame.shape[1] - outline(5)[:, 0].mean() / SHRINK + 15, 0)


@pytest.mark.parametrize(
    ("count", "spoil", "fault"),
    [
        (0, np.copy, LayoutProblem.NO_CARDS),
        (12, dimmed, LayoutProblem.TOO_DARK),
        (12, lambda frame: cv2.GaussianBlur(frame, (0, 0), 8), LayoutProblem.BLURRED),
        (12, cut_on_the_right, LayoutProblem.CUT_OFF_RIGHT),
    ],
)
def test_it_says_why_it_sees_badly_until_it_sees_well(count, spoil, fault):
    watcher, faults = Watcher(SHIPPED_NETWORKS), []
    for second, frame in enumerate([spoil(with_cards(count)), with_cards(5)]):
        for step in range(FPS):
            finished(watcher.see(OpenCvPicture(frame), second + step / FPS))
        faults.append(watcher.scene.fault)
    assert faults == [fault, None]


def test_frames_may_bring_their_times_be_images_and_change_their_size():
    upright = Image.fromarray(with_cards(12))
    turned = upright.rotate(90, expand=True)
    frames = [(100, with_cards(11)), (100.05, upright), (103, turned), (103.1, turned)]
    (deal,) = watch([*frames, (104.5, turned), (105, upright), (109, upright)])
    assert (deal.table in TABLE.forms(), deal.at) == (True, 104.5)


def test_after_a_locked_screen_the_first_look_takes_in_all_that_has_changed():
    watcher = Watcher(SHIPPED_NETWORKS)
    for time, count in [(0, 3), (0.5, 3), (60, 12)]:
        finished(watcher.see(OpenCvPicture(with_cards(count)), time))
    assert len(watcher.scene.cards) == 12


def test_cards_are_found_as_they_come_though_the_camera_is_low():
    size, slant = (1280, 1080), np.array([[0.25, 0.7], [-0.25, 0.7], [0, 0], [0, 0]])
    from_the_end = np.roll(UNIT_SQUARE, -1, 0) * with_cards(0).shape[1::-1]
    low = homography(from_the_end, (UNIT_SQUARE + slant) * size)
    watcher = Watcher(SHIPPED_NETWORKS)
    for step, count in enumerate(np.repeat(range(4, 9), 3).tolist()):
        frame = OpenCvPicture(with_cards(count)).warped(low, size)
        finished(watcher.see(frame, step / FPS))
    assert {seen.card for seen in watcher.scene.cards} == set(PLAYED[:8])


def test_cards_are_found_as_they_come_in_a_deep_shadow():
    light = np.where(np.arange(with_cards(0).shape[1]) < 500, 1, 0.12)[:, None]
    (deal,) = watch([(frame * light).astype(np.uint8) for frame in play([*range(13), 12])], fps=FPS)
    assert (deal.table, deal.played, deal.doubts) == (TABLE, PLAYED, ())


@pytest.mark.parametrize("faint", [2, 4])
def test_first_cards_that_are_too_faint_for_the_thumbnails_are_found_at_the_end(monkeypatch, faint):
    first = np.any(with_cards(faint) != with_cards(0), axis=2, keepdims=True)
    before = [np.where(first, with_cards(0), frame) for frame in play([9, 11])]
    frames = [*before, *play([12, 12])]
    thumbnail = Motion._thumbnail
    monkeypatch.setattr(
        Motion,
        "_thumbnail",
        lambda self, frame: thumbnail(self, OpenCvPicture(frame.pixels * ~first)),
    )
    assert [deal.table for deal in watch(frames, fps=FPS)] == [TABLE]


def test_a_card_that_seems_to_be_of_another_deck_is_asked_about(monkeypatch):
    evidence, middle = Recogniser.evidence, outline(3).mean(0) / SHRINK

    async def with_one_foreign(self, boxes):
        return [
            replace(card, is_card=0.04, is_foreign=0.92)
            if np.abs(card.quad.mean(0) - middle).max() < 20
            else card
            for card in await evidence(self, boxes)
        ]

    monkeypatch.setattr(Recogniser, "evidence", with_one_foreign)
    (deal,) = watch(play([10, 11, 12, 12]), fps=FPS)
    assert deal.doubts == deal.reading.unsure == ((0, 3),)
    assert deal.at < 3


def test_a_table_is_searched_though_most_of_its_cards_came_unnoticed(monkeypatch):
    monkeypatch.setattr(Motion, "settled_spots", lambda _: np.zeros((0, 2)))
    assert [deal.table for deal in watch(play([4, 12, 12]), fps=FPS)] == [TABLE]


def test_a_large_frame_s_corners_are_in_its_own_pixels():
    (small,), (large,) = (
        watch([cv2.resize(with_cards(12), None, fx=zoom, fy=zoom)] * 3, fps=FPS) for zoom in (1, 5)
    )
    corners = [np.mean(deal.reading.cells[7].corners, 0) for deal in (small, large)]
    assert large.photo.scale > 1
    assert corners[1] == pytest.approx(5 * corners[0], abs=15)


def test_a_rotated_film_is_turned_upright(tmp_path):
    film = write(tmp_path / "партија %d.mp4", [np.rot90(frame) for frame in play([12])])
    mark_as_turned(film)
    assert [deal.table for deal in watch(io.BytesIO(film.read_bytes()))] == [TABLE]
    assert [deal.table for deal in watch(film)] == [TABLE]


@pytest.mark.parametrize("codec", ["h264", "hevc"])
def test_a_phone_s_codecs_with_uneven_time_stamps(codec):
    frames = [(time, picture().rgb.mean()) for time, picture in frames_of(SAMPLES / f"{codec}.mp4")]
    times, levels = zip(*frames, strict=True)
    assert times == pytest.approx([0, 0.1, 0.4, 0.9, 1.6])
    assert levels == pytest.approx([0, 50, 100, 150, 200], abs=5)


def test_a_film_that_is_cut_off_gives_its_deals_and_then_says_so(tmp_path):
    film = write(tmp_path / "whole.avi", [shifted(with_cards(12), 0, 0)] * 12 * FPS).read_bytes()
    deals = watch(io.BytesIO(film[: len(film) // 2]))
    assert next(deals).table == TABLE
    with pytest.raises(FilmError, match=r"damaged_film seconds=\d length=12"):
        next(deals)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"Just some text.\n" * 500,
        EXAMPLE_PHOTO.read_bytes(),
        (SAMPLES / "h264.mp4").read_bytes()[:200],
    ],
    ids=["empty", "text", "photo", "stump"],
)
def test_a_file_that_is_no_film(tmp_path, content):
    (path := tmp_path / "film.txt").write_bytes(content)
    with pytest.raises(FilmError, match="not_a_film"):
        list(watch(path))


def test_a_pipe_is_refused():
    reading, writing = os.pipe()
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe, pytest.raises(FilmError, match="film_from_pipe"):
        list(watch(pipe))


def test_bad_frames_and_arguments():
    with pytest.raises(FilmError, match="frames_out_of_order number=2"):
        list(watch([(5, with_cards(0)), (4, with_cards(0))]))
    with pytest.raises(PhotoError, match="not_an_rgb_array"):
        list(watch([with_cards(0)[..., 0]]))
    with pytest.raises(ValueError, match="fps"):
        list(watch([], fps=0))
    with pytest.raises(TypeError, match="not bytes"):
        watch(b"film")
