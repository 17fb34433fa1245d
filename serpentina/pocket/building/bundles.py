"""The site's Python, compiled by Pyodide in Node.js so that no phone has to at each start."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from babel import Locale
from babel.core import get_global

from serpentina.pocket.building.dependencies import PYODIDE, WHEELS, Downloads, program, run
from serpentina.pocket.building.files import Files, unzipped, write_all, zipped
from serpentina.pocket.errors import PocketProblem
from serpentina.words import Language

HERE = Path(__file__).parent
UNUSED = re.compile(
    r"\.dist-info/|/tests/|^pydantic/v1/|^babel/messages/"
    r"|^numpy/(_pyinstaller|ctypeslib|doc|f2py|fft|polynomial|random|testing)/"
    r"|(_tests|/_simd|/lapack_lite)\.cpython"
)
EXTENSION = ".cpython-314-wasm32-emscripten.so"


def python_files(downloads: Downloads, own: Files) -> Files:
    """The standard library, the packages and our own code, as the Python worker loads them."""
    pyodide = downloads.files(PYODIDE, re.compile("pyodide|python_stdlib").match)
    packages: Files = {}
    for wheel in WHEELS:
        packages |= downloads.files(wheel, _is_used)
    files = {
        name.removesuffix(EXTENSION).replace("/", ".") + ".wasm": content
        for name, content in packages.items()
        if name.endswith(EXTENSION)
    }
    sources = {name: content for name, content in packages.items() if not name.endswith(EXTENSION)}
    archives = {"stdlib.zip": pyodide["python_stdlib.zip"], "packages.zip": zipped(sources)}
    files |= _compiled(archives, pyodide, {}, downloads.cache)
    files |= _with_babel_unzipped(files.pop("packages.zip"))
    return files | _compiled({"app.zip": zipped(own)}, pyodide, files, downloads.cache)


@cache
def babel_data() -> set[str]:
    """Babel's data files for our languages. It has a thousand others."""
    locales = {name for one in Language for name in _with_parents(str(Locale.parse(one.locale)))}
    return {"babel/global.dat", *(f"babel/locale-data/{name}.dat" for name in locales)}


def _with_parents(locale: str) -> set[str]:
    """A locale inherits data: `en_GB` from `en_001`, that from `en`, and all from `root`."""
    parents = get_global("parent_exceptions").get(locale), locale.rpartition("_")[0]
    return {locale, "root"}.union(*(_with_parents(parent) for parent in parents if parent))


def _is_used(name: str) -> bool:
    return name in babel_data() or (name.endswith((".py", EXTENSION)) and not UNUSED.search(name))


def _with_babel_unzipped(packages: bytes) -> Files:
    """Babel opens its data by path, so it cannot stay in the zip file."""
    files = unzipped(packages)
    loose = {name: files.pop(name) for name in list(files) if name.startswith("babel/")}
    return loose | {"packages.zip": zipped(files)}


def _compiled(archives: Files, pyodide: Files, importable: Files, cache: Path) -> Files:
    """The zip files with bytecode in place of source. The result is cached by its inputs."""
    scripts = {name: (HERE / name).read_bytes() for name in ("compile.mjs", "compiling.py")}
    inputs = sha256(zipped(archives | scripts | {"pyodide": PYODIDE.sha256.encode()}, False))
    cached = cache / f"{min(archives)}.{inputs.hexdigest()}"
    if not cached.is_file():
        with TemporaryDirectory(dir=cache) as scratch:
            work = Path(scratch)
            write_all(work, pyodide | scripts)
            write_all(work / "python", importable | archives)
            run([program("node"), "compile.mjs", *archives], work, PocketProblem.COMPILING_FAILED)
            done = {name: (work / "python" / name).read_bytes() for name in archives}
            (work / "done").write_bytes(zipped(done, False))
            for outdated in {*cache.glob(f"{min(archives)}.*")} - {cached}:
                outdated.unlink(missing_ok=True)
            (work / "done").replace(cached)
    return unzipped(cached.read_bytes())
