"""The Streamlit script: lists the pages, and shows the chosen one."""

from functools import partial
from importlib.resources import files

import streamlit as st

from serpentina.screens import Screens
from serpentina.server.client import Client
from serpentina.server.desktop import photos, season, table
from serpentina.server.desktop.context import PageContext, Services
from serpentina.words import Words

# To add a page, add its line here and its title under `desktop.PATH` in the catalogues.
PAGES = [
    (table.PATH, ":material/playing_cards:", table.show),
    (photos.PATH, ":material/photo_library:", photos.show),
    (season.PATH, ":material/trophy:", season.show),
]
ICON = (files("serpentina.screens") / "static" / "icon.svg").read_text(encoding="utf-8")


def show(services: Services) -> None:
    st.set_page_config("Serpentina", ICON, layout="wide")
    st.logo(ICON, size="large")
    client = Client.of(st.context)
    language = Screens(services.database).language_of(client.device, client.language)
    context = PageContext(services, client, Words(language))
    for path, icon, page in PAGES:
        title = context.words(f"desktop.{path}")
        context.pages[path] = st.Page(partial(page, context), title=title, icon=icon, url_path=path)
    # Streamlit gives its default page the address `/`, where the plain page is. So that a reload
    # stays in Streamlit, the default page only leads on to one with an address of its own.
    to_table = partial(st.switch_page, context.pages[table.PATH])
    home = st.Page(to_table, title="Serpentina", default=True, visibility="hidden")
    st.navigation([home, *context.pages.values()], position="top").run()
