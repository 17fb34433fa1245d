"""The bin's page: bringing things back, and deleting them for good."""

import json
from dataclasses import asdict, replace
from typing import Any

from scoring.errors import InputError
from serpentina.screens.deal import opening
from serpentina.screens.errors import RepeatedTapError, ScreenProblem
from serpentina.screens.history.view import MATCHES_PER_PAGE
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import bin, drafts, matches
from serpentina.storage.checksums import hash_of
from serpentina.storage.devices import Button, ScreenVersion


def bin_facts(device: Device) -> dict[str, Any]:
    listed = _listed(device)
    return {
        "listed": [(item, *_described(device, item)) for item in listed],
        "all_listed": _id_of(listed),
        "has_more": len(_listed(device, more=1)) > len(listed),
        "most_discarded": drafts.MOST_DISCARDED,
    }


def _described(device: Device, item: bin.Item) -> tuple[str, Button]:
    """The key of what it is, and the button that brings it back."""
    if item.former and item.match:
        revision = matches.revision(device.connection, item.match.id)
        version = json.dumps(asdict(ScreenVersion(item.match.id, revision)))
        data = {"do": "ask", "dialog": "restore", "item": item.former.key, "version": version}
        kind = "bin.replaced" if item.is_replaced else "bin.removed"
    elif item.deal:
        kind, data = "bin.discarded", {"do": "bring_back", "draft": item.id}
    else:
        kind, data = "bin.match", {"do": "undelete_match", "match": item.id}
    return kind, Button.of("bin.bring_back", **data)


def chosen(device: Device, item: str) -> list[bin.Item]:
    """One item, or all that the page listed if the list is still the same."""
    listed = _listed(device)
    if found := listed if item == _id_of(listed) else [one for one in listed if one.id == item]:
        return found
    raise InputError(ScreenProblem.BIN_CHANGED)


def _listed(device: Device, more: int = 0) -> list[bin.Item]:
    return bin.items(device.connection, device.state.listed_pages * MATCHES_PER_PAGE + more)


def _id_of(listed: list[bin.Item]) -> str:
    return hash_of(" ".join(one.id for one in listed).encode())


@action(Target.NOTHING)
def erase(device: Device, item: str) -> None:
    for one in chosen(device, item):
        bin.erase(device.connection, one)
    bin.clean_up_devices(device.connection)
    device.state.dialog = device.state.player = None
    device.tell("erased")


@action(Target.NOTHING)
def undelete_match(device: Device, match: str) -> None:
    if not (found := matches.load(device.connection, match)):
        raise InputError(ScreenProblem.BIN_CHANGED)
    if found.deleted:
        device.save(replace(found, deleted=False), "undeleted")
    device.state.page, device.state.viewed = "sheet", match


@action(Target.NOTHING)
def bring_back(device: Device, draft: str) -> None:
    """It returns to the deal that it was about. One from no match comes to the phone's match."""
    if (shown := device.draft_on_screen()) and shown.id == draft:
        raise RepeatedTapError
    if not (kept := drafts.load(device.connection, draft, is_discarded=True)):
        raise InputError(ScreenProblem.BIN_CHANGED)
    if not kept.match:
        kept = opening.as_next_deal(device, kept, device.load(device.state.match))
    opening.put(device, kept)
