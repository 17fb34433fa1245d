"""The server behind a proxy, and in another time zone than the phone."""

import threading
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player
from tests.harness import open_app
from tests.pictures import example, saved
from tests.serpentina.server.asking import phone_at
from tests.tables import EXAMPLE_CARDS

SIGN_IN = [
    "its own page",
    *(
        pytest.param(refusal, marks=pytest.mark.slow)
        for refusal in ("its own 401", "a redirect", "a redirect to another site")
    ),
]


class Proxy(BaseHTTPRequestHandler):
    """Passes requests on to the app, unless its server's settings say otherwise."""

    def answer(self):
        settings = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path == "/sign-in":
            return self.send(200, [("Content-Type", "text/html")], b"Sign in")
        if len(body) > settings.most_bytes:
            return self.send(413)
        if settings.refusal and self.path.startswith(settings.refused_path):
            return self.refuse(settings.refusal)
        with closing(HTTPConnection("127.0.0.1", settings.app_port)) as app:
            app.request(self.command, self.path, body, dict(self.headers))
            answer = app.getresponse()
            headers = [one for one in answer.getheaders() if one[0].lower() != "transfer-encoding"]
            return self.send(answer.status, headers, answer.read())

    def refuse(self, how):
        if "redirect" in how:
            site = f"http://localhost:{self.server.server_port}" * ("another site" in how)
            self.send(302, [("Location", f"{site}/sign-in")])
        else:
            self.send(401 if "401" in how else 200, [("Content-Type", "text/html")], b"Sign in")

    def send(self, status, headers=(), body=b""):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = answer  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture
def proxy(server):
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as http:
        http.app_port, http.most_bytes = server.port, float("inf")
        http.refusal, http.refused_path = None, "/api/"
        http.handle_error = lambda *_: None  # A request that the page has given up.
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield http
        http.shutdown()


@pytest.fixture
def ana(browser, server, proxy):
    link = server.play_link.replace(str(server.port), str(proxy.server_port))
    player = Player(open_app(browser, link))
    with player.page.context:
        yield player
    assert player.script_errors == []


def sign_in_and_reload(ana, proxy, button):
    """The proxy stops refusing only at the reload, so what arrives later survived the reload."""
    ana.page.route("**/play*", lambda route: (setattr(proxy, "refusal", None), route.continue_()))
    with ana.page.expect_navigation():
        ana[button].tap()


@pytest.mark.parametrize("refusal", SIGN_IN)
def test_a_sign_in_proxy_is_named_and_taps_and_photos_are_kept(ana, proxy, refusal):
    ana.start_match()
    proxy.refusal, proxy.refused_path = refusal, "/api/photo"
    ana.send()
    expect(ana["p.when-photo-blocked"]).to_be_visible()
    sign_in_and_reload(ana, proxy, "button.when-photo-blocked")
    expect(ana[".total"]).to_have_text("14")
    expect(ana[""]).to_have_attribute("data-busy", "")

    proxy.refusal, proxy.refused_path = refusal, "/api/"
    ana[".record"].tap()
    expect(ana[".when-blocked"].first).to_be_visible()
    ana.pause()
    sign_in_and_reload(ana, proxy, ".when-blocked button")
    ana.sees_totals(14, 0)


def test_a_backup_that_a_proxy_refuses_says_why(ana, proxy):
    ana.open_settings()
    proxy.refusal, proxy.refused_path = "its own page", "/api/restore"
    ana.send(bytes(20_000), "[data-pick=backup]")
    expect(ana["p.when-backup-blocked"]).to_be_visible()
    proxy.refusal, proxy.most_bytes = None, 10_000
    ana.pause()
    ana.send(bytes(20_000), "[data-local=pickAgain]")
    expect(ana[".when-too-large"]).to_be_visible()


def test_after_a_413_smaller_copies_are_sent_until_one_fits_or_none_is_left(ana, proxy):
    photo = saved(example().resize((4000, 3000)), quality=100)
    proxy.most_bytes = 10_000
    ana.send(photo)
    expect(ana[".when-too-large"]).to_be_visible()
    ana.tap(ana[".refused [data-local=abandon]"])
    proxy.most_bytes = 300_000
    ana.photograph(photo)
    assert ana.cards == EXAMPLE_CARDS


def test_a_match_has_the_phone_s_time(join, server):
    started = phone_at(server).start("Ana", "Boris").enter(3).match.started
    for zone in ("Pacific/Kiritimati", "Asia/Kathmandu"):
        phone = join(timezone_id=zone)
        phone.tap("Matches")
        phone.sees(f"{started.astimezone(ZoneInfo(zone)):%H:%M}")
