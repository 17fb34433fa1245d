"""Puts the site together."""

import json
import re
from hashlib import sha256
from importlib.resources import files as package_folder
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from scoring.errors import InputError
from serpentina.pocket import host
from serpentina.pocket.building import folder
from serpentina.pocket.building.bundles import python_files
from serpentina.pocket.building.dependencies import ONNX_RUNTIME, PYODIDE, Downloads
from serpentina.pocket.building.files import Files, read_all, zipped
from serpentina.pocket.building.licences import licences
from serpentina.pocket.database import PocketDatabase
from serpentina.pocket.errors import PocketProblem
from serpentina.screens import Screens
from serpentina.words import Language, Words, languages_by_tag
from vision.networks import Network
from vision.runtime import SHIPPED

# Renamed to .js, since some web servers send .mjs with the wrong media type.
RUNTIME = {
    PYODIDE: {
        "pyodide.mjs": "pyodide.js",
        "pyodide.asm.mjs": "pyodide.asm.js",
        "pyodide.asm.wasm": "pyodide.asm.wasm",
        "pyodide-lock.json": "pyodide-lock.json",
    },
    ONNX_RUNTIME: {
        "dist/ort.wasm.bundle.min.mjs": "ort.js",
        "dist/ort-wasm-simd-threaded.wasm": "ort.wasm",
    },
}
RUNS_IN_THE_PHONE = re.compile(
    r"(?!serpentina/(server|terminal|pocket/building|pocket/templates)/).*\.(py|toml|html)$"
)
STATIC = re.compile(r"serpentina/((screens|pocket)/static/.*)")
WORKER = "service-worker.js"  # In the site's root, since its folder is its scope.
_TEMPLATES = Environment(
    loader=PackageLoader("serpentina.pocket"), autoescape=True, undefined=StrictUndefined
)


def build(target: Path, source_link: str | None = None, cache: Path | None = None) -> None:
    try:
        folder.check(target)
        folder.fill(target, _site(Downloads(cache), source_link))
    except OSError as error:
        path, reason = error.filename or target, error.strerror
        raise InputError(PocketProblem.UNWRITABLE_FOLDER, path=path, reason=reason) from error


def _site(downloads: Downloads, source_link: str | None) -> Files:
    source: Files = {}
    for package in ("scoring", "serpentina", "vision"):
        source |= read_all(Path(str(package_folder(package))), f"{package}/")
    files = {found[1]: source[name] for name in source if (found := STATIC.match(name))}
    service_worker = files.pop(f"pocket/static/{WORKER}")
    for dependency, names in RUNTIME.items():
        taken = downloads.files(dependency, names.get)
        files |= {f"runtime/{names[name]}": content for name, content in taken.items()}
    python = python_files(
        downloads, {n: source[n] for n in filter(RUNS_IN_THE_PHONE.match, source)}
    )
    files |= {f"python/{name}": content for name, content in python.items()}
    files |= {f"networks/{name}.onnx": (SHIPPED / f"{name}.onnx").read_bytes() for name in Network}
    files["manifest.json"] = _rendered("manifest.json")
    files["licences.html"] = _rendered("licences.html", texts=licences(downloads), link=source_link)
    scripts = [name for name in files if re.match(r"screens/static/scripts/", name)]
    # The release's id is a hash of all files, and the page holds that id: so it is made twice.
    files["index.html"] = index_page(sorted(python), scripts, release="")
    release = sha256(zipped(files, is_compressed=False)).hexdigest()[:16]
    files["index.html"] = index_page(sorted(python), scripts, release)
    listing = {
        name: {"hash": sha256(content).hexdigest(), "bytes": len(content)}
        for name, content in files.items()
    }
    # Phones do not cache these. release.json is written last, when all files that it names exist.
    return files | {
        WORKER: service_worker,
        "source.zip": zipped(source),
        "release.json": json.dumps({"id": release, "files": listing}).encode(),
    }


def index_page(python: list[str], scripts: list[str], release: str) -> bytes:
    """With the `facts` that `static/start.js` needs before Python runs."""
    facts = {
        "python": python,
        "networks": list(Network),
        "languages": languages_by_tag(),
        "defaultLanguage": Language.ENGLISH,
        "firstScreens": _first_screens(),
    }
    return _rendered("index.html", facts=facts, scripts=scripts, release=release)


def _first_screens() -> dict[str, Any]:
    """The start screen in each language, to show while Python is loading."""
    with TemporaryDirectory() as scratch:
        screens = Screens(PocketDatabase(Path(scratch, "empty.sqlite")))
        return {
            language: screens.draw(host.DEVICE, host.context(language)).for_page()
            for language in Language
        }


def _rendered(template: str, **facts: object) -> bytes:
    languages = [Words(language, host.OVERRIDES) for language in Language]
    return _TEMPLATES.get_template(template).render(languages=languages, **facts).encode()
