"""Asks a person for their moves: the questions of the 1996 game, the box, and real dice."""

from collections.abc import Callable, Iterable
from functools import partial

from yahtz.dice import ALL_POSITIONS, EXAMPLE_DICE, Positions, digits
from yahtz.draw.panel import score_phrases
from yahtz.game import ROLLS_PER_TURN, Action, Fill, Game, Move, Reroll, SideAction, advance
from yahtz.language import _
from yahtz.play import answers
from yahtz.play.app import App
from yahtz.play.forms import Reading
from yahtz.play.game_keys import take_back_key
from yahtz.play.keys import BadAnswer, Handler, Key, Question, ask, listed_line, one_of, refusing
from yahtz.play.loop import Choice, WholeTurn
from yahtz.play.narrator import Narrator
from yahtz.play.reader import Reader, Refusal
from yahtz.play.turn_lines import actions_for
from yahtz.record import Record
from yahtz.terminal.console import Prompt, Wait, keep_waiting, no_preview
from yahtz.terminal.keys import BACKSPACE

# A function that returns the keys which work at every question. It is given the position, and a
# function that says which keys make a move from the present question.
OtherKeys = Callable[[Game, Callable[[Move], str]], Iterable[Key]]


class Person:
    """The source of moves for the people at this keyboard.

    A move can take several keys. What has been typed so far decides which question comes next.
    If `record` has real dice, every answer is a line, and one line may give a whole turn.
    """

    # The keys that do not end an answer.
    special_keys: tuple[str, ...] = (BACKSPACE,)

    def __init__(
        self, app: App, narrator: Narrator, other_keys: OtherKeys, record: Record | None = None
    ) -> None:
        self.console = app.console
        self.screen = app.screen
        self.narrator = narrator
        self._sheet = record if record and record.header.dice.typed else None
        self.single_keys = app.console.reads_keys and not self._sheet
        self._user = app.user
        self._other_keys = other_keys
        self._clear_entry()

    def choose(self, game: Game, wait: Wait = keep_waiting) -> Choice:
        """Ask until the person makes a move, takes one back, corrects a turn or halts."""
        self._clear_entry()
        if game.to_roll and game.dice:
            self.screen.explain(answers.kept_dice_reminder(game))
        elif self._asks_for_the_turn_again(game):
            self.screen.explain(answers.reopened_turn_reminder(game))
        choice: Choice | None = None
        while not choice:
            choice = ask(self.console, self._next_question(game), wait)
        return choice

    def question(
        self, game: Game, text: str, keys: list[Key], otherwise: Handler, typed: str = ""
    ) -> Question:
        """Return a question of a turn, with its own `keys` before those that work at every one."""
        takes_a_box = not self._count and (self._sheet or not game.rules.automatic)
        prompt = Prompt(
            text.format(name=game.name),
            typed,
            self.special_keys,
            takes_line=bool(self._sheet),
            # In French, - is the face 6 wherever one face is a whole answer.
            literal=() if len(game.to_roll) == 1 else ("-",),
            is_instant=partial(self._is_instant, game),
            preview=partial(self._preview, game) if takes_a_box else no_preview,
        )
        other_keys = self._other_keys(game, partial(self.keys_to_make, game))
        manual = self._user.command_hint(f"manual {game.rules.name}")
        more_help = (_(game.rules.scoring), _("Full rules: {command}").format(command=manual))
        return Question(prompt, [*keys, *other_keys], otherwise, more_help)

    def move_question(self, game: Game) -> Question:
        """Return the next question about dice that have been thrown."""
        if self._count:
            return self._which_dice_question(game, self._count)
        if self._count == 0 or not game.rolls_left:
            return self._which_box_question(game)
        return self._how_many_question(game)

    def keys_to_make(self, game: Game, move: Move) -> str:
        """Return the keys that make a move from the present question, or "" if none can."""
        if self._count:
            return answers.dice_keys(game, self._count, self._positions, self.single_keys, move)
        if (letter := answers.box_keys(game, move)) and self._box_takes_enter(game):
            return _("{first} then {second}").format(first=letter, second=_("Enter"))
        if self._count == 0 or not game.rolls_left:
            return answers.box_keys(game, move)
        return answers.count_keys(game, move)

    def box_key(self, game: Game) -> Key:
        """Return what `?` says of the boxes' letters and names, which `read_line` takes."""
        meaning = _("fills the box that shows it")
        if self._box_takes_enter(game):
            meaning = _("fills the box that shows it, after Enter; so does the box's name")
        return listed_line(_("a letter"), meaning)

    def read_line(self, game: Game, answer: str, please: str = "") -> Fill | WholeTurn:
        """Return what a line that is no key plays: a box or, with real dice, a whole turn.

        Raise BadAnswer if it plays nothing, with any `please` if it names no box.
        """
        if game.rules.automatic and not (game.to_roll or self._has_reopened_turn):
            raise BadAnswer(please)
        actions = Reader(game, len(game.to_roll)).take(answer, partial(self._actions, game), please)
        return actions[0] if isinstance(actions[0], Fill) else WholeTurn(actions)

    @property
    def _has_reopened_turn(self) -> bool:
        return bool(self._sheet and self._sheet.has_reopened_turn)

    def _actions(self, game: Game, reading: Reading) -> tuple[Action, ...]:
        return actions_for(game, reading, self._has_reopened_turn)

    def backspace_key(self, meaning: str, erase: Callable[[], None]) -> Key:
        """Return the Backspace key. Lines are edited by the terminal, so they do not list it."""
        label = _("Backspace") if self.single_keys else ""
        return Key(label, meaning, one_of(BACKSPACE), lambda answer: erase())

    def _next_question(self, game: Game) -> Question:
        if game.to_roll:
            return self._your_dice_question(game)
        question = self.move_question(game)
        if not self._asks_for_the_turn_again(game):
            return question
        text = _("{name}, your dice?").format(name=game.name)
        return question._replace(prompt=question.prompt._replace(text=text))

    def _asks_for_the_turn_again(self, game: Game) -> bool:
        """Return whether a turn of one line was taken back. Its player may know of no rerolls."""
        has_one_throw = game.rolls_left == ROLLS_PER_TURN - 1
        return self._has_reopened_turn and has_one_throw and self._count is None

    def _preview(self, game: Game, answer: str) -> str:
        """Return what Enter would score with this answer, or "" if it would fill no box."""
        try:
            actions = self._actions(game, Reader(game, len(game.to_roll)).meanings(answer)[0])
        except Refusal:
            return ""
        for action in actions:
            if isinstance(action, SideAction):
                game = game.between_turns()
            elif score := (step := advance(game, action)).score:
                return _("Enter: {score}").format(score=", ".join(score_phrases(game.rules, score)))
            else:
                game = step.after
        return ""

    def _clear_entry(self) -> None:
        """Forget the half-typed move."""
        # How many dice to reroll, once that is given. 0 is a stop that still needs its box.
        self._count: int | None = None
        self._positions: Positions = ()

    def _box_takes_enter(self, game: Game) -> bool:
        return self.console.reads_keys and not (game.rules.automatic or game.rules.has_levels)

    def _is_instant(self, game: Game, key: str) -> bool:
        picks_all = key == "a" and self._count == len(ALL_POSITIONS)
        return picks_all or not self._box_takes_enter(game) or answers.is_instant(game.rules, key)

    def _how_many_question(self, game: Game) -> Question:
        def set_count(answer: str) -> Fill | None:
            if answer == "0" and game.rules.automatic:
                return Fill(game.choices()[0].box)
            self._count = int(answer)
            return None

        meaning = _("how many dice to reroll; 0 stops and scores")
        keys = [Key("0-5", meaning, one_of(*"012345"), set_count)]
        if game.rules.automatic:
            please = _("Please answer with one number from 0 to 5, or ? for the keys.")
        else:
            please = _("Please give a number from 0 to 5, a box's letter, or ? for the keys.")
            keys.append(self.box_key(game))
        text = _("{name}, how many dice to reroll (0-5)?")
        return self.question(game, text, keys, partial(self.read_line, game, please=please))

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
        text, typed = _("{name}, which dice (1-5)?"), answers.as_typed(self._positions)
        return self.question(game, text, keys, refusing(please), typed)

    def _which_box_question(self, game: Game) -> Question:
        def take_back_the_stop(answer: str) -> None:
            # The count of 0 is in no record yet, so this costs nothing.
            self.narrator.say_taken_back(game, _("your choice to stop rolling"))
            self.narrator.show_position(game)
            self._clear_entry()

        keys = [self.box_key(game)]
        if self._count == 0:
            meaning = _("takes back your 0, so that you can reroll")
            keys.append(self.backspace_key(meaning, self._clear_entry))
            keys.append(take_back_key(self.single_keys, meaning, take_back_the_stop))
        otherwise = partial(self.read_line, game, please=answers.box_refusal(game))
        return self.question(game, _("{name}, which box?"), keys, otherwise)

    def _your_dice_question(self, game: Game) -> Question:
        by_faces, *by_points = answers.whole_turn_examples(game.rules)
        just_faces = _("gives just the faces, so that you are asked about each reroll")
        keys = [
            listed_line(by_faces, _("plays a turn by its faces")),
            *map(listed_line, by_points, [_("plays a turn by its points"), _("crosses a box out")]),
            listed_line(digits(EXAMPLE_DICE), just_faces),
        ]
        return self.question(game, _("{name}, your dice?"), keys, partial(self.read_line, game))
