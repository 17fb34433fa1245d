"""A person with the app open in a real browser."""

from playwright.sync_api import expect

from tests.harness import wait_for_python
from tests.pictures import EXAMPLE_PHOTO

expect.set_options(timeout=60_000)  # Generous: these tests check what happens, never how fast.
# The page ignores a tap that follows another too quickly. Instead of sleeping, a test dates all
# later clicks a second further on.
SKIP_A_SECOND = """
if (!window.skipped) window.addEventListener("click", (event) => {
    Object.defineProperty(event, "timeStamp", { value: event.timeStamp + window.skipped });
}, true);
window.skipped = (window.skipped ?? 0) + 1000;
"""
LISTEN = """
window.said = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [{ lang: "en-US" }, { lang: "en-GB", localService: true }];
speechSynthesis.speak = ({ text, lang }) => text && said.push([text, lang]);
window.locks = 0;
navigator.wakeLock.request = async () => ++window.locks && { release: () => window.locks-- };
"""
SHARE_SHEET = """() => {
    navigator.canShare = () => true;
    navigator.share = async (data) => { window.shared = data; };
}"""


class Player:
    def __init__(self, page, frame=None):
        """`frame` holds the screens, if they are embedded in the page."""
        self.page, self.frame, self.script_errors = page, frame or page, []
        self.has_touch = page.evaluate("navigator.maxTouchPoints > 0")
        page.on("pageerror", lambda error: self.script_errors.append(error))

    def __getitem__(self, selector):
        return self.frame.locator(f".app {selector}")

    def button(self, name):
        scope = self[".dialog"] if self[".dialog"].count() else self[""]
        return scope.get_by_role("button", name=name).first

    def tap(self, target):
        """`target` is a button's name or a locator. Returns when the screen has answered."""
        target = self.button(target) if isinstance(target, str) else target
        target.tap() if self.has_touch else target.click()
        self.settle()
        self.pause()

    def pause(self):
        """So that the next tap is not taken for half of a double tap."""
        self[""].evaluate(f"() => {{ {SKIP_A_SECOND} }}")

    def settle(self):
        expect(self[""]).to_have_attribute("aria-busy", "false")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    @property
    def focused(self):
        return self[":focus"]

    def key(self, rank_or_suit):
        if rank_or_suit in "SHDC":
            return self[f".suits [data-suit={rank_or_suit}]"]
        return self[".ranks"].get_by_role("button", name=rank_or_suit, exact=True)

    def send(self, photo=EXAMPLE_PHOTO, button=".shutter"):
        with self.page.expect_file_chooser() as choosing:
            self[button].tap() if self.has_touch else self[button].click()
        if isinstance(photo, bytes):
            photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo}
        choosing.value.set_files(photo)
        return choosing.value.element

    def photograph(self, photo=EXAMPLE_PHOTO):
        if not self.has_touch:  # There the camera button opens the webcam.
            self.tap(self["[data-dialog=enter]"])
        self.send(photo, ".shutter" if self.has_touch else ".dialog [data-pick=file]")
        expect(self[".board"]).to_be_visible()
        expect(self[""]).to_have_attribute("data-busy", "")

    def start_match(self, first="Ana", second="Boris"):
        self.tap(self["[data-dialog=new_match]"])
        self["input[name=first]"].fill(first)
        self["input[name=second]"].fill(second)
        self.tap(self[".dialog .primary"])

    def enter_points(self, points):
        self.tap(self["[data-dialog=enter]"])
        self.tap(self["[data-dialog=points]"])
        self["input[name=points]"].fill(str(points))
        self.tap(self[".dialog .primary"])

    def pick(self, *ranks_and_suits):
        for key in ranks_and_suits:
            self.tap(self.key(key))

    def enter_by_hand(self):
        self.tap(self["[data-dialog=enter]"])
        self.tap(self["[data-do=tap_in]"])

    def type_table(self, text):
        self.enter_by_hand()
        self[".typing"].fill(text)
        self.press("Enter")

    def open_settings(self):
        self.tap(self["nav [data-page=matches]"])
        self.tap(self["[data-page=settings]"])

    def open_backup(self, file):
        self.open_settings()
        self.send(file, "[data-pick=backup]")

    def cell(self, place):
        return self[".board .card"].nth(place)

    @property
    def cards(self):
        return [card.get_attribute("data-card") for card in self[".pinned .board .card"].all()]

    def sees(self, text):
        expect(self["main"]).to_contain_text(text)

    def sees_totals(self, *totals):
        expect(self[".scoreboard .sum"]).to_have_text(list(map(str, totals)))

    def note(self, name):
        return self.page.locator(f"[data-note={name}]")

    def close_notes(self):
        while (button := self.page.locator("[data-does=close]:visible").first).count():
            button.click()

    def fits_the_screen(self):
        return self["main"].evaluate("main => main.scrollWidth <= main.clientWidth")


def new_tab(context, site):
    page = context.new_page()
    page.goto(site.link)
    page.wait_for_selector(".app main")
    return Player(page)


def started(player):
    """Once the pocket edition's Python has drawn the screen."""
    wait_for_python(player.page).evaluate("serpentina.outbox.refresh()")
    return player
