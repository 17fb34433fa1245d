"""What comes of an upload or a download: a reading, a restored backup, or a reason why not."""

from scoring.errors import InputError
from serpentina.screens.deal.scans import Scan
from serpentina.screens.taps.device import Device
from serpentina.storage import clock, photos
from serpentina.storage.backup.contents import Losses
from serpentina.storage.backup.merging import Outcome, Restored
from serpentina.storage.deal import Deal
from serpentina.storage.devices import Facts, Notice
from serpentina.storage.draft import Draft
from vision.errors import PhotoError

MOST_NAMED = 5

UploadResult = Scan | Restored | Losses | InputError


def take_in(device: Device, result: UploadResult) -> None:
    match result:
        case Scan() if not result.analysis.evidence and (refusal := result.analysis.refusal):
            _refuse_photo(device, refusal, can_retake=not result.analysis.is_foreign_deck)
        case Scan():
            match, new = device.load(device.version.match), device.state.new
            earlier = [*([new.deal] if new else []), *reversed(match.deals if match else ())]
            deal = result.as_deal(photos.keep(device.connection, result.jpeg), earlier)
            device.state.upload = device.message, device.begin(deal).id
        case Restored():
            device.state.notice = _report(result)
        case Losses():  # Of a backup that was made.
            device.state.backup_settled_at = clock.now()
            if result:
                device.state.notice = Notice([("backup.incomplete", {}), *_lost(result)], "error")
        case PhotoError():
            _refuse_photo(device, result, can_retake=True)
        case InputError():
            device.complain(result)


def submit(device: Device, deal: Deal, jpeg: bytes) -> None:
    photos.keep(device.connection, jpeg)
    match = device.load(device.state.match)
    device.put_on_table(Draft(deal.scored(), match and match.id, match.next_number if match else 1))


def _refuse_photo(device: Device, error: InputError, can_retake: bool) -> None:
    device.complain(error, "photo_error" if can_retake else "error")
    if device.state.new and device.state.notice:  # Or its score would pass for this photo's.
        device.state.notice.lines.append(("deal.earlier_kept", {}))


def _report(restored: Restored) -> Notice:
    lines: list[tuple[str, Facts]] = [
        (f"backup.{outcome}", {"count": restored.outcomes[outcome]})
        for outcome in (Outcome.ADDED, Outcome.UPDATED, Outcome.CONFLICT)
        if restored.outcomes[outcome]
    ]
    if restored.losses:
        return Notice([("backup.damaged", {}), *lines, *_lost(restored.losses)], "error")
    if lines and not restored.had_checksums:
        lines.append(("backup.unchecked", {}))
    return Notice(lines or [("backup.nothing_new", {})])


def _lost(losses: Losses) -> list[tuple[str, Facts]]:
    lines: list[tuple[str, Facts]] = []
    if losses.matches:
        lines.append(("backup.lost_matches", {"count": losses.matches}))
    if losses.names:
        named = "; ".join(map(" – ".join, losses.names[:MOST_NAMED]))
        lines.append(("backup.among_them", {"names": named}))
    if losses.photos:
        lines.append(("backup.lost_photos", {"count": losses.photos}))
    return lines
