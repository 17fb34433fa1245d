"""Taps at random on whatever the screens offer, from two phones."""

from html.parser import HTMLParser
from random import Random

import pytest

from serpentina.words import Language
from tests.serpentina.screens.phones import Phone
from tests.tables import EXAMPLE, REVOKED, WRAPAROUND

NAMES = ["<b>x</b>", '"><i onclick=x>', "{name}", "Милица"]


class Offers(HTMLParser):
    def __init__(self, screen):
        super().__init__()
        self.actions = []
        self.feed(screen)

    def handle_starttag(self, tag, attributes):
        data = {name[5:]: value for name, value in attributes if name.startswith("data-")}
        assert "onclick" not in dict(attributes)
        if "do" in data:
            own = ("key", "once", "place", "card")
            self.actions.append({name: value for name, value in data.items() if name not in own})


def filled_in(action, chance):
    first, second = chance.sample(NAMES, 2)
    names = {
        "first": first,
        "second": second,
        "opener": "first",
        "runs": chance.choice(["sheet", "every"]),
    }
    points = {"points": str(chance.randrange(3))}
    fields = {
        "start_match": names,
        "change_match": names,
        "agree": points,
        "record_points": points,
        "type_in": {"text": chance.choice([EXAMPLE, WRAPAROUND, "nonsense"])},
        "choose": {"rank": str(chance.randint(1, 13)), "suit": chance.choice("CDHS")},
    }
    return fields.get(action["do"], {}) | action


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_taps_breaks_a_screen_or_a_score(site, seed):
    chance = Random(seed)
    phones = [Phone(site, language=language) for language in Language]
    phones[0].start(*NAMES[:2]).enter(*[1] * 2 * seed)
    screens = {phone: phone.html for phone in phones}  # As last drawn, so often out of date.
    for _ in range(300):
        phone = chance.choice(phones)
        if chance.random() < 0.05:
            phone.photograph(chance.choice([EXAMPLE, REVOKED]), doubts={3: "9C"})
        else:
            offers = Offers(screens[phone]).actions
            name = chance.choice(sorted({offer["do"] for offer in offers}))
            action = filled_in(chance.choice([o for o in offers if o["do"] == name]), chance)
            phone.do(action.pop("do"), **action)
        screens[phone] = phone.html
        assert "<b>x</b>" not in screens[phone]
        assert not phone.desk.notice or phone.desk.notice.code != "error.unexpected"
        for deal in phone.match.deals if phone.match else ():
            assert deal == deal.scored(phone.match.runs)
