"""How a tap or an upload is carried out: once, and only if its screen was still current."""
