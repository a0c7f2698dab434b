"""Corrects a finished turn of a real-dice game, by the line `fix` or by questions after O."""

import re
from contextlib import suppress
from typing import NoReturn

from yahtz.dice import ALL_POSITIONS, Dice
from yahtz.draw.board import label_with_key
from yahtz.draw.panel import score_phrases
from yahtz.draw.sentences import totals
from yahtz.game import Game
from yahtz.language import _
from yahtz.names import name_key
from yahtz.play import answers
from yahtz.play.keys import Key, Question, ask, escape_key, one_of, unlisted_key
from yahtz.play.loop import Corrected, Halted
from yahtz.record import Correction, IllegalTurn, Turn, turns_of, with_corrections
from yahtz.rules.base import Rules
from yahtz.rules.boxes import Box
from yahtz.store.saved_game import SavedGame
from yahtz.terminal.console import Console, InputEnded
from yahtz.terminal.keys import ENTER
from yahtz.terminal.screen import ACCENT
from yahtz.terminal.text import spaced

# What follows the name in a `fix` line.
TURN_FACES_BOX = r"([0-9]{1,4}) ((?:[0-9][ ,]*){4}[0-9])(?: (.+))?"


class Refused(Exception):
    """A correction cannot be made. The message is the "Please ..." line that says why."""


def correction_keys(console: Console, saved: SavedGame) -> list[Key]:
    """Return O and the line `fix`. Each raises Corrected once it has saved a new record."""

    def run(answer: str) -> None:
        corrector = _Corrector(console, saved)
        try:
            if answer == "o":
                corrector.ask_and_correct()
            else:
                corrector.correct_by_line(answer.split()[1:])
        except Refused as please:
            console.refuse(str(please))

    meaning = _("corrects an earlier turn: {form}").format(form=_form(saved.record.game.rules))
    label = "" if console.single_keys else "fix"
    return [
        Key("O", _("shows the turns so far, and corrects one"), one_of("o"), run),
        Key(label, meaning, lambda answer: answer.split()[:1] == ["fix"], run),
    ]


def offer_corrections(console: Console, saved: SavedGame) -> None:
    """Ask about a finished game until the player leaves, or a correction raises Corrected."""

    def leave() -> None:
        raise Halted

    keys = [
        *correction_keys(console, saved),
        escape_key(_("leaves the game as it is"), leave),
        unlisted_key(one_of(ENTER), lambda answer: leave()),
    ]
    please = _("Please press O to correct a turn, or Q to leave.")
    question = Question(
        _("O corrects a turn, Q leaves. Which?"), keys, lambda answer: please, special=(ENTER,)
    )
    with suppress(Halted, InputEnded):
        while True:
            ask(console, question)


