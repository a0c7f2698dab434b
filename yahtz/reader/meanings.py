"""Step 3 of reading a typed line: takes its one meaning, or refuses it. No card is looked at."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from yahtz.dice import ALL_POSITIONS, FACES, Dice, digits
from yahtz.errors import BadAnswer
from yahtz.game import Game
from yahtz.language import _, current_language, either
from yahtz.names import printable
from yahtz.reader.forms import FIX_OPENINGS, TURN_OPENINGS, Parser, Reading
from yahtz.reader.tokens import Kind
from yahtz.rules.base import Rules
from yahtz.rules.boxes import Box, most_alike
from yahtz.rules.standard import YAHTZEE_BONUS
from yahtz.rules.words import BONUS_WORDS, boxes_resembling, is_one_of
from yahtz.terminal.console import azerty_as_digits

T = TypeVar("T")
# No line that can be read is longer. A refusal quotes no more than the second of these.
LONGEST_LINE, LONGEST_QUOTE = 150, 40
# Of a box's possible points, a refusal lists up to this many. More are given as a range.
MOST_POINTS_LISTED = 6


class BadReading(BadAnswer):
    """Raised to refuse a reading, with a "Please ..." line and any readings that may be meant."""

    def __init__(self, request: str = "", instead: Iterable[Reading] = ()) -> None:
        super().__init__(request)
        self.instead = list(instead)


class Reader(NamedTuple):
    """Reads the lines at one question. Of `game` it uses only the rules and the players."""

    game: Game
    # How many faces are wanted. It is 0 if all five dice are known.
    thrown: int = len(ALL_POSITIONS)
    is_fix: bool = False
    # The box that the question has named, so that its points alone will do.
    box: Box | None = None
    # What to add to the refusal of a line that may not be meant as a turn at all.
    advice: str = ""

    def meanings(self, line: str) -> list[Reading]:
        """Return what a line means, and then any readings that this beats, or raise BadReading."""
        readings = [one for parser in self._parsers(line) for one in self._readings(parser)]
        faults = {one: self._fault(one) for one in _best_named(readings)}
        if not (allowed := [one for one, fault in faults.items() if not fault]):
            raise next(filter(None, faults.values()), BadReading())
        # In "fix Ann 3 fours" the number is the turn, as the manual says.
        numbered = {(one.seat, one.box) for one in allowed if one.turn}
        beaten = [one for one in allowed if not one.turn and (one.seat, one.box) in numbered]
        distinct = {self._effect(one): one for one in allowed if one not in beaten}
        if len(distinct) > 1:
            raise self._which(list(distinct.values()))
        return [*distinct.values(), *beaten]

    def take(self, line: str, use: Callable[[Reading], T], otherwise: str = "") -> T:
        """Return what `use` makes of a line's meaning. If either is refused, raise BadAnswer.

        Its example is a line that `use` takes. `otherwise` refuses a line in which no box is found.
        """
        beaten: list[Reading] = []
        try:
            meaning, *beaten = self.meanings(line)
            return use(meaning)
        except BadReading as raised:
            refusal = raised if raised.request else self._why_unreadable(line, otherwise)
        for example in map(self._spelled, [*beaten, *refusal.instead]):
            with suppress(BadReading):
                use(self.meanings(example)[0])
                raise BadAnswer(refusal.request, example)
        raise BadAnswer(refusal.request)

    def seat_in(self, line: str, word: str) -> int | None:
        """Return the seat that a line such as "Bob back" is about, or None if that is in doubt."""
        readings = _best_named(self._parsers(line)[0].readings(TURN_OPENINGS, [word]))
        seats = {one.seat for one in readings}
        return seats.pop() if len(seats) == 1 else None

    @property
    def _needs_faces(self) -> bool:
        """True after a reroll, and where the game picks the box."""
        return self.game.rules.automatic or 0 < self.thrown < len(ALL_POSITIONS)

    @property
    def _openings(self) -> Sequence[str]:
        return FIX_OPENINGS if self.is_fix else TURN_OPENINGS

    def _parsers(self, line: str) -> list[Parser]:
        """Return a parser for the line as it is and, in French, one for its top row as digits."""
        line = " ".join(normalize("NFKC", line).lower().split())
        lines = [line, azerty_as_digits(line)] if current_language() == "fr" else [line]
        if len(line) > LONGEST_LINE:
            raise BadReading(_("Please type one turn: that line is too long."))
        return [Parser(one, self.game, self.thrown) for one in dict.fromkeys(lines)]

    def _readings(self, parser: Parser) -> list[Reading]:
        readings = parser.readings(self._openings)
        return [one if one.box or one.faces else one._replace(box=self.box) for one in readings]

    def _fault(self, reading: Reading) -> BadReading | None:
        """Return why no card would allow a reading. An empty refusal is for an unfinished line."""
        rules, faces, box, points = self.game.rules, reading.faces, reading.box, reading.points
        if reading.turn == 0 or ((reading.turn or 0) > rules.turns and not rules.automatic):
            return BadReading(_("Please give a turn from 1 to {most}.").format(most=rules.turns))
        if self._needs_faces and not faces:
            return BadReading(faces_refusal(self.thrown))
        if rules.automatic and (box or points):
            return BadReading(
                game_picks_the_box(), [Reading(reading.seat, reading.turn, faces, None, 0)]
            )
        if not box:
            is_whole = faces and (points is None or rules.automatic)
            return None if is_whole and (reading.turn or not self.is_fix) else BadReading()
        if points is None:
            is_missing = reading.has_blank and not faces and self.thrown
            return BadReading(points_refusal(rules, box, None)) if is_missing else None
        if rules.has_jokers and points - YAHTZEE_BONUS in rules.dice_by_points(box):
            jokers = [faces] if faces else [(face,) * len(ALL_POSITIONS) for face in FACES]
            without_bonus = reading._replace(points=points - YAHTZEE_BONUS)
            return BadReading(
                bonus_refusal(rules), (without_bonus._replace(faces=one) for one in jokers)
            )
        if len(faces) == len(ALL_POSITIONS):
            as_joker = rules.rule_of[box].value(faces) if most_alike(faces) == len(faces) else None
            if points not in (made := rules.points(box, faces), as_joker):
                return wrong_points(rules, box, faces, made)
        # A dash may be meant for a box that cannot give 0, so it must not leave another reading.
        elif points and points not in rules.dice_by_points(box):
            return BadReading(points_refusal(rules, box, points))
        return None

    def _effect(self, reading: Reading) -> Reading:
        """Return only what a reading would do, so that two that do the same are equal."""
        seat, turn, faces, box, points, *_how_it_was_typed = reading
        return Reading(seat, turn, faces, box, None if faces and box else points)

    def _which(self, readings: Sequence[Reading]) -> BadReading:
        """Return the refusal that names each meaning: by its box, if that is all that differs."""
        rules, boxes = self.game.rules, [one.box for one in readings]
        *others, last = map(self._spelled, readings)
        meanings = either([", ".join(others) + ",", last])
        if all(boxes) and len({self._effect(one)._replace(box=None) for one in readings}) == 1:
            meanings = either([rules.label(box) for box in rules.boxes if box in boxes])
        return BadReading(_("Please say which you mean: {meanings}.").format(meanings=meanings))

    def _spelled(self, reading: Reading) -> str:
        """Return the plainest line that means this."""
        name, box = self.game.seats[reading.seat].name, reading.box
        words = [str(reading.turn or ""), digits(reading.faces)]
        if self.is_fix or reading.seat != self.game.seat:
            words.insert(0, f"fix {name}:" if self.is_fix else f"{name}:")
        label, points = self.game.rules.label(box).lower() if box else "", reading.points
        # In French "deux 6" could also be two sixes, so the catalogue adds a colon.
        both = _("{box} {points}") if box else "{points}"
        words.append(label if points is None else both.format(box=label, points=points))
        return " ".join(filter(None, words))

    def _why_unreadable(self, line: str, otherwise: str) -> BadReading:
        """Return the refusal of a line that has no whole reading, by which part is at fault."""
        rules, parser = self.game.rules, self._parsers(line)[0]
        if any(is_one_of(BONUS_WORDS, token.text) for token in parser.tokens):
            return BadReading(bonus_refusal(rules))
        misspelt = self._readings(Parser(parser.line, self.game, self.thrown, boxes_resembling))
        if near := [one for one in misspelt if one.box_words and not self._fault(one)]:
            meant = min(near, key=lambda one: len(one.box_words))
            please = _('Please check "{words}": the nearest name of a box is {box}.')
            words, box = meant.box_words, rules.label(str(meant.box))
            return BadReading(please.format(words=words, box=box), [meant])
        so_far = parser.furthest(self._openings)
        numbers = [token.text for token in parser.tokens if token.kind is Kind.NUMBER]
        looks_like_faces = len(numbers) > 3 or any(len(number) > 3 for number in numbers)
        lacks_faces = self.thrown and not so_far.faces and (self._needs_faces or looks_like_faces)
        if lacks_faces and (so_far.name_fit or not self.is_fix):
            return BadReading(faces_refusal(self.thrown))
        if self.is_fix:
            names = ", ".join(seat.name for seat in self.game.seats if not seat.computer)
            please = _("Please type just {form}. The players are: {names}.")
            return BadReading(please.format(form=fix_form(rules), names=names))
        if rules.automatic and so_far.faces:
            return BadReading(game_picks_the_box())
        if otherwise and not so_far.box:
            return BadReading(otherwise)
        please = _(
            'Please check "{words}". Give just the faces and box, or the box and its points.'
        )
        please = please.format(words=printable(parser.line)[:LONGEST_QUOTE])
        return BadReading(please if so_far.box else f"{please} {self.advice}".rstrip())


def _best_named(readings: list[Reading]) -> list[Reading]:
    """Drop each reading whose name fits less well than another's."""
    best_fit = max((one.name_fit for one in readings), default=0)
    return [one for one in readings if one.name_fit in (0, best_fit)]


