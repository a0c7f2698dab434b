"""Makes the moves that a typed line means, if the card allows them."""

from collections.abc import Sequence

from yahtz.dice import ALL_POSITIONS, digits
from yahtz.game import (
    Action,
    Fill,
    FillWithPoints,
    Game,
    advance,
    faces_thrown,
    roll_with_faces,
)
from yahtz.language import _
from yahtz.reader.forms import Reading
from yahtz.reader.meanings import (
    BadReading,
    faces_refusal,
    joker_advice,
    points_refusal,
    wrong_points,
)
from yahtz.rules.base import Rules, Score
from yahtz.rules.boxes import UPPER, YAHTZEE, Box, most_alike


def replaces_turn(game: Game, reading: Reading) -> bool:
    """Return whether a reading gives new faces or other points, and not just a box for the dice."""
    on_offer = [(score.box, score.points) for score in game.choices()]
    has_other_points = reading.points is not None and (reading.box, reading.points) not in on_offer
    return bool(reading.faces) or has_other_points


def actions_for(game: Game, reading: Reading) -> tuple[Action, ...]:
    """Return what a reading does in this position, or raise BadReading."""
    faces, box, points = reading.faces, reading.box, reading.points
    if reading.seat != game.seat:
        please = _("Please keep to the order of play: it is {name}'s turn.")
        raise BadReading(please.format(name=game.name))
    if game.to_roll:
        return _throw(game, reading) if faces or game.dice else (_fill_with_points(game, reading),)
    if not box:
        raise BadReading()
    if faces and sorted(faces) != sorted(game.dice):
        please = _("Please give just the box: the dice are {faces}.")
        raise BadReading(please.format(faces=digits(game.dice)))
    return (_fill(game, box, points),)


def given_or_fixed_points(rules: Rules, box: Box, points: int | None) -> int:
    """Return the points given for a box, or else its fixed ones. Raise BadReading if impossible."""
    possible = rules.dice_by_points(box)
    if points is None and len(possible) == 2:
        return max(possible)
    if points is None or points not in possible:
        raise BadReading(points_refusal(rules, box, points))
    return points


def _throw(game: Game, reading: Reading) -> tuple[Action, ...]:
    """Return the throw of a reading's faces, and then the move that scores them if it has one."""
    faces = reading.faces
    if len(faces) == len(ALL_POSITIONS):
        faces = faces_thrown(game, faces)
    if not faces:
        raise BadReading(faces_refusal(len(game.to_roll)))
    rolled = advance(game, roll := roll_with_faces(game, faces)).after
    if reading.box:
        return roll, _fill(rolled, reading.box, reading.points)
    return (roll,) if reading.points is None else (roll, Fill(rolled.choices()[0].box))


def _fill(game: Game, box: Box, points: int | None) -> Fill:
    """Return the move that puts the dice in a box, if they make any points given."""
    is_five_alike = most_alike(game.dice) == len(game.dice)
    score = _score_in(game, box, game.choices(), is_five_alike)
    if points not in (None, score.points):
        raise wrong_points(game.rules, box, game.dice, score.points)
    return Fill(score.box)


def _fill_with_points(game: Game, reading: Reading) -> FillWithPoints:
    """Return the move that gives a reading's box its points, without any faces."""
    rules, box = game.rules, str(reading.box)
    if box in game.card.boxes:
        raise _box_is_filled(game, box, rules.open_boxes(game.card), reading.points != 0)
    points = given_or_fixed_points(rules, box, reading.points)
    _score_in(game, box, rules.choices(game.card, rules.dice_by_points(box)[points]), False)
    return FillWithPoints(box, points)


def _score_in(game: Game, box: Box, choices: Sequence[Score], is_five_alike: bool) -> Score:
    """Return the choice that fills this box. Raise BadReading if it is filled or bars a joker."""
    allowed = [score.box for score in choices if score.box]
    if box in allowed:
        return choices[allowed.index(box)]
    if box in game.card.boxes:
        raise _box_is_filled(game, box, allowed, is_five_alike)
    please = _("Please choose from {letters}: a joker must go to a lower box, if one is open.")
    if allowed[0] in UPPER:
        please = _("Please choose {letters}: a joker must go to its own upper box, if open.")
    raise BadReading(please.format(letters=" ".join(map(game.rules.key, allowed))))


def _box_is_filled(game: Game, box: Box, allowed: Sequence[Box], is_five_alike: bool) -> BadReading:
    letters, label = " ".join(map(game.rules.key, allowed)), game.rules.label(box)
    please = _("Please choose from {letters}: {box} is already filled.")
    if box == YAHTZEE and is_five_alike:
        please += " " + joker_advice()
    return BadReading(please.format(letters=letters, box=label))
