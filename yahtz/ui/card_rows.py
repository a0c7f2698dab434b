"""What the scoreboard says, row by row, before any drawing."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.game import Game
from yahtz.language import _
from yahtz.rules.base import BONUS_AT
from yahtz.rules.boxes import UPPER, Box
from yahtz.ui.labels import label

EMPTY = "."


class Row(NamedTuple):
    label: str
    cells: list[str]
    is_sum: bool = False


def card_halves(game: Game, seats: Sequence[int]) -> tuple[list[Row], list[Row]]:
    """The upper and lower halves, with a cell for each of these seats."""
    cards = [game.cards[seat] for seat in seats]

    def box_row(box: Box) -> Row:
        return Row(label(box), [str(card.boxes.get(box, EMPTY)) for card in cards])

    upper = [
        *map(box_row, UPPER),
        Row(_("SUB TOTAL"), [f"{card.upper}/{BONUS_AT}" for card in cards], is_sum=True),
        Row(_("BONUS"), [str(card.bonus or EMPTY) for card in cards], is_sum=True),
    ]
    lower = [
        *map(box_row, game.rules.lower),
        Row(_("TOTAL"), [str(card.total) for card in cards], is_sum=True),
    ]
    return upper, lower


def card_sentences(game: Game) -> list[str]:
    """The board in words, for `--brief`."""
    sentences = []
    for seat, player in enumerate(game.seats):
        upper, lower = card_halves(game, [seat])
        rows = upper + lower
        filled = ", ".join(f"{row.label} {row.cells[0]}" for row in rows if row.cells != [EMPTY])
        sentences.append(_("Card of {name}: {boxes}.").format(name=player.name, boxes=filled))
        still_open = [label(box) for box in game.rules.boxes if box not in game.cards[seat].boxes]
        if still_open and not game.over:
            sentences.append(_("Open: {boxes}.").format(boxes=", ".join(still_open)))
    return sentences
