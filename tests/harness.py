"""The real app on loopback, and a browser to use it with. The benchmarks use it too."""

import hashlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Page, Playwright

from serpentina.pocket.building.site import build

ROOT = Path(__file__).parent.parent
SERPENTINA = (sys.executable, "-m", "serpentina")
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FAKE_CAMERA = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
OFFLINE_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    def __init__(
        self, folder: Path, *flags: str, program: Sequence[str] = SERPENTINA, **environment: str
    ) -> None:
        self.folder, self.port = folder, free_port()
        self.origin, self.log = f"http://127.0.0.1:{self.port}", folder / "server.log"
        self.command = [*program, "serve", "--no-browser", "--port", str(self.port), *flags]
        self.command += ["--data-dir", str(folder)]
        self.working_folder = folder
        self.environment = {**os.environ, "SERPENTINA_KEY": "", "PYTHONUTF8": "1", **environment}

    def start(self) -> "Server":
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, env=self.environment, cwd=self.working_folder
            )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def output(self) -> str:
        return self.log.read_text(encoding="utf-8")

    @property
    def link(self) -> str:
        """As printed at the start, with the key if there is one."""
        return str(re.findall(r"https?://127\S+", self.output)[0])

    @property
    def play_link(self) -> str:
        """The plain page, which a computer gets only by asking for it."""
        return self.link.replace(f"{self.origin}/", f"{self.origin}/play")

    __enter__ = start

    def __exit__(self, *_: object) -> None:
        self.kill()


class Site:
    """The pocket edition under a sub-path of a plain static server."""

    PATH = "games/serpentina"

    def __init__(self, root: Path) -> None:
        self.root, self.folder, self.port = root, root / self.PATH, free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.link = self.play_link = f"{self.origin}/{self.PATH}/"
        self.asked: list[str] = []

    @classmethod
    def built(cls, root: Path) -> "Site":
        build(root / cls.PATH)
        return cls(root)

    def rebuild(self, path: str, content: bytes, **release: str) -> None:
        """As if the build had given that file."""
        for name in [path, *[f"{path}.bin"] * path.endswith(".html")]:
            (self.folder / name).write_bytes(content)
        listing = json.loads((self.folder / "release.json").read_text())
        listing["files"][path]["hash"] = hashlib.sha256(content).hexdigest()
        (self.folder / "release.json").write_text(json.dumps(listing | release))

    def start(self) -> "Site":
        asked = self.asked

        class RecordingHandler(SimpleHTTPRequestHandler):
            def log_message(self, *_: object) -> None:
                asked.append(self.path)

        self.http = ThreadingHTTPServer(
            ("127.0.0.1", self.port), partial(RecordingHandler, directory=self.root)
        )
        self.http.handle_error = lambda *_: None  # A tab that closes in mid-download.
        threading.Thread(target=self.http.serve_forever, daemon=True).start()
        return self

    def kill(self) -> None:
        self.http.shutdown()
        self.http.server_close()

    __enter__ = start

    def __exit__(self, *_: object) -> None:
        self.kill()


def find_browser() -> str | None:
    return os.environ.get("SERPENTINA_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )


def start_browser(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(executable_path=find_browser(), args=[*OFFLINE_FLAGS, *flags])


def camera_flags(film: Path) -> list[str]:
    """For a camera that shows an MJPEG file over and over, at 30 frames a second."""
    return [*FAKE_CAMERA, f"--use-file-for-fake-video-capture={film}"]


def start_with_camera(playwright: Playwright, film: Path, *flags: str) -> Browser:
    return start_browser(playwright, *camera_flags(film), *flags)


def open_app(browser: Browser, link: str, prelude: str = "", **device: Any) -> Page:
    """Opens the app in a new browser context, by default a small phone's."""
    page = browser.new_context(**(device if "viewport" in device else PHONE | device)).new_page()
    page.add_init_script(prelude)
    page.goto(link)
    page.wait_for_selector(".app main", timeout=60_000)
    return page


def first_load_bytes(browser: Browser, link: str) -> int:
    """All that a new phone receives, headers included, until its first poll is answered."""
    with browser.new_context(**PHONE) as context:  # type: ignore[arg-type]
        page, sizes = context.new_page(), []
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda one: sizes.append(one["encodedDataLength"]))
        network.send("Network.enable")
        page.goto(link)
        page.wait_for_selector(".app main")
        page.evaluate("serpentina.outbox.refresh()")
    return int(sum(sizes))


def open_profile(
    playwright: Playwright, folder: Path, *flags: str, **device: Any
) -> BrowserContext:
    """A browser with a profile on disk, so that its storage survives a restart."""
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=find_browser(), args=[*OFFLINE_FLAGS, *flags], **PHONE | device
    )


def wait_for_python(page: Page) -> Page:
    page.wait_for_function("window.pocket?.engine.ready.then(() => true)", timeout=120_000)
    return page