def points_refusal(rules: Rules, box: Box, points: int | None) -> str:
    """Return the "Please ..." line for points that a box cannot give, or that are missing."""
    possible = sorted(rules.dice_by_points(box))
    amounts = [str(amount) for amount in possible]
    if len(possible) > MOST_POINTS_LISTED:
        span = _("{least} to {most}").format(least=next(filter(None, possible)), most=possible[-1])
        amounts = [span] if possible[0] else ["0", span]
    please = _("Please check that: {box} can give {amounts}.")
    if points is None:
        please = _("Please add the points or the faces: {box} can give {amounts}.")
    return please.format(box=rules.label(box), amounts=either(amounts))


def wrong_points(rules: Rules, box: Box, dice: Dice, made: int) -> BadReading:
    """Return the refusal of points that are not those `made` by these dice in a box."""
    please = _("Please check that: {faces} gives {points} in {box}.")
    return BadReading(please.format(faces=digits(dice), points=made, box=rules.label(box)))


def faces_refusal(count: int) -> str:
    """Return the "Please ..." line for a wrong number of faces. A count of 0 stands for all."""
    if count == 1:
        return _("Please give the face of the die that you threw, from 1 to 6.")
    please = _("Please give the faces of the {count} dice that you threw, each from 1 to 6.")
    return please.format(count=count or len(ALL_POSITIONS))


def bonus_refusal(rules: Rules) -> str:
    """Return the "Please ..." line for a bonus that was typed in."""
    please = _("Please leave out any bonus: it is added for you.")
    return f"{please} {joker_advice()}" if rules.has_jokers else please


def joker_advice() -> str:
    """Return the sentences that say how to enter a second Yahtzee."""
    return _(
        "A second Yahtzee is a joker: type its five faces and an open box, and any YAHTZEE BONUS "
        "follows. For an earlier turn, type fix NAME TURN FACES BOX."
    )


def game_picks_the_box() -> str:
    """Return the "Please ..." line for a box or points, where the game picks the box."""
    return _("Please give the faces, and then 0 to score them: this game picks the box.")


def fix_form(rules: Rules) -> str:
    """Return how a `fix` line is written under these rules."""
    if rules.automatic:
        return _("fix NAME TURN FACES")
    return _("fix NAME BOX POINTS, or fix NAME TURN FACES BOX")
