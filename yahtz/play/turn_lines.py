"""Reads a typed line that gives a turn of real dice: its faces, its box, its points, or several.

A refusal ends with a line that would have worked, or with the letters that would.
"""

from collections.abc import Sequence

from yahtz.dice import ALL_POSITIONS, Dice
from yahtz.game import (
    ROLLS_PER_TURN,
    Action,
    Fill,
    FillWithPoints,
    Game,
    Move,
    Roll,
    SideAction,
    advance,
    faces_thrown,
    roll_with_faces,
)
from yahtz.language import _
from yahtz.play.keys import BadAnswer
from yahtz.play.turn_parts import (
    TurnParts,
    meaningful_words,
    read_faces,
    split_turn,
    words_after_name,
)
from yahtz.rules.base import Rules, Score
from yahtz.rules.boxes import UPPER, YAHTZEE, Box, most_alike
from yahtz.rules.words import boxes_named, nearest_box, split_words

EXAMPLE_DICE: Dice = (6, 6, 6, 1, 2)
# Of a box's possible points, a refusal lists up to this many. More are given as a range.
MOST_POINTS_LISTED = 6
LONGEST_QUOTE = 30


def read_turn(game: Game, line: str) -> tuple[Move, ...]:
    """Return the moves that a line makes when dice are to be thrown, or raise BadAnswer."""
    faces, boxes, points = line_parts(game, line)
    if not faces and boxes and not (game.dice or game.rules.automatic):
        return (read_points(game, only_box(game, boxes), points),)
    if len(faces) == len(ALL_POSITIONS):
        faces = faces_thrown(game, faces)
    if len(faces) != len(game.to_roll):
        raise what_is_wanted(game, line, advice=_("To mend a slip, type undo, or ? for more."))
    roll = roll_with_faces(game, faces)
    if not boxes:
        return (roll,)
    rolled = advance(game, roll).after
    try:
        return roll, read_fill(rolled, boxes, points)
    except BadAnswer as please:
        example = f"{digits(faces)} {box_example(rolled, boxes)}"
        raise BadAnswer(please.request, example) from None


def read_replacement(game: Game, line: str) -> tuple[Action, ...]:
    """Return the actions that replace a reopened turn, or () if the line keeps its dice."""
    start = game.between_turns()
    faces, boxes, points = line_parts(start, line)
    scores = {(score.box, score.points) for score in game.choices()}
    has_other_points = points is not None and not any((box, points) in scores for box in boxes)
    if not (faces or has_other_points):
        return ()
    # With real dice each throw and each reroll is a choice, which one take-back undoes.
    choices = 2 * (ROLLS_PER_TURN - game.rolls_left) - 1
    return (SideAction.TAKE_BACK,) * choices + read_turn(start, line)


def reopened_turn_reminder(game: Game) -> str:
    """Return the line that says how to go on once a whole turn has been taken back."""
    if game.rules.automatic:
        return _("Type the turn again, or 0 to score these dice.")
    return _("Type the turn again, or just another box for these dice.")


def whole_turn_examples(rules: Rules) -> list[str]:
    """Return a turn by its faces and, where the player picks the box, the same by its points."""
    faces, box = digits(EXAMPLE_DICE), rules.label("sixes").lower()
    if rules.automatic:
        return [f"{faces} 0"]
    return [f"{faces} {box}", f"{box} {rules.points('sixes', EXAMPLE_DICE)}"]


def read_box(game: Game, line: str) -> Fill:
    """Return the move for a line that names a box for the dice that are there."""
    faces, boxes, points = line_parts(game, line)
    if faces and sorted(faces) != sorted(game.dice):
        please = _("Please give just the box: the dice are {faces}.")
        raise BadAnswer(please.format(faces=digits(game.dice)), box_example(game, boxes))
    return read_fill(game, boxes, points)


