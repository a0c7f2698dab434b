"""Draws the scoreboard: its halves side by side where they fit, else one above the other."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from yahtz.game import Game
from yahtz.language import _, percent
from yahtz.rules.base import Rules, SumRow
from yahtz.rules.boxes import UPPER, Box
from yahtz.ui.terminal.screen import Screen
from yahtz.ui.terminal.text import left, right, width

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


BODY, SUM, HEADING, HEADING_IN_PLAY = "97;44", "93;44", "30;46", "30;103"
OFFER, EMPTY_OFFER, LOSS = "92;44", "36;44", "95;44"
NARROWEST_CELL, WIDEST_CELL = 6, 10
# Corners and joints of the top and bottom edges, then the two strokes.
UNICODE_FRAME = ("┌┬┐", "└┴┘", "─", "│")
ASCII_FRAME = ("+++", "+++", "-", "|")

# A style, and the text that takes it.
Span = tuple[str, str]


class Board:
    """The cards of some seats, laid out in at most `room` columns if that can be done."""

    def __init__(
        self,
        screen: Screen,
        game: Game,
        seats: Sequence[int],
        room: int,
        effects: Effects | None = None,
    ) -> None:
        self._screen = screen
        self._names = [game.seats[seat].name for seat in seats]
        self._in_play = [seat == game.seat and not game.over for seat in seats]
        self._effect_width = len(signed(-10)) + 1 if effects else 0
        upper, lower = card_halves(game, seats, effects or {})
        self._halves = [upper, lower]
        self._labels = [max(width(row.label) for row in half) for half in self._halves]
        self._cell = NARROWEST_CELL
        if self.width > room:
            self._halves, self._labels = [upper + lower], [max(self._labels)]
        spare = (room - self.width) // (len(seats) * len(self._halves))
        wanted = min(WIDEST_CELL, max(map(width, self._names)) + 1)
        self._cell = max(NARROWEST_CELL, min(wanted, NARROWEST_CELL + spare))

    @property
    def width(self) -> int:
        borders = len(self._halves) + (-1 if self._screen.color else 1)
        return sum(map(self._half_width, self._labels)) + borders

    def lines(self) -> list[str]:
        blank = Row("", ())
        rows = list(zip_longest(*self._halves, fillvalue=blank))
        return self._coloured(rows) if self._screen.color else self._framed(rows)

    def _coloured(self, rows: list[tuple[Row, ...]]) -> list[str]:
        """Colour stands in for the frame, which would cost three bytes a column."""
        stroke = "│" if self._screen.rich else "|"
        heading: list[Span] = []
        for label_width in self._labels:
            heading.append((HEADING, " " * (label_width + 1 + bool(heading))))
            for name, in_play in zip(self._names, self._in_play, strict=True):
                style = HEADING_IN_PLAY if in_play and len(self._names) > 1 else HEADING
                heading += [(HEADING, " "), (style, right(name, self._cell - 1))]
            heading.append((HEADING, " " * (self._effect_width + 1)))
        lines = [_painted(heading)]
        for pair in rows:
            first, *second = map(self._spans, pair, self._labels)
            lines.append(_painted([*first, (BODY, stroke), *second[0]] if second else first))
        return lines

    def _framed(self, rows: list[tuple[Row, ...]]) -> list[str]:
        top, bottom, dash, stroke = UNICODE_FRAME if self._screen.rich else ASCII_FRAME
        names = "".join(" " + right(name, self._cell - 1) for name in self._names)
        names += " " + dash * self._effect_width
        headings = [dash * (label_width + 1) + names for label_width in self._labels]
        floors = [dash * self._half_width(label_width) for label_width in self._labels]
        sizes = [(label, self._cell, self._half_width(label)) for label in self._labels]
        return [
            top[0] + top[1].join(headings) + top[2],
            *[_framed_line(pair, tuple(sizes), stroke) for pair in rows],
            bottom[0] + bottom[1].join(floors) + bottom[2],
        ]

    def _spans(self, row: Row, label_width: int) -> list[Span]:
        return _spans(row, label_width, self._cell, self._half_width(label_width))

    def _half_width(self, label_width: int) -> int:
        return label_width + len(self._names) * self._cell + self._effect_width + 2


def whole_board(screen: Screen, game: Game) -> list[str]:
    """Every seat's card, in as few boards as the window allows."""
    seats, room = range(len(game.seats)), screen.columns
    fitting = (
        n for n in range(len(seats), 1, -1) if Board(screen, game, seats[:n], room).width <= room
    )
    abreast = next(fitting, 1)
    groups = (seats[first : first + abreast] for first in seats[::abreast])
    return [line for group in groups for line in Board(screen, game, group, room).lines()]


# Few rows change from one board to the next.
@lru_cache(maxsize=256)
def _spans(row: Row, label_width: int, cell_width: int, row_width: int) -> list[Span]:
    style = SUM if row.is_sum else BODY
    offer_style = OFFER if row.offer else EMPTY_OFFER
    spans = [(style, f" {left(row.label, label_width)}")]
    for place in range(len(row.figures)):
        spans.append(
            (offer_style if row.offers(place) else style, row.cell(place).rjust(cell_width))
        )
    rest = row_width - 1 - label_width - cell_width * len(row.figures)
    if not row.effect:
        return [*spans, (spans[-1][0], " " * rest)]
    return [*spans, (LOSS if row.effect < 0 else OFFER, f"{signed(row.effect)} ".rjust(rest))]


@lru_cache(maxsize=256)
def _framed_line(rows: tuple[Row, ...], sizes: tuple[tuple[int, ...], ...], stroke: str) -> str:
    halves = (_spans(row, *size) for row, size in zip(rows, sizes, strict=True))
    return stroke + stroke.join("".join(text for _, text in half) for half in halves) + stroke


def _painted(spans: Sequence[Span]) -> str:
    """Sends a style only where it changes."""
    line, current = "", ""
    for style, text in spans:
        line += text if style == current else f"\x1b[{style}m{text}"
        current = style
    return line + "\x1b[m"
