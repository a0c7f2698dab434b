"""Draws the scoreboard: its halves side by side where they fit, else one above the other."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from yahtz.game import Game
from yahtz.language import _, percent
from yahtz.rules.base import Card, Rules, SumRow
from yahtz.rules.boxes import UPPER, Box
from yahtz.terminal.screen import Screen
from yahtz.terminal.text import left, right, shorten, width

# How much filling each box would change the picture game's percentage.
PercentChanges = Mapping[Box, int]
# These styles are ANSI colour codes: "text;background".
BODY, SUM, HEADING, HEADING_IN_PLAY = "97;44", "93;44", "30;46", "30;103"
OFFER, EMPTY_OFFER, LOSS = "92;44", "96;44", "93;44"
NARROWEST_CELL, WIDEST_CELL = 6, 10
# Corners and joints of the top and bottom edges, then the horizontal and vertical lines.
UNICODE_FRAME = ("┌┬┐", "└┴┘", "─", "│")
ASCII_FRAME = ("+++", "+++", "-", "|")

# A style, and the text to show in it.
Span = tuple[str, str]


class Cell(NamedTuple):
    """What one seat has in one row. Without a `style` of its own, it takes the row's."""

    text: str
    style: str = ""


# A cell that has no points yet.
EMPTY = Cell(".")


class Row(NamedTuple):
    """One line of a scorecard, with a cell for each seat that is shown."""

    label: str
    cells: Sequence[Cell]
    style: str = BODY
    # How much filling its box would change the percentage.
    effect: int = 0


class Widths(NamedTuple):
    """The columns that a half of the board gives to its labels, each cell, and its effects."""

    label: int
    cell: int
    effect: int


def card_halves(
    game: Game, seats: Sequence[int], effects: PercentChanges, with_keys: bool = False
) -> tuple[list[Row], list[Row]]:
    """Return the rows of the card's upper and lower halves, with a column for each seat.

    While a player is picking a box, each box that may be picked shows what it would score.
    """
    rules, cards = game.rules, [game.cards[seat] for seat in seats]
    is_picking = game.has_choice and not rules.automatic and game.seat in seats
    offers = {score.box: score.points for score in game.choices()} if is_picking else {}

    def box_row(box: Box) -> Row:
        label = label_with_key(rules, box) if with_keys else rules.label(box)
        cells = [_cell(card.boxes.get(box)) for card in cards]
        if box in offers:
            style = OFFER if offers[box] else EMPTY_OFFER
            cells[seats.index(game.seat)] = Cell(f"({offers[box]})", style)
        return Row(label, cells, effect=effects.get(box, 0))

    def sum_row(row: SumRow) -> Row:
        label, figure = row
        return Row(_(label), [_cell(figure(card)) for card in cards], SUM)

    def subtotal_cell(card: Card) -> Cell:
        # Three digits leave the cell no room for the target, which is long since passed.
        return Cell(f"{card.upper}/{rules.bonus_at}" if card.upper < 100 else str(card.upper))

    subtotal = Row(_("SUB TOTAL"), [subtotal_cell(card) for card in cards], SUM)
    return (
        [*map(box_row, UPPER), subtotal, *map(sum_row, rules.upper_sums)],
        [*map(box_row, rules.lower), *map(sum_row, rules.lower_sums)],
    )


def label_with_key(rules: Rules, box: Box) -> str:
    """Return a box's label after the key that picks it, such as "X CHANCE", if any key does."""
    return rules.label(box) if rules.automatic else f"{rules.key(box)} {rules.label(box)}"


def signed(amount: int) -> str:
    """Format a percentage with its sign, such as "+5%". Zero has no sign."""
    return percent(amount, "+" if amount else "")


