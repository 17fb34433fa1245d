"""What the player is told after making a backup, restoring one, or cancelling that."""

from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import clock, devices, matches
from serpentina.storage.backup.contents import Losses
from serpentina.storage.backup.restoring import MOST_NAMED, Outcome, Restored
from serpentina.storage.devices import Facts, Notice
from serpentina.storage.match import Match
from serpentina.words import isolated

ON_THE_SHEET = Outcome.ADDED, Outcome.UPDATED, Outcome.CONFLICT
Lines = list[tuple[str, Facts]]


@action(Target.NOTHING)
def put_off_backup(device: Device) -> None:
    device.state.last_backup = clock.now(), matches.last_change(device.connection)


@action(Target.NOTHING)
def count_backup(device: Device, change: int) -> None:
    """The page says so once the file has left the phone. It holds all changes up to that one."""
    device.state.last_backup = clock.now(), min(change, matches.last_change(device.connection))


def report_losses(device: Device, losses: Losses) -> None:
    device.state.notice = Notice([("backup.incomplete", {}), *_lost(losses)], "warning")


@action(Target.NOTHING)
def cancel_restore(device: Device, upload: str) -> None:
    """A restore stops when it finds its upload marked as processed."""
    if devices.was_processed(device.connection, upload):
        report = device.former_notice or Notice([], "report")
        lines = [("backup.too_late", {}), *report.lines] if report.tone != "error" else report.lines
        device.state.notice = Notice(lines, report.tone)
    else:
        devices.mark_processed(device.connection, upload)
        device.state.notice = Notice([("backup.cancelled", {})], "report")


def report_restore(device: Device, restored: Restored, upload: str) -> None:
    lines = _gained(restored)
    if restored.was_cancelled:
        lines = [("backup.cancelled_midway", {}), *lines] if lines else [("backup.cancelled", {})]
    elif restored.losses:
        lines = [("backup.damaged", {}), *lines, *_lost(restored.losses)]
    lines = lines or [("backup.nothing_new", {})]
    if restored.losses.is_unchecked and restored.outcomes:
        lines.append(("backup.unchecked", {}))
    if devices.was_processed(device.connection, upload) and not restored.was_cancelled:
        lines.insert(0, ("backup.too_late", {}))
    devices.mark_processed(device.connection, upload)
    needs_a_look = restored.losses or restored.outcomes[Outcome.CONFLICT]
    device.state.notice = Notice(lines, "warning" if needs_a_look else "report")
    shown = [match for outcome in ON_THE_SHEET for match in restored.examples[outcome]]
    if len(shown) == 1:
        device.offer("sheet.open", do="go", page="sheet", match=shown[0].id)


def _gained(restored: Restored) -> Lines:
    lines: Lines = [
        (f"backup.{outcome}", {"count": count, "names": _listed(restored.examples[outcome], count)})
        for outcome in Outcome
        if outcome is not Outcome.ALREADY_HERE and (count := restored.outcomes[outcome])
    ]
    others = {"backup.photos": restored.photos, "backup.games": restored.games}
    return lines + [(key, {"count": count}) for key, count in others.items() if count]


def _listed(examples: list[Match], count: int) -> str:
    named = list(map(_described, examples))
    return "; ".join(named + ["…"] * (count > len(named)))


def _described(match: Match) -> str:
    first, second = (isolated(match.names[seat]) for seat in match.sides)
    score = "\N{NBSP}:\N{NBSP}".join(str(match.standing.totals[seat]) for seat in match.sides)
    return f"{first} – {second} ({score})"


def _lost(losses: Losses) -> Lines:
    lines: Lines = []
    if losses.matches:
        lines.append(("backup.lost_matches", {"count": losses.matches}))
    if losses.names:
        named = "; ".join(map(" – ".join, losses.names[:MOST_NAMED]))
        lines.append(("backup.among_them", {"names": named}))
    if losses.photos:
        lines.append(("backup.lost_photos", {"count": losses.photos}))
    return lines
