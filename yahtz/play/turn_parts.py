"""Sorts the words of a typed turn into faces, a box and points, without looking at any card."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.dice import ALL_POSITIONS, Dice
from yahtz.language import N_, _
from yahtz.names import LONGEST_NAME
from yahtz.play.keys import BadAnswer
from yahtz.rules.base import Rules
from yahtz.rules.boxes import FACE_OF, UPPER, Box
from yahtz.rules.words import DIGIT_WORDS, boxes_named, split_words, without_accents

# Words that people put around the parts of a turn, and words for no points.
FILLER_WORDS = N_("in for with point points pts got has had put rolled scored another out")
ZERO_WORDS = N_("zero scratch no nothing cross")


class TurnParts(NamedTuple):
    """The parts of a turn that a line gives. Any of them may be missing."""

    faces: Dice = ()
    # Every box that the line's words can mean. In `classic`, a 0 after the faces is (None,).
    boxes: Sequence[Box | None] = ()
    points: int | None = None


def words_after_name(words: list[str], name: str) -> list[str]:
    """Return the words that follow a name, or none if they do not begin with it."""
    wanted = without_accents(split_words(name))
    counts = range(min(len(words), LONGEST_NAME))
    return next((words[count:] for count in counts if without_accents(words[:count]) == wanted), [])


def meaningful_words(words: Sequence[str]) -> list[str]:
    """Return the words without those that add nothing, and with 0 for any that means no points."""
    fillers, zeros = (f"{one} {_(one)}".split() for one in (FILLER_WORDS, ZERO_WORDS))
    kept = ["0" if word in zeros else word for word in words if word not in fillers]
    # In "a full house" the A is no key.
    rest = "".join(kept[1:])
    has_article = kept[:1] == ["a"] and len(rest) > 1 and not rest.isdecimal()
    return kept[1:] if has_article else kept


def split_turn(rules: Rules, words: Sequence[str], thrown: int = 0) -> TurnParts | None:
    """Sort words into faces, a box and points, or return None if they cannot be.

    There are five faces, or just as many as were `thrown` before the box.
    """
    words = meaningful_words(words)
    lettered = [at for at, word in enumerate(words) if not word.isdecimal()]
    if not lettered:
        text = "".join(words)
        if rules.automatic and (faces := read_faces(text.removesuffix("0"), thrown)):
            return TurnParts(faces, [None] if text.endswith("0") else [])
        return TurnParts(faces) if (faces := read_faces(text, thrown)) else None
    first, last, readings = lettered[0], lettered[-1] + 1, []
    # A number next to the letters may be part of the name, as in "3 of a kind" and "chance 1".
    for start, end in ((first, last), (first - 1, last), (first, last + 1)):
        if start < 0 or not (boxes := boxes_named(rules, " ".join(words[start:end]))):
            continue
        before, after = _numbers(words[:start], thrown), _numbers(words[end:], 0)
        if before is None or after is None:
            continue
        points = [one.points for one in (before, after) if one.points is not None]
        # In "3 fours" the number counts dice, and in "3 k" it is part of the name.
        is_a_count = before.points in ALL_POSITIONS
        if not (is_a_count or len(points) > 1 or (before.faces and after.faces)):
            readings.append(TurnParts(before.faces or after.faces, boxes, next(iter(points), None)))
    if not readings:
        return _counted_dice(rules, words)
    return min(readings, key=lambda reading: len(reading.boxes))


def _counted_dice(rules: Rules, words: Sequence[str]) -> TurnParts | None:
    """Read "three fives" or "4 sixes" as so many dice. Raise BadAnswer if it may be points."""
    first, name = words[0].translate(DIGIT_WORDS), " ".join(words[1:])
    count = next((n for n in ALL_POSITIONS if str(n).translate(DIGIT_WORDS) == first), 0)
    boxes = boxes_named(rules, name)
    if not (count and len(name) > 1 and len(boxes) == 1 and boxes[0] in UPPER):
        return None
    points = count * FACE_OF[boxes[0]]
    if words[0].isdecimal() and count != points and count in rules.dice_by_points(boxes[0]):
        please = _("Please say which you mean: {box} {count}, or {box} {points}.")
        box = rules.label(boxes[0]).lower()
        raise BadAnswer(please.format(box=box, count=count, points=points))
    return TurnParts((), boxes, points)


def _numbers(words: Sequence[str], thrown: int) -> TurnParts | None:
    """Read the numbers on one side of a box: faces, points, or faces and then points."""
    if (faces := read_faces("".join(words), thrown)) or not words:
        return TurnParts(faces)
    *others, last = words
    faces = read_faces("".join(others), 0)
    return TurnParts(faces, (), int(last)) if len(last) <= 3 and (faces or not others) else None


def read_faces(text: str, thrown: int) -> Dice:
    """Return the faces in a run of digits, or () unless there are five, or as many as `thrown`."""
    is_sound = len(text) in (thrown, len(ALL_POSITIONS)) and not text.strip("123456")
    return tuple(map(int, text)) if is_sound else ()
