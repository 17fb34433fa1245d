"""What only the pocket edition has to do: keep matches and waiting photos, and decode photos."""

import pickle
import shutil
from base64 import b64decode, b64encode

import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from serpentina.storage.backup.restoring import restore
from tests.browser.players import new_tab, started
from tests.pictures import EXAMPLE_PHOTO, example, saved, without
from tests.serpentina.phones import sheets, stored_photos
from tests.serpentina.storage.test_versions import SAMPLES
from tests.tables import EXAMPLE_CARDS
from tests.vision.test_geometry import quads
from vision.crops import CORNER_FRAME, FACE_FRAME, INDEX_VIEW, LETTER_VIEW
from vision.photo import open_photo

pytestmark = pytest.mark.slow

# The steps that the overlay shows from now on, each once until another follows.
WATCH_STEPS = """() => {
    const { root } = serpentina;
    window.steps = [];
    new MutationObserver(() => steps.at(-1) === root.dataset.busy || steps.push(root.dataset.busy))
        .observe(root, { attributeFilter: ["data-busy"] });
}"""
STORED_PHOTOS = """() => import("./screens/static/scripts/pending-photo.js")
    .then(async ({ pendingPhotos }) => (await pendingPhotos.keys()).length)"""
OFFER_TO_INSTALL = """() => dispatchEvent(
    Object.assign(new Event("beforeinstallprompt"), { prompt: () => (window.wasPrompted = 1) }))"""
# Each runs in Python's worker.
WATCH_WRITES = """() => {
    const files = FileSystemSyncAccessHandle.prototype, { write } = files;
    self.written = self.refused = 0;
    files.write = function (bytes, where) {
        if (self.isFull && ++self.refused) throw new DOMException("No room", "QuotaExceededError");
        self.written += bytes.length;
        return write.call(this, bytes, where);
    };
}"""
# Notes each change that is made to one file while the other is not flushed.
WATCH_FLUSHES = """() => {
    const files = FileSystemSyncAccessHandle.prototype, { write, truncate, flush } = files;
    Object.assign(self, { unflushed: new Set(), changed: new Set(), tooEarly: 0 });
    for (const change of [write, truncate]) files[change.name] = function (...given) {
        self.changed.add(this);
        self.tooEarly += self.unflushed.add(this).size > 1;
        return change.apply(this, given);
    };
    files.flush = function () { self.unflushed.delete(this); flush.call(this); };
}"""
COUNT_DECODING = """() => {
    const decode = createImageBitmap;
    self.decoded = 0;
    self.createImageBitmap = (...given) => ++self.decoded && decode(...given);
}"""
NEVER_DECODE = "() => { self.createImageBitmap = () => new Promise(() => {}); }"
FREEZE_IN_MID_COMMIT = """() => {
    const files = FileSystemSyncAccessHandle.prototype, { write } = files;
    let database, pages = 0;
    files.write = function (bytes, where) {
        if (new TextDecoder().decode(bytes.slice(0, 6)) === "SQLite" && !where.at) database = this;
        if (this === database && ++pages === 4) for (console.log("frozen"); ; );
        return write.call(this, bytes, where);
    };
}"""
OVERWRITE_THE_DATABASE = """async () => {
    for await (const folder of (await navigator.storage.getDirectory()).values()) {
        const file = await (await folder.getFileHandle("serpentina.sqlite")).createWritable();
        await file.write("not a database, ".repeat(100));
        await file.close();
    }
}"""
RESAMPLE = """async ([given]) => (await import(location.href)).pyodide.runPython(`
import base64, pickle
from serpentina.pocket.picture import BrowserPicture
rgba, crops, sizes = pickle.loads(base64.b64decode("${given}"))
picture = BrowserPicture(rgba)
cut = [frame.cut(picture, quad) for frame, quad in crops]
shrunk = [picture.part(1, 2, 1200, 903).shrunk(size).rgb for size in sizes]
base64.b64encode(pickle.dumps((cut, shrunk))).decode()`)"""


def in_python(player, script, *given):
    return next(w for w in player.page.workers if "python" in w.url).evaluate(script, given)


