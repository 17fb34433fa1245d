"""The Streamlit entry point: `streamlit run app.py`."""

import streamlit as st

from serpentina.server.app import app_arguments

app = st.App(**app_arguments())
