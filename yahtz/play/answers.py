"""Reads the answers that pick dice, words their refusals, and says which keys make a given move."""

from yahtz.dice import ALL_POSITIONS, EXAMPLE_DICE, Positions, digits
from yahtz.game import Fill, Game, Move, Reroll
from yahtz.language import _, ngettext
from yahtz.rules.base import Rules
from yahtz.terminal.text import spaced


def parse_positions(answer: str, taken: Positions = ()) -> Positions:
    """Read `14`, `1 4` or `1,4`. Return () unless each is a different die, not yet taken."""
    typed = "".join(answer.replace(",", " ").split())
    if typed.strip("12345") or len(set(typed)) < len(typed):
        return ()
    positions = tuple(map(int, typed))
    return positions if set(positions).isdisjoint(taken) else ()


def is_instant(rules: Rules, key: str) -> bool:
    """Return whether a key acts at once, in a game where a box's letter or name takes Enter."""
    # In French, names begin with P and Q.
    begins_a_name = any(rules.label(box).lower().startswith(key) for box in rules.boxes)
    return key.isdigit() or (key in tuple("-?hipq") and not begins_a_name)


def as_typed(numbers: tuple[int, ...]) -> str:
    """Return dice as they stand after a question whose answer is not yet complete."""
    return "".join(f"{number} " for number in numbers)


def whole_turn_examples(rules: Rules) -> list[str]:
    """Return a turn by its faces and, where the player picks the box, two by their points."""
    faces, box = digits(EXAMPLE_DICE), rules.label("sixes").lower()
    if rules.automatic:
        return [f"{faces} 0"]
    return [f"{faces} {box}", f"{box} {rules.points('sixes', EXAMPLE_DICE)}", f"{box} 0"]


def reopened_turn_reminder(game: Game) -> str:
    """Return the line that says how to go on once a whole turn has been taken back."""
    if game.rules.automatic:
        return _("Type the turn again, or 0 to score these dice.")
    return _("Type the turn again, or just another box for these dice.")


def kept_dice_reminder(game: Game) -> str:
    """Return the line that shows the kept real dice, and how many new faces are wanted."""
    kept = tuple(face for place, face in enumerate(game.dice, 1) if place not in game.to_roll)
    if not kept:
        return _("No dice are kept. Type all five new faces.")
    reminder = ngettext(
        "Kept: {faces}. Type only the {count} new face.",
        "Kept: {faces}. Type only the {count} new faces.",
        len(game.to_roll),
    )
    return reminder.format(faces=spaced(kept), count=len(game.to_roll))


def dice_refusal(count: int, chosen: Positions) -> str:
    """Return the "Please ..." line for a wrong answer to "which dice?"."""
    free = " ".join(str(position) for position in ALL_POSITIONS if position not in chosen)
    if count == len(ALL_POSITIONS):
        return _("Please name each of the dice {free} once, or A for all.").format(free=free)
    if count - len(chosen) == 1:
        return _("Please name one of the dice {free}.").format(free=free)
    please = _("Please name {count} different dice out of {free}.")
    return please.format(count=count - len(chosen), free=free)


def count_refusal(game: Game) -> str:
    """Return the "Please ..." line for a wrong answer to "how many dice to reroll?"."""
    if game.rules.automatic:
        return _("Please answer with one number from 0 to 5, or ? for the keys.")
    return _("Please give a number from 0 to 5, a box's letter, keep 55, or ? for the keys.")


def box_refusal(game: Game) -> str:
    """Return the "Please ..." line for an answer that names no box, where one must be filled."""
    letters = " ".join(game.rules.key(score.box) for score in game.choices() if score.box)
    return _("Please choose a box by its letter: {letters}.").format(letters=letters)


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
