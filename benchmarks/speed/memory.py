"""The peak memory of `serpentina score` on the largest picture that each format may hold."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from math import isqrt
from pathlib import Path
from typing import Any

import pillow_heif
from PIL import Image

from benchmarks.speed.measuring import EXAMPLE, SCORE, Figure, cold_run, post
from tests.harness import Server
from vision.photo import LIMITS, MAX_BUFFERED_SAMPLES
from vision.picture import MEGA

AT_ONCE = 10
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
        status = Path(f"/proc/{server.process.pid}/status").read_text()
    peak = int(status.split("VmHWM:")[1].split()[0]) * 1.024 / 1000
    yield Figure(f"Peak memory: the server, with {AT_ONCE} such files at once", peak, "MB", 1200)
