"""Reads a person's answers, words the refusals, and says which keys make a given move."""

from contextlib import suppress

from yahtz.dice import ALL_POSITIONS, Dice, Positions, parse_faces
from yahtz.draw.panel import score_phrases
from yahtz.game import Fill, Game, Move, Reroll, Roll, advance, faces_thrown, roll_with_faces
from yahtz.language import _
from yahtz.play.keys import BadAnswer
from yahtz.play.loop import WholeTurn
from yahtz.rules.base import Rules
from yahtz.rules.boxes import UPPER, Box
from yahtz.terminal.text import spaced


def named_box(game: Game, answer: str) -> Box | None:
    """Return the box that an answer names by its letter, name or label, or None."""
    rules, wanted = game.rules, _words(answer)
    for box in rules.boxes:
        if wanted and wanted in map(_words, (rules.key(box), box, rules.label(box))):
            return box
    return None


def _words(text: str) -> list[str]:
    return text.lower().replace("-", " ").replace("_", " ").split()


def read_box(game: Game, answer: str) -> Fill:
    """Return the move that fills the box which an answer names, or raise BadAnswer."""
    if (box := named_box(game, answer)) not in [score.box for score in game.choices()]:
        raise BadAnswer(box_refusal(game, box))
    return Fill(box)


def box_refusal(game: Game, box: Box | None = None) -> str:
    """Return the "Please ..." line for a box that may not be filled, or for an answer with none."""
    allowed = [score.box for score in game.choices() if score.box]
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


def parse_positions(answer: str, taken: Positions = ()) -> Positions:
    """Read `14`, `1 4` or `1,4`. Return () unless each is a different die, not yet taken."""
    digits = "".join(answer.replace(",", " ").split())
    if digits.strip("12345") or len(set(digits)) < len(digits):
        return ()
    positions = tuple(map(int, digits))
    return positions if set(positions).isdisjoint(taken) else ()


def read_faces(answer: str) -> Dice:
    """Read `66612`, `6 6 6 1 2` or `6,6,6,1,2`. Return () unless all are faces."""
    try:
        return tuple(map(int, parse_faces(answer)))
    except ValueError:
        return ()


def split_faces(answer: str) -> tuple[str, str]:
    """Split an answer such as `66612 sixes` into its faces and the words after them."""
    words = answer.lstrip("123456789 ,")
    return answer.removesuffix(words), words


def read_real_dice(game: Game, answer: str) -> Roll | WholeTurn:
    """Read a throw's faces, and any box after them. Raise BadAnswer for anything else."""
    digits, words = split_faces(answer)
    faces = read_faces(digits)
    if words and len(faces) == len(ALL_POSITIONS) + 1 and not game.rules.automatic:
        raise BadAnswer(_("Please give five faces, and then a box's letter or its name in words."))
    if len(faces) == len(ALL_POSITIONS):
        faces = faces_thrown(game, faces)
    if len(faces) != len(game.to_roll):
        raise BadAnswer(faces_refusal(len(game.to_roll)))
    roll = roll_with_faces(game, faces)
    if not words:
        return roll
    rolled = advance(game, roll).after
    if not game.rules.automatic:
        return WholeTurn(roll, read_box(rolled, words))
    if words == "0":
        return WholeTurn(roll, Fill(rolled.choices()[0].box))
    raise BadAnswer(_("Please give the faces, and then 0 to score them: this game picks the box."))


def whole_turn_example(rules: Rules) -> str:
    return "66612 " + ("0" if rules.automatic else rules.label("sixes").lower())


def preview_box(game: Game, answer: str) -> str:
    """Return what Enter would score with this answer, or "" if it would fill no box."""
    with suppress(BadAnswer):
        move = read_real_dice(game, answer) if game.to_roll else read_box(game, answer)
        if isinstance(move, WholeTurn):
            game, move = advance(game, move.roll).after, move.fill
        if score := advance(game, move).score:
            return _("Enter: {score}").format(score=", ".join(score_phrases(game.rules, score)))
    return ""


def is_instant(rules: Rules, key: str) -> bool:
    """Return whether a key acts at once, in a game where a box's letter or name takes Enter."""
    # In French, two names begin with P and Q.
    begins_a_name = any(rules.label(box).lower().startswith(key) for box in rules.boxes)
    return key.isdigit() or (key in tuple("-?hipq") and not begins_a_name)


def goes_back(answer: str) -> bool:
    """Return whether a typed line asks to leave the question without answering it."""
    return answer.lower() in ("", "q", "esc")


def as_typed(numbers: tuple[int, ...]) -> str:
    """Return dice as they stand after a question whose answer is not yet complete."""
    return "".join(f"{number} " for number in numbers)


def kept_dice_reminder(game: Game) -> str:
    """Return the line that shows the kept real dice, and how many new faces are wanted."""
    kept = tuple(face for place, face in enumerate(game.dice, 1) if place not in game.to_roll)
    if not kept:
        return _("No dice are kept. Type all five new faces.")
    if len(game.to_roll) == 1:
        return _("Kept: {faces}. Type only the 1 new face.").format(faces=spaced(kept))
    reminder = _("Kept: {faces}. Type only the {count} new faces.")
    return reminder.format(faces=spaced(kept), count=len(game.to_roll))


def faces_refusal(count: int) -> str:
    """Return the "Please ..." line for a wrong answer to "your dice?"."""
    if count == 1:
        return _("Please give the face of the die that you threw, from 1 to 6.")
    please = _("Please give the faces of the {count} dice that you threw, each from 1 to 6.")
    return please.format(count=count)


def dice_refusal(count: int, chosen: Positions) -> str:
    """Return the "Please ..." line for a wrong answer to "which dice?"."""
    free = " ".join(str(position) for position in ALL_POSITIONS if position not in chosen)
    if count == len(ALL_POSITIONS):
        return _("Please name each of the dice {free} once, or A for all.").format(free=free)
    if count - len(chosen) == 1:
        return _("Please name one of the dice {free}.").format(free=free)
    please = _("Please name {count} different dice out of {free}.")
    return please.format(count=count - len(chosen), free=free)


def box_keys(game: Game, move: Move) -> str:
    """Return the key that ends the turn with a move, or "" if the move is a reroll."""
    if not isinstance(move, Fill):
        return ""
    return game.rules.key(move.box) if move.box and not game.rules.automatic else "0"


def count_keys(game: Game, move: Move) -> str:
    """Return the keys that make a move from "how many dice to reroll?"."""
    if not isinstance(move, Reroll):
        return box_keys(game, move)
    dice = "A" if move.positions == ALL_POSITIONS else spaced(move.positions)
    return _("{first} then {second}").format(first=len(move.positions), second=dice)


def dice_keys(game: Game, count: int, chosen: Positions, can_erase: bool, move: Move) -> str:
    """Return the keys that make a move from "which dice?", after `count` and the `chosen` dice.

    Any other move needs Backspace first. Without `can_erase`, the result for it is "".
    """
    if isinstance(move, Reroll) and len(move.positions) == count:
        # Like faces are alike, so the dice already named may stand in for the move's own.
        wanted = [game.dice[position - 1] for position in move.positions]
        named = []
        for position in (*chosen, *(p for p in ALL_POSITIONS if p not in chosen)):
            if game.dice[position - 1] in wanted:
                wanted.remove(game.dice[position - 1])
                named.append(position)
        if set(chosen).issubset(named):
            return spaced(tuple(named[len(chosen) :]))
    if not can_erase:
        return ""
    back = _("Backspace") + (f" x{len(chosen) + 1}" if chosen else "")
    return f"{back}, {count_keys(game, move)}"
