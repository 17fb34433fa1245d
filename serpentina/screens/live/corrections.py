"""Correcting a card of a deal that is still being played."""

from collections.abc import Iterable, Sequence
from operator import eq

from scoring import Card, Rank, Suit
from scoring.notation import cards_in
from scoring.play import CORNERS, snake
from scoring.table import CELLS, SIZE
from serpentina.screens.taps.device import Device
from serpentina.screens.taps.preconditions import Target
from serpentina.screens.taps.registry import action
from serpentina.storage.deal import Deal
from serpentina.storage.devices import Correction, DeviceState, Dialog


@action(Target.NOTHING)
def correct_play(device: Device, rank: Rank | None = None, suit: Suit | None = None) -> None:
    """As in the editor, the suit comes last."""
    state = device.state
    if state.dialog and state.dialog.kind == "correct_play":
        plays, turn, now = asked_about(state.dialog, state.corrections)
        right = Correction(plays, turn, Card(rank or now.rank, suit or now.suit))
        state.corrections = [*state.corrections, right][-SIZE:]
        state.dialog = None if suit else state.dialog


def asked_about(dialog: Dialog, corrections: Iterable[Correction]) -> Correction:
    """The play that the dialog is about, with the card that it is taken for now."""
    plays, turn = tuple(cards_in(dialog.item)), dialog.number
    return Correction(plays, turn, corrected_plays(plays, corrections)[turn])


def corrected_plays(plays: Sequence[Card], corrections: Iterable[Correction]) -> list[Card]:
    by_turn = {one.turn: one.card for one in corrections if _holds(one, plays)}
    return [by_turn.get(turn, card) for turn, card in enumerate(plays)]


def corrected_deal(seen: Deal, state: DeviceState) -> Deal:
    """Corrections that were about another deal are forgotten."""
    deal, used = seen, []
    for start in [seen.start] if seen.start else CORNERS:
        cells = list(map(CELLS.index, snake(start)))
        for one in state.corrections:
            if _holds(one, [seen.cards[cell] for cell in cells]):
                deal = deal.with_card(cells[one.turn], one.card)
                used.append(one)
    state.corrections = used
    return deal


def _holds(correction: Correction, plays: Sequence[Card | None]) -> bool:
    """While the camera makes the same mistake, among mostly the same plays."""
    same = list(map(eq, correction.plays, plays))
    return correction.turn < len(same) and same[correction.turn] and 2 * sum(same) > len(same)
