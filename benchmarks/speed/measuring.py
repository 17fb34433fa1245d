"""Stopwatches, and a result with its target."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from PIL import Image

from tests.harness import ROOT, Server

EXAMPLE = ROOT / "serpentina" / "screens" / "static" / "example.jpg"
# A child's rusage would include its parent's peak, so the child reports its own as it exits.
REPORT_PEAK = """import atexit, sys
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read().split("VmHWM:")[1]))
"""
SCORE = "import sys; sys.argv[1:1] = ['score']; import serpentina.__main__"


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    limit: float | None = None

    @property
    def is_missed(self) -> bool:
        return self.limit is not None and bool(self.value > self.limit)

    def __str__(self) -> str:
        def written(number: float | None) -> str:
            return "" if number is None else f"{number:.{2 * (self.unit == '×')}f} {self.unit}"

        return f"| {self.name} | {written(self.value)} | {written(self.limit)} |"


def report(figures: Iterable[Figure]) -> None:
    print("| Measure | Result | At most |\n| --- | --- | --- |")
    missed = []
    for figure in figures:
        print(figure, flush=True)
        missed += [figure.name] * figure.is_missed
    if missed:
        raise SystemExit("Missed: " + "; ".join(missed))


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def post(server: Server, route: str, content: bytes) -> None:
    headers = {"Content-Type": "application/json", "X-Message": json.dumps({"id": uuid4().hex})}
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("POST", f"/api/{route}", content, headers)
        answer = connection.getresponse()
        answer.read()
        if answer.status != 200:
            raise RuntimeError(f"{route}: {answer.status}")


def cold_run(script: str, photo: Path) -> tuple[float, float]:
    """The milliseconds and the peak megabytes of a new Python process. Needs Linux."""
    command = [sys.executable, "-c", REPORT_PEAK + script, str(photo)]
    # An installed package has its bytecode. Compiling it on every run would flatter us.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    done = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, check=True
    )
    elapsed = (time.perf_counter() - start) * 1000
    return elapsed, int(done.stderr.split("kB")[0].split()[-1]) * 1.024 / 1000


def phone_photo(folder: Path) -> Path:
    """The example at 12 megapixels, with grain so that its file is as large as a real one."""
    picture = Image.open(EXAMPLE).resize((4000, 3000), Image.Resampling.BICUBIC)
    grain = Image.effect_noise(picture.size, 64).convert("RGB")
    Image.blend(picture, grain, 0.05).save(folder / "photo.jpg", quality=92)
    return folder / "photo.jpg"
