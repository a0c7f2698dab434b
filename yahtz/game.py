"""A frozen game and a move give the next game, for every rule set."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from yahtz.dice import ALL_POSITIONS, FACES, Dice, Positions
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import Box

ROLLS = 3
COMPUTERS = ("easy", "good", "perfect", "master")


class IllegalMove(Exception):
    """A well-formed move that the rules forbid at this point."""


class Roll(NamedTuple):
    """Chance's move: all five dice as they lie after a throw."""

    dice: Dice


class Reroll(NamedTuple):
    positions: Positions


class Fill(NamedTuple):
    """Ends the turn. There is no box only when `classic` finds no score."""

    box: Box | None


Move = Roll | Reroll | Fill


class SideAction(Enum):
    """What a person can do that is no move of the game. The values are the record's words."""

    TAKE_BACK = "undo"
    HINT = "hint"


Action = Move | SideAction


class Seat(NamedTuple):
    name: str
    computer: str | None = None


class Game(NamedTuple):
    rules: Rules
    seats: tuple[Seat, ...]
    cards: tuple[Card, ...]
    seat: int = 0
    dice: Dice = ()
    rolls_left: int = ROLLS
    to_roll: Positions = ALL_POSITIONS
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
        return not self.to_roll and (self.rolls_left > 0 or not self.rules.automatic)

    def between_turns(self) -> "Game":
        """The same cards, with no dice to score."""
        return self._replace(dice=(), to_roll=ALL_POSITIONS)

    def choices(self) -> list[Score]:
        return self.rules.choices(self.card, self.dice)


class Step(NamedTuple):
    """What an action did, for whoever shows, stores or grades it."""

    before: Game
    move: Action
    after: Game
    score: Score | None = None


def new_game(rules: Rules, seats: Sequence[Seat]) -> Game:
    return Game(rules, tuple(seats), (rules.blank_card(),) * len(seats))


def roll_with_faces(game: Game, faces: Sequence[int]) -> Roll:
    """The roll in which the dice in the air come down on these faces, from left to right."""
    landed = dict(enumerate(game.dice, start=1))
    landed.update(zip(game.to_roll, faces, strict=True))
    return Roll(tuple([landed[position] for position in ALL_POSITIONS]))


def advance(game: Game, move: Move) -> Step:
    """Raises IllegalMove, with the reason, unless the rules allow the move."""
    if game.over:
        raise IllegalMove("the game is already over")
    if isinstance(move, Roll):
        return Step(game, move, _land(game, move.dice))
    if game.to_roll:
        raise IllegalMove("the dice must be rolled first")
    if isinstance(move, Reroll):
        return Step(game, move, _pick_up(game, move.positions))
    for score in game.choices():
        if score.box == move.box:
            return Step(game, move, _end_turn(game, score), score)
    raise IllegalMove(f"these dice cannot go to {move.box or 'no box'}")


def winners(totals: Sequence[int]) -> list[int]:
    """The seats that share the highest total."""
    return [seat for seat, total in enumerate(totals) if total == max(totals)]


def _land(game: Game, dice: Dice) -> Game:
    if not game.to_roll:
        raise IllegalMove("no dice were picked up to roll")
    if len(dice) != len(ALL_POSITIONS) or not set(dice).issubset(FACES):
        raise IllegalMove("a roll is five faces from 1 to 6")
    for position, face in enumerate(game.dice, start=1):
        if position not in game.to_roll and dice[position - 1] != face:
            raise IllegalMove(f"die {position} was kept but has changed")
    thrown = game.thrown + len(game.to_roll)
    return game._replace(dice=dice, rolls_left=game.rolls_left - 1, to_roll=(), thrown=thrown)


def _pick_up(game: Game, positions: Positions) -> Game:
    if not game.rolls_left:
        raise IllegalMove("no rolls are left")
    chosen = tuple(position for position in ALL_POSITIONS if position in positions)
    if not chosen or len(chosen) != len(positions):
        raise IllegalMove("a reroll names different dice from 1 to 5")
    return game._replace(to_roll=chosen)


def _end_turn(game: Game, score: Score) -> Game:
    cards = tuple(
        card.after(score) if seat == game.seat else game.rules.after_rival(card, score)
        for seat, card in enumerate(game.cards)
    )
    in_order = ((game.seat + offset) % len(cards) for offset in range(1, len(cards) + 1))
    next_seat = next((seat for seat in in_order if cards[seat].turns_left), game.seat)
    return Game(game.rules, game.seats, cards, next_seat, thrown=game.thrown)
