"""Formats moves and their values, in words and as JSON, for hints, advice and reviews."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from yahtz.dice import Dice
from yahtz.language import _, decimal, ngettext, percent
from yahtz.levels import PER_POINT
from yahtz.rules.base import Rules
from yahtz.solver.turn import ABOUT_EQUAL, Option, kept_dice
from yahtz.terminal.screen import GOOD, Screen
from yahtz.terminal.text import left, spaced, width, wrap

T = TypeVar("T")


class MoveRow(NamedTuple):
    """The columns of one line in a list of moves. An empty one is left out."""

    # Its place among all the moves, counting from 1.
    rank: int
    # How good the move is, such as "best" or "1.2 points worse".
    verdict: str
    # What it does, such as "keep 3 3".
    move: str
    # A further number, such as "wins 54.0%".
    figure: str
    # How to make it, such as "reroll dice 1 2".
    how: str


def move_words(rules: Rules, dice: Dice, option: Option) -> str:
    """Describe a move in a phrase, such as "keep 3 3" or "score 25 in FULL HOUSE"."""
    if option.score is None:
        faces = kept_dice(dice, option.reroll)
        return _("keep {faces}").format(faces=spaced(faces)) if faces else _("reroll all five")
    if option.score.box is None:
        return _("stop with no score")
    words = _("score {points} in {box}")
    return words.format(points=option.score.points, box=rules.label(option.score.box))


def move_lines(screen: Screen, rows: Sequence[MoveRow]) -> list[str]:
    """Lay out moves, best first, in columns; or as sentences in brief mode or a narrow window."""
    widths = [max(map(width, column)) for column in zip(*(row[1:] for row in rows), strict=True)]
    used_widths = [size for size in widths if size]
    gap = min(3, (screen.columns - 3 - sum(used_widths)) // max(1, len(used_widths) - 1))
    lines = []
    for rank, *cells in rows:
        if screen.brief or gap < 2:
            verdict, *move = filter(None, cells)
            parts = wrap(f"{rank}. {', '.join(move)} ({verdict}).", screen.columns - 1)
        else:
            padded = (left(text, size) for text, size in zip(cells, widths, strict=True) if size)
            parts = [("  " + (" " * gap).join(padded)).rstrip()]
        lines += [
            screen.paint(one, GOOD if rank == 1 and not screen.brief else "") for one in parts
        ]
    return lines


def shortlist(moves: Sequence[T], rival: T, count: int) -> list[T]:
    """Return the first few moves. If there is room for two, the `rival` is always among them."""
    first = list(moves[:count])
    return first if rival in first or count < 2 else [*first[:-1], rival]


def points_words(points: float) -> str:
    """Give points with their unit: a whole number as it is, and an average to a tenth."""
    count = str(points) if isinstance(points, int) else decimal(points)
    return ngettext("{count} point", "{count} points", round(points, 1)).format(count=count)


def cost_words(cost: float) -> str:
    """Say how many points a move costs on average, against the best one."""
    if cost < ABOUT_EQUAL:
        return _("about equal")
    return _("{points} worse").format(points=points_words(cost))


def percentage_cost_words(cost: float, level: int) -> str:
    """Say how much percentage a move costs at this level, given its cost at level 1."""
    if cost < ABOUT_EQUAL * PER_POINT:
        return _("about equal")
    return _("earns {amount} less").format(amount=percent(max(cost / level, 0.1), ".1f"))


def chance_words(chance: float, is_exact: bool) -> str:
    """Format a chance from 0 to 1: to a tenth of a percent if exact, or else as in "~54%"."""
    if is_exact and 0.0005 <= chance < 0.9995:
        return percent(100 * chance, ".1f")
    if is_exact and not _is_certain(chance):
        return "<" + percent(0.1, ".1f") if chance < 0.5 else ">" + percent(99.9, ".1f")
    words = whole_percent(chance)
    return "~" + words if words[0].isdigit() and not _is_certain(chance) else words


def whole_percent(chance: float, is_exact: bool = True) -> str:
    """Format a chance in whole percents, marking an estimate. Only a certainty is 0% or 100%."""
    if _is_certain(chance):
        return percent(abs(100 * chance))
    if not 0.005 < chance < 0.995:
        return "<" + percent(1) if chance < 0.5 else ">" + percent(99)
    words = percent(100 * chance)
    return words if is_exact else _("about {chance}").format(chance=words)


def _is_certain(chance: float) -> bool:
    return not 1e-9 < chance < 1 - 1e-9
