"""What the scoreboard says, row by row, before any drawing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from yahtz.game import Game
from yahtz.language import _, percent
from yahtz.rules.base import Rules, SumRow
from yahtz.rules.boxes import UPPER, Box

# What each box would do to the percentage.
Effects = Mapping[Box, int]


class Row(NamedTuple):
    label: str
    # One for each seat shown; None while there is none.
    figures: tuple[int | None, ...]
    # What the box would score, and in which of the figures' places.
    offer: int | None = None
    offer_place: int = 0
    effect: int = 0
    is_sum: bool = False
    # The figure that a subtotal aims for.
    target: int | None = None

    def cell(self, place: int) -> str:
        figure = self.figures[place]
        if figure is None:
            return f"({self.offer})" if self.offers(place) else "."
        # Three digits leave the cell no room for the target, which is long since passed.
        return f"{figure}/{self.target}" if self.target and figure < 100 else str(figure)

    def offers(self, place: int) -> bool:
        return self.offer is not None and place == self.offer_place


def card_halves(game: Game, seats: Sequence[int], effects: Effects) -> tuple[list[Row], list[Row]]:
    """The upper and lower halves, with a figure for each of these seats.

    Where the player picks the box, each that may be picked offers its points.
    """
    rules, cards = game.rules, [game.cards[seat] for seat in seats]
    picking = game.has_choice and not rules.automatic
    in_view = picking and game.seat in seats
    offers = {score.box: score.points for score in game.choices()} if in_view else {}
    place = seats.index(game.seat) if in_view else 0

    def box_row(box: Box) -> Row:
        label = lettered(rules, box) if picking else rules.label(box)
        figures = tuple([card.boxes.get(box) for card in cards])
        return Row(label, figures, offers.get(box), place, effects.get(box, 0))

    def sum_row(row: SumRow) -> Row:
        label, figure = row
        return Row(_(label), tuple(map(figure, cards)), is_sum=True)

    subtotals = tuple([card.upper for card in cards])
    subtotal = Row(_("SUB TOTAL"), subtotals, is_sum=True, target=rules.bonus_at)
    return (
        [*map(box_row, UPPER), subtotal, *map(sum_row, rules.upper_sums)],
        [*map(box_row, rules.lower), *map(sum_row, rules.lower_sums)],
    )


def lettered(rules: Rules, box: Box) -> str:
    return f"{rules.key(box)} {rules.label(box)}"


def signed(amount: int) -> str:
    return percent(amount, "+" if amount else "")
