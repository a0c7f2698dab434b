"""Step 2 of reading a typed line: lists every reading that uses all of its tokens."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from yahtz.dice import ALL_POSITIONS, FACES, Dice
from yahtz.game import Game
from yahtz.language import N_
from yahtz.names import seats_named
from yahtz.reader.tokens import Kind, split_line
from yahtz.rules.base import Rules
from yahtz.rules.boxes import FACE_OF, UPPER, Box
from yahtz.rules.words import ARTICLES, KEEP_WORDS, boxes_named, count_named, is_one_of, is_phrase

# What may stand before a form, in a turn and in a correction.
TURN_OPENINGS = ("", "name")  # Ann ...
FIX_OPENINGS = ("fix name", "fix name turn")  # fix Ann ..., fix Ann 3 ...
# The forms, by their parts in order. Each part is read by the method of that name.
TURN_FORMS = (
    "faces",  # 66612
    "faces points",  # 66612 0, in classic
    "faces box",  # 66612 sixes
    "faces box points",  # 66612 sixes 18
    "faces box zero",  # 66612 yahtzee -
    "faces points box",  # 66612 18 sixes
    "faces crossed",  # 66612 no yahtzee
    "faces counted",  # 55512 three fives
    "box faces",  # sixes 66612
    "box faces points",  # sixes 66612 18
    "box",  # full house
    "box points",  # sixes 18
    "box zero",  # yahtzee -, yahtzee out
    "points box",  # 18 in sixes
    "points box faces",  # 18 in sixes with 66612
    "crossed",  # no yahtzee
    "crossed zero",  # cross yahtzee out
    "crossed points",  # no yahtzee 0
    "crossed faces",  # cross out yahtzee with 66612
    "counted",  # three fives
    "counted points",  # three fives 15
    "counted faces",  # three fives 55512
    "points",  # 18, where O has named the box
)
# The moves as the coach prints them.
COACH_FORMS = (
    "keep",  # keep 5 5
    "reroll_all",  # reroll all five
    "score points box",  # score 25 in FULL HOUSE
    "no_score",  # stop with no score, in classic
)
ALL_FORMS = (*TURN_FORMS, *COACH_FORMS, "faces keep")  # 66612 keep 666
# The parts that are just a word, with the words that may stand for each.
WORDS = {"fix": "fix", "away": "away", "is": "is", "back": "back", "score": N_("score")}
MARKS_IN_BOX_NAMES = "._'’"
MOST_TOKENS_IN_BOX_NAME = 7


class NameFit(NamedTuple):
    """How well some words fit a player's name. Of two fits, the greater tuple is the better."""

    # False if they leave out an accent, a mark or the surname.
    is_exact: bool
    # Whether a colon follows, or the name ends in a mark of its own, as does Sam (2).
    is_closed: bool


class Reading(NamedTuple):
    """One thing that a line can mean. A part that the line does not give is empty."""

    seat: int
    turn: int | None = None
    faces: Dice = ()
    box: Box | None = None
    points: int | None = None
    # The faces to keep, if the move is to reroll the other dice.
    keep: Dice | None = None
    # Whether the line has an empty place, such as a spreadsheet's cell, where points could be.
    has_blank: bool = False
    name: NameFit | None = None
    # The words that were taken for the box.
    box_words: str = ""

    @property
    def effect(self) -> "Reading":
        """Only what the reading would do, so that two that do the same have the same effect."""
        points = None if self.faces and self.box else self.points
        return Reading(self.seat, self.turn, self.faces, self.box, points, self.keep)


# How many tokens have been read, and what they mean so far.
PartialReading = tuple[int, Reading]


