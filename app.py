"""The Streamlit entry point: `streamlit run app.py`, or `serpentina`."""

import streamlit as st
from starlette.middleware import Middleware

from ui.gate import Gate
from ui.page import main
from ui.routes import ROUTES, lifespan

app = st.App(main, routes=ROUTES, middleware=[Middleware(Gate)], lifespan=lifespan)
