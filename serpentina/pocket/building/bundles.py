"""The site's Python, compiled by Pyodide in Node.js so that no phone has to at each start."""

import re
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from serpentina.pocket.building.files import Files, unzipped, write_all, zipped
from serpentina.pocket.building.parts import PYODIDE, WHEELS, Parts, program, run
from serpentina.pocket.errors import PocketProblem

HERE = Path(__file__).parent
UNUSED = re.compile(
    r"\.dist-info/|/tests/|^pydantic/v1/|^babel/messages/"
    r"|^numpy/(_pyinstaller|ctypeslib|doc|f2py|fft|polynomial|random|testing)/"
    r"|(_tests|/_simd|/lapack_lite)\.cpython"
)
LOCALES = ("root", "en", "en_001", "en_GB", "sr", "sr_Latn")  # Ours, and those that they build on.
DATA = {"babel/global.dat", *(f"babel/locale-data/{locale}.dat" for locale in LOCALES)}
EXTENSION = ".cpython-314-wasm32-emscripten.so"


def python_files(parts: Parts, own: Files) -> Files:
    """The standard library, and all that a worker copies into its file system."""
    pyodide = parts.files(PYODIDE, re.compile("pyodide|python_stdlib").match)
    packages: Files = {}
    for wheel in WHEELS:
        packages |= parts.files(wheel, _is_used)
    files = {
        name.removesuffix(EXTENSION).replace("/", ".") + ".wasm": content
        for name, content in packages.items()
        if name.endswith(EXTENSION)
    }
    sources = {name: content for name, content in packages.items() if not name.endswith(EXTENSION)}
    archives = {"stdlib.zip": pyodide["python_stdlib.zip"], "packages.zip": zipped(sources)}
    files |= _compiled(archives, pyodide, {}, parts.cache)
    files |= _loosened(files.pop("packages.zip"))
    return files | _compiled({"app.zip": zipped(own)}, pyodide, files, parts.cache)


def _is_used(name: str) -> bool:
    return name in DATA or (name.endswith((".py", EXTENSION)) and not UNUSED.search(name))


def _loosened(packages: bytes) -> Files:
    """Babel opens its data by path, so it cannot stay in the zip file."""
    files = unzipped(packages)
    loose = {name: files.pop(name) for name in list(files) if name.startswith("babel/")}
    return loose | {"packages.zip": zipped(files)}


def _compiled(archives: Files, pyodide: Files, importable: Files, cache: Path) -> Files:
    scripts = {name: (HERE / name).read_bytes() for name in ("compile.mjs", "compiling.py")}
    inputs = sha256(zipped(archives | scripts | {"pyodide": PYODIDE.sha256.encode()}, False))
    kept = cache / f"{min(archives)}.{inputs.hexdigest()}"
    if not kept.is_file():
        with TemporaryDirectory(dir=cache) as scratch:
            work = Path(scratch)
            write_all(work, pyodide | scripts)
            write_all(work / "python", importable | archives)
            run([program("node"), "compile.mjs", *archives], work, PocketProblem.COMPILING_FAILED)
            done = {name: (work / "python" / name).read_bytes() for name in archives}
            (work / "done").write_bytes(zipped(done, False))
            for outdated in {*cache.glob(f"{min(archives)}.*")} - {kept}:
                outdated.unlink(missing_ok=True)
            (work / "done").replace(kept)
    return unzipped(kept.read_bytes())
