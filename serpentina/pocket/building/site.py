"""Puts the site together."""

import json
import re
from hashlib import sha256
from importlib.resources import files as package_folder
from pathlib import Path
from posixpath import normpath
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
    r"(?!serpentina/(__main__|(server|terminal|pocket/(building|templates))/)).*\.(py|toml|html)$"
)
STATIC = re.compile(r"serpentina/((screens|pocket)/static/.*)")
WORKER = "service-worker.js"  # In the site's root, since its folder is its scope.
NETWORK_MEMORY_PAGES = 8192  # 512 MB.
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
    files["runtime/ort.js"] = _with_less_memory(files["runtime/ort.js"])
    python = python_files(
        downloads, {n: source[n] for n in filter(RUNS_IN_THE_PHONE.match, source)}
    )
    files |= {f"python/{name}": content for name, content in python.items()}
    files |= {f"networks/{name}.onnx": (SHIPPED / f"{name}.onnx").read_bytes() for name in Network}
    files["manifest.json"] = _rendered("manifest.json")
    files["licences.html"] = _rendered("licences.html", texts=licences(downloads), link=source_link)
    scripts = _imported_by("pocket/static/start.js", files)
    # The release's id is a hash of all files, and the page holds that id: so it is made twice.
    files["index.html"] = index_page(scripts, release="")
    release = sha256(zipped(files)).hexdigest()[:16]
    files["index.html"] = index_page(scripts, release)
    listing = {
        name: {"hash": sha256(content).hexdigest(), "bytes": len(content)}
        for name, content in files.items()
    }
    # Phones do not cache these. release.json is written last, when all files that it names exist.
    return files | {
        # Hosts and ad blockers add lines to pages, so phones cache these copies instead.
        **{f"{name}.bin": files[name] for name in files if name.endswith(".html")},
        WORKER: service_worker,
        "source.zip": zipped(source, is_compressed=True),
        "release.json": json.dumps({"id": release, "files": listing}).encode(),
    }


def _with_less_memory(script: bytes) -> bytes:
    """ONNX Runtime has no setting for this, and iOS before 18 refuses its maximum of 4 GB."""
    before, after = script.split(b"maximum:65536")
    return b"%smaximum:%d%s" % (before, NETWORK_MEMORY_PAGES, after)


def _imported_by(script: str, files: Files) -> list[str]:
    """With itself. The page asks for all at once, and so can name one that is missing."""
    found = [script]
    for name in found:
        for path in re.findall(r'^import [^;]* from "(.+)";', files[name].decode(), re.MULTILINE):
            if (imported := normpath(f"{name}/../{path}")) not in found:
                found.append(imported)
    return found


def index_page(scripts: list[str], release: str) -> bytes:
    """With the `facts` that `static/start.js` needs before Python runs."""
    facts = {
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
