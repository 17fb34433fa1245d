"""The pocket edition's memory, in a page that plays by itself.

Playwright would have the tab keep a copy of all that it downloads.
"""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psutil

from serpentina.pocket.building.files import write_all
from tests.harness import OFFLINE_FLAGS, Site, find_browser

PATIENCE = 120  # Seconds.
PAGE = """<iframe src="%s/" width="360" height="640"></iframe><script type="module">
    const app = document.querySelector("iframe").contentWindow;
    const find = (selector) => app.serpentina?.root.querySelector(selector);
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const until = async (isSo) => { do await pause(50); while (!isSo()); };
    const tap = async (selector) => {
        await until(() => find(selector));
        find(selector).dispatchEvent(new app.MouseEvent("click", { bubbles: true }));
        await pause(420);
    };
    const measure = () => fetch("measure", { cache: "no-store" });
    await until(() => find("main"));
    %s
</script>"""


@contextmanager
def memory(site: Site, script: str, profile: Path, *flags: str) -> Iterator[Iterator[float]]:
    """Gives the megabytes each time that the script calls `measure`, from a first visit on."""
    write_all(site.root, {"index.html": (PAGE % (Site.PATH, script)).encode(), "measure": b""})
    command = [str(find_browser()), "--headless", "--no-first-run", f"--user-data-dir={profile}"]
    command += [*OFFLINE_FLAGS, *flags, *["--no-sandbox"] * (os.geteuid() == 0), f"{site.origin}/"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
        try:
            yield _readings(site, profile)
        finally:
            browser.terminate()


def _readings(site: Site, profile: Path) -> Iterator[float]:
    for done in count(site.asked.count("/measure")):
        deadline = time.monotonic() + PATIENCE
        while site.asked.count("/measure") <= done:
            if time.monotonic() > deadline:
                raise TimeoutError("The page has stopped playing.")
            time.sleep(0.01)
        yield tab_megabytes(profile)


def tab_megabytes(profile: Path) -> float:
    """What its process holds alone, workers included."""
    renderers = [
        process
        for process in psutil.Process().children(recursive=True)
        if "--type=renderer" in (line := " ".join(process.cmdline())) and str(profile) in line
    ]
    return max(process.memory_full_info().uss for process in renderers) / 1e6