def read_fill(game: Game, boxes: Sequence[Box | None], points: int | None) -> Fill:
    """Return the move that puts the dice in the one box given, if they make any points given."""
    if game.rules.automatic:
        if list(boxes) != [None]:
            please = _("Please give the faces, and then 0 to score them: this game picks the box.")
            raise BadAnswer(please, "0")
        return Fill(game.choices()[0].box)
    box = only_box(game, boxes)
    score = next((score for score in game.choices() if score.box == box), None)
    if not score and box == YAHTZEE and most_alike(game.dice) == len(game.dice):
        raise _second_yahtzee(game)
    if not score:
        raise BadAnswer(_why_not_that_box(game, box, game.choices()))
    if points not in (None, score.points):
        raise refusal(game, wrong_points(game.rules, game.dice, score), [box])
    return Fill(box)


def read_points(game: Game, box: Box, points: int | None) -> FillWithPoints:
    """Return the move that gives a box these points, or its fixed ones, without any faces."""
    rules, card = game.rules, game.card
    if box == YAHTZEE and box in card.boxes and points != 0:
        raise _second_yahtzee(game)
    if box in card.boxes:
        please = _("Please choose another box: {name} has already filled {box}.")
        raise refusal(game, please.format(name=game.name, box=rules.label(box)))
    points = checked_points(rules, box, points)
    choices = rules.choices(card, rules.dice_by_points(box)[points])
    if box not in [score.box for score in choices]:
        raise refusal(game, _why_not_that_box(game, box, choices))
    return FillWithPoints(box, points)


def checked_points(rules: Rules, box: Box, points: int | None) -> int:
    """Return the points given for a box, or else its fixed ones. Raise BadAnswer if impossible."""
    possible = sorted(rules.dice_by_points(box))
    if points is None and len(possible) == 2:
        return possible[-1]
    if points is not None and points in possible:
        return points
    amounts = _either([str(amount) for amount in possible])
    if len(possible) > MOST_POINTS_LISTED:
        least = next(filter(None, possible))
        amounts = _("{least} to {most}").format(least=least, most=possible[-1])
        amounts = amounts if possible[0] else _either(["0", amounts])
    please = _("Please check that: {box} can give {amounts}.")
    if points is None:
        please = _("Please add the points or the faces: {box} can give {amounts}.")
    example = f"{rules.label(box).lower()} {possible[len(possible) // 2]}"
    raise BadAnswer(please.format(box=rules.label(box), amounts=amounts), example)


def only_box(game: Game, boxes: Sequence[Box | None]) -> Box:
    """Return the one box that a line named. Raise BadAnswer if it named none, or could mean two."""
    named = [box for box in boxes if box]
    if len(named) == 1:
        return named[0]
    if not named:
        raise BadAnswer(_why_not_that_box(game, None, game.choices()))
    which = _either([game.rules.label(box) for box in named])
    raise refusal(game, _("Please say which you mean: {boxes}.").format(boxes=which), named)


def wrong_points(rules: Rules, dice: Dice, score: Score) -> str:
    """Return the "Please ..." line for points that are not this score, which the dice make."""
    please = _("Please check that: {faces} gives {points} in {box}.")
    return please.format(faces=digits(dice), points=score.points, box=rules.label(str(score.box)))


def line_parts(game: Game, line: str) -> TurnParts:
    """Return the parts of a line, which may begin with the name of the player whose turn it is."""
    words = split_words(line)
    if (parts := split_turn(game.rules, words, len(game.to_roll))) is not None:
        # On paper, a dash is a box that has been crossed out.
        is_crossed_out = line.endswith("-") and not parts.faces and parts.points is None
        return parts._replace(points=0) if is_crossed_out else parts
    # Of "Bob" and "Bob 2" the longer is tried first, and of two that read alike the one in play.
    names = (seat.name for seat in game.seats)
    for name in sorted(names, key=lambda name: (-len(split_words(name)), name != game.name)):
        rest = words_after_name(words, name)
        if rest and name != game.name:
            please = _("Please keep to the order of play: it is {name}'s turn.")
            raise refusal(game, please.format(name=game.name))
        if parts := split_turn(game.rules, rest, len(game.to_roll)):
            return parts
    return TurnParts()


def refusal(game: Game, please: str, boxes: Sequence[Box] = ()) -> BadAnswer:
    """Return a refusal with a line that would work here, for one of these boxes if one is open."""
    if not game.to_roll:
        return BadAnswer(please, box_example(game, boxes))
    faces = EXAMPLE_DICE[: len(game.to_roll)]
    rolled = advance(game, roll_with_faces(game, faces)).after
    return BadAnswer(
        please, digits(faces) + ("" if game.dice else f" {box_example(rolled, boxes)}")
    )


