"""Downloading and updating the pocket edition, from hosts that are not all that they might be."""

import gzip
import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from scoring.errors import InputError
from serpentina.pocket.building.bundles import python_files
from serpentina.pocket.building.dependencies import Downloads
from serpentina.words import Words
from tests.browser.engines import required
from tests.browser.players import Player, started
from tests.browser.test_pocket import WATCH_STEPS
from tests.harness import PHONE, ROOT, Site, open_app
from tests.tables import EXAMPLE_CARDS

pytestmark = pytest.mark.slow

LAST_RELEASE = "fe167a2"
# The connection breaks in the middle of one file, until the test lets it through.
BREAKING = """const send = fetch;
window.fetch = (url, ...rest) => url.endsWith("face.onnx") && !localStorage.isMended
    ? Promise.resolve(new Response(new ReadableStream({ pull: (body) => body.error() })))
    : send(url, ...rest);
"""


def listing(site):
    return json.loads((site.folder / "release.json").read_text())


def publish(site, name):
    """Another release, which differs in its page alone."""
    page = (site.folder / "index.html").read_bytes()
    site.rebuild("index.html", page.replace(listing(site)["id"].encode(), name.encode()), id=name)


def fetches(site, name):
    return sum(path.endswith(name) for path in site.asked)


def test_the_first_download_is_small(site):
    files = [(site.folder / name).read_bytes() for name in listing(site)["files"]]
    assert 10e6 < sum(len(gzip.compress(content, 6)) for content in files) <= 16e6


@pytest.mark.parametrize("late_import", ["import difflib", "np.random.default_rng()"])
def test_the_build_fails_if_our_code_needs_a_module_that_is_left_out(built_site, late_import):
    own = {
        "serpentina/pocket/starting.py": (ROOT / "serpentina/pocket/starting.py").read_bytes(),
        "serpentina/pocket/host.py": f"import numpy as np\ndef later(): {late_import}".encode(),
        "serpentina/__init__.py": b"",
        "serpentina/pocket/__init__.py": b"",
    }
    with pytest.raises(InputError) as caught:
        python_files(Downloads(), own)
    assert re.search(r"No module named '(difflib|numpy.random)'", Words().error(caught.value))


def test_on_a_meddling_host_a_photo_waits_through_an_interrupted_download(browser, own_site):
    for file in [*own_site.folder.rglob("[_.]*")]:  # As GitHub Pages does.
        shutil.rmtree(file) if file.is_dir() else file.unlink(missing_ok=True)
    for page in own_site.folder.glob("*.html"):
        page.write_bytes(page.read_bytes().replace(b"<meta", b"<script>1</script>\n<meta", 1))
    ana = Player(open_app(browser, own_site.link, BREAKING))
    with ana.page.context:
        expect(ana.note("interrupted")).to_be_visible()
        ana.send()
        expect(ana[".when-downloading"]).to_be_visible()
        ana.page.reload()
        expect(ana[".when-downloading"]).to_be_visible()
        ana.page.evaluate(WATCH_STEPS)
        expect(ana.note("interrupted")).to_be_visible()
        assert 0 < ana.page.locator("progress").evaluate("bar => bar.value") < 1
        ana.page.evaluate("localStorage.isMended = true")
        expect(ana[".total"]).to_have_text("14")
        expect(ana[""]).to_have_attribute("data-busy", "")
        assert ana.page.evaluate("steps")[-3:] == ["waiting", "reading", ""]
        assert set(ana.page.evaluate("steps")[:-3]) <= {"downloading"}
        assert fetches(own_site, "ort.wasm") == 1
        assert ana.page.locator("aside").inner_text() == ""


