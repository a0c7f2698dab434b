"""Corrects a finished turn of a real-dice game, by the line `fix` or by questions after O."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from yahtz.draw.board import label_with_key
from yahtz.errors import BadAnswer
from yahtz.language import _
from yahtz.names import seats_named
from yahtz.play.keys import Key, Question, ask, escape_key, one_of, refusing, unlisted_key
from yahtz.play.loop import Choice, Outcome
from yahtz.play.narrator import turn_words
from yahtz.reader.forms import Reading
from yahtz.reader.meanings import Reader, check_length
from yahtz.reader.refusals import BadReading, fix_form, points_refusal, wrong_points
from yahtz.reader.turn_lines import check_zero_is_meant, given_or_fixed_points
from yahtz.record import Correction, IllegalTurn, Record, Turn
from yahtz.rules.boxes import Box
from yahtz.terminal.console import Console, InputEnded, Prompt, goes_back
from yahtz.terminal.text import spaced

T = TypeVar("T")


def correction_keys(console: Console, record: Record) -> list[Key]:
    """Return O and the line `fix`. Each gives a correction that the rules allow, or None."""

    def run(answer: str) -> Correction | None:
        corrector = _Corrector(console, record)
        correction = corrector.ask() if answer == "o" else corrector.read_fix(answer)
        if not correction:
            console.screen.say(_("Nothing was changed."))
        return correction

    def is_fix(line: str) -> bool:
        names = [seat.name for seat in record.header.seats]
        is_named_fix = re.match("fix ?:", line) and seats_named("fix", names)[0]
        return bool(re.match(r"fix\b", line) and not is_named_fix)

    meaning = _("corrects an earlier turn: {form}").format(form=fix_form(record.game.rules))
    return [
        Key("O", _("shows the turns so far, and corrects one"), one_of("o"), run),
        Key("fix", meaning, is_fix, run),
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
            choice = ask(console, Question(prompt, keys, refusing(please)))
    return choice or Outcome.FINISHED


class _Corrector:
    """Finds out which turn is wrong and what it should be."""

    def __init__(self, console: Console, record: Record) -> None:
        self._console = console
        self._record = record
        self._rules, self._seats = record.header.rules, record.header.seats
        self._turns = record.finished_turns()
        # Someone who has stepped away is still a person, whose own turns may be corrected.
        self._game = record.game._replace(seats=self._seats)

    def read_fix(self, line: str) -> Correction:
        """Return the correction in a `fix` line, or raise BadAnswer."""
        return Reader(self._game, is_correction=True, is_fix=True).take(line, self._correction_for)

    def ask(self) -> Correction | None:
        """Ask which turn is wrong and what is right. Return None if the player gives up."""
        if (seat := self._ask_for_seat()) is None or not (wrong := self._ask_for_turn(seat)):
            return None
        if not (right := self._ask_what_is_right(wrong)):
            return None
        if not (other := self._other_turn_in_box(right)):
            return self._checked(right)
        swapped = self._ask_to_swap(other, wrong.box)
        return self._checked(right, swapped) if swapped else None

    def _correction_for(self, reading: Reading) -> Correction:
        """Return the correction of the turn that has a reading's number, or else its box."""
        if reading.turn:
            wrong = self._turn(reading.seat, str(reading.turn))
        else:
            wrong = self._turn_in_box(reading.seat, str(reading.box))
        if not (reading.turn or reading.faces):
            # To keep the faces as well as the box would change nothing.
            points = given_or_fixed_points(self._rules, str(reading.box), reading.points)
            reading = reading._replace(points=points)
        if other := self._other_turn_in_box(right := self._changed(wrong, reading)):
            please = _("Please choose another box: turn {turn} is in {box}. O can swap the two.")
            raise BadReading(please.format(turn=other.number, box=self._label(other.box)))
        return self._checked(right)

    def _ask_what_is_right(self, wrong: Turn) -> Turn | None:
        """Ask for a turn's faces and then its box, or take both from one line."""
        label = self._label(wrong.box)
        question, kept = _("Its five faces (Enter keeps {faces})?"), spaced(wrong.dice)
        if wrong.score and not wrong.dice:
            question = _("What should it be (Enter keeps {faces})?")
            kept = _("{box} {points}").format(box=label.lower(), points=wrong.score.points)

        def with_box_if_given(reading: Reading) -> tuple[Turn, bool]:
            return self._changed(wrong, reading), bool(reading.box) or self._rules.automatic

        first = self._ask_about(wrong, question.format(faces=kept), with_box_if_given, kept)
        if not first:
            return None
        turn, is_whole = first
        if is_whole:
            return turn
        boxes = (label_with_key(self._rules, box) for box in self._rules.boxes)
        self._console.screen.explain(", ".join(boxes))
        question = _("Its box (Enter keeps {box})?").format(box=label)

        def with_box(reading: Reading) -> Turn:
            # The faces have only just been given, so even a box that they do not make is meant.
            return self._changed(turn, reading._replace(box_words=""))

        return self._ask_about(turn, question, with_box, label)

    def _ask_to_swap(self, other: Turn, box: Box | None) -> Turn | None:
        """Ask whether the turn that has the wanted box may move to `box`, and return it so moved.

        Every box is full at the end of a game, so only a swap can then mend a wrong letter.
        """
        told = _("Turn {turn} is in {box}.").format(turn=other.number, box=self._label(other.box))
        self._console.screen.explain(told)
        question = _("Move it to {box} (y/N)?").format(box=self._label(box))
        if not self._console.confirm(question, takes_line=True):
            return None
        if (moved := other.changed_to(other.dice, box)).dice:
            return moved

        def with_points(reading: Reading) -> Turn:
            if reading.box not in (None, box):
                raise BadReading(points_refusal(self._rules, str(box), None))
            return self._changed(moved, reading)

        question = _("Its points in {box}?").format(box=self._label(box))
        return self._ask_about(moved, question, with_points)

    def _ask_about(
        self, turn: Turn, question: str, use: Callable[[Reading], T], default: str = ""
    ) -> T | None:
        """Ask for a line about a turn, and return what `use` makes of it."""
        game = self._game._replace(seat=turn.seat)
        box, advice = None if turn.dice else turn.box, _("ESC or Q leaves the turn as it is.")
        reader = Reader(game, is_correction=True, box=box, advice=advice)

        def read(line: str) -> T | None:
            # A lone dash is the key that takes back. In French it would otherwise be read as a 6.
            return None if line == "-" else reader.take(line, use)

        return self._ask(question, read, default)

    def _ask(
        self, question: str, read: Callable[[str], T], default: str = "", names: Sequence[str] = ()
    ) -> T | None:
        """Ask until `read` accepts a line, and return its result. None is for giving up."""
        while True:
            answer = self._console.text(question, may_leave=True, default=default)
            try:
                check_length(answer)
                if goes_back(answer) and not seats_named(answer, names)[0]:
                    return None
                return read(answer)
            except BadAnswer as please:
                self._console.refuse(str(please))

    def _ask_for_seat(self) -> int | None:
        """Return the seat to correct, asking for it if several people have finished a turn."""
        names = [seat.name for seat in self._seats]
        people = sorted({turn.seat for turn in self._turns if not self._seats[turn.seat].computer})
        if not people:
            raise BadAnswer(_("Please finish a turn first: there is none to correct."))
        if len(people) == 1:
            return people[0]

        def read_seat(answer: str) -> int:
            numbered = [seat for seat in people if self._console.plain(answer) == str(seat + 1)]
            seats = numbered or seats_named(answer, names)[0]
            if len(seats) != 1 or seats[0] not in people:
                raise BadReading(_("Please give a player's number or name."))
            return seats[0]

        self._console.screen.explain(", ".join(f"{seat + 1} {names[seat]}" for seat in people))
        return self._ask(_("Whose turn is wrong (ESC for none)?"), read_seat, names=names)

    def _ask_for_turn(self, seat: int) -> Turn | None:
        """List a seat's finished turns, and return the one that the player picks."""
        for turn in self._own_turns(seat):
            self._console.screen.say(f"{turn.number:2}. {turn_words(self._rules, turn)}")
        question = _("Which turn is wrong (ESC for none)?")
        return self._ask(question, lambda answer: self._turn(seat, self._console.plain(answer)))

    def _own_turns(self, seat: int) -> list[Turn]:
        """Return the finished turns of a person's seat."""
        if self._seats[seat].computer:
            name = self._seats[seat].name
            raise BadReading(_("Please name a person: {name} is a computer.").format(name=name))
        return [turn for turn in self._turns if turn.seat == seat]

    def _turn(self, seat: int, number: str) -> Turn:
        own = {str(turn.number): turn for turn in self._own_turns(seat)}
        if not (turn := own.get(number.lstrip("0"))):
            please = _("Please give the number of a finished turn: {name} has finished {count}.")
            raise BadReading(please.format(name=self._seats[seat].name, count=len(own)))
        if turn.by_computer:
            raise BadReading(_("Please choose another turn: a computer played that one."))
        return turn

    def _turn_in_box(self, seat: int, box: Box) -> Turn:
        if not (turn := next((one for one in self._own_turns(seat) if one.box == box), None)):
            please = _(
                "Please give the turn's number too: {name} has no turn in {box}. O lists them."
            )
            raise BadReading(please.format(name=self._seats[seat].name, box=self._label(box)))
        return self._turn(seat, str(turn.number))

    def _other_turn_in_box(self, right: Turn) -> Turn | None:
        """Return the same player's other turn that has filled the wanted box, if there is one."""
        others = (turn for turn in self._own_turns(right.seat) if turn.number != right.number)
        return next((turn for turn in others if right.box and turn.box == right.box), None)

    def _changed(self, turn: Turn, reading: Reading) -> Turn:
        """Return a turn as a reading would have it. It keeps its box, and any faces that fit."""
        rules, dice, box = self._rules, reading.faces or turn.dice, reading.box or turn.box
        if reading.seat != turn.seat:
            please = _("Please keep to the turn of {name}.")
            raise BadReading(please.format(name=self._seats[turn.seat].name))
        if rules.automatic or not box:
            return turn.changed_to(dice, None)
        if dice:
            # A joker gets a box's full points without its pattern.
            is_joker = rules.restricts_choice(turn.before_last_throw.card, dice)
            made = rules.rule_of[box].value(dice) if is_joker else rules.points(box, dice)
            check_zero_is_meant(rules, reading, made)
            if reading.points in (None, made):
                return turn.changed_to(dice, box)
            if reading.faces:
                raise wrong_points(rules, box, dice, made)
        return turn.changed_to((), box, given_or_fixed_points(rules, box, reading.points))

    def _checked(self, *turns: Turn) -> Correction:
        """Return the correction of these turns, unless it would make any turn illegal."""
        correction = Correction(turns)
        try:
            self._record.corrected_copy(correction)
        except IllegalTurn as illegal:
            turn, name = illegal.turn, self._seats[illegal.turn.seat].name
            please = _("Please check that: in turn {turn} of {name}, a joker may not go to {box}.")
            if not illegal.is_played:
                please = _("Please check that: turn {turn} of {name} would no longer be played.")
            box = self._label(turn.box)
            raise BadReading(please.format(turn=turn.number, name=name, box=box)) from None
        return correction

    def _label(self, box: Box | None) -> str:
        return self._rules.label(box) if box else ""
