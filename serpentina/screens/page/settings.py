"""A phone's settings: its language, the house rule for runs, and sound."""

from dataclasses import replace

from scoring import Runs
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import drafts
from serpentina.words import Language


@action(Target.NOTHING)
def set_language(device: Device, language: Language) -> None:
    device.state.language = language


@action(Target.NOTHING)
def set_sound(device: Device, on: bool) -> None:
    device.state.has_sound = on


@action(Target.NOTHING)
def set_house_rule(device: Device, runs: Runs) -> None:
    """A match that has deals keeps its rule, so that no score changes unasked."""
    device.state.runs = runs
    if (match := device.load(device.state.match)) and not match.deals and match.runs is not runs:
        device.save(match.counted_as(runs))
    if own := drafts.of_device(device.connection, device.id):
        drafts.save(device.connection, replace(own, deal=own.deal.scored(runs)))
