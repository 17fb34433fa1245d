"""Moving between screens."""

from serpentina.screens.actions.visit import Visit
from serpentina.storage.desks import Desk, Dialog, Page
from serpentina.words import Language


def go(visit: Visit, page: Page, match: str | None = None) -> None:
    desk = visit.desk
    desk.page, desk.match, desk.dialog, desk.listed_pages = page, match, None, 1


def ask(visit: Visit, dialog: Dialog) -> None:
    visit.desk.dialog = dialog


def show_review(visit: Visit) -> None:
    if draft := visit.desk.draft:
        draft.reviewing, draft.selected, draft.swapping = True, None, False


def list_more(visit: Visit) -> None:
    visit.desk.listed_pages += 1


def speak(visit: Visit, language: Language) -> None:
    visit.desk.language = language


def dismiss(visit: Visit) -> None:
    visit.desk.notice = None


def back(visit: Visit) -> None:
    """Closes the innermost thing that is open."""
    desk, draft = visit.desk, visit.desk.draft
    if desk.dialog:
        desk.dialog = None
    elif draft and (draft.selected is not None or draft.reviewing):
        draft.selected, draft.displaced, draft.swapping, draft.reviewing = None, None, False, False
    elif desk.page == "deal":
        desk.page = "sheet"
    else:
        go(visit, "matches" if desk.page == "sheet" and desk.match else "play")


def can_go_back(desk: Desk) -> bool:
    within_deal = desk.draft and (desk.draft.selected is not None or desk.draft.reviewing)
    return bool(desk.dialog or within_deal or desk.page != "play")


ACTIONS = (go, ask, show_review, list_more, speak, dismiss, back)
