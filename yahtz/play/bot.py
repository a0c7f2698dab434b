"""A program in a seat. It is told the game in JSON Lines, and answers with a record's lines."""

import json
from collections.abc import Sequence

from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, Malformed, parse_object
from yahtz.game import Action, Fill, Game, IllegalMove, Reroll, Roll, SideAction, Step, advance
from yahtz.play.loop import View
from yahtz.record import Record
from yahtz.rules.boxes import Box
from yahtz.store.record_format import read_move, seats_fields
from yahtz.terminal.console import Console, Prompt, Wait, keep_waiting

ANSWERS = 'answer {"reroll": [POSITION, ...]} or {"score": BOX}'


class Bot(View):
    """A program's view of a game, and the source of the moves for `own_seats`."""

    def __init__(self, console: Console, own_seats: Sequence[int] = ()) -> None:
        self._own_seats = own_seats
        self.console = console
        self.emit = console.emit

    def show_start(self, record: Record) -> None:
        header = record.header
        if header.dice.typed and self._own_seats:
            raise YahtzError("A bot cannot play a game with real dice. Leave out --json.")
        players = seats_fields(header)
        self.emit("start", rules=header.rules.name, players=players, seats=list(self._own_seats))

    def show_step(self, step: Step) -> None:
        seat = step.before.seat
        if isinstance(step.move, Roll):
            self.emit("roll", seat=seat, dice=step.move.dice, rolls_left=step.after.rolls_left)
        elif isinstance(step.move, Reroll):
            self.emit("reroll", seat=seat, positions=step.move.positions)
        elif step.score is not None:
            self.emit("score", seat=seat, **step.score._asdict())
        elif isinstance(step.move, SideAction):
            # After a take-back, the seat in play is the one whose move it was.
            self.emit(step.move.value, seat=step.after.seat)

    def choose(self, game: Game, wait: Wait = keep_waiting) -> Action:
        """Send `ask` events until the program answers with a legal move."""
        while True:
            self.emit("ask", **_ask_fields(game))
            try:
                return _parse_legal_move(game, self.console.ask(Prompt(""), wait))
            except Malformed as error:
                self.console.refuse(f"{error}; {ANSWERS}")
            except IllegalMove as error:
                self.console.refuse(str(error))

    def show_result(self, game: Game) -> None:
        seats = zip(game.seats, game.cards, strict=True)
        self.emit("end", players=[{"name": seat.name, "score": card.total} for seat, card in seats])


def _parse_legal_move(game: Game, line: str) -> Action:
    """Return the move in a bot's line. Raise Malformed or IllegalMove if it cannot be made."""
    move = read_move(parse_object(line))
    if not isinstance(move, Reroll | Fill):
        raise Malformed("this is not a move that you can make")
    if isinstance(move, Fill) and (why_not := _why_not_that_box(game, move.box)):
        raise IllegalMove(why_not)
    advance(game, move)
    return move


def _why_not_that_box(game: Game, box: Box | None) -> str:
    """Return the reason why a bot cannot score in this box, or "" if it can."""
    choices = [score.box for score in game.choices()]
    if box in choices:
        return ""
    if box is not None and box not in game.rules.boxes:
        cause = f"there is no box called {json.dumps(box)}"
    elif game.rules.automatic:
        cause = "in classic the game picks the box"
    elif box is None:
        cause = "a box must be filled"
    else:
        cause = f"{box} is already filled" if box in game.card.boxes else "these dice are a joker"
    return f"{cause}; choose from {json.dumps(choices)}"


def _ask_fields(game: Game) -> Fields:
    return {
        "seat": game.seat,
        "name": game.name,
        "dice": game.dice,
        "rolls_left": game.rolls_left,
        "choices": [{"box": score.box, "points": score.points} for score in game.choices()],
        "cards": [_card_fields(game, seat) for seat in range(len(game.seats))],
    }


def _card_fields(game: Game, seat: int) -> Fields:
    card = game.cards[seat]
    return {
        "name": game.seats[seat].name,
        "boxes": card.boxes,
        "upper": card.upper,
        "bonus": card.bonus,
        "yahtzee_bonus": card.yahtzee_bonus,
        "total": card.total,
        "turns_left": card.turns_left,
    }
