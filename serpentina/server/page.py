"""The Streamlit page: one component that shows the current screen and reports taps."""

import logging
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from serpentina.screens import actions
from serpentina.screens.views.screen import Screen, screen_for
from serpentina.screens.views.templates import rendered
from serpentina.server.gate import device_of
from serpentina.server.site import SITE
from serpentina.storage.errors import StorageError
from serpentina.words import Language, Words

STATIC = Path(__file__).parents[1] / "screens" / "static"
POLL_SECONDS = 2  # How soon a second phone sees a recorded deal.


@cache
def _joined(pattern: str) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in sorted(STATIC.glob(pattern)))


def main() -> None:
    st.set_page_config("Serpentina", (STATIC / "icon.svg").read_text(), layout="wide")
    _screen(st.components.v2.component("serpentina", css=_joined("*.css"), js=_joined("*.js")))


@st.fragment(run_every=POLL_SECONDS)
def _screen(component: Any) -> None:
    # Read here and not in a callback, which Streamlit skips on a session's first trigger.
    messages = ((st.session_state.get("screen") or {}).get("sent") or {}).get("messages", [])
    device, language = device_of(st.context.cookies), Language.of_browser(st.context.locale)
    try:
        for message in messages:
            actions.handle(SITE.database(), device, message)
        screen = screen_for(SITE, device, language, st.context.url or "")
    except Exception as error:  # Whatever went wrong, the player gets words and not a traceback.
        words = Words(language)
        if isinstance(error, StorageError):
            reason = words.error(error)
        else:
            logging.getLogger(__name__).exception("The screen failed.")
            reason = words("error.unexpected")
        handled = [message.get("id") for message in messages]
        screen = Screen(rendered("failure", words, reason=reason), language, handled, failed=True)
    component(key="screen", data=screen._asdict(), on_sent_change=lambda: None)
