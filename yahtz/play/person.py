"""Asks a person for their moves with the two questions of the 1996 game."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from yahtz.dice import ALL_POSITIONS, Positions
from yahtz.errors import BadAnswer
from yahtz.game import Action, ComeBack, Fill, Game, Move, Reroll
from yahtz.language import _
from yahtz.play import answers
from yahtz.play.app import App
from yahtz.play.keys import Handler, Key, Question, ask, listed_line, one_of
from yahtz.play.loop import Choice, WholeTurn
from yahtz.terminal.console import Prompt, Wait, keep_waiting
from yahtz.terminal.keys import BACKSPACE

if TYPE_CHECKING:
    from yahtz.reader.forms import Reading
    from yahtz.reader.meanings import Reader

# A function that returns the keys which work at every question. It is given the position, and a
# function that says which keys make a move from the present question.
OtherKeys = Callable[[Game, Callable[[Move], str]], Iterable[Key]]


class Person:
    """The source of moves for the people at this keyboard, where single keys make every move.

    A move can take several keys. What has been typed so far decides which question comes next.
    """

    # The keys that do not end an answer.
    special_keys: tuple[str, ...] = (BACKSPACE,)

    def __init__(self, app: App, other_keys: OtherKeys) -> None:
        self.console = app.console
        self.screen = app.screen
        self.single_keys = app.console.reads_keys
        self._user = app.user
        self._other_keys = other_keys
        # How many dice to reroll, once that is given. 0 is a stop that still needs its box.
        self._count: int | None = None
        self._positions: Positions = ()

    def choose(self, game: Game, wait: Wait = keep_waiting) -> Choice:
        """Ask until the person makes a move, takes one back, corrects a turn or halts."""
        choice: Choice | None = None
        while not choice:
            choice = ask(self.console, self._next_question(game), wait)
        # Someone else's return does not disturb a half-typed move.
        if not isinstance(choice, ComeBack):
            self._clear_entry()
        return choice

    def question(
        self, game: Game, text: str, keys: list[Key], otherwise: Handler, typed: str = ""
    ) -> Question:
        """Return a question of a turn, with its own `keys` before those that work at every one."""
        prompt = self._prompt(game, text.format(name=game.name), typed)
        other_keys = self._other_keys(game, partial(self.keys_to_make, game))
        return Question(prompt, [*keys, *other_keys], otherwise, partial(self._more_help, game))

    def keys_to_make(self, game: Game, move: Move) -> str:
        """Return the keys that make a move from the present question, or "" if none can."""
        if self._count:
            return answers.dice_keys(game, self._count, self._positions, self.single_keys, move)
        return answers.count_keys(game, move)

    def backspace_key(self, meaning: str, erase: Callable[[], None]) -> Key:
        """Return the Backspace key. Lines are edited by the terminal, so they do not list it."""
        label = _("Backspace") if self.single_keys else ""
        return Key(label, meaning, one_of(BACKSPACE), lambda answer: erase())

    def keep_keys(self, game: Game) -> list[Key]:
        """Return what `?` says of the line `keep`, where that can be typed."""
        if self.single_keys and (game.rules.automatic or game.rules.has_levels):
            return []
        meaning = _("rerolls all but the dice that show these faces")
        return [listed_line(_("keep {faces}").format(faces=55), meaning)]

    def stop_rolling(self, game: Game) -> Fill | None:
        """Keep all five dice. Return the box that the game picks, or else go on to ask for one."""
        if game.rules.automatic:
            return Fill(game.choices()[0].box)
        self._count, self._positions = 0, ()
        return None

    def read_line(self, game: Game, answer: str, please: str = "") -> Choice | None:
        """Return what a line that is no key plays. Raise BadAnswer, perhaps with `please`."""
        # The reader is slow to load, and a stray key has no need of it.
        if len(answer) == 1 and not game.to_roll and (game.rules.automatic or self._count):
            raise BadAnswer(please)
        actions = self._reader(game, answer).take(answer, partial(self._actions, game), please)
        if not actions:
            return self.stop_rolling(game)
        return actions[0] if isinstance(actions[0], Fill | Reroll) else WholeTurn(actions)

    def _reader(self, game: Game, answer: str) -> "Reader":
        """Return the reader of a line. This one takes only the moves that the coach prints."""
        from yahtz.reader.forms import COACH_FORMS
        from yahtz.reader.meanings import Reader

        advice = _("P shows the scores, undo takes back a move, and ? lists all that you can type.")
        has_words = sum(map(str.isalpha, answer)) > 1
        return Reader(game, len(game.to_roll), COACH_FORMS, advice=advice if has_words else "")

    def _actions(self, game: Game, reading: "Reading") -> tuple[Action, ...]:
        from yahtz.reader.turn_lines import moves_for

        return moves_for(game, reading)

    def _prompt(self, game: Game, text: str, typed: str) -> Prompt:
        # In French, - is the face 6 wherever one face is a whole answer.
        literal = () if len(game.to_roll) == 1 else ("-",)
        return Prompt(text, typed, self.special_keys, literal=literal)

    def _more_help(self, game: Game) -> list[str]:
        manual = self._user.command_hint(f"manual {game.rules.name}")
        return [_(game.rules.scoring), _("Full rules: {command}").format(command=manual)]

    def _next_question(self, game: Game) -> Question:
        if self._count:
            return self._which_dice_question(game, self._count)
        return self._how_many_question(game, [])

    def _clear_entry(self) -> None:
        """Forget the half-typed move."""
        self._count, self._positions = None, ()

    def _how_many_question(self, game: Game, more_keys: list[Key]) -> Question:
        def set_count(answer: str) -> Fill | None:
            if answer == "0":
                return self.stop_rolling(game)
            self._count = int(answer)
            return None

        meaning = _("how many dice to reroll; 0 stops and scores")
        keys = [
            Key("0-5", meaning, one_of(*"012345"), set_count),
            *self.keep_keys(game),
            *more_keys,
        ]
        otherwise = partial(self.read_line, game, please=answers.count_refusal(game))
        return self.question(game, _("{name}, how many dice to reroll (0-5)?"), keys, otherwise)

    def _which_dice_question(self, game: Game, count: int) -> Question:
        def named_dice(answer: str) -> Positions:
            more = answers.parse_positions(answer, self._positions)
            return more if len(self._positions + more) <= count else ()

        def add_dice(answer: str) -> Reroll | None:
            self._positions += named_dice(answer)
            return Reroll(tuple(sorted(self._positions))) if len(self._positions) == count else None

        def erase() -> None:
            if not self._positions:
                self._clear_entry()
            self._positions = self._positions[:-1]

        meaning = _("picks a die to reroll, by the number above it")
        keys = [Key("1-5", meaning, named_dice, add_dice)]
        if count == len(ALL_POSITIONS):
            meaning = _("picks all five dice")
            keys.append(Key("A", meaning, one_of("a", "all"), lambda answer: Reroll(ALL_POSITIONS)))
        keys.append(self.backspace_key(_("takes back a die, then the count"), erase))
        please = answers.dice_refusal(count, self._positions)
        otherwise = partial(self.read_line, game, please=please)
        text, typed = _("{name}, which dice (1-5)?"), answers.as_typed(self._positions)
        return self.question(game, text, [*keys, *self.keep_keys(game)], otherwise, typed)