def box_example(game: Game, wanted: Sequence[Box | None] = ()) -> str:
    """Return words that score the dice: in a `wanted` box if it is open, or else one that fits."""
    if game.rules.automatic:
        return "0"

    # An upper box is the easiest to follow, wherever it takes three or more of the dice.
    def rank(score: Score) -> tuple[bool, bool, int]:
        is_plain = score.box in UPPER and score.points > sum(game.dice) / 2
        return score.box in wanted, is_plain, score.points

    return game.rules.label(str(max(game.choices(), key=rank).box)).lower()


def digits(faces: Dice) -> str:
    return "".join(map(str, faces))


def faces_refusal(count: int) -> str:
    """Return the "Please ..." line for a wrong number of faces."""
    if count == 1:
        return _("Please give the face of the die that you threw, from 1 to 6.")
    please = _("Please give the faces of the {count} dice that you threw, each from 1 to 6.")
    return please.format(count=count)


def what_is_wanted(game: Game, line: str, advice: str = "") -> BadAnswer:
    """Return the refusal of a line that could not be read, by which part of it is at fault.

    `advice` is added if the words resemble no box's name, since they may not be meant as a turn.
    """
    rules, words = game.rules, split_words(line)
    words = meaningful_words(words_after_name(words, game.name) or words)
    numbers = "".join(word for word in words if word.isdecimal())
    name = " ".join(word for word in words if not word.isdecimal())
    has_faces = any(read_faces(text, len(game.to_roll)) for text in (numbers, *words))
    if has_faces and rules.automatic:
        please = _("Please give the faces, and then 0 to score them: this game picks the box.")
        return refusal(game, please)
    if not has_faces and (game.dice or rules.automatic or len(numbers) > 3):
        return refusal(game, faces_refusal(len(game.to_roll)))
    if name and not boxes_named(rules, name):
        return _unknown_name(game, name, advice)
    return refusal(game, _("Please give the faces and the box, or the box and its points."))


def _unknown_name(game: Game, name: str, advice: str) -> BadAnswer:
    """Return the refusal of words that name no box, with any box that they resemble."""
    box, quoted = nearest_box(game.rules, name), name[:LONGEST_QUOTE]
    if box == YAHTZEE and box in game.card.boxes and not game.dice:
        return _second_yahtzee(game)
    if box:
        please = _('Please check "{words}": the nearest name of a box is {box}.')
        return refusal(game, please.format(words=quoted, box=game.rules.label(box)), [box])
    please = _('Please check "{words}": it names no box.').format(words=quoted)
    return refusal(game, f"{please} {advice}".rstrip())


def _second_yahtzee(game: Game) -> BadAnswer:
    """Return the refusal of five alike in a YAHTZEE that is filled."""
    please = _("Please put a second Yahtzee in another box. Any YAHTZEE BONUS is added for you.")
    if game.dice:
        return BadAnswer(please, box_example(game))
    rolled = advance(game, Roll((6,) * len(ALL_POSITIONS))).after
    return BadAnswer(please, f"{digits(rolled.dice)} {box_example(rolled)}")


def _why_not_that_box(game: Game, box: Box | None, choices: Sequence[Score]) -> str:
    """Return the "Please ..." line for no box, a filled one, or one that a joker may not take."""
    allowed = [score.box for score in choices if score.box]
    letters = " ".join(map(game.rules.key, allowed))
    if box is None:
        return _("Please choose a box by its letter: {letters}.").format(letters=letters)
    if box in game.card.boxes:
        please = _("Please choose from {letters}: {box} is already filled.")
    elif allowed[0] in UPPER:
        please = _("Please choose {letters}: a joker must go to its own upper box, if open.")
    else:
        please = _("Please choose from {letters}: a joker must go to a lower box, if one is open.")
    return please.format(letters=letters, box=game.rules.label(box))


def _either(words: Sequence[str]) -> str:
    """Join words as in "A, B or C"."""
    return _("{others} or {last}").format(others=", ".join(words[:-1]), last=words[-1])
