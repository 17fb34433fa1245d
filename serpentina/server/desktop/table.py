"""The Table page: the same screens that a phone has."""

import streamlit as st

from serpentina.server.desktop.context import PageContext
from serpentina.server.settings import PLAY_PATH

PATH = "table"
# Streamlit has no height that means "the rest of the window". The class comes from the key below.
FILL_THE_WINDOW = """<style>
.st-key-screens iframe { height: calc(100dvh - 6rem); min-height: 20rem; border-radius: 12px; }
</style>"""


def show(context: PageContext) -> None:
    st.html(FILL_THE_WINDOW)
    with st.container(key="screens"):
        st.iframe(PLAY_PATH, height="stretch", alt=context.words("desktop.table"))
