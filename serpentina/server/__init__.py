"""The host for a computer: Streamlit, the key, uploads and launching."""