class Board:
    """The cards of some seats, laid out in at most `room` columns if that can be done."""

    def __init__(
        self, screen: Screen, game: Game, seats: Sequence[int], room: int, effects: PercentChanges
    ) -> None:
        self._screen = screen
        self._names = [game.seats[seat].heading for seat in seats]
        self._in_play = [seat == game.seat and not game.over for seat in seats]
        self._effect_width = len(signed(-10)) + 1 if effects else 0
        upper, lower = card_halves(game, seats, effects, with_keys=not game.over)
        self._halves = [upper, lower]
        self._label_widths = [max(width(row.label) for row in half) for half in self._halves]
        self._cell_width = NARROWEST_CELL
        if self._measure() > room:
            self._halves, self._label_widths = [upper + lower], [max(self._label_widths)]
        # Any columns left over widen the cells, as far as the names need.
        spare = (room - self._measure()) // (len(seats) * len(self._halves))
        wanted = min(WIDEST_CELL, max(map(width, self._names)) + 1)
        self._cell_width = max(NARROWEST_CELL, min(wanted, NARROWEST_CELL + spare))
        heads = _headings([seat.heading for seat in game.seats], self._cell_width - 1)
        self._heads = [heads[seat] for seat in seats]
        self.width = self._measure()
        # In colour there is a heading, and without it a frame.
        self.height = max(map(len, self._halves)) + (1 if screen.color else 2)
        self._widths = [
            Widths(one, self._cell_width, self._effect_width) for one in self._label_widths
        ]

    def lines(self) -> list[str]:
        blank = Row("", [Cell("")] * len(self._names))
        rows = list(zip_longest(*self._halves, fillvalue=blank))
        return self._coloured_lines(rows) if self._screen.color else self._framed_lines(rows)

    def _coloured_lines(self, rows: list[tuple[Row, ...]]) -> list[str]:
        """Draw the board with colour in place of a frame, which would cost three bytes a column."""
        vertical = "│" if self._screen.rich else "|"
        heading: list[Span] = []
        for label_width in self._label_widths:
            heading.append((HEADING, " " * (label_width + 1 + bool(heading))))
            for head, in_play in zip(self._heads, self._in_play, strict=True):
                style = HEADING_IN_PLAY if in_play and len(self._names) > 1 else HEADING
                heading += [(HEADING, " "), (style, head)]
            heading.append((HEADING, " " * (self._effect_width + 1)))
        lines = [_paint_spans(heading)]
        for pair in rows:
            first, *second = map(_row_spans, pair, self._widths)
            lines.append(_paint_spans([*first, (BODY, vertical), *second[0]] if second else first))
        return lines

    def _framed_lines(self, rows: list[tuple[Row, ...]]) -> list[str]:
        """Draw the board without colour, in a frame whose top edge holds the names."""
        top, bottom, horizontal, vertical = UNICODE_FRAME if self._screen.rich else ASCII_FRAME
        names = "".join(" " + head for head in self._heads)
        names += " " + horizontal * self._effect_width
        headings = [horizontal * (label_width + 1) + names for label_width in self._label_widths]
        edges = [horizontal * self._half_width(one) for one in self._label_widths]
        body = [vertical.join(map(_row_text, pair, self._widths)) for pair in rows]
        return [
            top[0] + top[1].join(headings) + top[2],
            *(vertical + line + vertical for line in body),
            bottom[0] + bottom[1].join(edges) + bottom[2],
        ]

    def _measure(self) -> int:
        """Return the board's width in columns, as it is laid out so far."""
        borders = len(self._halves) + (-1 if self._screen.color else 1)
        return sum(map(self._half_width, self._label_widths)) + borders

    def _half_width(self, label_width: int) -> int:
        return label_width + len(self._names) * self._cell_width + self._effect_width + 2


def whole_board(screen: Screen, game: Game) -> list[str]:
    """Draw every seat's card, in as few boards as the window's width allows."""
    seats, room = range(len(game.seats)), screen.columns
    count = len(seats)
    while count > 1 and Board(screen, game, seats[:count], room, {}).width > room:
        count -= 1
    groups = (seats[first : first + count] for first in seats[::count])
    return [line for group in groups for line in Board(screen, game, group, room, {}).lines()]


def _cell(points: int | None) -> Cell:
    return EMPTY if points is None else Cell(str(points))


def _row_spans(row: Row, widths: Widths) -> list[Span]:
    """Return one row of one half in pieces, each with a style: its label, cells and effect."""
    label = (row.style, " " + left(row.label, widths.label))
    cells = [(cell.style or row.style, cell.text.rjust(widths.cell)) for cell in row.cells]
    style, effect = row.cells[-1].style or row.style, ""
    if row.effect:
        style, effect = LOSS if row.effect < 0 else OFFER, signed(row.effect)
    return [label, *cells, (style, effect.rjust(widths.effect) + " ")]


def _row_text(row: Row, widths: Widths) -> str:
    return "".join(text for _style, text in _row_spans(row, widths))


def _headings(names: Sequence[str], columns: int) -> list[str]:
    """Fit each name above its column.

    Names that would look alike keep their endings, as in Al.er and Al.ra, or else get numbers.
    """
    heads = [_shortened_name(name, columns) for name in names]
    for endings in ([name[-2:] for name in names], list("123456")):
        heads = [
            shorten(name, columns - width(ending)) + ending if heads.count(head) > 1 else head
            for name, head, ending in zip(names, heads, endings, strict=False)
        ]
    return [right(head, columns) for head in heads]


def _shortened_name(name: str, columns: int) -> str:
    """Cut a name to fit. The number of a name such as "Ann (2)" is never cut."""
    stem, space, number = name.rpartition(" ")
    if width(name) > columns and space and len(number) == 3 and number[::2] == "()":
        return shorten(stem, columns - len(number)) + number
    return shorten(name, columns)


def _paint_spans(spans: Sequence[Span]) -> str:
    """Join spans into one line, with an escape code only where the style changes."""
    line, current = "", ""
    for style, text in spans:
        line += text if style == current else f"\x1b[{style}m{text}"
        current = style
    return line + "\x1b[m"
