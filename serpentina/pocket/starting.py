"""Readies Pyodide's imports for the files that `building/bundles.py` makes."""

import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path


class ExtensionFinder:
    """Imports compiled extension modules from a folder: they cannot load from the zip file."""

    def __init__(self, folder: Path) -> None:
        self._files = {file.stem: file for file in folder.glob("*.wasm")}

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not (file := self._files.get(name)):
            return None
        return spec_from_file_location(name, file, loader=ExtensionFileLoader(name, str(file)))


def find_libraries(folder: str) -> None:
    sys.path += [f"{folder}/packages.zip", folder]
    sys.meta_path.insert(0, ExtensionFinder(Path(folder)))


def prepare(folder: str) -> None:
    find_libraries(folder)
    from jinja2 import ModuleLoader

    from serpentina.screens.page.templates import TEMPLATES

    TEMPLATES.loader = ModuleLoader(f"{folder}/app.zip/templates")