class _Corrector:
    """Finds out which turn to correct and how, and then saves the corrected game."""

    def __init__(self, console: Console, saved: SavedGame) -> None:
        self._console = console
        self._saved = saved
        self._game: Game = saved.record.game
        self._turns = [turn for turn in turns_of(saved.record) if turn.score]

    def correct_by_line(self, words: list[str]) -> NoReturn:
        """Make the correction in the words after `fix`. Raise Corrected, or else Refused."""
        seats = {name_key(seat.name): number for number, seat in enumerate(self._game.seats)}
        longest_name = max(len(name.split()) for name in seats)
        # A name may have several words, and even end in a number.
        for length in range(1, longest_name + 1):
            seat = seats.get(name_key(" ".join(words[:length])))
            if seat is not None and (
                rest := re.fullmatch(TURN_FACES_BOX, " ".join(words[length:]))
            ):
                number, faces, box = rest.groups("")
                self._correct(
                    Correction(self._turn(seat, number), _five_faces(faces), self._box(box))
                )
        please = _("Please type {form}, with five faces. The players are: {names}.")
        names = ", ".join(seat.name for seat in self._game.seats if not seat.computer)
        raise Refused(please.format(form=_form(self._game.rules), names=names))

    def ask_and_correct(self) -> None:
        """Show a player's turns, ask which is wrong and what is right, and correct it."""
        screen, rules = self._console.screen, self._game.rules
        try:
            seat = self._ask_for_seat()
            for turn in self._turns:
                if turn.seat == seat:
                    screen.say(f"{turn.number:2}. {self._describe(turn)}")
            turn = self._turn(seat, self._ask(_("Which turn is wrong (ESC for none)?")))
            assert turn.score
            question = _("Its five faces (Enter keeps {faces})?").format(faces=spaced(turn.dice))
            dice, box = _five_faces(self._ask(question, spaced(turn.dice))), None
            if turn.score.box and not rules.automatic:
                screen.explain(_boxes_with_keys(rules))
                question = _("Its box (Enter keeps {box})?").format(box=rules.label(turn.score.box))
                box = self._box(self._ask(question, rules.key(turn.score.box)))
            correction = Correction(turn, dice, box)
            self._correct(correction, *self._offer_swap(correction))
        except Halted:
            screen.say(_("Nothing was changed."))

    def _offer_swap(self, correction: Correction) -> list[Correction]:
        """Return the correction that frees the wanted box, if it is full and the player agrees.

        Every box is full at the end of a game, so only a swap can then mend a wrong letter.
        """
        other, score = self._other_turn_in_box(correction), correction.wrong.score
        if not (other and correction.box and score and score.box):
            return []
        wanted, freed = map(self._game.rules.label, (correction.box, score.box))
        self._console.screen.explain(
            _("Turn {turn} is in {box}.").format(turn=other.number, box=wanted)
        )
        if not self._console.confirm(_("Move it to {box} (y/N)?").format(box=freed)):
            raise Halted
        return [Correction(other, other.dice, score.box)]

    def _other_turn_in_box(self, correction: Correction) -> Turn | None:
        """Return the same player's other turn that has filled the wanted box, if there is one."""
        wrong, box = correction.wrong, correction.box
        others = (turn for turn in self._turns if turn.seat == wrong.seat and turn is not wrong)
        return next((turn for turn in others if box and turn.score and turn.score.box == box), None)

    def _ask(self, question: str, default: str = "") -> str:
        """Return a typed line. Raise Halted if the player gives up the correction."""
        answer = self._console.plain(self._console.text(question, may_leave=True, default=default))
        if answers.goes_back(answer):
            raise Halted
        return answer

    def _ask_for_seat(self) -> int:
        """Return the seat to correct, asking for it if several people have finished a turn."""
        seats = self._game.seats
        people = sorted({turn.seat for turn in self._turns if not seats[turn.seat].computer})
        if not people:
            raise Refused(_("Please finish a turn first: there is none to correct."))
        if len(people) == 1:
            return people[0]
        self._console.screen.explain(", ".join(f"{n + 1} {seats[n].name}" for n in people))
        answer = name_key(self._ask(_("Whose turn is wrong (ESC for none)?")))
        for seat in people:
            if answer in (str(seat + 1), name_key(seats[seat].name)):
                return seat
        raise Refused(_("Please press O again, and give a player's number."))

    def _turn(self, seat: int, number: str) -> Turn:
        """Return the finished turn of a person's seat that has this number."""
        name = self._game.seats[seat].name
        if self._game.seats[seat].computer:
            raise Refused(_("Please name a person: {name} is a computer.").format(name=name))
        own = {str(turn.number): turn for turn in self._turns if turn.seat == seat}
        if number.lstrip("0") not in own:
            please = _("Please give the number of a finished turn: {name} has finished {count}.")
            raise Refused(please.format(name=name, count=len(own)))
        return own[number.lstrip("0")]

    def _box(self, answer: str) -> Box | None:
        """Return the box that an answer names, or None in `classic`, where none may be named."""
        rules, box = self._game.rules, answers.named_box(self._game, answer)
        if rules.automatic and answer:
            raise Refused(_("Please give just the five faces: this game picks the box."))
        if not (rules.automatic or box):
            please = _("Please choose a box by its letter: {letters}.")
            raise Refused(please.format(letters=_boxes_with_keys(rules)))
        return box

    def _correct(self, correction: Correction, *swap: Correction) -> NoReturn:
        """Save the corrected game, say which turns have changed, and raise Corrected."""
        if correction.box and not swap and (other := self._other_turn_in_box(correction)):
            please = _("Please choose another box: turn {turn} is in {box}. O can swap the two.")
            raise Refused(
                please.format(turn=other.number, box=self._game.rules.label(correction.box))
            )
        try:
            record = with_corrections(self._saved.record, [correction, *swap])
        except IllegalTurn as illegal:
            raise Refused(self._why_illegal(illegal)) from None
        self._saved.record = record
        self._saved.saver.flush()
        screen, earlier = self._console.screen, {(t.seat, t.number): t for t in self._turns}
        for turn in turns_of(record):
            old = earlier.get((turn.seat, turn.number))
            if old and (old is correction.wrong or old.score != turn.score):
                told = _("Turn {turn} of {name} is now {new} (it was {old}).").format(
                    turn=turn.number,
                    name=self._game.seats[turn.seat].name,
                    new=self._describe(turn),
                    old=self._describe(old),
                )
                screen.explain(told, ACCENT)
        screen.explain(totals(record.game))
        raise Corrected

    def _why_illegal(self, illegal: IllegalTurn) -> str:
        """Return the "Please ..." line that names the turn that would become illegal."""
        turn = illegal.turn
        box = turn.score and turn.score.box
        if illegal.is_played:
            please = _("Please check that: in turn {turn} of {name}, a joker may not go to {box}.")
        else:
            please = _("Please check that: turn {turn} of {name} would no longer be played.")
        label = box and self._game.rules.label(box)
        return please.format(turn=turn.number, name=self._game.seats[turn.seat].name, box=label)

    def _describe(self, turn: Turn) -> str:
        assert turn.score
        return f"{spaced(turn.dice)}, {', '.join(score_phrases(self._game.rules, turn.score))}"


def _boxes_with_keys(rules: Rules) -> str:
    return ", ".join(label_with_key(rules, box) for box in rules.boxes)


def _five_faces(answer: str) -> Dice:
    if len(dice := answers.read_faces(answer)) != len(ALL_POSITIONS):
        raise Refused(answers.faces_refusal(len(ALL_POSITIONS)))
    return dice


def _form(rules: Rules) -> str:
    """Return how a `fix` line is written under these rules."""
    return _("fix NAME TURN FACES") if rules.automatic else _("fix NAME TURN FACES BOX")
