"""A program in a seat. It is told the game in JSON Lines, and answers with a record's lines."""

import json
from collections.abc import Sequence

from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, Malformed, parse_object
from yahtz.game import Action, Fill, Game, IllegalMove, Reroll, Roll, SideAction, Step, advance
from yahtz.rules.base import Card
from yahtz.store.records.format import read_move
from yahtz.store.records.live import SavedGame
from yahtz.store.scores.admission import enter_game
from yahtz.store.scores.top_ten import TopTen
from yahtz.ui.play.loop import Loop, seat_sources
from yahtz.ui.terminal.console import Console, LineConsole

ANSWERS = 'answer {"reroll": [POSITION, ...]} or {"score": BOX}'


class Bot:
    def __init__(self, console: Console) -> None:
        assert isinstance(console, LineConsole)
        self.console = console

    def emit(self, event: str, **fields: object) -> None:
        self.console.screen.say(json.dumps({"event": event, **fields}))

    def begin(self, loop: Loop, own_seats: Sequence[int]) -> None:
        header = loop.record.header
        if header.dice.typed and own_seats:
            raise YahtzError("A bot cannot play a game with real dice. Leave out --json.")
        players = [seat._asdict() for seat in header.seats]
        self.emit("start", rules=header.rules.name, players=players, seats=list(own_seats))
        loop.listeners.append(self.tell)

    def tell(self, step: Step) -> None:
        seat = step.before.seat
        if isinstance(step.move, Roll):
            self.emit("roll", seat=seat, dice=step.move.dice, rolls_left=step.after.rolls_left)
        elif isinstance(step.move, Reroll):
            self.emit("reroll", seat=seat, positions=step.move.positions)
        elif step.score is not None:
            self.emit("score", seat=seat, **step.score._asdict())
        elif step.move is SideAction.HINT:
            self.emit("hint", seat=seat)

    def choose(self, game: Game) -> Action:
        while True:
            self.emit("ask", **_question(game))
            while not (line := self.console.read_without_prompt()) or line.startswith("#"):
                pass
            try:
                return _legal_move(game, line)
            except Malformed as error:
                self.emit("refused", reason=f"{error}; {ANSWERS}")
            except IllegalMove as error:
                self.emit("refused", reason=str(error))
            self.console.count_refusal()

    def end(self, game: Game) -> None:
        seats = zip(game.seats, game.cards, strict=True)
        self.emit("end", players=[{"name": seat.name, "score": card.total} for seat, card in seats])


def sit_down_as_bot(console: Console, live: SavedGame, top_ten: TopTen) -> None:
    record, bot = live.record, Bot(console)
    loop, seats = Loop(record, [live.save]), record.header.seats
    bot.begin(loop, [number for number, seat in enumerate(seats) if not seat.computer])
    loop.play_out(seat_sources(seats, bot.choose), record.forced_move)
    enter_game(live, top_ten)
    bot.end(record.game)


def _legal_move(game: Game, line: str) -> Action:
    move = read_move(parse_object(line))
    if not isinstance(move, Reroll | Fill):
        raise Malformed("this is not a move that you can make")
    advance(game, move)
    return move


def _question(game: Game) -> Fields:
    return {
        "seat": game.seat,
        "name": game.name,
        "dice": game.dice,
        "rolls_left": game.rolls_left,
        "choices": [{"box": score.box, "points": score.points} for score in game.choices()],
        "cards": [
            _card(seat.name, card) for seat, card in zip(game.seats, game.cards, strict=True)
        ],
    }


def _card(name: str, card: Card) -> Fields:
    return {
        "name": name,
        "boxes": card.boxes,
        "upper": card.upper,
        "bonus": card.bonus,
        "yahtzee_bonus": card.yahtzee_bonus,
        "total": card.total,
        "turns_left": card.turns_left,
    }
