"""Five dice with pips, each under its number."""

from functools import cache

from yahtz.dice import Dice, Positions
from yahtz.ui.terminal.screen import Screen, painted

PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}
HIDDEN = ("     ", "  ?  ", "     ")
# Red shows on light and dark backgrounds alike.
DIE_STYLE, HIDDEN_STYLE = "97;41", "97;100"


def dice_lines(screen: Screen, dice: Dice, hidden: Positions = ()) -> list[str]:
    drawings = [
        [f"   {number}   ", *_die(face, number in hidden, screen.rich, screen.color)]
        for number, face in enumerate(dice, 1)
    ]
    gap = "  " if screen.columns > 43 else " "
    return [gap.join(row) for row in zip(*drawings, strict=True)]


@cache
def _die(face: int, hidden: bool, rich: bool, color: bool) -> list[str]:
    pips = HIDDEN if hidden else PIPS[face]
    rows = [row.replace("o", "●") if rich else row for row in pips]
    if color:
        return [painted(f" {row} ", HIDDEN_STYLE if hidden else DIE_STYLE) for row in rows]
    if rich:
        return ["╭─────╮", *(f"│{row}│" for row in rows), "╰─────╯"]
    return [".-----.", *(f"|{row}|" for row in rows), "'-----'"]
