"""What hints, advice and reviews share: a move in words and as JSON, and what best means."""

from collections.abc import Sequence

from yahtz.dice import Dice
from yahtz.language import _
from yahtz.rules.base import Rules
from yahtz.solver.turn import Option, kept
from yahtz.ui.terminal.screen import GOOD, Screen
from yahtz.ui.terminal.text import left, spaced, width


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


def say_the_goal(screen: Screen, rules: Rules) -> None:
    if rules.has_levels:
        screen.explain(_("This goes for points, not for the percentage."))


def show_options(
    screen: Screen, rules: Rules, dice: Dice, options: Sequence[Option], how: Sequence[str]
) -> None:
    """Each move with its cost against the first, and how to make it."""
    rows = [
        (_cost(options[0].expected - option.expected), move_words(rules, dice, option), keys)
        for option, keys in zip(options, how, strict=False)
    ]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for rank, row in enumerate(rows):
        style = "" if rank else GOOD
        if screen.brief or sum(widths) + 8 >= screen.columns:
            cost, *move = filter(None, row)
            screen.explain(f"{rank + 1}. {', '.join(move)} ({cost}).", style)
        else:
            screen.say(("  " + "   ".join(map(left, row, widths))).rstrip(), style)


def _cost(points: float) -> str:
    if points < 1e-6:
        return _("best")
    return _("costs {points:.2f}").format(points=max(points, 0.01))
