"""Corrects a finished turn of a real-dice game, by the line `fix` or by questions after O."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from yahtz.dice import ALL_POSITIONS, Dice
from yahtz.draw.board import label_with_key
from yahtz.game import Game
from yahtz.language import _
from yahtz.names import name_key
from yahtz.play import answers
from yahtz.play.keys import BadAnswer, Key, Question, ask, escape_key, one_of, unlisted_key
from yahtz.play.loop import Choice, Outcome
from yahtz.play.narrator import turn_words
from yahtz.record import Correction, IllegalTurn, Record, Turn
from yahtz.rules.base import Rules
from yahtz.rules.boxes import Box
from yahtz.terminal.console import Console, InputEnded, Prompt
from yahtz.terminal.text import spaced

T = TypeVar("T")
# What follows the name in a `fix` line.
TURN_FACES_BOX = r"([0-9]{1,4}) ((?:[0-9][ ,]*){4}[0-9])(?: (0|\D.*))?"


def correction_keys(console: Console, record: Record) -> list[Key]:
    """Return O and the line `fix`. Each gives a correction that the rules allow, or None."""

    def run(answer: str) -> Correction | None:
        reader = _CorrectionReader(console, record)
        correction = reader.ask() if answer == "o" else reader.parse(answer.split()[1:])
        if not correction:
            console.screen.say(_("Nothing was changed."))
        return correction

    meaning = _("corrects an earlier turn: {form}").format(form=_form(record.game.rules))
    return [
        Key("O", _("shows the turns so far, and corrects one"), one_of("o"), run),
        Key("fix", meaning, lambda answer: answer.split()[:1] == ["fix"], run),
    ]


def ask_for_last_correction(console: Console, record: Record) -> Choice:
    """Ask about a finished game, until the player corrects a turn or leaves."""
    keys = [
        *correction_keys(console, record),
        escape_key(_("leaves the game as it is"), Outcome.FINISHED),
        unlisted_key(one_of(""), lambda answer: Outcome.FINISHED),
    ]
    prompt = Prompt(_("O corrects a turn, Q leaves. Which?"))
    if console.at_terminal:
        prompt = Prompt(
            _("Type O to correct a turn, or just Enter to finish:"),
            takes_line=True,
            takes_blank=True,
        )
    please = _("Please type O to correct a turn, or Q to leave.")
    choice: Choice | None = None
    with suppress(InputEnded):
        while not choice:
            choice = ask(console, Question(prompt, keys, lambda answer: please))
    return choice or Outcome.FINISHED


class _CorrectionReader:
    """Finds out which turn is wrong and what it should be. A slip raises BadAnswer."""

    def __init__(self, console: Console, record: Record) -> None:
        self._console = console
        self._record = record
        self._game: Game = record.game
        self._turns = record.finished_turns()

    def parse(self, words: list[str]) -> Correction:
        """Return the correction in the words after `fix`."""
        seats = {name_key(seat.name): number for number, seat in enumerate(self._game.seats)}
        longest_name = max(len(name.split()) for name in seats)
        # A name may have several words, and even end in a number.
        for length in range(1, longest_name + 1):
            seat = seats.get(name_key(" ".join(words[:length])))
            rest = re.fullmatch(TURN_FACES_BOX, " ".join(words[length:]))
            if seat is not None and rest:
                number, faces, box = rest.groups("")
                turn = self._turn(seat, number)
                return self._checked(Correction(turn, _five_faces(faces), self._box(box)))
        please = _("Please type {form}, with five faces. The players are: {names}.")
        names = ", ".join(seat.name for seat in self._game.seats if not seat.computer)
        raise BadAnswer(please.format(form=_form(self._game.rules), names=names))

    def ask(self) -> Correction | None:
        """Ask which turn is wrong and what is right. Return None if the player gives up."""
        rules = self._game.rules
        if (seat := self._ask_for_seat()) is None or not (turn := self._ask_for_turn(seat)):
            return None
        question = _("Its five faces (Enter keeps {faces})?").format(faces=spaced(turn.dice))
        if not (typed := self._ask(question, self._faces_and_box, spaced(turn.dice))):
            return None
        dice, box = typed
        if turn.box and not (box or rules.automatic):
            self._console.screen.explain(_boxes_with_keys(rules))
            question = _("Its box (Enter keeps {box})?").format(box=rules.label(turn.box))
            if not (box := self._ask(question, self._box, rules.key(turn.box))):
                return None
        other = self._other_turn_in_box(turn, box)
        if other and not self._agrees_to_swap(turn, other):
            return None
        return self._checked(Correction(turn, dice, box, swapped=other))

    def _agrees_to_swap(self, wrong: Turn, other: Turn) -> bool:
        """Ask whether the turn that has the wanted box may move to the wrong turn's.

        Every box is full at the end of a game, so only a swap can then mend a wrong letter.
        """
        told = _("Turn {turn} is in {box}.").format(turn=other.number, box=self._label(other))
        self._console.screen.explain(told)
        question = _("Move it to {box} (y/N)?").format(box=self._label(wrong))
        return bool(self._console.confirm(question, takes_line=True))

    def _other_turn_in_box(self, wrong: Turn, box: Box | None) -> Turn | None:
        """Return the same player's other turn that has filled the wanted box, if there is one."""
        others = (turn for turn in self._turns if turn.seat == wrong.seat and turn is not wrong)
        return next((turn for turn in others if box and turn.box == box), None)

    def _ask(self, question: str, read: Callable[[str], T], default: str = "") -> T | None:
        """Ask until `read` accepts a line, and return its result. None is for giving up."""
        while True:
            answer = self._console.text(question, may_leave=True, default=default)
            if answers.goes_back(answer := self._console.plain(answer)):
                return None
            try:
                return read(answer)
            except BadAnswer as please:
                self._console.refuse(str(please))

    def _faces_and_box(self, answer: str) -> tuple[Dice, Box | None]:
        """Return five faces, and any box that follows them as in a whole turn."""
        digits, words = answers.split_faces(answer)
        return _five_faces(digits), self._box(words) if words else None

    def _ask_for_seat(self) -> int | None:
        """Return the seat to correct, asking for it if several people have finished a turn."""
        seats = self._game.seats
        people = sorted({turn.seat for turn in self._turns if not seats[turn.seat].computer})
        if not people:
            raise BadAnswer(_("Please finish a turn first: there is none to correct."))
        if len(people) == 1:
            return people[0]

        def read_seat(answer: str) -> int:
            for seat in people:
                if name_key(answer) in (str(seat + 1), name_key(seats[seat].name)):
                    return seat
            raise BadAnswer(_("Please give a player's number or name."))

        self._console.screen.explain(", ".join(f"{n + 1} {seats[n].name}" for n in people))
        return self._ask(_("Whose turn is wrong (ESC for none)?"), read_seat)

    def _ask_for_turn(self, seat: int) -> Turn | None:
        """List a seat's finished turns, and return the one that the player picks."""
        for turn in self._turns:
            if turn.seat == seat:
                self._console.screen.say(f"{turn.number:2}. {turn_words(self._game.rules, turn)}")
        return self._ask(_("Which turn is wrong (ESC for none)?"), partial(self._turn, seat))

    def _turn(self, seat: int, number: str) -> Turn:
        """Return the finished turn of a person's seat that has this number."""
        name = self._game.seats[seat].name
        if self._game.seats[seat].computer:
            raise BadAnswer(_("Please name a person: {name} is a computer.").format(name=name))
        own = {str(turn.number): turn for turn in self._turns if turn.seat == seat}
        if number.lstrip("0") not in own:
            please = _("Please give the number of a finished turn: {name} has finished {count}.")
            raise BadAnswer(please.format(name=name, count=len(own)))
        return own[number.lstrip("0")]

    def _box(self, answer: str) -> Box | None:
        """Return the box that an answer names, or None in `classic`, where none may be named."""
        rules, box = self._game.rules, answers.named_box(self._game, answer)
        if rules.automatic and answer not in ("", "0"):
            raise BadAnswer(_("Please give just the five faces: this game picks the box."))
        if not (rules.automatic or box):
            please = _("Please choose a box by its letter: {letters}.")
            raise BadAnswer(please.format(letters=_boxes_with_keys(rules)))
        return box

    def _checked(self, correction: Correction) -> Correction:
        """Return the correction, unless it would make any turn illegal."""
        other = self._other_turn_in_box(correction.wrong, correction.box)
        if other and not correction.swapped:
            please = _("Please choose another box: turn {turn} is in {box}. O can swap the two.")
            raise BadAnswer(please.format(turn=other.number, box=self._label(other)))
        try:
            self._record.corrected_copy(correction)
        except IllegalTurn as illegal:
            turn, name = illegal.turn, self._game.seats[illegal.turn.seat].name
            please = _("Please check that: in turn {turn} of {name}, a joker may not go to {box}.")
            if not illegal.is_played:
                please = _("Please check that: turn {turn} of {name} would no longer be played.")
            box = self._label(turn)
            raise BadAnswer(please.format(turn=turn.number, name=name, box=box)) from None
        return correction

    def _label(self, turn: Turn) -> str:
        return self._game.rules.label(turn.box) if turn.box else ""


def _boxes_with_keys(rules: Rules) -> str:
    return ", ".join(label_with_key(rules, box) for box in rules.boxes)


def _five_faces(answer: str) -> Dice:
    if len(dice := answers.read_faces(answer)) != len(ALL_POSITIONS):
        raise BadAnswer(answers.faces_refusal(len(ALL_POSITIONS)))
    return dice


def _form(rules: Rules) -> str:
    """Return how a `fix` line is written under these rules."""
    return _("fix NAME TURN FACES") if rules.automatic else _("fix NAME TURN FACES BOX")
