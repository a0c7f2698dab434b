"""Reads a box's letter, and says why a box cannot be had."""

from yahtz.game import Game
from yahtz.language import _
from yahtz.rules.boxes import UPPER, Box
from yahtz.ui.labels import label, letter


def named_box(game: Game, answer: str) -> Box | None:
    return next((box for box in game.rules.boxes if answer == letter(box).lower()), None)


def objection(game: Game, box: Box | None) -> str:
    """Empty if the box may be filled."""
    allowed = [score.box for score in game.choices() if score.box]
    if box in allowed:
        return ""
    letters = " ".join(map(letter, allowed))
    if box is None:
        return _("Please choose a box by its letter: {letters}.").format(letters=letters)
    if box in game.card.boxes:
        please = _("Please choose from {letters}: {box} is already filled.")
    elif allowed[0] in UPPER:
        please = _("Please choose {letters}: a joker must go to its own upper box, if open.")
    else:
        please = _("Please choose from {letters}: a joker must go to a lower box, if one is open.")
    return please.format(letters=letters, box=label(box))
