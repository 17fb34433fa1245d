"""The buttons of an open deal: those of its next step, and what else can be done with it."""

from serpentina.screens.deal.next_step import WARNINGS, Step
from serpentina.screens.deal.view import DealView
from serpentina.storage.devices import Button


def next_buttons(view: DealView) -> list[Button]:
    deal, points, match = view.deal, view.deal.points or 0, view.match
    review = [Button.of("review.short", do="show_review")] * view.offers_review
    cancel = [Button.of("common.cancel", do="discard")] * view.draft.is_correction
    start = Button.of("deal.start_match", do="ask", dialog="new_match")
    anyway = Button.of("deal.record_anyway", do="record", despite=view.step)
    match view.step:
        case Step.FILL_GAPS:
            return [*cancel, Button.of("deal.fill", do="select", cell=deal.gaps[0]).primary()]
        case Step.SAVE_CORRECTION:
            save = Button.of("deal.save", do="replace_deal").saying(points=points)
            return [*cancel, *review, save.primary()]
        case Step.CHOOSE_TABLE if match and view.recorded:
            keep = Button.of("deal.keep_theirs", do="discard")
            as_next = Button.of("deal.as_next", **anyway.data).saying(number=match.next_number)
            return [
                keep.saying(points=view.recorded.points or 0),
                Button.of("deal.replace", do="replace_deal").saying(points=points),
                *[as_next] * view.can_be_added,
            ]
        case Step.CONFIRM_REPEAT:
            discard = Button.of("deal.discard", do="discard")
            return [anyway if view.can_be_added else start, discard.primary()]
        case Step.CONFIRM_DIRECTOR if view.names:
            missed = Button.of("deal.one_is_missing", do="ask", dialog="forgotten", to=view.number)
            record = Button.of("deal.record", **anyway.data)
            return [missed, record.saying(points=points, name=view.names[0]).primary()]
        case Step.START_MATCH:
            return [Button.of("deal.done", do="discard"), *review, start.primary()]
        case Step.RECORD if view.names:
            record = Button.of("deal.record", do="record").saying(points=points, name=view.names[0])
            return [*review, record.primary("record")]
    return review


def other_buttons(view: DealView, recorded_deals: int) -> list[tuple[str, Button]]:
    """Each with its icon."""
    is_asking = view.step is Step.ANSWER_DOUBT or view.step in WARNINGS
    is_recorded, number = view.draft.is_correction, view.number
    move = Button.of("deal.move", do="ask", dialog="move", number=number, to=number)
    insert = Button.of("deal.insert", do="ask", dialog="insert", to=recorded_deals)
    offered = [
        (view.table and is_asking, "logo", Button.of("review.title", do="show_review")),
        (view.points_only, "cards", Button.of("play.tap_in", do="select", cell=0)),
        (view.points_only, "number", Button.of("deal.change_points", do="ask", dialog="agree")),
        (view.table, "number", Button.of("deal.agree", do="ask", dialog="agree")),
        (view.can_be_inserted, "up", insert),
        (is_recorded and recorded_deals > 1, "swap", move),
        (is_recorded, "bin", Button.of("deal.remove", do="ask", dialog="remove", number=number)),
    ]
    return [(icon, button) for applies, icon, button in offered if applies]
