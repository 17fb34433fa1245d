"""Where a table goes when it arrives: to its match's open deal, beside a recorded deal, or the bin.

A place holds one draft. Whatever has to give way goes to the bin, so nothing is lost. A watched
deal goes back to the head of the queue instead.
"""

from dataclasses import replace

from serpentina.screens.taps.device import Device
from serpentina.storage import drafts, matches, photos
from serpentina.storage.deal import Deal
from serpentina.storage.draft import Draft
from serpentina.storage.match import Match


def begin(device: Device, deal: Deal) -> Draft | None:
    """Opens a table as the deal that the tapped screen showed, however long ago that was."""
    version = device.version
    if shown := drafts.load(device.connection, version.draft):
        drafts.erase(device.connection, shown.id)
        return put(device, shown.retaken(deal))
    return offer(device, Draft(replace(deal, id=version.deal), version.match))


def submit(device: Device, deal: Deal, jpeg: bytes) -> None:
    put(device, as_next_deal(device, Draft(deal), device.load(device.state.match)))
    photos.keep(device.connection, jpeg)


def as_next_deal(device: Device, draft: Draft, match: Match | None) -> Draft:
    deal = replace(draft.deal, id=device.next_deal_id(match) if match else "")
    return replace(draft, deal=deal, match=match.id if match else None, is_correction=False)


def offer(device: Device, draft: Draft) -> Draft | None:
    """Like `put`, but what another phone has entered or recorded meanwhile comes first."""
    draft, match, occupant = _resolve_place(device, draft)
    recorded = match.find(draft.deal.id) if match else None
    if match and recorded and recorded.table and recorded.says_the_same_as(draft.deal):
        device.tell("already_recorded", number=match.number_of(recorded.id) or 0)
        device.state.dialog = None
        return None
    if not match or not occupant or occupant.deal.is_blank:
        return put(device, draft)
    is_same = occupant.deal.table and occupant.deal.says_the_same_as(draft.deal)
    if not is_same:
        discard(device, draft, "other_table_first")
    _show(device, occupant, match)
    return None


def put(device: Device, draft: Draft, showing: bool = True) -> Draft:
    draft, match, occupant = _resolve_place(device, draft)
    if match and occupant and occupant.is_watched and occupant.id != draft.id:
        first = min(one.queued for one in drafts.waiting(device.connection, match))
        deal = replace(occupant.deal, id="")
        drafts.save(device.connection, replace(occupant, deal=deal, queued=first - 1))
    elif occupant and occupant.id != draft.id:
        discard(device, occupant, "other_table_binned")
    drafts.save(device.connection, draft)
    if showing:
        _show(device, draft, match)
    return draft


def discard(device: Device, draft: Draft, news: str) -> None:
    """Tells `news`, unless the draft was empty."""
    history = matches.history(device.connection, draft.match)
    if history and any(one.deal.entry == draft.deal.entry for one in history.former_deals):
        drafts.erase(device.connection, draft.id)  # An undone deal: the bin has it already.
        device.tell(news)
    elif kept := drafts.discard(device.connection, draft):
        device.tell(news)
        device.offer("bin.bring_back", do="bring_back", draft=kept)


def _resolve_place(device: Device, draft: Draft) -> tuple[Draft, Match | None, Draft | None]:
    """The draft as it will be stored, its match, and the draft that is in its place now."""
    match = device.load(draft.match)
    is_recorded = bool(match and match.find(draft.deal.id))
    draft = replace(draft, is_correction=draft.is_correction and is_recorded)
    if not match or (match.is_over and not is_recorded):
        deal = replace(draft.deal, id="").scored(device.house_rule)
        own = replace(draft, deal=deal, match=None, device=device.id)
        return own, None, drafts.of_device(device.connection, device.id)
    deal = replace(draft.deal, id=draft.deal.id or device.next_deal_id(match)).scored(match.runs)
    occupant = drafts.in_place_of(device.connection, match, deal.id)
    return replace(draft, deal=deal, device=None), match, occupant


def _show(device: Device, draft: Draft, match: Match | None) -> None:
    state = device.state
    state.dialog, state.page = None, "play"
    device.editor_of(draft)
    if match and match.find(draft.deal.id):
        state.page, state.viewed, state.deal = "deal", match.id, draft.deal.id
    elif match:
        state.match = match.id
        if own := drafts.of_device(device.connection, device.id):  # It would hide the match's.
            discard(device, own, "other_table_binned")
