"""What hints, advice and reviews share: a move in words and as JSON, and what best means."""

from yahtz.dice import Dice
from yahtz.language import _
from yahtz.rules.base import Rules
from yahtz.rules.reveal import REVEAL
from yahtz.solver.turn import Option, kept
from yahtz.ui.labels import label
from yahtz.ui.terminal.screen import Screen
from yahtz.ui.terminal.text import spaced


def move_words(dice: Dice, option: Option) -> str:
    if option.score is None:
        faces = kept(dice, option.reroll)
        return _("keep {faces}").format(faces=spaced(faces)) if faces else _("reroll all five")
    if option.score.box is None:
        return _("stop with no score")
    words = _("score {points} in {box}")
    return words.format(points=option.score.points, box=label(option.score.box))


def move_json(option: Option) -> dict[str, object]:
    box = option.score and option.score.box
    return {"reroll": option.reroll, "box": box, "expected": option.expected}


def say_the_goal(screen: Screen, rules: Rules) -> None:
    if rules is REVEAL:
        screen.explain(_("This goes for points, not for the percentage."))
