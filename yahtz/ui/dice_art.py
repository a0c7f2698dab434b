"""Five dice with pips, each under its number."""

from yahtz.dice import Dice
from yahtz.ui.screen import Screen

PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}
# Red shows on light and dark backgrounds alike.
DIE_STYLE = "97;41"


def dice_lines(screen: Screen, dice: Dice) -> list[str]:
    drawings = [[f"   {number}   ", *_die(screen, face)] for number, face in enumerate(dice, 1)]
    gap = "  " if screen.columns > 43 else " "
    return [gap.join(row) for row in zip(*drawings, strict=True)]


def _die(screen: Screen, face: int) -> list[str]:
    rows = [row.replace("o", "●") if screen.rich else row for row in PIPS[face]]
    if screen.color:
        return [screen.paint(f" {row} ", DIE_STYLE) for row in rows]
    if screen.rich:
        return ["╭─────╮", *(f"│{row}│" for row in rows), "╰─────╯"]
    return [".-----.", *(f"|{row}|" for row in rows), "'-----'"]