class Parser:
    """Matches one line against the forms. `thrown` faces may stand for all five, before a box."""

    def __init__(
        self,
        line: str,
        game: Game,
        thrown: int,
        is_correction: bool = False,
        find_boxes: Callable[[Rules, str], Sequence[Box]] = boxes_named,
    ) -> None:
        self.line, self.tokens = line, split_line(line)
        self._game, self._thrown, self._find_boxes = game, thrown, find_boxes
        self._is_correction = is_correction
        # For each beginning of a form, every way to read the beginning of the line as that.
        self._beginnings: dict[tuple[str, ...], set[PartialReading]] = {
            (): {(0, Reading(game.seat))}
        }

    def readings(self, openings: Sequence[str], forms: Sequence[str]) -> list[Reading]:
        """Return every reading that uses the whole line, as one of the forms after an opening."""
        found = []
        for opening, form in product(openings, forms):
            ways = self._read(tuple(f"{opening} {form}".split()))
            # They are sorted so that the same line always gets the same refusal.
            for tokens_read, reading in sorted(ways, key=repr):
                after_separators = self._gap(tokens_read, reading, is_at_an_edge=True)
                found += [whole for end, whole in after_separators if end == len(self.tokens)]
        return found

    def furthest(self, openings: Sequence[str], forms: Sequence[str]) -> Reading:
        """Return what the most tokens can be read as, even if no form takes the whole line."""
        self.readings(openings, forms)
        reached = (one for ways in self._beginnings.values() for one in ways)
        return max(reached, key=lambda one: (one[0], bool(one[1].faces)))[1]

    def _read(self, parts: tuple[str, ...]) -> set[PartialReading]:
        """Return every way to read the beginning of the line as these parts."""
        if parts not in self._beginnings:
            part = parts[-1]
            read_part = partial(self._word, part) if part in WORDS else getattr(self, f"_{part}")
            self._beginnings[parts] = {
                so_far
                for before in self._read(parts[:-1])
                for at, reading in self._gap(*before, is_at_an_edge=len(parts) == 1)
                if at < len(self.tokens)
                for so_far in read_part(at, reading)
            }
        return self._beginnings[parts]

    def _gap(self, at: int, reading: Reading, is_at_an_edge: bool) -> Iterator[PartialReading]:
        """Pass over any tokens that only separate. At an edge of the line, no dash does."""
        passable = (Kind.FILLER, Kind.SEPARATOR, *(() if is_at_an_edge else (Kind.DASH,)))
        separators = 0
        yield at, reading
        while self._kind(at) in passable:
            separators += self._kind(at) is Kind.SEPARATOR
            if separators > (0 if is_at_an_edge else 1):
                reading = reading._replace(has_blank=True)
            yield (at := at + 1), reading

    def _word(self, word: str, at: int, reading: Reading) -> Iterator[PartialReading]:
        if is_one_of(WORDS[word], self.tokens[at].text):
            yield at + 1, reading

    def _name(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read a player's name."""
        names = [seat.name for seat in self._game.seats]
        for end in range(at + 1, len(self.tokens) + 1):
            seats, is_exact = seats_named(self._text(at, end), names)
            is_closed = self._is_mark(end - 1) or self._text(end, end + 1) == ":"
            for seat in seats:
                yield end, reading._replace(seat=seat, name=NameFit(is_exact, is_closed))

    def _turn(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read a turn's number."""
        if (number := self._number(at)) is not None and not self._is_surely_points(at):
            yield at + 1, reading._replace(turn=number)

    def _faces(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read the faces of all five dice or, before a box, of just those that were thrown."""
        counts = {len(ALL_POSITIONS)} | (set() if reading.box else {self._thrown})
        for end, faces in self._digits(at):
            if len(faces) in counts and not self._is_surely_points(at):
                yield end, reading._replace(faces=faces)

    def _keep(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read the word "keep", and some faces."""
        if is_one_of(KEEP_WORDS, self.tokens[at].text):
            for start, _reading in self._gap(at + 1, reading, is_at_an_edge=False):
                for end, faces in self._digits(start):
                    yield end, reading._replace(keep=tuple(sorted(faces)))

    def _reroll_all(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        for end in self._phrase(at, N_("reroll all five"), N_("Reroll all five")):
            yield end, reading._replace(keep=())

    def _no_score(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        for end in self._phrase(at, N_("stop with no score")):
            yield end, reading._replace(points=0)

    def _points(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read a number that agrees with any points so far.

        In a correction, any dash before it could be a minus sign.
        """
        has_sign = self._is_correction and at and self._kind(at - 1) is Kind.DASH
        points = self._number(at)
        if points is not None and reading.points in (None, points) and not has_sign:
            yield at + 1, reading._replace(points=points)

    def _zero(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read words for no points, or dashes that come straight after the box and end the line."""
        follows_box = self._kind(at) is Kind.DASH and self._kind(at - 1) in (
            Kind.OTHER,
            Kind.NUMBER,
        )
        if follows_box and all(one.kind in (Kind.DASH, Kind.FILLER) for one in self.tokens[at:]):
            yield len(self.tokens), reading._replace(points=0)
        while self._kind(at) is Kind.ZERO:
            yield (at := at + 1), reading._replace(points=0)

    def _crossed(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read words for no points and then a box, with no mark between: "nothing in sixes"."""
        while self._kind(at) is Kind.ZERO:
            start = at = at + 1
            while self._is_linking_word(start):
                start += 1
            yield from self._box_name(start, reading._replace(points=0))

    def _box(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read a box's name or letter. In "a full house", the first word is no letter."""
        yield from self._box_name(at, reading)
        if is_one_of(ARTICLES, self.tokens[at].text):
            for end, named in self._box_name(at + 1, reading):
                if named.box not in UPPER and len(named.box_words) > 1:
                    yield end, named

    def _counted(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read so many dice of one face: "three fives", "3 fives", "3-fives" or "three 5"."""
        if not (count := count_named(self.tokens[at].text)):
            return
        is_digit = self._kind(at) is Kind.NUMBER
        start = at + 2 if is_digit and self._is_mark(at + 1) else at + 1
        found = [one for one in self._box_name(start, reading) if len(one[1].box_words) > 1]
        if not is_digit and (face := self._number(start) or 0) in FACES:
            found.append((start + 1, reading._replace(box=UPPER[face - 1])))
        for end, named in found:
            if named.box in UPPER:
                yield end, named._replace(points=count * FACE_OF[named.box])

    def _box_name(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        for end in range(at + 1, min(at + MOST_TOKENS_IN_BOX_NAME, len(self.tokens)) + 1):
            last, words = self.tokens[end - 1], self._text(at, end)
            if last.text[0].isalnum():
                for box in self._find_boxes(self._game.rules, words):
                    yield end, reading._replace(box=box, box_words=words)
            elif end == at + 1 or not (last.kind is Kind.DASH or last.text in MARKS_IN_BOX_NAMES):
                return

    def _digits(self, at: int) -> Iterator[tuple[int, Dice]]:
        """Yield each run of faces, together or apart. In "1 6661" the lone digit is not one."""
        digits, begins_apart = "", len(self._text(at, at + 1)) == 1
        for end, (text, kind, _start, _end) in enumerate(self.tokens[at:], start=at + 1):
            if kind is Kind.NUMBER and not text.strip("123456") and not (begins_apart and text[1:]):
                yield end, tuple(map(int, digits := digits + text))
            elif not (digits and (self._is_mark(end - 1) or kind is Kind.SIGN)):
                return

    def _phrase(self, at: int, *phrases: str) -> Iterator[int]:
        """Yield where any of these phrases ends, if it begins here."""
        for end, token in enumerate(self.tokens[at:], start=at + 1):
            if token.text.isalpha() and is_phrase(phrases, self._text(at, end)):
                yield end

    def _is_surely_points(self, at: int) -> bool:
        """Return whether a word shows a number to be points, as in "10 in fives" or "24 points"."""
        return self._number(at) is not None and self._is_linking_word(at + 1)

    def _is_linking_word(self, at: int) -> bool:
        return self._kind(at) is Kind.SEPARATOR and not self._is_mark(at)

    def _kind(self, at: int) -> Kind | None:
        return self.tokens[at].kind if at < len(self.tokens) else None

    def _is_mark(self, at: int) -> bool:
        """Return whether a token is a dash or a separator, and no word."""
        return self._kind(at) in (Kind.DASH, Kind.SEPARATOR) and not self.tokens[at].text.isalpha()

    def _number(self, at: int) -> int | None:
        """Return the value of a token that is a number, and too short to be a turn's faces."""
        is_number = self._kind(at) is Kind.NUMBER and len(self.tokens[at].text) <= 3
        return int(self.tokens[at].text) if is_number else None

    def _text(self, at: int, end: int) -> str:
        """Return these tokens as they were typed."""
        tokens = self.tokens[at:end]
        return self.line[tokens[0].start : tokens[-1].end] if tokens else ""
