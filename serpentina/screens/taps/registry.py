"""Every action is declared with its target, and runs only if that is as the screen showed it."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple, TypeVar

from pydantic import ConfigDict, validate_call

from scoring.errors import InputError
from serpentina.screens.errors import RepeatedTapError
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target, failed_precondition
from serpentina.storage import devices
from serpentina.storage.checksums import hash_of

Function = TypeVar("Function", bound=Callable[..., None])


class Action(NamedTuple):
    target: Target
    run: Callable[..., None]


ACTIONS: dict[str, Action] = {}


def action(target: Target) -> Callable[[Function], Function]:
    def registered(function: Function) -> Function:
        ACTIONS[function.__name__] = Action(target, function)
        return function

    return registered


def run_action(device: Device, fields: Mapping[str, object]) -> None:
    arguments = dict(fields)
    chosen = ACTIONS[str(arguments.pop("do"))]
    version, dialog = device.version, device.state.dialog
    if version.dialog and not (dialog and dialog.version.dialog == version.dialog):
        raise RepeatedTapError  # An earlier tap has answered that dialog.
    # The same for every tap on this button of this screen, from whichever phone.
    button = hash_of(repr((sorted(fields.items()), version)).encode())
    if not (problem := failed_precondition(chosen.target, version, device)):
        _with_coercion(chosen.run)(device, **arguments)
        if chosen.target:
            devices.mark_processed(device.connection, button)
    elif devices.was_processed(device.connection, button):
        raise RepeatedTapError
    else:
        device.state.dialog = None
        device.show_error(InputError(problem))


@cache
def _with_coercion(run: Callable[..., None]) -> Callable[..., None]:
    """As forms and attributes give their arguments. Made on first use, so that a start is quick."""
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(run)
