"""The live camera in Chromium, whose fake camera shows a still table."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.players import LISTEN, Player
from tests.films import with_cards
from tests.harness import Server, open_app, start_with_camera
from tests.pictures import saved
from tests.tables import EXAMPLE_CARDS

# Keeps each stream that the page gets.
SPY = """
window.tracks = [];
navigator.vibrate = () => (window.buzzed = true);
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
    if (window.isRefused) throw new DOMException("", "NotAllowedError");
    const stream = await ask(wanted);
    tracks.push(Object.assign(stream.getTracks()[0], { facing: wanted.video.facingMode }));
    return stream;
};
"""
RESTS_FOR_EVER = """() => {
    const { host } = serpentina.outbox, see = host.see.bind(host);
    host.see = (...given) => see(...given).then((one) => ({ ...one, gap: one.found ? 9999 : 0.2 }));
}"""
TORCH = """
MediaStreamTrack.prototype.getCapabilities = () => ({ torch: true });
MediaStreamTrack.prototype.applyConstraints = async ({ advanced }) => (window.torch = advanced[0]);
"""


def camera_over(playwright, folder, cards):
    (film := folder / "table.mjpeg").write_bytes(saved(Image.fromarray(with_cards(cards))))
    return start_with_camera(playwright, film)


@pytest.fixture(scope="module")
def browser(playwright, tmp_path_factory):
    with camera_over(playwright, tmp_path_factory.mktemp("film"), 12) as started:
        yield started


def running(player):
    return player.page.evaluate(
        "tracks.filter((one) => one.readyState == 'live').map((one) => one.facing)"
    )


def test_the_viewfinder_takes_two_taps_and_a_propped_phone_none(join):
    ana = join(prelude=SPY + LISTEN)
    ana.start_match()
    ana.tap("Photograph the table")
    ana.tap("Record 14 for Ana")
    ana.sees_totals(14, 0)
    assert (running(ana), ana.page.evaluate("[buzzed, said]")) == ([], [True, []])

    ana.tap(ana[".strip"])
    ana.tap("End the match early")
    ana.tap("End it")
    ana.tap("Delete the match")
    ana.tap("Delete")
    ana.tap(ana["nav [data-page=play]"])
    ana.start_match("Mila", "Zoran")
    ana.tap("Watch the table")
    expect(ana[".scored-now"]).to_have_text("+14Mila")
    for part in (".scored-now", ".followed .board", ".large", ".notice .link", ".on-air"):
        expect(ana[part]).to_be_in_viewport(ratio=1)
    ana.page.wait_for_function("said.length")
    assert ana.page.evaluate("[said, locks]") == [
        [["14 points for Mila. Mila 14. Zoran 0.", "en-GB"]],
        1,
    ]
    assert running(ana) == ["user"]


def test_long_names_and_the_last_deal_s_outlook_fit_beside_the_camera(join):
    ana = join()
    ana.start_match("Александра Марија", "Слободан")
    for _ in range(6):
        ana.enter_points(10)
    ana.tap("Watch the table")
    ana.tap("Record 14")
    for width, height in ((360, 640), (640, 360)):
        ana.page.set_viewport_size({"width": width, "height": height})
        for part in (".scored-now bdi", ".notice .link", ".outlook", ".deals"):
            expect(ana[part]).to_be_in_viewport(ratio=1)
        assert ana[".scored-now bdi"].evaluate("name => name.scrollWidth <= name.clientWidth")


def test_a_resting_camera_s_board_follows_a_tap(join):
    ana = join()
    ana.start_match()
    ana.page.evaluate(RESTS_FOR_EVER)
    ana.tap("Watch the table")
    expect(ana[".scored-now"]).to_be_visible()
    ana.tap(ana[".followed [data-card='8S']"])
    ana.pick("9", "C")
    ana.tap("Save as 12")
    expect(ana[".scored-now"]).to_have_text("+12Ana")


@pytest.mark.slow
def test_watching_goes_on_after_a_reload_a_call_and_a_restart_of_the_server(join, server):
    ana = join(prelude=SPY)
    ana.start_match()
    ana.tap("Watch the table")
    ana.sees_totals(14, 0)
    ana.page.reload()
    expect(ana[".scored-now"]).to_be_visible()
    ana.page.evaluate("tracks[0].stop()")
    ana.page.wait_for_function("tracks.length == 2")
    server.kill()
    expect(ana[".when-camera-offline"]).to_be_visible()
    server.start()
    expect(ana[".when-camera-offline"]).to_be_hidden()
    ana.tap("Front or back camera")
    ana.tap(ana[".followed [data-card='8S']"])
    ana.pick("9", "C")
    ana.tap("Save as 12")
    expect(ana[".scored-now"]).to_have_text("+12Ana")
    ana.sees_totals(12, 0)
    assert running(ana) == ["environment"]
    ana.page.go_back()
    expect(ana[".shutter"]).to_be_visible()
    assert running(ana) == []


def test_an_unfinished_table_is_outlined_on_a_slow_link_and_the_shutter_takes_it(
    playwright, server, tmp_path
):
    with camera_over(playwright, tmp_path, 11) as browser:
        ana, held = Player(open_app(browser, server.play_link, SPY + TORCH)), []
        ana.page.route("**/api/frame", lambda route: held.append(route))
        # Until the camera is found, the button takes a plain photo.
        expect(ana["[data-local=watch]"]).to_be_visible()
        ana.tap("Photograph the table")
        ana.tap("Torch")
        assert ana.page.evaluate("torch") == {"torch": True}
        for _ in range(6):
            while not held:
                ana.page.wait_for_timeout(50)
            ana.page.wait_for_timeout(300)
            (frame,) = held
            held.clear()
            frame.continue_()
        expect(ana[".seen polygon"]).to_have_count(11)
        expect(ana[".live .guide"]).to_have_text("Get all 12 cards in the frame")
        ana.tap("Take the photo")
        ana.sees("1 card missing")
        assert (sum(map(bool, ana.cards)), running(ana)) == (11, [])


@pytest.mark.slow
def test_a_refused_camera_leaves_the_photo_and_says_how_to_get_the_live_view(join, server):
    ana = join(prelude=SPY + "window.isRefused = true")
    ana.tap("Photograph the table")
    ana.send(button=".refused [data-pick=camera]")
    ana.tap("Done")
    expect(ana[".when-denied"]).to_be_visible()
    expect(ana["[data-local=watch]"]).to_be_hidden()
    ana.photograph()


@pytest.mark.slow
def test_an_iphone_s_home_screen_app_asks_for_the_camera_once(join, server):
    ana = join(prelude=SPY + "navigator.standalone = true")
    for _ in range(2):
        ana.tap("Photograph the table")
        ana.tap("Done")
    assert ana.page.evaluate("tracks.map((one) => one.enabled)") == [False]


@pytest.mark.slow
def test_our_own_certificate_gives_the_camera_and_plain_http_works_after_it(browser, tmp_path):
    key = {"SERPENTINA_KEY": "a key for the tests"}
    with Server(tmp_path, "--https", **key) as server:
        assert "made its own certificate" in server.output
        link = server.link.replace("/?", "/play?")
        ana = Player(open_app(browser, link, ignore_https_errors=True))
        ana.tap("Photograph the table")
        expect(ana[".total"]).to_have_text("14")
    with ana.page.context, Server(tmp_path, **key) as server:
        assert not any(cookie["secure"] for cookie in ana.page.context.cookies())
        ana.page.goto(server.play_link)
        expect(ana[".total"]).to_have_text("14")
        assert ana.cards == EXAMPLE_CARDS
