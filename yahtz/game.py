"""The immutable state of a game, and `advance`, which applies a move under any rule set."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from yahtz.dice import ALL_POSITIONS, FACES, Dice, Positions
from yahtz.language import _
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import Box, most_alike

# The most rolls in one turn.
ROLLS_PER_TURN = 3
# The skill levels of a computer player, weakest first.
COMPUTERS = ("easy", "good", "perfect", "master")


class IllegalMove(Exception):
    """A well-formed move that the rules forbid at this point."""


class Roll(NamedTuple):
    """The move that chance makes: all five dice as they lie after a throw, kept ones included."""

    dice: Dice


class Reroll(NamedTuple):
    """The player's choice of dice to throw again, by their positions from 1 to 5."""

    positions: Positions


class Fill(NamedTuple):
    """The move that scores the dice in a box and ends the turn.

    `box` is None only when the `classic` rules find no score for the dice.
    """

    box: Box | None


class FillWithPoints(NamedTuple):
    """A whole turn of real dice that is given by its box and points alone, without any faces."""

    box: Box
    points: int


Move = Roll | Reroll | Fill | FillWithPoints


class SideAction(Enum):
    """Something that happens in a game but is not a move. Records use the values as words."""

    TAKE_BACK = "undo"
    HINT = "hint"
    # A computer takes over the seat in play, or its player takes it back.
    STAND_IN = "stand_in"
    RETURN = "return"


class ComeBack(NamedTuple):
    """The return of someone who stepped away from the keyboard, made at another player's turn."""

    seat: int


Action = Move | SideAction | ComeBack


class Seat(NamedTuple):
    """One player. `computer` is a level from `COMPUTERS`, or None for a person."""

    name: str
    computer: str | None = None
    # Whether a computer has taken over from this person, even if they have since come back.
    had_stand_in: bool = False

    @property
    def label(self) -> str:
        """The name for a sentence about this seat's points, which tells of any stand-in."""
        helped = _("{name} (with a computer)")
        return helped.format(name=self.name) if self.had_stand_in else self.name

    @property
    def heading(self) -> str:
        """The name for a drawing. A star tells of a stand-in; it is first, so as not to be cut."""
        return f"*{self.name}" if self.had_stand_in else self.name


class Game(NamedTuple):
    """The whole state of a game at one moment. `cards` holds one card for each of `seats`."""

    rules: Rules
    seats: tuple[Seat, ...]
    cards: tuple[Card, ...]
    # The index of the player whose turn it is. `card`, `name` and `computer` are that player's.
    seat: int = 0
    dice: Dice = ()
    rolls_left: int = ROLLS_PER_TURN
    # The dice that must be thrown next. Empty once they have landed.
    to_roll: Positions = ALL_POSITIONS
    # How many single dice have been thrown in the whole game.
    thrown: int = 0

    @property
    def card(self) -> Card:
        return self.cards[self.seat]

    @property
    def name(self) -> str:
        return self.seats[self.seat].name

    @property
    def computer(self) -> str | None:
        return self.seats[self.seat].computer

    @property
    def over(self) -> bool:
        # Play passes only to a seat with turns left, as long as there is one.
        return not self.card.turns_left

    @property
    def has_choice(self) -> bool:
        """Whether the player must now decide something: which dice to reroll, or which box."""
        return not self.to_roll and (self.rolls_left > 0 or not self.rules.automatic)

    def between_turns(self) -> "Game":
        """Return the game with the same cards, as it was before this turn's first roll."""
        return self._replace(dice=(), rolls_left=ROLLS_PER_TURN, to_roll=ALL_POSITIONS)

    def choices(self) -> list[Score]:
        """Return every legal way to end the turn with the current dice."""
        return self.rules.choices(self.card, self.dice)


class Step(NamedTuple):
    """One action with the game before and after it. `score` is set only if it ended a turn."""

    before: Game
    move: Action
    after: Game
    score: Score | None = None
    # For a take-back, the steps that it removed, beginning with the player's choice.
    undone: "tuple[Step, ...]" = ()

    @property
    def chooser(self) -> int:
        """The seat whose action this is."""
        return self.move.seat if isinstance(self.move, ComeBack) else self.before.seat

    @property
    def scores_five_alike(self) -> bool:
        """True if this step ended a turn with five alike, or with points that only they give."""
        dice = self.before.dice
        if isinstance(self.move, FillWithPoints):
            dice = self.before.rules.dice_by_points(self.move.box)[self.move.points]
        return self.score is not None and most_alike(dice) == len(ALL_POSITIONS)


