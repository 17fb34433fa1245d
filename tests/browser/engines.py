"""WebKitGTK and Firefox as Debian has them, which Playwright cannot drive."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.options import Options
from selenium.webdriver.webkitgtk.service import Service

from tests.browser.players import SKIP_A_SECOND
from tests.harness import free_port

TIMEOUT_SECONDS = 90
FIND = "const found = window.serpentina?.root.querySelector(arguments[0]);"
# So that Firefox asks no other host for anything.
OFFLINE_FIREFOX = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
}


def required(program, name="That browser"):
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return str(program)


class Tab:
    def __init__(self, run, go, click, give_file):
        self.run, self.go, self._click, self._give_file = run, go, click, give_file

    def until(self, selector, script="return found.getClientRects().length > 0"):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (answer := self.run(f"{FIND} if (!found) return null; {script}", selector)):
            assert time.monotonic() < deadline, f"{selector}: {script}"
            time.sleep(0.1)
        return answer

    def sees(self, selector, text):
        self.until(selector, f"return found.textContent.trim() === '{text}'")

    def tap(self, selector):
        """Clicks by coordinates, since WebDriver cannot click inside a shadow root."""
        self.until(selector)
        middle = """found.scrollIntoView({block: "center"});
            const box = found.getBoundingClientRect();
            return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)]"""
        self._click(*self.until(selector, middle))
        self.until(".screen", "return found.parentNode.getAttribute('aria-busy') === 'false'")
        self.run(SKIP_A_SECOND)

    def photograph(self, file):
        self._give_file(self.until("input[name=file]", "return found"), str(file))


@contextmanager
def webkit(_):
    """Under WebDriver, WebKitGTK opens a private window."""
    options = Options()
    found = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = required(next(found, None))
    options.add_argument("--automation")
    command = [required(shutil.which("Xvfb")), "-displayfd", "1", "-screen", "0", "800x900x24"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        software = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        service = Service(
            required(shutil.which("WebKitWebDriver")), env=os.environ | display | software
        )
        driver = webdriver.WebKitGTK(options, service)
        stack.callback(driver.quit)
        driver.set_window_size(500, 800)

        def click(x, y):
            actions = webdriver.ActionChains(driver, duration=0)
            actions.w3c_actions.pointer_action.move_to_location(x, y).click()
            actions.perform()

        yield Tab(
            driver.execute_script, driver.get, click, lambda field, file: field.send_keys(file)
        )


class Marionette:
    """Firefox's own protocol. Mozilla's client for it does not import on Python 3.13."""

    def __init__(self, port):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        self.connection = socket.socket()
        while self.connection.connect_ex(("127.0.0.1", port)):
            assert time.monotonic() < deadline
            time.sleep(0.2)
        self.stream = self.connection.makefile("rb")
        self._receive()

    def _receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def __call__(self, command, **arguments):
        packet = json.dumps([0, 0, f"WebDriver:{command}", arguments]).encode()
        self.connection.sendall(b"%d:%s" % (len(packet), packet))
        _, _, error, answer = self._receive()
        assert not error, error
        return answer.get("value")

    def close(self):
        self.stream.close()
        self.connection.close()


@contextmanager
def firefox(folder, resists_fingerprinting=True):
    """With `resistFingerprinting`, reading a canvas gives stripes in place of its pixels."""
    program, port = required(shutil.which("firefox-esr") or shutil.which("firefox")), free_port()
    settings = {"marionette.port": port, "privacy.resistFingerprinting": resists_fingerprinting}
    settings |= OFFLINE_FIREFOX
    (profile := folder / "profile").mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(to)});\n" for name, to in settings.items())
    (profile / "user.js").write_text("".join(lines))
    with ExitStack() as stack:
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        stack.callback((ask := Marionette(port)).close)
        ask("NewSession")

        def click(x, y):
            press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            moves = [{"type": "pointerMove", "x": x, "y": y}, *press]
            ask("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

        yield Tab(
            lambda script, *arguments: ask("ExecuteScript", script=script, args=arguments),
            lambda link: ask("Navigate", url=link),
            click,
            lambda field, file: ask("ElementSendKeys", id=next(iter(field.values())), text=file),
        )
