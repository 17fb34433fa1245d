"""A deal, and what its photo showed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Annotated

from pydantic import Field, FiniteFloat

from scoring import Card, Rank, Runs, Table, score
from scoring.doubt import doubts_that_matter
from scoring.errors import InputError
from scoring.table import SIZE, Cell, check_fit_one_deck
from serpentina.storage.errors import MatchProblem

MAX_POINTS = 999
MOST_USUAL_POINTS = 40
LEAST_ALIKE = 10  # Two deals never have that many ranks in the same places by chance.
NO_CARDS = (None,) * SIZE

Corners = Annotated[tuple[tuple[FiniteFloat, FiniteFloat], ...], Field(min_length=4, max_length=4)]
Identifier = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]
OneForEachCell = Field(min_length=SIZE, max_length=SIZE)
Cards = Annotated[tuple[Card | None, ...], OneForEachCell]


@dataclass(frozen=True)
class Spot:
    """A place in a photo, and what was read there."""

    corners: Corners  # In pixels of the stored photo.
    candidates: tuple[Card, ...] = ()  # Likeliest first. Empty if no card was found.
    unsure: bool = False  # Until a player has looked at it.
    other_ranks: tuple[Rank, ...] = ()  # Empty if only the suit is in doubt.
    letter: str | None = None  # The letter on an ace or a court, if it was read clearly.


@dataclass(frozen=True)
class DealPhoto:
    id: Identifier
    size: tuple[int, int]
    cells: Annotated[tuple[Spot | None, ...], OneForEachCell] = NO_CARDS
    strays: tuple[Spot, ...] = ()  # Cards that were found in no cell.
    read: Cards = NO_CARDS  # Before any correction.
    refusal: str | None = None  # Why no table was found, until the player has laid one out.

    @property
    def free_strays(self) -> dict[int, Spot]:
        """Those that the player has not put in a cell either, by their place in `strays`."""
        placed = {spot.corners for spot in self.cells if spot}
        return {at: spot for at, spot in enumerate(self.strays) if spot.corners not in placed}

    @property
    def out_of_frame(self) -> dict[int, float]:
        """Cells with no card found whose middle lies beyond the photo, and by how many pixels."""
        gaps = {at: spot for at, spot in enumerate(self.cells) if spot and not spot.candidates}
        return {at: by for at, spot in gaps.items() if (by := self._overshoot(spot.corners)) > 0}

    def _overshoot(self, corners: Corners) -> float:
        x, y = map(fmean, zip(*corners, strict=True))
        return max(-x, -y, x - self.size[0], y - self.size[1])


@dataclass(frozen=True)
class Deal:
    """Until it is recorded, a deal may lack cards and points."""

    cards: Cards = NO_CARDS
    runs: Runs = Runs.SHEET
    points: Points | None = None
    agreed: bool = False  # The players set the points themselves.
    start: Cell | None = None  # The corner where play began.
    photo: DealPhoto | None = None
    id: str = field(default="", compare=False)  # Stays when the deal is corrected or moved.

    @property
    def table(self) -> Table | None:
        cards = tuple(card for card in self.cards if card)
        return Table(cards) if len(cards) == SIZE else None

    @property
    def spots(self) -> tuple[Spot | None, ...]:
        return self.photo.cells if self.photo else NO_CARDS

    @property
    def gaps(self) -> list[int]:
        return [cell for cell, card in enumerate(self.cards) if not card]

    @property
    def without_suit(self) -> list[int]:
        return [cell for cell, card in enumerate(self.cards) if card and not card.suit]

    @property
    def is_refused(self) -> bool:
        """Its photo showed cards, but no table."""
        return bool(self.photo and self.photo.refusal)

    @property
    def unsure(self) -> list[int]:
        pairs = enumerate(zip(self.spots, self.cards, strict=True))
        return [cell for cell, (spot, card) in pairs if card and spot and spot.unsure]

    @property
    def open_doubts(self) -> list[int]:
        """The cells to ask about before the points can be trusted."""
        if self.agreed or not (table := self.table):
            return []
        ranks = {cell: spot.other_ranks for cell in self.unsure if (spot := self.spots[cell])}
        return doubts_that_matter(table, ranks, self.runs)

    @property
    def letters_learned(self) -> list[tuple[str, Rank]]:
        """What the photo, or the player, has settled about the deck's letters."""
        pairs = zip(self.spots, self.cards, strict=True)
        return [
            (spot.letter, card.rank)
            for spot, card in pairs
            if spot and card and spot.letter and not spot.unsure
        ]

    @property
    def entry(self) -> object:
        """What the players entered: without the starting corner, and without counted points."""
        return self.id, self.cards, self.agreed and (self.points,), self.photo and self.photo.id

    @property
    def is_blank(self) -> bool:
        return not (any(self.cards) or self.agreed or self.photo)

    @property
    def is_points_only(self) -> bool:
        return self.agreed and not any(self.cards) and not self.photo

    @property
    def is_recordable(self) -> bool:
        return self.is_points_only or (self.table is not None and not self.open_doubts)

    def includes(self, former: "Deal") -> bool:
        """Whether it has all that was entered for `former`. It may have gained suits since."""
        if self.id != former.id:
            return False
        pairs = zip(self.cards, former.cards, strict=True)
        cards = tuple(now if now and was == Card(now.rank) else was for now, was in pairs)
        return self.entry == replace(former, cards=cards).entry

    def scored(self, runs: Runs | None = None) -> "Deal":
        """With the points that its cards give, unless the players agreed on others."""
        runs, table = runs or self.runs, self.table
        counted = score(table, runs).total if table else None
        return replace(self, runs=runs, points=self.points if self.agreed else counted)

    def differences_from(self, other: "Deal") -> list[tuple[Card, Card]]:
        """The other's cards and ours where they differ, from whichever side each was seen."""
        if not (table := self.table) or not (theirs := other.table):
            return []
        each_way = (
            [(a, b) for a, b in zip(form.cards, table.cards, strict=True) if not a.could_be(b)]
            for form in theirs.forms()
        )
        return min(each_way, key=len)

    def resembles(self, other: "Deal") -> bool:
        """Whether the other is this table, from any side, but for a misread card or two."""
        forms = self.table.forms() if self.table else ()
        return any(sum(map(Card.could_be, one.cards, other.cards)) >= LEAST_ALIKE for one in forms)

    def says_the_same_as(self, other: "Deal") -> bool:
        """The same points, and the same table if both have one."""
        return (
            self.points is not None
            and self.points == other.points
            and not self.differences_from(other)
        )

    def duplicates(self, other: "Deal") -> bool:
        """Whether it is the same deal under another id, and has nothing that the other lacks."""
        adds_photo = self.photo and not (other.photo and other.photo.id == self.photo.id)
        adds_cards = self.table and not other.table
        return self.says_the_same_as(other) and not (adds_photo or adds_cards)

    def with_card(self, cell: int, card: Card) -> "Deal":
        """With the card that the player chose. If it lay elsewhere, that place is left empty."""
        placed, spots = self._moving(card, cell), list(self.spots)
        if spot := spots[cell]:
            spots[cell] = replace(spot, unsure=False)
            for other, meant in self._lettered_like(cell, card.rank).items():
                if meant != card and (other_spot := spots[other]):
                    placed[other], spots[other] = meant, replace(other_spot, unsure=False)
        return self._with(placed, spots)

    def with_cards(self, first: int, cards: Sequence[Card]) -> "Deal":
        """In consecutive cells."""
        check_fit_one_deck(cards)
        deal = self._with(dict.fromkeys(range(first, first + len(cards))), self.spots)
        for cell, card in enumerate(cards, first):
            deal = deal.with_card(cell, card)
        return deal

    def _moving(self, card: Card, cell: int) -> dict[int, Card | None]:
        left = [at for at, other in enumerate(self.cards) if card.suit and other == card]
        return dict.fromkeys(left) | {cell: card}

    def _lettered_like(self, cell: int, rank: Rank) -> dict[int, Card]:
        """What other unsure cards are, now that the player has said what their letter means."""
        asked = self.spots[cell]
        if not asked or not asked.letter:
            return {}
        alike = {
            at: Card(rank, card.suit)
            for at in self.unsure
            if at != cell and (spot := self.spots[at]) and (card := self.cards[at])
            if spot.letter == asked.letter
            if rank == card.rank or rank in spot.other_ranks
        }
        return {
            at: meant
            for at, meant in alike.items()
            if meant == self.cards[at] or meant not in self.cards
        }

    def laid_out(self, members: Sequence[int | None], gaps: Sequence[Corners]) -> "Deal":
        """With these of the photo's strays in its cells. `gaps` has the places of the others."""
        if not (photo := self.photo):
            return self
        cells = tuple(
            Spot(gap) if at is None else photo.strays[at]
            for at, gap in zip(members, gaps, strict=True)
        )
        strays = tuple(spot for at, spot in enumerate(photo.strays) if at not in members)
        cards = tuple(next(iter(spot.candidates), None) for spot in cells)
        return replace(
            self, cards=cards, photo=replace(photo, cells=cells, strays=strays, refusal=None)
        )

    def with_stray_in(self, cell: int, stray: Spot) -> "Deal":
        """Places a card that was found outside the grid. If it was unsure, it stays unsure."""
        placed = self._moving(stray.candidates[0], cell)
        return self._with(placed, (*self.spots[:cell], stray, *self.spots[cell + 1 :]))

    def with_cells_swapped(self, one: int, other: int) -> "Deal":
        """A doubt goes with its card. The outlines stay where they lie in the photo."""
        spots = list(self.spots)
        for source, target in ((one, other), (other, one)):
            moved, place = self.spots[source], self.spots[target]
            if place:
                moved = replace(moved, corners=place.corners) if moved else Spot(place.corners)
            spots[target] = moved
        return self._with({one: self.cards[other], other: self.cards[one]}, spots)

    def _with(self, placed: Mapping[int, Card | None], spots: Sequence[Spot | None]) -> "Deal":
        cards = tuple(placed.get(cell, card) for cell, card in enumerate(self.cards))
        check_fit_one_deck(list(filter(None, cards)))
        photo = replace(self.photo, cells=tuple(spots)) if self.photo else None
        return replace(self, cards=cards, photo=photo).scored()


def typed_points(text: str, confirmed: str) -> int:
    """140 is more likely a slip for 14, so it passes only once the player has confirmed it."""
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) <= MAX_POINTS):
        raise InputError(MatchProblem.BAD_POINTS, limit=MAX_POINTS)
    if int(digits) > MOST_USUAL_POINTS and str(int(digits)) != confirmed:
        raise InputError(MatchProblem.UNUSUAL_POINTS, points=int(digits))
    return int(digits)
