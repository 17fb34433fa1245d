"""The Streamlit entry point: `streamlit run app.py`, or `serpentina`."""

import streamlit as st
from starlette.middleware import Middleware

from serpentina.server.gate import Gate
from serpentina.server.page import main
from serpentina.server.routes import ROUTES, lifespan

app = st.App(main, routes=ROUTES, middleware=[Middleware(Gate)], lifespan=lifespan)
