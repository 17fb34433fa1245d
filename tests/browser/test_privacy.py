from playwright.sync_api import expect

from tests.harness import PHONE


def test_a_browser_without_the_key_is_told_what_to_do(browser, server):
    with browser.new_context(**PHONE) as stranger:
        page = stranger.new_page()
        assert page.goto(server.origin).status == 401
        expect(page.locator("body")).to_contain_text("Scan the QR code")
        page.goto(server.link)
        assert page.goto(server.origin).status == 200


def test_the_page_asks_no_other_host_and_opens_no_websocket(ana, edition):
    asked = []
    ana.page.context.on("request", lambda request: asked.append(request.url))
    ana.page.on("websocket", lambda socket: asked.append(socket.url))
    ana.page.on("console", lambda note: "Content Security" in note.text and asked.append(note.text))
    ana.page.reload()
    ana.photograph()
    for tab in ("matches", "rules", "settings", "phone"):
        ana.tap(ana[f"[data-page={tab}]"])
    assert any(url.endswith(("/api/photo", "/runtime/ort.wasm")) for url in asked)
    assert [url for url in asked if not url.startswith((edition.origin, "data:", "blob:"))] == []
