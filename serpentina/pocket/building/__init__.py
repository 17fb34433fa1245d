"""Builds the pocket edition's static site. This code runs on the computer, not in the phone."""
