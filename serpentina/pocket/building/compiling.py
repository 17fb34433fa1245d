"""Compiles zip files of Python. It runs inside Pyodide, since bytecode is tied to its version."""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

TEMPLATE_FOLDER = "serpentina/screens/templates/"
# Of an unchecked hash-based .pyc (PEP 552), which Python loads without looking for its source.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_archive(path: str) -> None:
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    if any(name.startswith(TEMPLATE_FOLDER) for name in files):
        files = _with_templates_as_python(files, Path(path))
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", HEADER + marshal.dumps(code)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def _with_templates_as_python(files: dict[str, bytes], app: Path) -> dict[str, bytes]:
    sys.path += [str(app), str(app.with_name("packages.zip")), str(app.parent)]
    from serpentina.pocket.starting import find_extensions

    find_extensions(str(app.parent))
    from serpentina.screens.page.templates import TEMPLATES

    folder = app.with_name("templates")
    TEMPLATES.compile_templates(folder, zip=None, ignore_errors=False)
    compiled = {f"templates/{file.name}": file.read_bytes() for file in sorted(folder.iterdir())}
    return files | compiled
