"""Asks a person for their moves: the questions of the 1996 game, the box, and real dice."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from yahtz.dice import ALL_POSITIONS, Dice, Positions
from yahtz.game import (
    Action,
    Fill,
    Game,
    Move,
    Reroll,
    Roll,
    SideAction,
    faces_thrown,
    roll_with_faces,
)
from yahtz.language import _
from yahtz.play import answers
from yahtz.play.app import App
from yahtz.play.keys import Key, Question, ask, escape_key, one_of, unlisted_key
from yahtz.play.loop import Halted
from yahtz.play.narrator import Narrator
from yahtz.record import Record
from yahtz.store.admission import GameScores
from yahtz.terminal.console import Console
from yahtz.terminal.keys import BACKSPACE

TAKE_BACK_KEYS = one_of("-", "undo")


class Person:
    """The source of moves for the people at this keyboard.

    A move can take several keys. What has been typed so far decides which question comes next.
    Without `scores` there is no game behind the position, and so no hint or take-back.
    """

    def __init__(
        self, app: App, narrator: Narrator, scores: GameScores | None = None, hints: bool = False
    ) -> None:
        self.console = app.console
        self.screen = app.screen
        self.narrator = narrator
        self._user = app.user
        self._scores = scores
        # A resumed game that has had a hint has nothing more to lose by another.
        self._hints = hints or bool(scores and self._record.seats_that_took_hints)
        self._hint_is_due = False
        self._clear_entry()

    def choose(self, game: Game) -> Action:
        """Ask until the person makes a move, takes one back, or wants a hint."""
        if self._hint_is_due and self._record.log[-1].move is SideAction.HINT:
            self._show_hint(game)
        else:
            self._clear_entry()
        self._hint_is_due = False
        if game.to_roll and game.dice:
            self.screen.explain(answers.kept_dice_reminder(game))
        action: Action | None = None
        more_help = partial(self._explain_scoring, game)
        while not action:
            question = self._question(game)
            keys = chain(question.keys, self._keys_for_every_question(game))
            # Of a turn's questions, only that for real dice can be answered with a 6.
            self.console.dash_is_key = not (game.to_roll and self.console.assumes_azerty)
            special = (*question.special, BACKSPACE)
            question = question._replace(keys=keys, special=special, more_help=more_help)
            action = ask(self.console, question)
            self.console.dash_is_key = False
        if action is not SideAction.HINT:
            self._clear_entry()
        return action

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
            can_erase = self.console.single_keys
            return answers.dice_keys(game, self._count, self._positions, can_erase, move)
        if self._count == 0 or not game.rolls_left:
            return answers.box_keys(game, move)
        return answers.count_keys(game, move)

    def leave_key(self) -> Key:
        return halt_key(self.console)

    def box_key(self, game: Game) -> Key:
        """Return the key for the boxes' letters and names."""

        def fill(answer: str) -> Fill | None:
            box = answers.named_box(game, answer)
            if please := answers.box_refusal(game, box):
                self.console.refuse(please)
                return None
            return Fill(box)

        meaning = _("fills the box that shows it")
        return Key(_("a letter"), meaning, partial(answers.named_box, game), fill)

    def backspace_key(self, meaning: str, erase: Callable[[], None]) -> Key:
        """Return the Backspace key. Lines are edited by the terminal, so they do not list it."""
        label = _("Backspace") if self.console.single_keys else ""
        return Key(label, meaning, one_of(BACKSPACE), lambda answer: erase())

    @property
    def _record(self) -> Record:
        assert self._scores
        return self._scores.saved.record

    def _explain_scoring(self, game: Game) -> None:
        """Say how the game is scored, and where to find the other games."""
        command = self._user.command_hint(f"manual {game.rules.name}")
        self.screen.explain(_(game.rules.scoring))
        self.screen.explain(_("Full rules: {command}").format(command=command))
        if self._scores and not self._user.is_guest:
            self.screen.explain(
                _(
                    "Also try: yahtz --computer good (an opponent), yahtz --rules standard (the "
                    "board game), yahtz reveal (the picture game)."
                )
            )

    def _clear_entry(self) -> None:
        """Forget the half-typed move."""
        # How many dice to reroll, once that is given. 0 is a stop that still needs its box.
        self._count: int | None = None
        self._positions: Positions = ()
        self._faces: Dice = ()
        self._has_explained_backspace = False

    def _question(self, game: Game) -> Question:
        return self._your_dice_question(game) if game.to_roll else self.move_question(game)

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
        text = _("{name}, how many dice to reroll (0-5)?").format(name=game.name)
        return Question(text, keys, lambda answer: please)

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

        keys = [
            Key("1-5", _("picks a die to reroll, by the number above it"), named_dice, add_dice)
        ]
        if count == len(ALL_POSITIONS):
            meaning = _("picks all five dice")
            keys.append(Key("A", meaning, one_of("a", "all"), lambda answer: Reroll(ALL_POSITIONS)))
        keys.append(self.backspace_key(_("takes back a die, then the count"), erase))
        return Question(
            _("{name}, which dice (1-5)?").format(name=game.name),
            keys,
            lambda answer: answers.dice_refusal(count, self._positions),
            answers.as_typed(self._positions),
        )

    def _which_box_question(self, game: Game) -> Question:
        def take_back_the_stop(answer: str) -> None:
            # The count of 0 is in no record yet, so this costs nothing.
            self.narrator.show_take_back(game, _("your choice to stop rolling"))
            self._clear_entry()

        keys = [self.box_key(game)]
        if self._count == 0:
            meaning = _("takes back your 0, so that you can reroll")
            keys.append(self.backspace_key(meaning, self._clear_entry))
            keys.append(Key(self._take_back_label, meaning, TAKE_BACK_KEYS, take_back_the_stop))
        text = _("{name}, which box?").format(name=game.name)
        return Question(text, keys, lambda answer: answers.box_refusal(game, None))

    def _your_dice_question(self, game: Game) -> Question:
        count, single_keys = len(game.to_roll), self.console.single_keys

        def new_faces(answer: str) -> Dice:
            faces = answers.read_faces(answer)
            if len(faces) == len(ALL_POSITIONS):
                return faces_thrown(game, faces)
            return faces if len(faces) == (1 if single_keys else count) else ()

        def add_faces(answer: str) -> Roll | None:
            self._faces += new_faces(answer)
            if len(self._faces) < count:
                return None
            self.screen.end_line()
            return roll_with_faces(game, self._faces)

        def erase() -> None:
            self._faces = self._faces[:-1]

        keys = [Key("1-6", _("gives the face of each die that you threw"), new_faces, add_faces)]
        if self._faces:
            keys.append(self.backspace_key(_("erases the last face"), erase))
        if single_keys:
            keys.append(unlisted_key(one_of(","), lambda answer: None))
        return Question(
            _("{name}, your dice?").format(name=game.name),
            keys,
            lambda answer: answers.faces_refusal(count),
            answers.as_typed(self._faces),
            special=(",",),
        )

    def _keys_for_every_question(self, game: Game) -> Iterator[Key]:
        """Yield the keys that follow a question's own."""
        if self._scores:
            yield self._hint_key(game)
            yield self.take_back_key(game)
            yield unlisted_key(one_of(BACKSPACE), self._explain_backspace)
            if self._record.header.allows_corrections:
                from yahtz.play.corrections import correction_keys

                yield from correction_keys(self.console, self._scores.saved)
        yield from display_keys(self.narrator, game)
        yield self.leave_key()

    def _hint_key(self, game: Game) -> Key:
        if self._hints and not game.to_roll:
            meaning = _("gives a hint, and keeps this game out of the top ten")
            return Key("H", meaning, one_of("h"), lambda answer: self._take_hint(game))
        if self._hints:
            why_not = _("Give your dice first; then H gives a hint.")
        elif self._record.header.shared:
            why_not = _("Hints are off. Only a host who starts with --hints allows them.")
        else:
            why_not = _("Hints are off. Start with --hints, or halt and type: {command}")
            why_not = why_not.format(command=self._user.command_hint("resume --hints"))
        return unlisted_key(one_of("h"), lambda answer: self.screen.explain(why_not))

    def _take_hint(self, game: Game) -> SideAction | None:
        """Return the action that records a hint. The hint is shown only once that is saved."""
        if self._record.log[-1].move is SideAction.HINT:
            self._show_hint(game)
            return None
        self._hint_is_due = True
        return SideAction.HINT

    def _show_hint(self, game: Game) -> None:
        from yahtz.coach.hints import show_hint

        assert self._scores
        self._scores.exclude_copies()
        keys = partial(self.keys_to_make, game)
        show_hint(self.screen, self._record, keys, self.narrator.rows_to_spare())

    @property
    def _take_back_label(self) -> str:
        return "-" if self.console.single_keys else "undo"

    def take_back_key(self, game: Game) -> Key:
        """Return the key that takes back a move, or that says why it cannot."""
        if please := self.take_back_refusal():
            return unlisted_key(TAKE_BACK_KEYS, lambda answer: self.console.refuse(please))
        meaning = _("takes back a move, and keeps its player out of the top ten")
        # The key is a 6 on an AZERTY keyboard, and at "which box" it takes back only the stop.
        is_six = self.screen.language == "fr" and self.console.assumes_azerty and game.to_roll
        has_other_use = self._count == 0 or (is_six and self.console.single_keys)
        label = "" if has_other_use else self._take_back_label
        return Key(label, meaning, TAKE_BACK_KEYS, self._confirm_take_back)

    def take_back_refusal(self) -> str:
        """Return the "Please ..." line if no move can be taken back now, or else ""."""
        if self._record.last_choice():
            return ""
        return _("Please make a move first: there is none to take back.")

    def _confirm_take_back(self, answer: str) -> SideAction | None:
        """Return the take-back, after asking at a terminal if it costs a place in the top ten."""
        choice = self._record.last_choice()
        assert choice
        assert self._scores
        before = choice.before
        if self.console.at_terminal and not self._scores.why_excluded(before.seat):
            price = _("Taking back a move keeps {name} out of the top ten.")
            self.screen.explain(price.format(name=before.name))
            if not self.console.confirm(_("Take it back (y/N)?")):
                return None
        return SideAction.TAKE_BACK

    def _explain_backspace(self, answer: str) -> None:
        """Say what to press instead when there is nothing to erase, but not again and again."""
        if not self._has_explained_backspace:
            self.screen.explain(_("Nothing to erase. To take back a move, press -"))
        self._has_explained_backspace = True


def display_keys(narrator: Narrator, game: Game) -> list[Key]:
    """Return I and P, which show the game again and change nothing."""
    position = _("tells just your dice, open boxes and subtotal")
    return [
        Key("I", position, one_of("i"), lambda answer: narrator.say_own_position(game)),
        Key("P", _("prints the board again"), one_of("p"), lambda answer: narrator.redraw(game)),
    ]


def halt_key(console: Console) -> Key:
    """Return the ESC key, which raises Halted if the player confirms."""

    def confirm_halt() -> None:
        if console.confirm(_("Halt the game (y/N)?")):
            raise Halted

    return escape_key(_("halts the game"), confirm_halt)
