"""The Streamlit app that a computer gets."""

import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player
from tests.harness import FAKE_CAMERA, LAPTOP, ROOT, Server, start_browser
from tests.pictures import EXAMPLE_PHOTO

# Each of these lines would break the app, or make it ask another address, if it took effect.
USERS_OWN_SETTINGS = """
global.developmentMode = true
browser.gatherUsageStats = true
client.showSidebarNavigation = false
runner.enforceSerializableSessionState = true
theme.base = "no-such-theme.toml"
theme.font = "Other:http://127.0.0.1:1/font.css"
[server]
baseUrlPath = "elsewhere"
allowedHosts = ["elsewhere.test"]
sslCertFile = "no-such.pem"
sslKeyFile = "no-such.key"
xsrfCookieSameSite = "none"
maxUploadSize = 0
maxMessageSize = 0
"""


class Computer(Player):
    def __init__(self, browser, link):
        page, self.asked = browser.new_context(**LAPTOP).new_page(), []
        page.context.on("request", lambda request: self.asked.append(request.url))
        page.on("console", lambda note: "Content Sec" in note.text and self.asked.append(note.text))
        super().__init__(page, page.frame_locator("iframe"))
        page.goto(link)

    def open(self, title):
        self.page.get_by_role("link", name=title).click()

    def drop(self, *files):
        self.page.locator("input[type=file]").set_input_files(files)

    def asked_beyond(self, origin):
        return [url for url in self.asked if not url.startswith((origin, "data:", "blob:"))]


@pytest.fixture(scope="module")
def browser(playwright):
    with start_browser(playwright, *FAKE_CAMERA) as started:
        yield started


@pytest.fixture
def computer(browser, server):
    opened = Computer(browser, server.link)
    with opened.page.context:
        yield opened
    assert (opened.script_errors, opened.asked_beyond(server.origin)) == ([], [])


def test_table_keeps_a_match_with_files_the_webcam_and_downloads(computer):
    computer.start_match()
    expect(computer["nav"]).to_be_in_viewport(ratio=1)
    assert computer.page.locator("iframe").bounding_box()["height"] > 640
    expect(computer.page.get_by_test_id("stMainMenu")).to_be_hidden()
    computer.photograph()
    computer.tap("Record 14 for Ana")
    computer.page.reload()
    computer.sees_totals(14, 0)

    expect(computer.button("Watch the table")).to_be_visible()
    computer.tap("Photograph the table")
    expect(computer["video"]).not_to_have_js_property("videoWidth", 0)
    expect(computer.focused).to_have_accessible_name("Take the photo")
    computer.press("Enter")
    computer.sees("No face-up cards")  # Chromium's test pattern holds none.

    computer.open_settings()
    with computer.page.expect_download() as download:
        computer["a[href='api/backup']:visible"].click()
    assert download.value.path().stat().st_size > 10_000


def test_photos_are_read_corrected_downloaded_and_sent_to_the_match(computer, tmp_path):
    page = computer.page
    computer.start_match()
    computer.open("Photos")
    (text := tmp_path / "beleške; 1.txt").write_text("no photo")
    computer.drop(EXAMPLE_PHOTO, text)
    expect(page.get_by_text("The file is not a photo")).to_be_visible()
    expect(page.get_by_text("2 · beleške; 1.txt")).to_be_visible()

    picture = page.get_by_role("img", name="each card's outline")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    address = picture.evaluate("image => image.src")
    with page.context.browser.new_context() as stranger:
        assert stranger.request.get(address).status == 401

    page.set_viewport_size({"width": 900, "height": 768})  # Half of a screen.
    card = page.get_by_role("button", name="8♠")
    is_unclipped = "p => p.parentNode.scrollWidth <= p.parentNode.clientWidth"
    page.wait_for_function(is_unclipped, arg=card.locator("p").element_handle())
    picker = page.get_by_role("dialog")
    # The whole deck shows wherever the card lies in the window, and the same choice works twice.
    for old, new, place, total in (
        ("8♠", "9♠", "end", 12),
        ("9♠", "8♠", "center", 14),
        ("8♠", "9♠", "end", 12),
    ):
        card = page.get_by_role("button", name=old)
        card.evaluate("(card, block) => card.scrollIntoView({ block })", place)
        card.click()
        for corner in ("A♣", "K♠"):
            expect(picker.get_by_role("radio", name=corner)).to_be_in_viewport(ratio=1)
        picker.get_by_role("radio", name=new).click()
        expect(picker).to_be_hidden()
        expect(page.get_by_role("heading", name=f"{total} points")).to_be_visible()
    page.get_by_role("button", name="5♥").click()
    picker.get_by_role("button", name="Close").click()
    expect(picker).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("button", name="ZIP").click()
    assert b'"1 \xc2\xb7 example.jpg",12,' in zipfile.ZipFile(download.value.path()).read(
        "results.csv"
    )

    page.get_by_role("button", name="Send to the match").click()
    computer.tap("Record 12 for Ana")
    computer.sees_totals(12, 0)

    computer.open("Photos")
    expect(page.get_by_role("heading", name="12 points")).to_be_visible()
    page.get_by_text("Use the webcam").first.click()
    expect(page.locator("video")).not_to_have_js_property("videoWidth", 0)
    page.get_by_role("button", name="Take photo").click()
    expect(page.get_by_text("No face-up cards")).to_be_visible()


@pytest.mark.parametrize("by_streamlit_run", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_user_s_own_streamlit_settings_do_no_harm(browser, tmp_path, by_streamlit_run):
    (home := tmp_path / "home" / ".streamlit").mkdir(parents=True)
    (home / "config.toml").write_text(USERS_OWN_SETTINGS)
    homes = dict.fromkeys(["HOME", "USERPROFILE"], str(home.parent))
    server = Server(tmp_path, SERPENTINA_DATA_DIR=str(tmp_path), **homes)
    if by_streamlit_run:
        server.command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
        server.command.append(f"--server.port={server.port}")
    with server:
        computer = Computer(browser, server.origin)
        with computer.page.context:
            expect(computer[".shutter"]).to_be_visible()
            computer.open("Photos")
            computer.drop(EXAMPLE_PHOTO)
            expect(computer.page.get_by_role("heading", name="14 points")).to_be_visible()
    assert computer.asked_beyond(server.origin) == []
    assert "Traceback" not in server.output
