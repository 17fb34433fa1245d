"""What taps do. Each runs in one transaction, and once however often it is delivered."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from scoring.errors import InputError
from serpentina.screens.actions import board, managing, navigation, recording
from serpentina.screens.actions.visit import Visit
from serpentina.storage.database import Database
from serpentina.storage.errors import MatchProblem, StorageError

REMEMBERED_MESSAGES = 60

_checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True))
ACTIONS = {
    action.__name__: _checked(action)
    for module in (board, managing, navigation, recording)
    for action in module.ACTIONS
}


def handle(database: Database, device: str, message: dict[str, Any]) -> None:
    """A message names its action in `do`, and has an `id` and the action's arguments."""
    arguments = dict(message)
    identifier, name = str(arguments.pop("id")), arguments.pop("do")
    perform(database, device, identifier, lambda visit: ACTIONS[name](visit, **arguments))


def perform(database: Database, device: str, message: str, action: Callable[[Visit], None]) -> None:
    with database.writing() as connection:
        visit = Visit(connection, device)
        desk = visit.desk
        if message in desk.handled:
            return
        desk.handled = [*desk.handled, message][-REMEMBERED_MESSAGES:]
        desk.notice = None
        visit.catch_up()
        before = deepcopy(desk)
        connection.execute("SAVEPOINT action")
        try:
            action(visit)
        except StorageError:
            raise
        except (InputError, ValidationError) as error:
            connection.execute("ROLLBACK TO action")
            visit.desk = before
            visit.complain(
                error if isinstance(error, InputError) else InputError(MatchProblem.UNEXPECTED)
            )
        visit.catch_up()
        visit.save_desk()
