"""The licence of everything that the site holds."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distribution

from serpentina.pocket.building.dependencies import (
    LICENCE_TEXTS,
    ONNX_RUNTIME,
    PYODIDE,
    WHEELS,
    Downloads,
)

_IN_WHEEL = re.compile(r"\.dist-info/.*(licen[cs]e|copying|notice)[^/]*$", re.IGNORECASE)
# Pyodide's package carries no texts. It holds CPython, and parts of Emscripten.
_IN_PYODIDE = {
    str(PYODIDE): "MPL-2.0",
    "CPython, © Python Software Foundation": "Python-2.0.1",
    "Emscripten, © its authors": "MIT",
}


def licences(downloads: Downloads) -> Iterator[tuple[str, str]]:
    """Each dependency's name and text, ours first."""
    yield "Serpentina", _installed("serpentina")
    standard = downloads.files(LICENCE_TEXTS, lambda name: name.startswith("licenses/"))
    for name, licence in _IN_PYODIDE.items():
        yield name, json.loads(standard[f"licenses/{licence}.json"])["licenseText"]
    yield str(ONNX_RUNTIME), _installed("onnxruntime")  # The one for browsers carries no texts.
    for wheel in WHEELS:
        yield str(wheel), b"\n\n".join(downloads.files(wheel, _IN_WHEEL.search).values()).decode()


def _installed(package: str) -> str:
    files = distribution(package).files or ()
    texts = (file for file in files if file.name in ("LICENSE", "ThirdPartyNotices.txt"))
    return "\n\n".join(file.read_text(encoding="utf-8") for file in texts)
