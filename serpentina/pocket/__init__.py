"""The pocket edition: the app as a static site, run by Pyodide. `building/` builds the site."""
