"""Prints the server's links and QR codes at its start, and any problem with its data folder."""

from rich.console import Console

from serpentina.server.launch import Startup
from serpentina.terminal.qr import print_qr
from serpentina.words import Words


def announce(words: Words, lan: bool, startup: Startup) -> None:
    settings = startup.settings
    print(words("serve.local", link=startup.local_link))
    print(words("serve.data", folder=settings.folder))
    if not lan:
        print(words("serve.lan_hint", command=settings.lan_command))
    elif not settings.lan_origins:
        print(words("serve.no_network"))
    for number, link in enumerate(map(settings.link, settings.lan_origins)):
        print(words("serve.other_address" if number else "serve.scan", link=link))
        print_qr(link, Console())
    for link in map(settings.link, settings.virtual_origins):
        print(words("serve.virtual_address", link=link))
    if startup.local_origin.startswith("https:"):
        print(words("serve.own_certificate"))
    if startup.key_error:
        print(words.error(startup.key_error), words("serve.temporary_key"))
    if startup.storage_error:
        backup = settings.link(startup.local_origin, "/api/backup")
        print(words.error(startup.storage_error), words("serve.read_only", link=backup))
    print(words("serve.stop"), flush=True)
