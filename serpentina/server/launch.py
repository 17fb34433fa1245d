"""Finds a free port, and starts the server on it."""

import os
import socket
import threading
import time
import tomllib
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from scoring.errors import InputError
from serpentina.server.addresses import lan_addresses
from serpentina.server.app import app_arguments
from serpentina.server.certificate import kept_certificate
from serpentina.server.errors import ServerProblem
from serpentina.server.incoming import Incoming
from serpentina.server.settings import Settings, new_key
from serpentina.storage.database import Database
from serpentina.storage.errors import StorageError

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
DEFAULT_PORTS = range(8501, 8521)


class Startup(NamedTuple):
    """What the person who started the server should be told."""

    settings: Settings
    local_origin: str
    storage_error: InputError | None  # Why nothing can be stored for now, as on a full disk.
    key_error: InputError | None  # Why the key will last only until the server stops.

    @property
    def local_link(self) -> str:
        return self.settings.link(self.local_origin, "/")


def launch(
    lan: bool,
    https: bool,
    port: int | None,
    folder: Path | None,
    browser: bool,
    announce: Callable[[Startup], None],
) -> None:
    host = EVERY_INTERFACE if lan else LOOPBACK
    port = _free_port(host, port)
    settings = Settings.from_environment(folder)
    Incoming(settings.folder).remove_leftovers()  # First, since they may be what fills the disk.
    storage_error, key_error = _check_storage(settings), None
    scheme = "https" if https else "http"
    if lan:
        try:
            settings = settings.with_stored_key()
        except InputError as error:
            settings, key_error = replace(settings, key=new_key()), error
        real, virtual = (
            tuple(f"{scheme}://{address}:{port}" for address in group) for group in lan_addresses()
        )
        settings = replace(settings, lan_origins=real, virtual_origins=virtual)
    flags = {"server.address": host, "server.port": port, "logger.hideWelcomeMessage": True}
    if https:
        file = str(kept_certificate(settings.folder))
        flags |= {"server.sslCertFile": file, "server.sslKeyFile": file}
    startup = Startup(settings, f"{scheme}://{LOOPBACK}:{port}", storage_error, key_error)
    announce(startup)
    if browser:
        threading.Thread(target=_open_when_up, args=(startup.local_link, port), daemon=True).start()
    with suppress(KeyboardInterrupt):
        st.App(**app_arguments(settings)).run(config=streamlit_settings() | flags)


def streamlit_settings() -> dict[str, Any]:
    """streamlit.toml with dotted keys, since an installed copy has no .streamlit folder."""

    def flat(table: dict[str, Any], prefix: str) -> dict[str, Any]:
        options: dict[str, Any] = {}
        for name, value in table.items():
            is_section = isinstance(value, dict)
            options |= flat(value, f"{prefix}{name}.") if is_section else {prefix + name: value}
        return options

    return flat(tomllib.loads(Path(__file__).with_name("streamlit.toml").read_text()), "")


def _check_storage(settings: Settings) -> StorageError | None:
    """A database that cannot be read stops the start. One that is only unwritable does not."""
    database = Database(settings.database_file)
    database.check()
    try:
        database.check_writable()
    except StorageError as error:
        return error
    return None


def _free_port(host: str, wanted: int | None) -> int:
    reason = None
    for port in [wanted] if wanted else DEFAULT_PORTS:
        with socket.socket() as probe:
            # On Windows this option would let the probe share a port that is in use.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            try:
                probe.bind((host, port))
            except OSError as error:
                reason = error.strerror
                continue
            return port
    raise InputError(ServerProblem.PORT_TAKEN, port=wanted or DEFAULT_PORTS[0], reason=reason)


def _open_when_up(link: str, port: int) -> None:
    for _ in range(300):
        with suppress(OSError), socket.create_connection((LOOPBACK, port)):
            webbrowser.open(link)
            return
        time.sleep(0.1)
