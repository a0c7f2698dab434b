"""What hints, advice and reviews share: moves and their figures, in words and as JSON."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import Dice
from yahtz.language import _, decimal, percent
from yahtz.rules.base import Rules
from yahtz.solver.turn import Option, kept
from yahtz.ui.terminal.screen import GOOD, Screen
from yahtz.ui.terminal.text import left, spaced, width


class MoveRow(NamedTuple):
    verdict: str
    move: str
    figure: str
    how: str


def move_words(rules: Rules, dice: Dice, option: Option) -> str:
    if option.score is None:
        faces = kept(dice, option.reroll)
        return _("keep {faces}").format(faces=spaced(faces)) if faces else _("reroll all five")
    if option.score.box is None:
        return _("stop with no score")
    words = _("score {points} in {box}")
    return words.format(points=option.score.points, box=rules.label(option.score.box))


def move_json(option: Option) -> dict[str, object]:
    box = option.score and option.score.box
    return {"reroll": option.reroll, "box": box, "expected": option.expected}


def say_it_goes_for_points(screen: Screen, rules: Rules) -> None:
    if rules.has_levels:
        screen.explain(_("This goes for points, not for the percentage. See --for percentage."))


def show_moves(screen: Screen, rows: Sequence[MoveRow]) -> None:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    used = [size for size in widths if size]
    gap = min(3, (screen.columns - 3 - sum(used)) // max(1, len(used) - 1))
    for rank, row in enumerate(rows):
        style = "" if rank else GOOD
        if screen.brief or gap < 2:
            verdict, *move = filter(None, row)
            screen.explain(f"{rank + 1}. {', '.join(move)} ({verdict}).", style)
        else:
            cells = (left(text, size) for text, size in zip(row, widths, strict=True) if size)
            screen.say(("  " + (" " * gap).join(cells)).rstrip(), style)


def cost_words(cost: float, as_percent: bool = False) -> str:
    if cost < 1e-6:
        return _("best")
    written = percent if as_percent else decimal
    return _("costs {amount}").format(amount=written(max(cost, 0.01), ".2f"))


def chance_words(chance: float) -> str:
    """Only what is certain is shown as 0% or 100%."""
    if not 1e-9 < chance < 1 - 1e-9:
        return percent(abs(100 * chance))
    if chance < 0.0005:
        return "<" + percent(0.1, ".1f")
    return ">" + percent(99.9, ".1f") if chance >= 0.9995 else percent(100 * chance, ".1f")