def new_game(rules: Rules, seats: Sequence[Seat]) -> Game:
    return Game(rules, tuple(seats), (rules.blank_card(),) * len(seats))


def roll_with_faces(game: Game, faces: Sequence[int]) -> Roll:
    """Return the roll that gives these faces, from left to right, to the dice in `to_roll`."""
    face_at = dict(enumerate(game.dice, start=1))
    face_at.update(zip(game.to_roll, faces, strict=True))
    return Roll(tuple([face_at[position] for position in ALL_POSITIONS]))


def faces_thrown(game: Game, dice: Dice) -> Dice:
    """Return the newly thrown faces among five dice, or () if the kept dice are not among them."""
    kept = {
        position: face
        for position, face in enumerate(game.dice)
        if position + 1 not in game.to_roll
    }
    if all(dice[position] == face for position, face in kept.items()):
        return tuple(dice[position - 1] for position in game.to_roll)
    # People move real dice about, so the kept ones may be typed in any place.
    new = Counter(dice) - Counter(kept.values())
    return tuple(new.elements()) if new.total() == len(game.to_roll) else ()


def reroll_keeping(dice: Dice, keep: Dice) -> Positions:
    """Return the positions to reroll in order to keep these faces. Of like dice, the first stay."""
    return tuple(
        position
        for position, face in enumerate(dice, start=1)
        if dice[:position].count(face) > keep.count(face)
    )


def advance(game: Game, move: Move) -> Step:
    """Apply a move and return the step. Raise IllegalMove, with the reason, if it is forbidden."""
    if game.over:
        raise IllegalMove("the game is already over")
    if isinstance(move, Roll):
        return Step(game, move, _apply_roll(game, move.dice))
    if isinstance(move, FillWithPoints):
        score = _score_for_points(game, move)
        return Step(game, move, _end_turn(game, score), score)
    if game.to_roll:
        raise IllegalMove("the dice must be rolled first")
    if isinstance(move, Reroll):
        return Step(game, move, _pick_dice_to_reroll(game, move.positions))
    for score in game.choices():
        if score.box == move.box:
            return Step(game, move, _end_turn(game, score), score)
    raise IllegalMove(f"these dice cannot go to {move.box or 'no box'}")


def winners(totals: Sequence[int]) -> list[int]:
    """Return the indexes of the seats that share the highest total."""
    return [seat for seat, total in enumerate(totals) if total == max(totals)]


def _apply_roll(game: Game, dice: Dice) -> Game:
    if not game.to_roll:
        raise IllegalMove("no dice were picked up to roll")
    if len(dice) != len(ALL_POSITIONS) or not set(dice).issubset(FACES):
        raise IllegalMove("a roll is five faces from 1 to 6")
    for position, face in enumerate(game.dice, start=1):
        if position not in game.to_roll and dice[position - 1] != face:
            raise IllegalMove(f"die {position} was kept but has changed")
    thrown = game.thrown + len(game.to_roll)
    return game._replace(dice=dice, rolls_left=game.rolls_left - 1, to_roll=(), thrown=thrown)


def _score_for_points(game: Game, move: FillWithPoints) -> Score:
    """Return what the plainest dice that give these points would score, or raise IllegalMove."""
    rules = game.rules
    if game.dice or rules.automatic:
        raise IllegalMove("points stand only for a whole turn in which the player picks the box")
    dice = rules.dice_by_points(move.box).get(move.points) if move.box in rules.boxes else None
    for score in rules.choices(game.card, dice) if dice else []:
        if score.box == move.box:
            return score
    raise IllegalMove(f"{move.points} points cannot go to {move.box}")


def _pick_dice_to_reroll(game: Game, positions: Positions) -> Game:
    """Return the game with these dice marked to be rolled next, or raise IllegalMove."""
    if not game.rolls_left:
        raise IllegalMove("no rolls are left")
    chosen = tuple(position for position in ALL_POSITIONS if position in positions)
    if not chosen or len(chosen) != len(positions):
        raise IllegalMove("a reroll names different dice from 1 to 5")
    return game._replace(to_roll=chosen)


def _end_turn(game: Game, score: Score) -> Game:
    """Apply the score to every card, and pass play to the next seat that has turns left."""
    cards = tuple(
        card.after(score) if seat == game.seat else game.rules.after_rival(card, score)
        for seat, card in enumerate(game.cards)
    )
    in_order = ((game.seat + offset) % len(cards) for offset in range(1, len(cards) + 1))
    next_seat = next((seat for seat in in_order if cards[seat].turns_left), game.seat)
    return Game(game.rules, game.seats, cards, next_seat, thrown=game.thrown)
