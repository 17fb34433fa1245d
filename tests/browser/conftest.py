import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.engines import required
from tests.browser.players import Player, new_tab
from tests.harness import (
    Server,
    Site,
    find_browser,
    open_app,
    open_profile,
    start_browser,
    wait_for_python,
)

# A page at table.test is not a secure context, just like one served over a home network.
HOME_NETWORK = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]
MAIN_FLOW = "test_two_taps_take_a_photo_to_a_recorded_deal_over_plain_http"


def pytest_generate_tests(metafunc):
    """A test runs against both editions, unless it asks for the server or the site itself.

    The pocket edition takes seconds to start, so its run of a shared test is marked as slow.
    A test of what no host can change, such as focus or a double tap, asks for the server.
    """
    if "edition" in (names := metafunc.fixturenames):
        asked = [edition for edition in ("server", "site") if edition in names]
        is_main_flow = metafunc.function.__name__ == MAIN_FLOW
        both = ["server", pytest.param("site", marks=() if is_main_flow else pytest.mark.slow)]
        metafunc.parametrize("edition", asked or both, indirect=True)


@pytest.fixture(scope="package")
def playwright():
    required(find_browser(), "Chromium or Chrome, on PATH or in SERPENTINA_BROWSER,")
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    return start_browser(playwright, *HOME_NETWORK)


@pytest.fixture(scope="package")
def built_site(tmp_path_factory):
    required(shutil.which("npm"), "npm, which builds the pocket edition,")
    return Site.built(tmp_path_factory.mktemp("site")).root


@pytest.fixture
def site(built_site):
    with Site(built_site) as running:
        yield running


@pytest.fixture
def own_site(built_site, tmp_path):
    """One that a test may change."""
    with Site(shutil.copytree(built_site, tmp_path / "site")) as running:
        yield running


@pytest.fixture
def launch(playwright, tmp_path):
    """Opens a site in a browser whose storage outlasts it."""

    @contextmanager
    def browser(site, **options):
        with open_profile(playwright, tmp_path / "profile", **options) as context:
            yield new_tab(context, site)

    return browser


@pytest.fixture
def edition(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def server(tmp_path):
    """With a key, as at a real table."""
    with Server(tmp_path, SERPENTINA_KEY="a key for the tests") as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def join(browser, edition):
    """Opens the app on one more device."""
    players = []

    def opened(host="127.0.0.1", **device):
        link = edition.play_link.replace("127.0.0.1", host)
        players.append(Player(open_app(browser, link, **device)))
        if isinstance(edition, Site):
            wait_for_python(players[-1].page)
            players[-1].close_notes()
        return players[-1]

    yield opened
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.script_errors] == []


@pytest.fixture
def ana(join):
    return join()
