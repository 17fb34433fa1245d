"""Correcting a card of a deal that is still being played."""

from collections.abc import Iterable, Sequence
from operator import eq

from scoring import Card, Rank, Suit
from scoring.notation import cards_in
from scoring.play import CORNERS, snake
from scoring.table import CELLS, SIZE
from serpentina.screens.deal.entering import press
from serpentina.screens.match.recording import open_deal
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage import drafts
from serpentina.storage.deal import Deal
from serpentina.storage.devices import Correction, DeviceState, Dialog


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
        for cell in _cells_meant(asked, deal):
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
    by_turn = {one.turn: one.card for one in corrections if _holds(one, plays)}
    return [by_turn.get(turn, card) for turn, card in enumerate(plays)]


def corrected_deal(seen: Deal, state: DeviceState) -> Deal:
    """Corrections that were about another deal are forgotten."""
    state.corrections = [one for one in state.corrections if _cells_meant(one, seen)]
    deal = seen
    for one in state.corrections:
        deal = deal.with_card(_cells_meant(one, seen)[0], one.card)
    return deal


def _cells_meant(correction: Correction, deal: Deal) -> list[int]:
    """One or none. If the first card is unknown, each corner is tried."""
    read = deal.photo.read if deal.photo else deal.cards
    snakes = (list(map(CELLS.index, snake(at))) for at in ([deal.start] if deal.start else CORNERS))
    return [one[correction.turn] for one in snakes if _holds(correction, [read[at] for at in one])]


def _holds(correction: Correction, plays: Sequence[Card | None]) -> bool:
    """While the camera makes the same mistake, among mostly the same plays."""
    same = list(map(eq, correction.plays, plays))
    return correction.turn < len(same) and same[correction.turn] and 2 * sum(same) > len(same)
