"""What comes of an uploaded photo: a deal to check, or the reason why not."""

from scoring.errors import InputError
from serpentina.screens.deal import opening
from serpentina.screens.deal.scans import Scan
from serpentina.screens.live.watched import is_another_deal, queue
from serpentina.screens.taps.device import Device
from serpentina.storage import photos
from serpentina.storage.draft import Draft
from vision.errors import PhotoError

UploadResult = Scan | InputError


def take_in(device: Device, result: UploadResult) -> None:
    match result:
        case Scan() if not result.analysis.evidence and (refusal := result.analysis.refusal):
            _refuse_photo(device, refusal)
        case Scan():
            match, draft = device.load(device.version.match), device.draft_on_screen()
            earlier = [*([draft.deal] if draft else []), *reversed(match.deals if match else ())]
            deal = result.as_deal(earlier)
            if match and draft and draft.is_watched and is_another_deal(deal, draft.deal):
                queue(device, Draft(deal, match.id), match)  # Play has gone on, so it is no retake.
            elif opened := opening.begin(device, deal):
                device.state.upload = device.message, opened.id + opened.fingerprint
            photos.keep(device.connection, result.copy.jpeg)
        case PhotoError():
            _refuse_photo(device, result)
        case InputError():
            device.show_error(result)


def _refuse_photo(device: Device, error: InputError) -> None:
    device.show_error(error, "photo_error")
    device.offer("deal.retake", pick="camera")
    if device.draft_on_screen() and device.state.notice:  # Its score looks like the photo's.
        device.state.notice.lines.append(("deal.earlier_kept", {}))
    else:
        device.offer("play.by_hand", do="tap_in")
