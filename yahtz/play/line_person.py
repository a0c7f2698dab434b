"""Asks a person for their moves where answers may be lines: a box, or a turn of real dice."""

from functools import partial
from unicodedata import normalize

from yahtz.dice import ALL_POSITIONS, EXAMPLE_DICE, digits, reroll_words
from yahtz.draw.panel import score_phrases
from yahtz.game import ROLLS_PER_TURN, Action, Game, Move, Reroll, advance
from yahtz.language import _
from yahtz.play import answers
from yahtz.play.app import App
from yahtz.play.game_keys import take_back_key
from yahtz.play.keys import Key, Question, listed_line
from yahtz.play.loop import Choice
from yahtz.play.narrator import Narrator
from yahtz.play.person import OtherKeys, Person
from yahtz.reader.forms import ALL_FORMS, Reading
from yahtz.reader.meanings import Reader
from yahtz.reader.refusals import BadReading, Unreadable
from yahtz.reader.turn_lines import moves_for, replaces_turn
from yahtz.record import Record
from yahtz.terminal.console import Prompt, Wait, keep_waiting


class LinePerson(Person):
    """The source of moves for the people at this keyboard, under any rules and with any dice.

    If `record` has real dice, every answer is a line, and one line may give a whole turn.
    """

    def __init__(
        self, app: App, narrator: Narrator, other_keys: OtherKeys, record: Record | None = None
    ) -> None:
        super().__init__(app, other_keys)
        self.narrator = narrator
        self._record = record
        self._has_real_dice = bool(record and record.header.dice.typed)
        self.single_keys = app.console.reads_keys and not self._has_real_dice

    def choose(self, game: Game, wait: Wait = keep_waiting) -> Choice:
        if game.to_roll and game.dice:
            self.screen.explain(answers.kept_dice_reminder(game))
        elif self._is_turn_taken_back(game):
            self.screen.explain(answers.reopened_turn_reminder(game))
        return super().choose(game, wait)

    def move_question(self, game: Game) -> Question:
        """Return the next question about dice that have been thrown."""
        if self._count:
            return self._which_dice_question(game, self._count)
        if self._count == 0 or not game.rolls_left:
            return self._which_box_question(game)
        return self._how_many_question(game, [] if game.rules.automatic else [self.box_key(game)])

    def keys_to_make(self, game: Game, move: Move) -> str:
        if self._count:
            return super().keys_to_make(game, move)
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

    def _reader(self, game: Game, answer: str) -> Reader:
        """Return the reader of a line, which takes a box or a turn wherever one may be given."""
        reader = super()._reader(game, answer)
        if not self._record:
            # This is the drill, which has no undo.
            reader = reader._replace(advice="")
        elif reader.advice and self._record.header.allows_corrections:
            reader = reader._replace(advice=f"{reader.advice} {_('O corrects an earlier turn.')}")
        takes_turn = game.to_roll or self._has_reopened_turn or not game.rules.automatic
        return reader._replace(forms=ALL_FORMS) if takes_turn and not self._count else reader

    @property
    def _has_reopened_turn(self) -> bool:
        return bool(self._record and self._record.has_reopened_turn)

    def _actions(self, game: Game, reading: Reading) -> tuple[Action, ...]:
        if self._record and self._has_reopened_turn and replaces_turn(game, reading):
            restart = self._record.actions_to_restart_turn()
            return restart + moves_for(game.between_turns(), reading)
        moves = moves_for(game, reading)
        if not moves and reading.keep is None:
            raise Unreadable
        return moves

    def _prompt(self, game: Game, text: str, typed: str) -> Prompt:
        prompt = super()._prompt(game, text, typed)
        return prompt._replace(
            takes_line=self._has_real_dice,
            is_instant=partial(self._is_instant, game),
            preview=partial(self._preview, game),
        )

    def _next_question(self, game: Game) -> Question:
        if game.to_roll:
            return self._your_dice_question(game)
        question = self.move_question(game)
        if not (self._is_turn_taken_back(game) and self._count is None):
            return question
        text = _("{name}, your dice?").format(name=game.name)
        return question._replace(prompt=question.prompt._replace(text=text))

    def _is_turn_taken_back(self, game: Game) -> bool:
        """Return whether a turn of one line was taken back. Its player may know of no rerolls."""
        return self._has_reopened_turn and game.rolls_left == ROLLS_PER_TURN - 1

    def _preview(self, game: Game, answer: str) -> str:
        """Return what Enter would score or reroll with this answer, or else ""."""
        try:
            actions = self._actions(game, self._reader(game, answer).meanings(answer)[0])
        except BadReading:
            return ""
        step = None
        for action in actions:
            step = advance(game, action) if isinstance(action, Move) else None
            game = step.after if step else game.between_turns()
        if step and step.score:
            told = ", ".join(score_phrases(game.rules, step.score))
        elif step and isinstance(step.move, Reroll):
            told = reroll_words(step.move.positions)
        else:
            return ""
        return _("Enter: {score}").format(score=told)

    def _box_takes_enter(self, game: Game) -> bool:
        return self.console.reads_keys and not (game.rules.automatic or game.rules.has_levels)

    def _is_instant(self, game: Game, key: str) -> bool:
        if self._box_takes_enter(game) and self._may_begin_a_return(game, key):
            return False
        picks_all = key == "a" and self._count == len(ALL_POSITIONS)
        return picks_all or not self._box_takes_enter(game) or answers.is_instant(game.rules, key)

    def _may_begin_a_return(self, game: Game, key: str) -> bool:
        """Return whether a key could begin a line such as "Pam back", and so must wait for more."""
        away = self._record.seats_away if self._record else []
        return any(normalize("NFKD", game.seats[seat].name.lower())[0] == key for seat in away)

    def _which_box_question(self, game: Game) -> Question:
        def take_back_the_stop(answer: str) -> None:
            # The count of 0 is in no record yet, so this costs nothing.
            self.narrator.say_taken_back(game.name, _("your choice to stop rolling"))
            self.narrator.show_position(game)
            self._clear_entry()

        keys = [self.box_key(game)]
        if self._count == 0:
            meaning = _("takes back your 0, so that you can reroll")
            keys.append(self.backspace_key(meaning, self._clear_entry))
            keys.append(take_back_key(self.single_keys, meaning, take_back_the_stop))
            keys += self.keep_keys(game) if game.rolls_left else []
        otherwise = partial(self.read_line, game, please=answers.box_refusal(game))
        return self.question(game, _("{name}, which box?"), keys, otherwise)

    def _your_dice_question(self, game: Game) -> Question:
        by_faces, *by_points = answers.whole_turn_examples(game.rules)
        faces, keep = digits(EXAMPLE_DICE), _("keep {faces}").format(faces=666)
        meanings = {by_faces: _("plays a turn by its faces")}
        if by_points and not game.dice:
            meanings[by_points[0]] = _("plays a turn by its points")
            meanings[by_points[1]] = _("crosses a box out")
        meanings[faces] = _("gives just the faces, so that you are asked about each reroll")
        if game.rolls_left > 1:
            meanings[f"{faces} {keep}"] = _("gives the faces, and rerolls the others")
        keys = [listed_line(line, meaning) for line, meaning in meanings.items()]
        return self.question(game, _("{name}, your dice?"), keys, partial(self.read_line, game))
