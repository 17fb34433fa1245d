"""The screens' host inside a phone's browser, and in `building/` the making of that site."""
