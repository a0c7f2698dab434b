"""Makes the moves that a typed line means, if the card allows them."""

from collections.abc import Sequence

from yahtz.dice import ALL_POSITIONS, Dice, digits
from yahtz.game import (
    Fill,
    FillWithPoints,
    Game,
    Move,
    Reroll,
    advance,
    faces_thrown,
    reroll_keeping,
    roll_with_faces,
)
from yahtz.language import _
from yahtz.reader.forms import Reading
from yahtz.reader.refusals import (
    BadReading,
    TwoMeanings,
    faces_refusal,
    joker_advice,
    points_refusal,
    wrong_points,
)
from yahtz.rules.base import Rules, Score
from yahtz.rules.boxes import UPPER, YAHTZEE, Box, most_alike
from yahtz.terminal.text import spaced


def replaces_turn(game: Game, reading: Reading) -> bool:
    """Return whether a reading is a new turn, in place of dice whose box has been taken back."""
    on_offer = {score.box: score.points for score in game.choices()}
    check_zero_is_meant(game.rules, reading, on_offer.get(reading.box))
    has_other_points = reading.points not in (None, on_offer.get(reading.box))
    return bool(reading.faces) or (has_other_points and not game.rules.automatic)


def check_zero_is_meant(rules: Rules, reading: Reading, made: int | None) -> None:
    """Refuse a bare name such as "full house", if dice that were typed earlier `made` 0 there.

    On its own that line is a whole turn, with the box's fixed points. A letter is just a box.
    """
    is_bare_name = len(reading.box_words) > 1 and not reading.faces and reading.points is None
    if made == 0 and is_bare_name and (fixed := rules.fixed_points(str(reading.box))):
        raise TwoMeanings(instead=[reading._replace(points=points) for points in (fixed, 0)])


def moves_for(game: Game, reading: Reading) -> tuple[Move, ...]:
    """Return what a reading does in this position, or raise BadReading.

    There are no moves if it keeps all five dice, and the player has yet to pick their box.
    """
    faces = reading.faces
    if reading.seat != game.seat:
        please = _("Please keep to the order of play: it is {name}'s turn.")
        raise BadReading(please.format(name=game.name))
    if not game.to_roll:
        if faces and sorted(faces) != sorted(game.dice):
            please = _("Please leave out the faces: the dice are {faces}.")
            raise BadReading(please.format(faces=digits(game.dice)))
        if game.rules.automatic and reading.keep is None and not faces:
            _check_quoted_score(game, reading)
        return _choice(game, reading)
    if not (faces or game.dice):
        return (_fill_with_points(game, reading),)
    if len(faces) == len(ALL_POSITIONS):
        faces = faces_thrown(game, faces)
    if not faces:
        raise BadReading(faces_refusal(len(game.to_roll)))
    roll = roll_with_faces(game, faces)
    return (roll, *_choice(advance(game, roll).after, reading))


def given_or_fixed_points(rules: Rules, box: Box, points: int | None) -> int:
    """Return the points given for a box, or else its fixed ones. Raise BadReading if impossible."""
    meant = rules.fixed_points(box) if points is None else points
    if meant is None or meant not in rules.dice_by_points(box):
        raise BadReading(points_refusal(rules, box, points))
    return meant


def _choice(game: Game, reading: Reading) -> tuple[Move, ...]:
    """Return the reroll or the box, if any, that a reading chooses for the dice that lie there."""
    if reading.keep is not None and (positions := _positions_to_reroll(game, reading.keep)):
        return (Reroll(positions),)
    if game.rules.automatic:
        stops = reading.keep is not None or reading.points is not None
        return (Fill(game.choices()[0].box),) if stops else ()
    return (_fill(game, reading.box, reading.points),) if reading.box else ()


def _positions_to_reroll(game: Game, keep: Dice) -> tuple[int, ...]:
    """Return where the dice lie that are not kept. Raise BadReading if they cannot be rerolled."""
    if missing := tuple(face for face in keep if keep.count(face) > game.dice.count(face)):
        please = _("Please keep only dice that are showing: {dice} has no {faces}.")
        raise BadReading(please.format(dice=spaced(game.dice), faces=spaced(missing)))
    if (positions := reroll_keeping(game.dice, keep)) and not game.rolls_left:
        raise BadReading(_("Please score these dice: no rolls are left."))
    return positions


def _check_quoted_score(game: Game, reading: Reading) -> None:
    """Raise BadReading unless a reading has just the box and points that the game picks."""
    box, points, *_bonuses = game.choices()[0]
    if (reading.box, reading.points) != (box, points):
        if box:
            raise wrong_points(game.rules, box, game.dice, points)
        raise BadReading(_("Please check that: these dice give no score."))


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
