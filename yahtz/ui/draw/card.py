"""What the scoreboard says, row by row, before any drawing."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from yahtz.dice import ALL_POSITIONS
from yahtz.game import Game
from yahtz.language import _
from yahtz.rules.base import BONUS_AT
from yahtz.rules.boxes import UPPER, Box
from yahtz.rules.reveal import REVEAL
from yahtz.rules.standard import STANDARD
from yahtz.ui.labels import label, lettered

EMPTY = "."
# A few characters to show beside a box.
Notes = Mapping[Box, str]


class Row(NamedTuple):
    label: str
    cells: list[str]
    is_sum: bool = False
    note: str = ""


def card_halves(game: Game, seats: Sequence[int], notes: Notes) -> tuple[list[Row], list[Row]]:
    """The upper and lower halves, with a cell for each of these seats.

    Where the player picks the box, each that may be picked shows its points in brackets.
    """
    rules, cards = game.rules, [game.cards[seat] for seat in seats]
    picking = game.has_choice and not rules.automatic
    offers = {score.box: f"({score.points})" for score in game.choices()} if picking else {}

    def box_row(box: Box) -> Row:
        cells = [
            str(card.boxes.get(box, offers.get(box, EMPTY) if seat == game.seat else EMPTY))
            for seat, card in zip(seats, cards, strict=True)
        ]
        return Row(lettered(box) if picking else label(box), cells, note=notes.get(box, ""))

    def sum_row(name: str, values: Sequence[object]) -> Row:
        return Row(name, list(map(str, values)), is_sum=True)

    upper = [
        *map(box_row, UPPER),
        sum_row(_("SUB TOTAL"), [_toward_bonus(card.upper) for card in cards]),
        sum_row(_("BONUS"), [card.bonus or EMPTY for card in cards]),
    ]
    lower = list(map(box_row, rules.lower))
    if rules is REVEAL:
        upper.append(sum_row(_("TOTAL 1"), [card.upper + card.bonus for card in cards]))
        lower.append(
            sum_row(_("TOTAL 2"), [card.total - card.upper - card.bonus for card in cards])
        )
    if rules is STANDARD:
        lower.append(sum_row(_("YAHTZEE BONUS"), [card.yahtzee_bonus or EMPTY for card in cards]))
    total = _("GRAND TOTAL") if rules is REVEAL else _("TOTAL")
    return upper, [*lower, sum_row(total, [card.total for card in cards])]


def _toward_bonus(subtotal: int) -> str:
    """Three digits leave the cell no room for the target, which is long since passed."""
    return f"{subtotal}/{BONUS_AT}" if subtotal < 100 else str(subtotal)


def is_offer(cell: str) -> bool:
    return cell.startswith("(")


def card_sentences(game: Game) -> list[str]:
    """The board in words, for `--brief`."""
    sentences = []
    between_turns = game._replace(in_the_air=ALL_POSITIONS)
    for seat, player in enumerate(game.seats):
        upper, lower = card_halves(between_turns, [seat], {})
        rows = upper + lower
        filled = ", ".join(f"{row.label} {row.cells[0]}" for row in rows if row.cells != [EMPTY])
        sentences.append(_("Card of {name}: {boxes}.").format(name=player.name, boxes=filled))
        still_open = list(map(label, game.rules.open_boxes(game.cards[seat])))
        if still_open and not game.over:
            sentences.append(_("Open: {boxes}.").format(boxes=", ".join(still_open)))
    return sentences