def test_a_changed_file_is_named_and_left_alone_until_the_player_tries_again(browser, own_site):
    content = (changed := own_site.folder / "python" / "app.tar.zst").read_bytes()
    changed.write_bytes(content[:-1000])
    ana = Player(open_app(browser, own_site.link))
    with ana.page.context:
        expect(ana.note("broken")).to_contain_text("python/app.tar.zst")
        expect(ana.note("interrupted")).to_be_hidden()
        ana.page.wait_for_timeout(5000)  # Longer than any pause between tries.
        assert fetches(own_site, "app.tar.zst") == 3
        expect(ana[".shutter"]).to_be_visible()
        expect(ana[".delivery-error"]).to_be_hidden()  # No tap is waiting for Python.
        changed.write_bytes(content)
        (own_site.folder / "networks" / "face.onnx").rename(own_site.folder / "elsewhere")
        ana.page.evaluate("""caches.open(location.href).then(async (cache) => {
            const { files } = await (await fetch("release.json")).json();
            await cache.delete(`kept/${files["networks/face.onnx"].hash}`);
        })""")
        ana.note("broken").get_by_role("button", name="Try again").tap()
        expect(ana.note("broken")).to_contain_text("networks/face.onnx")
        ana.start_match()
        ana.sees_totals(0, 0)
        assert fetches(own_site, "pyodide.asm.wasm") == 1


@pytest.mark.parametrize("content", [None, b"export {"])
def test_a_script_of_the_page_that_is_missing_or_spoilt_is_named(browser, own_site, content):
    script = own_site.folder / "screens/static/scripts/morph.js"
    script.write_bytes(content) if content else script.unlink()
    with browser.new_context(**PHONE) as context:
        (page := context.new_page()).goto(own_site.link)
        expect(page.locator("[data-note=broken]")).to_be_visible()
        expect(page.locator("[data-note=broken]")).to_contain_text("scripts/morph.js")


@pytest.fixture
def last_release(tmp_path):
    git = [required(shutil.which("git"), "git"), "archive", "--format=zip", LAST_RELEASE]
    source = subprocess.run(git, cwd=ROOT, capture_output=True).stdout
    required(bool(source), "The project's history")
    (tmp_path / "source.zip").write_bytes(source)
    shutil.unpack_archive(tmp_path / "source.zip", tmp_path / "source")
    site = Site(tmp_path / "www")
    build = [sys.executable, "-m", "serpentina", "pocket", site.folder]
    subprocess.run(build, cwd=tmp_path / "source", check=True)
    with site:
        yield site


def test_the_last_release_updates_with_its_matches_and_an_open_deal(
    launch, last_release, built_site
):
    def release():
        return ana.page.locator("html")

    site = last_release
    with launch(site) as ana:
        started(ana).start_match()
        ana.close_notes()
        ana.tap(ana["[data-dialog=points]"])
        ana["input[name=points]"].fill("5")
        ana.tap(ana[".dialog .primary"])
        ana.photograph()
        shutil.rmtree(site.folder)
        shutil.copytree(built_site / Site.PATH, site.folder)
        ana.page.reload()
        ana.page.wait_for_function("window.pocket?.installation.next", timeout=120_000)
        expect(ana.note("update")).to_be_hidden()
        # As when the player updates in a second tab, whose screen has not yet heard of the deal.
        ana.page.evaluate("void pocket.installation.update()")
        expect(release()).to_have_attribute("data-release", listing(site)["id"])
        expect(ana.note("updating")).to_be_visible()
        expect(ana.button("Record 14 for Boris")).to_be_visible()
        expect(ana[".photo image"]).to_have_count(1)
        assert ana.cards == EXAMPLE_CARDS

        publish(site, "second")
        site.asked.clear()
        for _ in range(2):
            ana.page.reload()
            ana.page.wait_for_function("window.pocket?.installation.next", timeout=120_000)
        expect(release()).not_to_have_attribute("data-release", "second")
        expect(ana.note("update")).to_be_hidden()
        assert fetches(site, ".wasm") == 0
        ana.tap("Record 14 for Boris")
        ana.note("update").get_by_role("button").tap()
        expect(release()).to_have_attribute("data-release", "second")

        publish(site, "third")
        ana.page.reload()
        expect(ana.note("update")).to_be_visible()
        site.kill()
        ana.page.reload()
        expect(release()).to_have_attribute("data-release", "third")
        started(ana).sees_totals(5, 14)
        assert ana.script_errors == []
