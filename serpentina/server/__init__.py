"""The server edition: a plain page for phones, a Streamlit app for computers, and their routes."""
