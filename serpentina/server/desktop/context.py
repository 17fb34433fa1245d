"""What every page of the Streamlit app is given."""

from dataclasses import dataclass, field

import streamlit as st

from serpentina.server.client import Client
from serpentina.server.scanning import Scanner
from serpentina.storage.database import Database
from serpentina.words import Words


@dataclass(frozen=True)
class Services:
    """Shared by all browsers."""

    database: Database
    scanner: Scanner


@dataclass(frozen=True)
class PageContext:
    services: Services
    client: Client
    words: Words
    pages: dict[str, st.Page] = field(default_factory=dict)  # By their paths, for `st.switch_page`.