def test_a_deal_from_a_photo_with_no_network_after_a_restart_of_the_browser(launch, site):
    with launch(site) as ana:
        assert started(ana).page.locator("aside").inner_text() == ""
        ana.start_match()
        expect(ana.note("kept_here")).to_be_visible()
        expect(ana.note("kept_here")).to_contain_text("A private window keeps nothing")
        ana.page.evaluate(OFFER_TO_INSTALL)
        ana.page.get_by_role("button", name="Install").tap()
        assert ana.page.evaluate("window.wasPrompted")
        ana.enter_points(5)
        session = ana.page.context.new_cdp_session(ana.page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    site.kill()
    with launch(site, offline=True) as ana:
        ana.photograph()
        ana.tap("Record 14 for Boris")
        ana.sees_totals(5, 14)
    with launch(site, offline=True) as ana:
        started(ana).tap("Score")
        ana.tap(ana[".ledger button"].last)
        assert ana[".photo image"].evaluate(
            "async (photo) => (await createImageBitmap(photo)).width"
        ) == min(1600, example().width)
        ana.open_settings()
        ana.tap("Pass the app on")
        ana.sees(site.link)
        ana.tap("Back")
        ana.page.get_by_text("Licences and source code").tap()
        expect(ana.page.locator("summary").first).to_have_text("Serpentina")


def test_two_tabs_share_one_match_and_neither_loses_a_photo(ana, site):
    context = ana.page.context
    ana.start_match()
    other = started(new_tab(context, site))
    ana.enter_points(5)
    other.sees_totals(5, 0)
    other.enter_points(7)
    ana.sees_totals(5, 7)

    for player, photo in (ana, EXAMPLE_PHOTO), (other, saved(without(8))):
        in_python(player, NEVER_DECODE)
        player.send(photo)
        expect(player[".when-reading"]).to_be_visible()
        stored = player.page.evaluate(STORED_PHOTOS)
    assert stored == 2
    ana.page.close()
    other.page.evaluate(
        "new BroadcastChannel(`serpentina${location.pathname}`).postMessage('replaced')"
    )
    other.sees("in the bin")
    assert other.cards == EXAMPLE_CARDS
    assert other.page.evaluate(STORED_PHOTOS) == 0


def test_a_tab_closed_in_the_middle_of_a_write_loses_nothing(launch, site):
    with launch(site) as ana:
        ana.start_match()
        ana.enter_points(5)
        ana.photograph()
        in_python(ana, FREEZE_IN_MID_COMMIT)
        with ana.page.expect_console_message(lambda message: message.text == "frozen"):
            ana[".record"].tap()
        ana.sees_totals(5, 0)
        context = ana.page.context
        ana.page.close()
        ana = started(new_tab(context, site))
        ana.sees_totals(5, 14)
        ana.sees("Deal 3 of 8")


def test_the_journal_and_the_database_reach_the_disk_in_turn(ana, site):
    in_python(ana, WATCH_FLUSHES)
    ana.start_match()
    assert in_python(ana, "self.changed.size") >= 2
    assert in_python(ana, "[self.tooEarly, self.unflushed.size]") == [0, 0]


def test_a_full_storage_says_so_and_a_deal_is_written_without_the_earlier_photos(ana, site):
    ana.start_match()
    ana.photograph()
    in_python(ana, WATCH_WRITES)
    in_python(ana, "self.isFull = true")
    ana[".record"].tap()
    expect(ana[".delivery-error"]).to_contain_text("storage is full")
    ana.sees_totals(0, 0)
    for page in ("matches", "settings"):
        ana[f"[data-page={page}]"].tap()
    with ana.page.expect_download() as download:
        ana.page.get_by_text("Back up everything").tap()
    assert b"Boris" in download.value.path().read_bytes()
    in_python(ana, "self.isFull = false")
    ana.tap(ana["nav [data-page=play]"])
    ana.sees_totals(14, 0)

    in_python(ana, COUNT_DECODING)
    in_python(ana, "self.isFull = true")
    ana.send(saved(example().resize((1400, 1050))))
    expect(ana["p.when-held"].first).to_be_visible()
    ana.page.evaluate(WATCH_STEPS)
    refused = in_python(ana, "self.refused")
    while in_python(ana, "self.refused") == refused:
        ana.page.wait_for_timeout(200)
    in_python(ana, "self.isFull = false")
    expect(ana[""]).to_have_attribute("data-busy", "")
    assert (in_python(ana, "self.decoded"), set(ana.page.evaluate("steps")) - {"held"}) == (1, {""})
    in_python(ana, "self.written = 0")
    ana.tap("Record it again")
    assert 0 < in_python(ana, "self.written") < 2 * EXAMPLE_PHOTO.stat().st_size


def test_a_damaged_database_can_be_saved_before_a_fresh_start(ana, site):
    ana.start_match()
    ana.page.evaluate(OVERWRITE_THE_DATABASE)
    ana.page.reload()
    ana.sees("The stored matches are damaged")
    with ana.page.expect_download() as download:
        ana.page.get_by_role("button", name="Save it").tap()
    assert download.value.path().read_bytes().startswith(b"not a database")
    ana.page.get_by_role("button", name="start afresh").tap()
    expect(ana[".shutter"]).to_be_visible()


def test_backups_go_both_ways_between_the_editions(ana, site, database, tmp_path):
    ana.open_settings()
    for sample in ("version-1.sqlite", "version-2.backup"):
        ana.send(SAMPLES / sample, "[data-pick=backup]")
        expect(ana[""]).to_have_attribute("data-busy", "")
        ana.tap(ana["[data-do=dismiss]"])
        restore(database, shutil.copy(SAMPLES / sample, tmp_path / sample))
    ana.tap(ana["nav [data-page=play]"])
    for answer in ("No", "Yes"):  # A download can be cancelled, and the page never learns of it.
        with ana.page.expect_download() as download:
            ana.tap(ana[".reminder a"])
        ana.note("is_saved").get_by_role("button", name=answer).tap()
        ana.settle()
    expect(ana[".reminder"]).to_have_count(0)
    copy = type(database)(tmp_path / "copy.sqlite")
    assert not restore(copy, download.value.path()).losses
    assert (sheets(copy), stored_photos(copy)) == (sheets(database), stored_photos(database))


def test_what_the_browser_decodes_and_what_it_says_of_the_rest(ana, site):
    whole = EXAMPLE_PHOTO.read_bytes()
    for photo, complaint in [
        (b"\0\0\0\x18ftypheic" + bytes(500), "choose a JPEG"),
        (whole[: len(whole) // 2], "it is damaged"),
        (saved(Image.new("L", (12000, 9500))), "110 megapixels"),
        (saved(example().resize((40, 30))), "only 40 × 30 pixels"),
    ]:
        ana.send(photo)
        ana.sees(complaint)
        ana.tap(ana["[data-do=dismiss]"])
    halved, quartered = (saved(example().resize(size)) for size in [(4000, 3000), (8000, 6000)])
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    sideways = saved(example().resize((5803, 4351)).transpose(Image.Transpose.ROTATE_90), exif=tags)
    large_png = saved(example().resize((3800, 2850)), "PNG", compress_level=0)
    for photo in (halved, quartered, sideways, large_png, whole[:-2], saved(example(), "WEBP")):
        ana.photograph(photo)
        assert ana.cards == EXAMPLE_CARDS
        expect(ana[".photo g"].first).to_have_attribute("transform", "rotate(0)")
        ana.tap("Discard")


def test_it_resamples_as_opencv_does_even_without_storage_and_says_that_nothing_is_kept(join, site):
    ana = join("table.test")
    expect(ana.note("unkept")).to_contain_text("Nothing will be kept")
    theirs, sizes = open_photo(EXAMPLE_PHOTO), [(320, 240), (512, 384), (97, 301)]
    frames = CORNER_FRAME, FACE_FRAME, INDEX_VIEW.frame, LETTER_VIEW.frame
    crops = [(one, quad) for one in frames for size in (30, 150, 500) for quad in quads(6, size)]
    rgba = np.pad(theirs.pixels, [(0, 0), (0, 0), (0, 1)], constant_values=255)
    given = b64encode(pickle.dumps((rgba, crops, sizes))).decode()
    cut, shrunk = pickle.loads(b64decode(in_python(ana, RESAMPLE, given)))
    for ours, (frame, quad) in zip(cut, crops, strict=True):
        assert np.abs(ours.astype(int) - frame.cut(theirs, quad)).max() <= 4
    for ours, size in zip(shrunk, sizes, strict=True):
        assert np.abs(ours.astype(int) - theirs.part(1, 2, 1200, 903).shrunk(size).rgb).max() <= 1
