"""Tells people how to reach the server."""

from rich.console import Console

from serpentina.server.settings import Settings
from serpentina.terminal.qr import print_qr
from serpentina.words import Words


def announce(words: Words, lan: bool, settings: Settings, local_link: str) -> None:
    print(words("serve.local", link=local_link))
    print(words("serve.data", folder=settings.folder))
    if not lan:
        print(words("serve.lan_hint", command=settings.lan_command))
    elif not settings.lan_origins:
        print(words("serve.no_network"))
    else:
        first, *others = map(settings.link, settings.lan_origins)
        print(words("serve.scan", link=first))
        print_qr(first, Console())
        for link in others:
            print(words("serve.other_address", link=link))
    print(words("serve.stop"), flush=True)
