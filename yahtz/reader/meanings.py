"""Step 3 of reading a typed line: takes its one meaning, or refuses it. No card is looked at."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from yahtz.dice import ALL_POSITIONS, FACES, digits
from yahtz.errors import BadAnswer
from yahtz.game import Game
from yahtz.language import _, current_language, either
from yahtz.names import printable
from yahtz.reader import refusals
from yahtz.reader.forms import FIX_OPENINGS, TURN_FORMS, TURN_OPENINGS, Parser, Reading
from yahtz.reader.refusals import BadReading, TwoMeanings, Unfinished, Unreadable
from yahtz.reader.tokens import Kind
from yahtz.rules.boxes import Box, most_alike
from yahtz.rules.standard import YAHTZEE_BONUS
from yahtz.rules.words import BONUS_WORDS, KEEP_WORDS, boxes_resembling, is_one_of
from yahtz.terminal.console import azerty_as_digits

T = TypeVar("T")
# No line that can be read is longer. A refusal quotes no more than the second of these.
LONGEST_LINE, LONGEST_QUOTE = 150, 40


class Reader(NamedTuple):
    """Reads the lines at one question. Of `game` it uses only the rules and the players."""

    game: Game
    # How many faces are wanted. It is 0 if all five dice are known.
    thrown: int = len(ALL_POSITIONS)
    forms: Sequence[str] = TURN_FORMS
    # Whether the line is about an earlier turn, and whether it begins with `fix`.
    is_correction: bool = False
    is_fix: bool = False
    # The box that the question has named, so that its points alone will do.
    box: Box | None = None
    # What to add to the refusal of a line that may not be meant as a turn at all.
    advice: str = ""

    def meanings(self, line: str) -> list[Reading]:
        """Return a line's one meaning, or raise BadReading.

        After it come any readings that were dropped because a number was taken as the turn.
        """
        readings, *as_digits = map(self._readings, self._parsers(line))
        if as_digits:
            # A mark from AZERTY's top row is a digit rather than an empty place.
            readings = [one for one in readings if not one.has_blank] + as_digits[0]
        allowed, refused = [], []
        for reading in _best_named(readings):
            try:
                self._check(reading)
                allowed.append(reading)
            except BadReading as refusal:
                refused.append(refusal)
        unfinished = [one for one in refused if isinstance(one, Unfinished)]
        if unfinished:
            raise unfinished[0]
        if not allowed:
            raise refused[0] if refused else Unreadable
        # In "fix Ann 3 fours" the number is the turn, as the manual says.
        numbered = {(one.seat, one.box) for one in allowed if one.turn}
        beaten = [one for one in allowed if not one.turn and (one.seat, one.box) in numbered]
        distinct = {one.effect: one for one in allowed if one not in beaten}
        if len(distinct) > 1:
            raise TwoMeanings(instead=distinct.values())
        return [*distinct.values(), *beaten]

    def take(self, line: str, use: Callable[[Reading], T], otherwise: str = "") -> T:
        """Return what `use` makes of a line's meaning. If either is refused, raise BadAnswer.

        Any line that it offers is one that `use` takes. `otherwise` refuses a line with no box.
        """
        beaten: list[Reading] = []
        try:
            meaning, *beaten = self.meanings(line)
            return use(meaning)
        except TwoMeanings as doubt:
            raise self._ask_which(doubt.instead, use) from None
        except Unreadable:
            refusal = self._why_unreadable(line, otherwise)
        except BadReading as raised:
            refusal = raised
        examples = self._lines_that_play([*beaten, *refusal.instead], use)
        raise BadAnswer(refusal.request, next(examples, ""))

    def seats_in(self, line: str, *forms: str) -> set[int | None]:
        """Return the seats that a line such as "Bob back" can be about. None is for no name."""
        readings = _best_named(self._parsers(line)[0].readings(TURN_OPENINGS, forms))
        return {one.seat if one.name else None for one in readings}

    @property
    def _openings(self) -> Sequence[str]:
        return FIX_OPENINGS if self.is_fix else TURN_OPENINGS

    def _parsers(self, line: str) -> list[Parser]:
        """Return a parser for the line as it is and, in French, one for its top row as digits."""
        check_length(line := " ".join(normalize("NFKC", line).lower().split()))
        lines = [line, azerty_as_digits(line)] if current_language() == "fr" else [line]
        return [
            Parser(one, self.game, self.thrown, self.is_correction) for one in dict.fromkeys(lines)
        ]

    def _readings(self, parser: Parser) -> list[Reading]:
        readings = parser.readings(self._openings, self.forms)
        return [one if one.box or one.faces else one._replace(box=self.box) for one in readings]

    def _lacks_faces(self, reading: Reading) -> bool:
        """Return whether faces are wanted but not given. Only a whole turn can do without them."""
        is_whole_turn = self.thrown == len(ALL_POSITIONS) and reading.keep is None
        can_be_points = is_whole_turn and not self.game.rules.automatic
        return bool(self.thrown) and not (reading.faces or can_be_points)

    def _check(self, reading: Reading) -> None:
        """Raise BadReading if a reading is illegal whatever the card holds."""
        rules, box, points = self.game.rules, reading.box, reading.points
        # In classic, extra turns leave no highest number.
        if reading.turn == 0 or ((reading.turn or 0) > rules.turns and not rules.automatic):
            raise BadReading(_("Please give a turn from 1 to {most}.").format(most=rules.turns))
        if self._lacks_faces(reading):
            # After a reroll, "12 sixes" gives two faces. But "25 full house" may well give points.
            may_be_points = box and points and points == rules.fixed_points(box)
            raise (Unfinished if may_be_points else BadReading)(refusals.faces_refusal(self.thrown))
        if reading.keep is not None:
            return
        if self.is_fix and not (reading.turn or box):
            raise Unreadable
        if rules.automatic:
            self._check_where_the_game_picks(reading)
        elif box:
            self._check_points(reading, box)
        elif points is not None:
            raise Unreadable

    def _check_where_the_game_picks(self, reading: Reading) -> None:
        """Refuse a box or points, unless both are given for known dice, as a hint gives them."""
        is_quoted = not reading.faces and reading.points is not None
        if (reading.box or reading.points) and not is_quoted:
            just_faces = Reading(reading.seat, reading.turn, reading.faces, points=0)
            raise BadReading(refusals.game_picks_the_box(), [just_faces])

    def _check_points(self, reading: Reading, box: Box) -> None:
        """Refuse points that are missing, hold a bonus, or do not fit the box or the faces."""
        rules, faces, points = self.game.rules, reading.faces, reading.points
        if points is None:
            if reading.has_blank and self.thrown and not faces:
                raise Unfinished(refusals.points_refusal(rules, box, None))
        elif rules.has_jokers and points - YAHTZEE_BONUS in rules.dice_by_points(box):
            jokers = [faces] if faces else [(face,) * len(ALL_POSITIONS) for face in FACES]
            instead = (reading._replace(points=points - YAHTZEE_BONUS, faces=f) for f in jokers)
            raise BadReading(refusals.bonus_refusal(rules), instead)
        elif len(faces) == len(ALL_POSITIONS):
            as_joker = rules.rule_of[box].value(faces) if most_alike(faces) == len(faces) else None
            if points not in (made := rules.points(box, faces), as_joker):
                raise refusals.wrong_points(rules, box, faces, made)
        # A dash may be meant for a box that cannot give 0, so it must not leave another reading.
        elif points and points not in rules.dice_by_points(box):
            raise BadReading(refusals.points_refusal(rules, box, points))

    def _ask_which(self, readings: Sequence[Reading], use: Callable[[Reading], T]) -> BadAnswer:
        """Return the refusal that names each meaning: by its box, if that is all that differs."""
        rules, boxes = self.game.rules, [one.box for one in readings]
        please, example = _("Please say which you mean: {meanings}."), ""
        if all(boxes) and len({one.effect._replace(box=None) for one in readings}) == 1:
            labels = [rules.label(box) for box in rules.boxes if box in boxes]
            return BadAnswer(please.format(meanings=either(labels)))
        lines = list(self._lines_that_play(readings, use))
        if len(lines) < len(readings):
            please, example = _("Please check that: it can mean {meanings}."), next(iter(lines), "")
            lines = [next(self._spellings(one)) for one in readings]
        meanings = either([", ".join(lines[:-1]) + ",", lines[-1]])
        return BadAnswer(please.format(meanings=meanings), example)

    def _lines_that_play(
        self, readings: Sequence[Reading], use: Callable[[Reading], T]
    ) -> Iterator[str]:
        """Yield the plainest line that means each reading alone, if `use` takes it."""
        for reading in readings:
            for line in self._spellings(reading):
                with suppress(BadReading):
                    if (meaning := self.meanings(line)[0]).effect == reading.effect:
                        use(meaning)
                        yield line
                        break

    def _spellings(self, reading: Reading) -> Iterator[str]:
        """Yield ways to type a reading, the plainest first."""
        name, box, points = f"{self.game.seats[reading.seat].name}:", reading.box, reading.points
        openings = ["", name] if reading.seat == self.game.seat else [name]
        openings = [f"fix {name}"] if self.is_fix else openings
        turns = [f"{reading.turn}", f"{reading.turn},"] if reading.turn else [""]
        label = self.game.rules.label(box).lower() if box else ""
        # In French "deux 6" could also be two sixes, so the catalogue adds a colon.
        both = _("{box} {points}") if box else "{points}"
        score = label if points is None else both.format(box=label, points=points)
        for opening, turn in product(openings, turns):
            yield " ".join(filter(None, [opening, turn, digits(reading.faces), score]))

    def _why_unreadable(self, line: str, otherwise: str) -> BadReading:
        """Return the refusal of a line that has no whole reading, by which part is at fault."""
        rules, parser = self.game.rules, self._parsers(line)[0]
        words = [token.text for token in parser.tokens]
        if any(is_one_of(BONUS_WORDS, word) for word in words):
            return BadReading(refusals.bonus_refusal(rules))
        if "keep" in self.forms and any(is_one_of(KEEP_WORDS, word) for word in words):
            return BadReading(_("Please give just the faces to keep, as in keep 55."))
        if meant := self._nearest_spelling(parser.line):
            please = _('Please check "{words}": the nearest name of a box is {box}.')
            box = rules.label(str(meant.box))
            return BadReading(please.format(words=meant.box_words, box=box), [meant])
        so_far = parser.furthest(self._openings, self.forms)
        numbers = [token.text for token in parser.tokens if token.kind is Kind.NUMBER]
        looks_like_faces = len(numbers) > 3 or any(len(number) > 3 for number in numbers)
        is_turn = bool(so_far.box or numbers)
        lacks_faces = self._lacks_faces(so_far) or (looks_like_faces and not so_far.faces)
        if self.thrown and is_turn and lacks_faces and (so_far.name or not self.is_fix):
            return BadReading(refusals.faces_refusal(self.thrown))
        if self.is_fix:
            names = ", ".join(seat.name for seat in self.game.seats if not seat.computer)
            please = _("Please type just {form}. The players are: {names}.")
            return BadReading(please.format(form=refusals.fix_form(rules), names=names))
        if rules.automatic and so_far.faces:
            return BadReading(refusals.game_picks_the_box())
        please = _(
            'Please check "{words}". Give just the faces and box, or the box and its points.'
        )
        please = please.format(words=printable(parser.line)[:LONGEST_QUOTE])
        if so_far.box and not rules.automatic:
            return BadReading(please)
        if self._lacks_faces(so_far):
            please = refusals.faces_refusal(self.thrown)
        return BadReading(f"{otherwise or please}\n{self.advice}".rstrip())

    def _nearest_spelling(self, line: str) -> Reading | None:
        """Return what a line would mean if a word in it were a misspelt box, if anything."""
        parser = Parser(line, self.game, self.thrown, self.is_correction, boxes_resembling)
        for reading in sorted(self._readings(parser), key=lambda one: len(one.box_words)):
            with suppress(BadReading):
                self._check(reading)
                if reading.box_words:
                    return reading
        return None


def check_length(line: str) -> None:
    """Raise BadReading for a line that is too long to be any answer about a turn."""
    if len(line) > LONGEST_LINE:
        raise BadReading(_("Please type less: that line is too long."))


def _best_named(readings: list[Reading]) -> list[Reading]:
    """Keep the readings whose name fits best. Keep nameless ones too, unless a colon ends it."""
    best = max((one.name for one in readings if one.name), default=None)
    fits = [best] if best and best.is_closed else [best, None]
    return [one for one in readings if one.name in fits]
