"""The site's Python, compiled by Pyodide in Node.js so that no phone has to at each start."""

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from babel import Locale
from babel.core import get_global

from serpentina.pocket.building.dependencies import PYODIDE, WHEELS, Downloads, program, run
from serpentina.pocket.building.files import Files, read_all, unzipped, write_all, zipped
from serpentina.pocket.errors import PocketProblem
from serpentina.words import Language

HERE = Path(__file__).parent
EXTENSION = ".cpython-314-wasm32-emscripten.so"
# Left out, to keep the download small. `compiling.py` fails the build if our code needs one.
UNUSED = """
    _markupbase _pydatetime _pyio _pyrepl antigravity argparse asyncio.proactor_events
    asyncio.tools asyncio.windows_events asyncio.windows_utils bdb cProfile cmd compileall
    concurrent.futures.process concurrent.interpreters configparser ctypes._aix ctypes.wintypes
    difflib doctest email._header_value_parser email.generator email.headerregistry email.mime
    fileinput ftplib getopt getpass html http.cookiejar http.cookies http.server imaplib json.tool
    logging.config logging.handlers mailbox mimetypes modulefinder multiprocessing netrc optparse
    pdb pickletools plistlib poplib profile pstats pty py_compile pyclbr pydoc pyodide.console
    pyodide.http rlcompleter sched shelve smtplib socketserver symtable tabnanny timeit trace
    unittest urllib.robotparser wave webbrowser wsgiref xml.dom xml.etree xmlrpc zipapp
    annotated_types.test_cases babel.messages babel.support jinja2.ext jinja2.sandbox
    numpy._core._simd numpy._pyinstaller numpy.conftest numpy.ctypeslib numpy.doc numpy.f2py
    numpy.fft numpy.lib.recfunctions numpy.linalg.lapack_lite numpy.ma.mrecords numpy.ma.testutils
    numpy.polynomial numpy.random numpy.testing pydantic.color pydantic.deprecated
    pydantic.experimental pydantic.mypy pydantic.networks pydantic.v1 segno.cli
""".split()
_UNUSED = re.compile(rf"({'|'.join(map(re.escape, UNUSED))})\.|.*\.tests\.\w+\.|.*_tests\.")


def python_files(downloads: Downloads, own: Files) -> Files:
    """The standard library, the packages and our own code, as the Python worker loads them."""
    pyodide = downloads.files(PYODIDE, re.compile("pyodide|python_stdlib").match)
    standard = unzipped(pyodide["python_stdlib.zip"])
    packages: Files = {}
    for wheel in WHEELS:
        packages |= downloads.files(wheel, _is_used)
    files = {
        name.removesuffix(EXTENSION).replace("/", ".") + ".wasm": packages.pop(name)
        for name in list(packages)
        if name.endswith(EXTENSION)
    }
    files["stdlib.zip"] = zipped({name: standard[name] for name in filter(_is_used, standard)})
    files["packages.zip"] = zipped(packages)
    libraries = _compiled("compile_libraries", files, pyodide, downloads.cache)
    trimmed = pyodide | {"python_stdlib.zip": libraries.pop("stdlib.zip")}
    app = _compiled("compile_app", libraries | {"app.zip": zipped(own)}, trimmed, downloads.cache)
    # Browsers can undo gzip, and only Python zstd. Some hosts would unpack a file named `.gz`.
    return libraries | app | {"stdlib.bin": gzip.compress(trimmed["python_stdlib.zip"], mtime=0)}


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
    is_unused = _UNUSED.match(name.replace("/", "."))
    return name in babel_data() or (name.endswith((".py", EXTENSION)) and not is_unused)


def _compiled(step: str, files: Files, pyodide: Files, cache: Path) -> Files:
    """What that function of `compiling.py` makes of the files. It is cached by its inputs."""
    scripts = {name: (HERE / name).read_bytes() for name in ("compile.mjs", "compiling.py")}
    inputs = sha256(zipped(files | scripts | {"pyodide": PYODIDE.sha256.encode()}))
    cached = cache / f"{step}.{inputs.hexdigest()}"
    if cached.is_file():
        return unzipped(cached.read_bytes())
    with TemporaryDirectory(dir=cache) as scratch:
        work = Path(scratch)
        write_all(work, pyodide | scripts)
        write_all(work / "python", files)
        (work / "python" / "result").mkdir()
        run([program("node"), "compile.mjs", step], work, PocketProblem.COMPILING_FAILED)
        done = read_all(work / "python" / "result")
        (work / "done").write_bytes(zipped(done))
        for outdated in cache.glob(f"{step}.*"):
            outdated.unlink(missing_ok=True)
        (work / "done").replace(cached)
    return done
