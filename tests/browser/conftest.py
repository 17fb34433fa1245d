import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.players import Player
from tests.harness import Server, find_browser, open_app, start_browser

# To the browser this name is no loopback, so its pages lack all that needs a secure context.
HOME_NETWORK = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]
FAKE_WEBCAM = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]


@pytest.fixture(scope="package")
def browser():
    if not find_browser():
        reason = "no Chromium or Chrome on PATH or in SERPENTINA_BROWSER"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield start_browser(playwright, *FAKE_WEBCAM, *HOME_NETWORK)


@pytest.fixture
def server(tmp_path, browser):
    """With a key, as at a real table."""
    with Server(tmp_path, SERPENTINA_KEY="a key for the tests") as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def join(browser, server):
    """Opens the app on one more device."""
    players = []

    def opened(host="127.0.0.1", **device):
        link = server.link.replace("127.0.0.1", host)
        players.append(Player(open_app(browser, link, **device)))
        return players[-1]

    yield opened
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.script_errors] == []


@pytest.fixture
def ana(join):
    return join()
