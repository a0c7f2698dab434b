"""Corrects a finished turn of a real-dice game, by the line `fix` or by questions after O."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from yahtz.dice import ALL_POSITIONS, Dice
from yahtz.draw.board import label_with_key
from yahtz.game import Game, new_game
from yahtz.language import _
from yahtz.names import name_key
from yahtz.play import answers
from yahtz.play.keys import (
    BadAnswer,
    Key,
    Question,
    ask,
    escape_key,
    one_of,
    refusing,
    unlisted_key,
)
from yahtz.play.loop import Choice, Outcome
from yahtz.play.narrator import turn_words
from yahtz.play.turn_lines import checked_points, digits, only_box, what_is_wanted, wrong_points
from yahtz.play.turn_parts import TurnParts, split_turn, words_after_name
from yahtz.record import Correction, IllegalTurn, Record, Turn
from yahtz.rules.base import Rules, Score
from yahtz.rules.boxes import Box, most_alike
from yahtz.rules.words import split_words
from yahtz.terminal.console import Console, InputEnded, Prompt
from yahtz.terminal.text import spaced

T = TypeVar("T")


def correction_keys(console: Console, record: Record) -> list[Key]:
    """Return O and the line `fix`. Each gives a correction that the rules allow, or None."""

    def run(answer: str) -> Correction | None:
        reader = _CorrectionReader(console, record)
        correction = reader.ask() if answer == "o" else reader.parse(answer.removeprefix("fix"))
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
            choice = ask(console, Question(prompt, keys, refusing(please)))
    return choice or Outcome.FINISHED


class _CorrectionReader:
    """Finds out which turn is wrong and what it should be. A slip raises BadAnswer."""

    def __init__(self, console: Console, record: Record) -> None:
        self._console = console
        self._record = record
        self._game: Game = record.game
        self._rules = record.game.rules
        self._turns = record.finished_turns()
        # A correction may name any box, so its refusals must not depend on what is filled.
        self._blank_game = new_game(self._rules, self._game.seats)

    def parse(self, line: str) -> Correction:
        """Return the correction in the words after `fix`."""
        words, seats = split_words(line), self._game.seats
        please = _("Please type {form}. The players are: {names}.")
        names = ", ".join(seat.name for seat in seats if not seat.computer)
        refusal = BadAnswer(please.format(form=_form(self._rules), names=names), self._example())
        # A name may have several words, and even end in a number.
        for seat in sorted(range(len(seats)), key=lambda seat: len(seats[seat].name)):
            first, *rest = words_after_name(words, seats[seat].name) or [""]
            # In "3k 22" the digit is part of a box's name.
            is_numbered = first.isdecimal() and rest and first + rest[0] not in line.split()
            try:
                if is_numbered and len(first) < len(ALL_POSITIONS):
                    return self._parse_turn(seat, first, rest)
                if rest and (turn := self._turn_in_box(seat, [first, *rest])):
                    return self._parse_turn(seat, str(turn.number), [first, *rest])
            except BadAnswer as please_for_this_name:
                refusal = BadAnswer(please_for_this_name.request, self._example(seat, first))
        raise refusal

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

    def _parse_turn(self, seat: int, number: str, words: list[str]) -> Correction:
        """Return the correction of one turn, by the words that follow its number."""
        right = self._changed(self._turn(seat, number), self._parts(" ".join(words)))
        if other := self._other_turn_in_box(right):
            please = _("Please choose another box: turn {turn} is in {box}. O can swap the two.")
            raise BadAnswer(please.format(turn=other.number, box=self._label(other.box)))
        return self._checked(right)

    def _turn_in_box(self, seat: int, words: list[str]) -> Turn | None:
        """Return the seat's turn in the one box that these words name, if there is one."""
        boxes = list((split_turn(self._rules, words) or TurnParts()).boxes)
        own = (turn for turn in self._turns if turn.seat == seat)
        return next((turn for turn in own if turn.box and [turn.box] == boxes), None)

    def _ask_what_is_right(self, wrong: Turn) -> Turn | None:
        """Ask for a turn's faces and then its box, or take both from one line."""
        question = _("Its five faces (Enter keeps {faces})?")
        if not wrong.dice:
            question = _("What should it be (Enter keeps {faces})?")
        kept = spaced(wrong.dice) or self._as_typed(wrong)

        def read(answer: str) -> Turn | TurnParts:
            are_points = not wrong.dice and answer.isdecimal() and len(answer) <= 2
            parts = self._parts(f"{self._label(wrong.box)} {answer}" if are_points else answer)
            return self._changed(wrong, parts) if parts.boxes or self._rules.automatic else parts

        first = self._ask(question.format(faces=kept), read, kept, self._as_typed(wrong))
        if not isinstance(first, TurnParts):
            return first
        turn, label = wrong.changed_to(first.faces, wrong.box), self._label(wrong.box)
        self._console.screen.explain(_boxes_with_keys(self._rules))
        question = _("Its box (Enter keeps {box})?").format(box=label)
        return self._ask(
            question, lambda answer: self._changed(turn, self._parts(answer)), label, label.lower()
        )

    def _ask_to_swap(self, other: Turn, box: Box | None) -> Turn | None:
        """Ask whether the turn that has the wanted box may move to `box`, and return it so moved.

        Every box is full at the end of a game, so only a swap can then mend a wrong letter.
        """
        told = _("Turn {turn} is in {box}.").format(turn=other.number, box=self._label(other.box))
        self._console.screen.explain(told)
        question = _("Move it to {box} (y/N)?").format(box=self._label(box))
        if not self._console.confirm(question, takes_line=True):
            return None
        if other.dice:
            return other.changed_to(other.dice, box)

        def read(answer: str) -> Turn:
            parts = self._parts(f"{self._label(box)} {answer}")
            return self._changed(other, parts._replace(boxes=[box]))

        return self._ask(_("Its points in {box}?").format(box=self._label(box)), read)

    def _other_turn_in_box(self, right: Turn) -> Turn | None:
        """Return the same player's other turn that has filled the wanted box, if there is one."""
        others = (t for t in self._turns if t.seat == right.seat and t.number != right.number)
        return next((turn for turn in others if right.box and turn.box == right.box), None)

    def _ask(
        self, question: str, read: Callable[[str], T], default: str = "", example: str = ""
    ) -> T | None:
        """Ask until `read` accepts a line, and return its result. None is for giving up."""
        while True:
            answer = self._console.text(question, may_leave=True, default=default)
            if answers.goes_back(answer := self._console.plain(answer)):
                return None
            try:
                return read(answer)
            except BadAnswer as please:
                self._console.refuse(str(BadAnswer(please.request, example) if example else please))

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
                self._console.screen.say(f"{turn.number:2}. {turn_words(self._rules, turn)}")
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

    def _parts(self, answer: str) -> TurnParts:
        """Return the faces, box and points in an answer, of which there must be some."""
        if (parts := split_turn(self._rules, split_words(answer))) is None:
            raise BadAnswer(what_is_wanted(self._blank_game, answer).request)
        return parts

    def _changed(self, turn: Turn, parts: TurnParts) -> Turn:
        """Return a turn as these words would have it. It keeps its box, and any faces that fit."""
        rules, (faces, boxes, points) = self._rules, parts
        if rules.automatic:
            if not faces or any(boxes):
                raise BadAnswer(_("Please give just the five faces: this game picks the box."))
            return turn.changed_to(faces, None)
        box, dice = only_box(self._blank_game, boxes or [turn.box]), faces or turn.dice
        # A joker gets a box's full points without its pattern.
        if dice and points in (None, rules.points(box, dice), _joker_points(rules, box, dice)):
            return turn.changed_to(dice, box)
        if faces:
            raise BadAnswer(wrong_points(rules, faces, Score(box, rules.points(box, faces))))
        return turn.changed_to((), box, checked_points(rules, box, points))

    def _as_typed(self, turn: Turn) -> str:
        """Return a line that gives a turn just as it is."""
        if self._rules.automatic or not turn.score:
            return digits(turn.dice)
        box = self._label(turn.box).lower()
        return f"{digits(turn.dice)} {box}" if turn.dice else f"{box} {turn.score.points}"

    def _example(self, seat: int | None = None, number: str = "") -> str:
        """Return a `fix` line that works, for this seat and turn if there are such, or else ""."""
        turns = [turn for turn in self._turns if not self._game.seats[turn.seat].computer]
        if not turns:
            return ""
        turn = max(reversed(turns), key=lambda t: (t.seat == seat, str(t.number) == number))
        return f"fix {self._game.seats[turn.seat].name} {turn.number} {self._as_typed(turn)}"

    def _checked(self, *turns: Turn) -> Correction:
        """Return the correction of these turns, unless it would make any turn illegal."""
        correction = Correction(turns)
        try:
            self._record.corrected_copy(correction)
        except IllegalTurn as illegal:
            turn, name = illegal.turn, self._game.seats[illegal.turn.seat].name
            please = _("Please check that: in turn {turn} of {name}, a joker may not go to {box}.")
            if not illegal.is_played:
                please = _("Please check that: turn {turn} of {name} would no longer be played.")
            box = self._label(turn.box)
            raise BadAnswer(please.format(turn=turn.number, name=name, box=box)) from None
        return correction

    def _label(self, box: Box | None) -> str:
        return self._rules.label(box) if box else ""


def _boxes_with_keys(rules: Rules) -> str:
    return ", ".join(label_with_key(rules, box) for box in rules.boxes)


def _joker_points(rules: Rules, box: Box, dice: Dice) -> int | None:
    """Return what the dice would give in a box as a joker, or None if they are not five alike."""
    return rules.rule_of[box].value(dice) if most_alike(dice) == len(dice) else None


def _form(rules: Rules) -> str:
    """Return how a `fix` line is written under these rules."""
    if rules.automatic:
        return _("fix NAME TURN FACES")
    return _("fix NAME BOX POINTS, or fix NAME TURN FACES BOX")
