"""The peak memory of `serpentina score` and of the server, on the largest photos and on many."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from math import isqrt
from pathlib import Path
from typing import Any

import pillow_heif
from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.speed.measuring import EXAMPLE, SCORE, Figure, cold_run, phone_photo, post
from tests.harness import Server, start_browser
from vision.photo import LIMITS, MAX_BUFFERED_SAMPLES
from vision.picture import MEGA

AT_ONCE, DROPPED = 10, 50
FORMS: list[tuple[str, str, dict[str, Any]]] = [
    ("JPEG", "RGB", {}),
    ("JPEG", "RGB", {"progressive": True}),
    ("PNG", "RGBA", {"compress_level": 1}),
    ("WEBP", "RGBA", {"method": 0}),
    ("HEIF", "RGBA", {"enc_params": {"preset": "ultrafast"}, "chroma": 444}),
    ("AVIF", "RGBA", {"speed": 10, "subsampling": "4:4:4"}),
]


def measure(scratch: Path) -> Iterator[Figure]:
    pillow_heif.register_heif_opener()
    for kind, mode, options in FORMS:
        pixels = LIMITS[kind].megapixels * MEGA
        if progressive := "progressive" in options:
            pixels = min(pixels, MAX_BUFFERED_SAMPLES * 2 // 3)
        unit, file = isqrt(pixels // 12), scratch / f"largest.{kind}"
        picture = Image.open(EXAMPLE).convert(mode)
        if mode == "RGBA":
            picture.putalpha(250)  # Encoders drop a channel that is wholly opaque.
        picture.resize((4 * unit, 3 * unit), Image.Resampling.NEAREST).save(file, kind, **options)
        name = f"{'progressive ' * progressive}{kind}, {mode}, {pixels // MEGA} megapixels"
        yield Figure(f"Peak memory: {name}", cold_run(SCORE, file)[1], "MB", 1000)
    files = sorted(scratch.glob("largest.*"))
    with Server(scratch) as server, ThreadPoolExecutor(AT_ONCE) as phones:
        contents = [file.read_bytes() for file in islice(cycle(files), AT_ONCE)]
        list(phones.map(partial(post, server, "photo"), contents))
        peak = _peak_megabytes(server)
    yield Figure(f"Peak memory: the server, with {AT_ONCE} such files at once", peak, "MB", 1200)
    yield photos_page(scratch)


def photos_page(scratch: Path) -> Figure:
    photo = phone_photo(scratch)
    with Server(scratch) as server, sync_playwright() as playwright:
        page = start_browser(playwright).new_page()
        page.goto(f"{server.origin}/photos")
        page.set_input_files("input[type=file]", [photo] * DROPPED)
        page.get_by_text(f"{DROPPED} photos").wait_for(timeout=600_000)
        name = f"Peak memory: the server, with {DROPPED} 12-megapixel photos dropped on Photos"
        return Figure(name, _peak_megabytes(server), "MB", 1200)


def _peak_megabytes(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1.024 / 1000
