"""Correcting a card of a deal that is still being played."""

from collections.abc import Iterable, Sequence
from math import dist

from scoring import Card, Rank, Suit
from scoring.notation import cards_in
from scoring.play import CORNERS, in_cells
from scoring.table import CELLS, SIZE
from serpentina.screens.deal.entering import press
from serpentina.screens.match.recording import open_deal
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import drafts
from serpentina.storage.deal import Cards, Deal
from serpentina.storage.devices import Correction, DeviceState, Dialog

START = CORNERS[0]  # Of the board, which shows the Director's row on top.


@action(Target.NOTHING)
def correct_play(device: Device, rank: Rank | None = None, suit: Suit | None = None) -> None:
    """As in the editor, the suit comes last."""
    state = device.state
    if not state.dialog or state.dialog.kind != "correct_play":
        return
    asked = asked_about(state.dialog, state.corrections)
    if _open_if_finished(device, asked):
        press(device, rank, suit)
        return
    right = asked._replace(card=Card(rank or asked.card.rank, suit or asked.card.suit))
    state.corrections = [*state.corrections, right][-SIZE:]
    state.dialog = None if suit else state.dialog


def _open_if_finished(device: Device, asked: Correction) -> bool:
    """If the deal has ended while the dialog was open, the editor takes over at that card."""
    if not (match := device.load(device.state.match)):
        return False
    waiting = drafts.open_deal(device.connection, match)
    for deal in (*match.deals[-1:], *([waiting.deal] if waiting else ())):
        for cell in _cells_meant(asked, deal.photo.read if deal.photo else deal.cards):
            device.state.page, device.state.dialog = "play", None
            if match.find(deal.id):
                open_deal(device, match.id, deal.id)
            device.editor_of(device.draft).select(cell)
            return True
    return False


def asked_about(dialog: Dialog, corrections: Iterable[Correction]) -> Correction:
    """The play that the dialog is about, with the card that it is taken for now."""
    plays, turn = tuple(cards_in(dialog.item)), dialog.number
    return Correction(plays, turn, corrected_plays(plays, corrections)[turn])


def corrected_plays(plays: Sequence[Card], corrections: Iterable[Correction]) -> list[Card]:
    cells = in_cells(plays, START)
    meant = {cells[at]: one.card for one in corrections for at in _cells_meant(one, cells)}
    return [meant.get(card, card) for card in plays]


def corrected_deal(seen: Deal, state: DeviceState) -> Deal:
    """Corrections that were about another deal are forgotten, and so is a dialog for one."""
    if (dialog := state.dialog) and dialog.kind == "correct_play":
        state.dialog = dialog if _cells_meant(asked_about(dialog, ()), seen.cards) else None
    state.corrections = [one for one in state.corrections if _cells_meant(one, seen.cards)]
    deal = seen
    for one in state.corrections:
        deal = deal.with_card(_cells_meant(one, seen.cards)[0], one.card)
    return deal


def _cells_meant(correction: Correction, cells: Cards) -> list[int]:
    """One, while the camera makes the same mistake beside the same card in the same deal.

    Not by its turn, which is only a guess if the deal was not seen from its start.
    """
    misread, lying = correction.plays[correction.turn], {*cells} - {None}
    is_same_deal = 2 * len(lying & {*correction.plays}) > min(len(lying), len(correction.plays))
    if not is_same_deal or misread not in lying:
        return []
    beside_it = _touching(misread, in_cells(correction.plays, START)) & _touching(misread, cells)
    return [cells.index(misread)] if beside_it else []


def _touching(card: Card, cells: Cards) -> set[Card]:
    place = CELLS[cells.index(card)]
    return {one for one, at in zip(cells, CELLS, strict=True) if one and dist(at, place) == 1}
