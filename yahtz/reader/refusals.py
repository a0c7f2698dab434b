"""The ways in which a reading is refused, and the "Please ..." lines that several steps share."""

from collections.abc import Iterable

from yahtz.dice import ALL_POSITIONS, Dice, digits
from yahtz.errors import BadAnswer
from yahtz.language import _, either
from yahtz.reader.forms import Reading
from yahtz.rules.base import Rules
from yahtz.rules.boxes import Box

# Of a box's possible points, a refusal lists up to this many. More are given as a range.
MOST_POINTS_LISTED = 6


class BadReading(BadAnswer):
    """Raised to refuse a reading, with a "Please ..." line and any readings that may be meant."""

    def __init__(self, request: str = "", instead: Iterable[Reading] = ()) -> None:
        super().__init__(request)
        self.instead = list(instead)


class Unreadable(BadReading):
    """The line is no turn at all. Its refusal is worded later, from the whole line."""


class Unfinished(BadReading):
    """The reading lacks a part. It may still be what was meant, so no other is taken for it."""


class TwoMeanings(BadReading):
    """The line can mean any of the readings in `instead`."""


def points_refusal(rules: Rules, box: Box, points: int | None) -> str:
    """Return the "Please ..." line for points that a box cannot give, or that are missing."""
    possible = sorted(rules.dice_by_points(box))
    amounts = [str(amount) for amount in possible]
    if len(possible) > MOST_POINTS_LISTED:
        span = _("{least} to {most}").format(least=next(filter(None, possible)), most=possible[-1])
        amounts = [span] if possible[0] else ["0", span]
    please = _("Please check that: {box} can give {amounts}.")
    if points is None:
        please = _("Please add the points or the faces: {box} can give {amounts}.")
    return please.format(box=rules.label(box), amounts=either(amounts))


def wrong_points(rules: Rules, box: Box, dice: Dice, made: int) -> BadReading:
    """Return the refusal of points that are not those `made` by these dice in a box."""
    please = _("Please check that: {faces} gives {points} in {box}.")
    return BadReading(please.format(faces=digits(dice), points=made, box=rules.label(box)))


def faces_refusal(count: int) -> str:
    """Return the "Please ..." line for a wrong number of faces. A count of 0 stands for all."""
    if count == 1:
        return _("Please give the face of the die that you threw, from 1 to 6.")
    please = _("Please give the faces of the {count} dice that you threw, each from 1 to 6.")
    return please.format(count=count or len(ALL_POSITIONS))


def bonus_refusal(rules: Rules) -> str:
    """Return the "Please ..." line for a bonus that was typed in."""
    please = _("Please leave out any bonus: it is added for you.")
    return f"{please} {joker_advice()}" if rules.has_jokers else please


def joker_advice() -> str:
    """Return the sentences that say how to enter a second Yahtzee."""
    return _(
        "A second Yahtzee is a joker: type its five faces and an open box, and any YAHTZEE BONUS "
        "follows. For an earlier turn, type fix NAME TURN FACES BOX."
    )


def game_picks_the_box() -> str:
    """Return the "Please ..." line for a box or points, where the game picks the box."""
    return _("Please give the faces, and then 0 to score them: this game picks the box.")


def fix_form(rules: Rules) -> str:
    """Return how a `fix` line is written under these rules."""
    if rules.automatic:
        return _("fix NAME TURN FACES")
    return _("fix NAME BOX POINTS, or fix NAME TURN FACES BOX")
