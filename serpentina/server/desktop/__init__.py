"""The Streamlit app that a computer gets. Each page is a module with a function `show`."""
