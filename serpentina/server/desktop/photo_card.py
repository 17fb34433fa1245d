"""One result on the Photos page: the detections, the table to correct, and the explained score."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import uuid4

import streamlit as st

from scoring import Card, Runs, Score, score
from scoring.cards import DECK
from scoring.table import CELLS, COLUMNS
from serpentina.screens import Screens
from serpentina.server.desktop import table
from serpentina.server.desktop.context import PageContext
from serpentina.server.desktop.results import PhotoResult
from serpentina.storage.deal import Deal
from serpentina.storage.errors import StorageError
from serpentina.words import Words

CARD_WIDTH, GAP = 82, 6  # In pixels. Streamlit would cut the suit off a narrower card's label.


class Picker(NamedTuple):
    """The open dialog in which a card is chosen."""

    number: int  # The result's.
    cell: int
    key: str  # New each time, since a quick click sends the last dialog's choice along again.


def show(result: PhotoResult, runs: Runs, context: PageContext) -> None:
    words = context.words
    with st.container(border=True):
        st.text(result.title)  # Not Markdown, since the user chose the name.
        if not result.annotated:
            st.error(result.note(words), icon=":material/error:")
            return
        halves = st.grid(2, min_column_width=COLUMNS * (CARD_WIDTH + GAP))
        halves.image(result.annotated, width="stretch", alt=words("photos.detections"))
        with halves.cell():
            if note := result.note(words):
                st.warning(note, icon=":material/warning:")
            if result.deal and not result.problem:
                _board(result, result.deal, words)
                if cards := result.deal.table:
                    _score(score(cards, runs), bool(result.deal.scored(runs).open_doubts), words)
            if result.deal:
                _send_button(result, result.deal.scored(runs), context)


def _board(result: PhotoResult, deal: Deal, words: Words) -> None:
    with st.grid(COLUMNS, wrap=False, min_column_width=CARD_WIDTH, gap=GAP):
        for cell, card in enumerate(deal.cards):
            st.button(
                _card_label(card, cell in deal.unsure),
                type="secondary" if card and cell not in deal.unsure else "primary",
                width="stretch",
                key=f"card-{result.number}-{cell}",
                on_click=_set_picker,
                args=(Picker(result.number, cell, uuid4().hex),),
            )
    st.caption(words("photos.how_to_correct"))
    if (picker := st.session_state.get("picker")) and picker.number == result.number:
        row, column = CELLS[picker.cell]
        title = words("editor.which", row=row + 1, column=column + 1)
        # Not a popover, which Streamlit squeezes into whatever room is left below its button.
        dialog = st.dialog(title, width="medium", on_dismiss=_set_picker)
        dialog(_deck)(result, deal, picker, title)


def _set_picker(picker: Picker | None = None) -> None:
    st.session_state["picker"] = picker


def _deck(result: PhotoResult, deal: Deal, picker: Picker, label: str) -> None:
    """All cards to choose from, with the detector's best guesses first."""
    card, spot = deal.cards[picker.cell], deal.spots[picker.cell]
    guesses = [*filter(None, [card]), *(spot.candidates if spot else ())]
    chosen = st.pills(
        label,
        list(dict.fromkeys([*guesses, *sorted(DECK)])),
        format_func=lambda option: _coloured([option]),
        label_visibility="collapsed",
        key=picker.key,
    )
    if chosen:
        result.deal = deal.with_card(picker.cell, chosen)
        _set_picker(None)
        st.rerun()


def _card_label(card: Card | None, is_unsure: bool) -> str:
    if card and not is_unsure:
        return f"**{_coloured([card])}**"
    return f"**{card.pretty if card else ''}?**"


def _score(scored: Score, is_in_doubt: bool, words: Words) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(words.points(scored.total), anchor=False, width="content")
        if is_in_doubt:
            st.badge(words("photos.in_doubt"), color="orange")
    lines = [
        (words.name_of(found), _coloured(found.cards), f"**+{found.points}**")
        for found in scored.combinations
    ]
    if lines:
        st.table(lines, border="horizontal", hide_index=True, hide_header=True)
    else:
        st.markdown(words("deal.nothing"))
    if scored.near_misses:
        with st.expander(words("deal.near_misses")):
            for miss in scored.near_misses:
                st.markdown(f"{_coloured(miss.cards)} &nbsp; {words.name_of(miss)}")


def _send_button(result: PhotoResult, deal: Deal, context: PageContext) -> None:
    label = context.words("photos.place_by_hand" if result.problem else "photos.send")
    if st.button(label, type="primary", icon=":material/send:", key=f"send-{result.number}"):
        screens = Screens(context.services.database)
        try:
            screens.submit_deal(context.client.device, uuid4().hex, deal, result.jpeg)
        except StorageError as error:
            st.text(context.words.error(error))  # Not Markdown, since it holds a path.
        else:
            st.switch_page(context.pages[table.PATH])


def _coloured(cards: Iterable[Card]) -> str:
    return " ".join(f":red[{card.pretty}]" if card.is_red else card.pretty for card in cards)
