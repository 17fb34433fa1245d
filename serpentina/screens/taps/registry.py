"""Every action is declared with its target, and runs only if that is as the screen showed it."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple, TypeVar

from pydantic import ConfigDict, validate_call

from scoring.errors import InputError
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target, change_in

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
    if problem := change_in(chosen.target, device.version, device):
        device.state.dialog = None
        device.complain(InputError(problem))
    else:
        _taking_text(chosen.run)(device, **arguments)


@cache
def _taking_text(run: Callable[..., None]) -> Callable[..., None]:
    """As forms and attributes give their arguments. Made on first use, so that a start is quick."""
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(run)
