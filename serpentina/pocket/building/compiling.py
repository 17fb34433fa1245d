"""Compiles zip files of Python. It runs inside Pyodide, since bytecode is tied to its version."""

import ast
import marshal
import shutil
import sys
import tarfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

FOLDER, RESULT = Path("/python"), Path("/python/result")
# Of an unchecked hash-based .pyc (PEP 552), which Python loads without looking for its source.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
WITHOUT_DOCSTRINGS = 2

Files = dict[str, bytes]


def compile_libraries() -> None:
    (RESULT / "stdlib.zip").write_bytes(_zipped(_library("stdlib.zip")))
    packages = _library("packages.zip")
    # Babel opens its data by path, so it cannot stay in the zip file.
    files = {name: packages.pop(name) for name in list(packages) if name.startswith("babel/")}
    files |= {file.name: file.read_bytes() for file in sorted(FOLDER.glob("*.wasm"))}
    _pack("packages.tar.zst", files | {"packages.zip": _zipped(packages)})


def compile_app() -> None:
    """It runs on the trimmed libraries, so it fails if they lack something."""
    shutil.unpack_archive(FOLDER / "packages.tar.zst", FOLDER)
    files = _unzipped("app.zip")
    sys.path.append(str(FOLDER / "app.zip"))
    from serpentina.pocket.starting import find_libraries

    find_libraries(str(FOLDER))
    __import__("serpentina.pocket.host")
    for source in (content for name, content in files.items() if name.endswith(".py")):
        _check_imports(source)
    from serpentina.screens.page.templates import TEMPLATES

    TEMPLATES.compile_templates(folder := FOLDER / "templates", zip=None, ignore_errors=False)
    files = {name: content for name, content in files.items() if not name.endswith(".html")}
    files |= {f"templates/{file.name}": file.read_bytes() for file in sorted(folder.iterdir())}
    _pack("app.tar.zst", {"app.zip": _zipped(_compiled(files))})


def _check_imports(source: bytes) -> None:
    for module, name in _imported(list(ast.walk(ast.parse(source)))):
        try:
            __import__(module, fromlist=[name])
            if name:
                getattr(sys.modules[module], name)
        except ModuleNotFoundError as error:
            package = str(error.name).partition(".")[0]
            if package in sys.stdlib_module_names or find_spec(package):  # Not so OpenCV.
                raise


def _imported(nodes: list[ast.AST]) -> Iterator[tuple[str, str]]:
    """Modules and their names, also where they are first imported on use, as `np.random` is."""
    imports = [one for node in nodes if isinstance(node, ast.Import) for one in node.names]
    yield from ((one.name, "") for one in imports)
    aliases = {one.asname: one.name for one in imports}
    for node in nodes:
        match node:
            case ast.ImportFrom(str(module), names):
                yield from ((module, one.name) for one in names)
            case ast.Attribute(ast.Name(alias), name) if alias in aliases:
                yield aliases[alias], name


def _library(archive: str) -> Files:
    return _compiled(_unzipped(archive), WITHOUT_DOCSTRINGS)


def _compiled(files: Files, optimize: int = 0) -> Files:
    done = {}
    for name, content in files.items():
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
            name, content = f"{name}c", HEADER + marshal.dumps(code)
        done[name] = content
    return done


def _unzipped(name: str) -> Files:
    with ZipFile(FOLDER / name) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(files: Files) -> bytes:
    """Not compressed: a whole archive packs better than its files one by one."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content)
    return buffer.getvalue()


def _pack(archive_name: str, files: Files) -> None:
    # The checker knows an older Python, which has no zstd.
    with tarfile.open(RESULT / archive_name, "w:zst", level=19) as archive:  # type: ignore[call-overload]
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, BytesIO(content))
