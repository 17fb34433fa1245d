"""Finds a port and this computer's addresses, and starts the server."""

import os
import socket
import threading
import time
import tomllib
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import psutil
import streamlit as st

from scoring.errors import InputError
from serpentina.server.app import app_arguments
from serpentina.server.errors import ServerProblem
from serpentina.server.settings import Settings
from serpentina.storage.database import Database

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
USUAL_PORTS = range(8501, 8521)
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vethernet")


def launch(
    lan: bool,
    port: int | None,
    folder: Path | None,
    browser: bool,
    announce: Callable[[Settings, str], None],
) -> None:
    """`announce` gets the settings and this computer's link, just before the server starts."""
    host = EVERY_INTERFACE if lan else LOOPBACK
    port = _free_port(host, port)
    settings = Settings.from_environment(folder)
    Database(settings.database_file).check()
    if lan:
        origins = tuple(f"http://{address}:{port}" for address in lan_addresses())
        settings = replace(settings.with_key(), lan_origins=origins)
    local_link = settings.link(f"http://{LOOPBACK}:{port}")
    announce(settings, local_link)
    if browser:
        threading.Thread(target=_open_when_up, args=(local_link, port), daemon=True).start()

    own = {"server.address": host, "server.port": port, "logger.hideWelcomeMessage": True}
    with suppress(KeyboardInterrupt):
        st.App(**app_arguments(settings)).run(config=streamlit_settings() | own)


def streamlit_settings() -> dict[str, Any]:
    """An installed copy has no .streamlit folder, so the settings are passed by name."""

    def flat(table: dict[str, Any], prefix: str) -> dict[str, Any]:
        options: dict[str, Any] = {}
        for name, value in table.items():
            is_section = isinstance(value, dict)
            options |= flat(value, f"{prefix}{name}.") if is_section else {prefix + name: value}
        return options

    return flat(tomllib.loads(Path(__file__).with_name("streamlit.toml").read_text()), "")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the home network first."""
    is_up = {name: state.isup for name, state in psutil.net_if_stats().items()}
    found = [
        (name.lower().startswith(VIRTUAL_INTERFACES), ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and is_up.get(name)
    ]
    ranked = sorted(
        (virtual, not address.is_private, not str(address).startswith("192.168."), str(address))
        for virtual, address in found
        if not address.is_loopback and not address.is_link_local
    )
    return [entry[-1] for entry in ranked]


def _free_port(host: str, wanted: int | None) -> int:
    reason = None
    for port in [wanted] if wanted else USUAL_PORTS:
        with socket.socket() as probe:
            # On Windows this option would let the probe share a port that is in use.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            try:
                probe.bind((host, port))
            except OSError as error:
                reason = error.strerror
                continue
            return port
    raise InputError(ServerProblem.PORT_TAKEN, port=wanted or USUAL_PORTS[0], reason=reason)


def _open_when_up(link: str, port: int) -> None:
    for _ in range(300):
        with suppress(OSError), socket.create_connection((LOOPBACK, port)):
            webbrowser.open(link)
            return
        time.sleep(0.1)
