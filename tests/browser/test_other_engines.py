from functools import partial

import pytest
from PIL import ExifTags, Image

from tests.browser.engines import firefox, webkit
from tests.harness import Server
from tests.pictures import EXAMPLE_PHOTO, example

pytestmark = pytest.mark.slow

# Uploads stall until the page is loaded again, so the photo is shrunk if it can be, and waits.
STALL_UPLOADS = """XMLHttpRequest.prototype.send = function (body) {
    this.abort = () => this.onloadend();
    window.sent = [...(window.sent ?? []), body.size];
}"""
# What WebKit's driver says when the page's process dies, as it very rarely does under Pyodide.
PROCESS_LOST = ["Could not parse script result", "page crash"]


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_photo_correction_record_and_reload(engine, tmp_path):
    example().resize((4000, 3000)).save(photo := tmp_path / "photo.jpg", quality=100)
    with Server(tmp_path, SERPENTINA_KEY="a key for the tests") as server, engine(tmp_path) as tab:
        tab.go(server.play_link)
        tab.tap("[data-dialog=new_match]")
        for field, name in (("first", "Ana"), ("second", "Boris")):
            tab.until(f"[name={field}]", f"return found.value = '{name}'")
        tab.tap(".dialog .primary")

        tab.run(STALL_UPLOADS)
        tab.photograph(photo)
        tab.until(".when-waiting")
        # WebKit shrinks the photo. Firefox must not, since that would make stripes of it.
        assert len(set(tab.run("return window.sent"))) == (2 if engine is webkit else 1)
        tab.go(server.play_link)
        tab.sees(".total", "14")

        tab.tap(".board [data-card='8S']")
        if engine is webkit:  # Its window is as narrow as a phone.
            tab.until("nav", "return !found.getClientRects().length")
        tab.tap("[data-rank='9'][data-do=press]")
        tab.tap(".suits [data-suit=S]")
        tab.sees(".total", "12")
        tab.tap(".record")
        tab.go(server.play_link)
        tab.sees(".sum", "12")
    assert "Traceback" not in server.output


@pytest.mark.flaky(reruns=1, only_rerun=PROCESS_LOST)
@pytest.mark.parametrize("engine", [webkit, partial(firefox, resists_fingerprinting=False)])
def test_the_pocket_edition(engine, site, tmp_path):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    sideways = example().resize((4000, 3000)).transpose(Image.Transpose.ROTATE_90)
    sideways.save(photo := tmp_path / "photo.jpg", exif=tags)
    with engine(tmp_path) as tab:
        tab.go(site.link)
        tab.photograph(photo)
        tab.sees(".total", "14")
        assert tab.until(".photo g", "return found.getAttribute('transform')") == "rotate(0)"
        tab.tap(".board [data-card='8S']")
        tab.tap("[data-rank='9'][data-do=press]")
        tab.tap(".suits [data-suit=S]")
        tab.sees(".total", "12")
        is_kept = tab.run("return document.querySelector('[data-note=unkept]').hidden")
        assert is_kept == (engine is not webkit)  # Whose window is a private one.
        if is_kept:
            site.kill()
            tab.go(site.link)
            tab.tap("[data-do=undo]")
            tab.sees(".total", "14")


def test_the_pocket_edition_says_when_firefox_hides_the_photo_from_it(site, tmp_path):
    with firefox(tmp_path) as tab:
        tab.go(site.link)
        tab.photograph(EXAMPLE_PHOTO)
        tab.until(".notice", "return found.textContent.includes('to resist fingerprinting')")
