"""Step 2 of reading a typed line: lists every reading that uses all of its tokens."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from yahtz.dice import ALL_POSITIONS, FACES, Dice
from yahtz.game import Game
from yahtz.names import seats_named
from yahtz.reader.tokens import Kind, split_line
from yahtz.rules.base import Rules
from yahtz.rules.boxes import FACE_OF, UPPER, Box
from yahtz.rules.words import ARTICLES, boxes_named, count_named, is_one_of

# What may stand before a form, in a turn and in a correction.
TURN_OPENINGS = ("", "name")  # Ann ...
FIX_OPENINGS = ("fix name", "fix name turn")  # fix Ann ..., fix Ann 3 ...
# The forms, by their parts in order. Each part is read by the method of that name.
FORMS = (
    "faces",  # 66612
    "faces points",  # 66612 0, in classic
    "faces box",  # 66612 sixes
    "faces box points",  # 66612 sixes 18
    "faces points box",  # 66612 18 sixes
    "box faces",  # sixes 66612
    "box faces points",  # sixes 66612 18
    "box",  # full house
    "box points",  # sixes 18, yahtzee -
    "points box",  # 18 in sixes, no yahtzee
    "points box points",  # cross yahtzee out
    "points box faces",  # 18 in sixes with 66612
    "counted",  # three fives
    "counted points",  # three fives 15
    "faces counted",  # 55512 three fives
    "points",  # 18, where O has named the box
)
# The parts that are just these words.
WORDS = ("fix", "away", "back")
MARKS_IN_BOX_NAMES = "._'’"
MOST_TOKENS_IN_BOX_NAME = 7


class Reading(NamedTuple):
    """One thing that a line can mean. A part that the line does not give is empty."""

    seat: int
    turn: int | None = None
    faces: Dice = ()
    box: Box | None = None
    points: int | None = None
    # Whether the line has an empty place, such as a spreadsheet's cell, where points could be.
    has_blank: bool = False
    # Of two readings with a name, the higher fit wins. It is 0 if there is no name.
    name_fit: int = 0
    # The words that were taken for the box.
    box_words: str = ""


# How many tokens have been read, and what they mean so far.
PartialReading = tuple[int, Reading]


class Parser:
    """Matches one line against the forms. `thrown` faces may stand for all five, before a box."""

    def __init__(
        self,
        line: str,
        game: Game,
        thrown: int,
        find_boxes: Callable[[Rules, str], Sequence[Box]] = boxes_named,
    ) -> None:
        self.line, self.tokens = line, split_line(line)
        self._game, self._thrown, self._find_boxes = game, thrown, find_boxes
        # For each beginning of a form, every way to read the beginning of the line as that.
        self._beginnings: dict[tuple[str, ...], set[PartialReading]] = {
            (): {(0, Reading(game.seat))}
        }

    def readings(self, openings: Sequence[str], forms: Sequence[str] = FORMS) -> list[Reading]:
        """Return every reading of the whole line, in the order of the forms."""
        lines = (tuple(f"{opening} {form}".split()) for opening in openings for form in forms)
        return [
            reading
            for parts in lines
            for so_far in sorted(self._read(parts), key=repr)
            for end, reading in self._gap(*so_far, is_at_an_edge=True)
            if end == len(self.tokens)
        ]

    def furthest(self, openings: Sequence[str]) -> Reading:
        """Return what the most tokens can be read as, even if no form takes the whole line."""
        self.readings(openings)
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
        if self.tokens[at].text == word:
            yield at + 1, reading

    def _name(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read a player's name. An exact one fits better, and so does one that a mark closes."""
        names = [seat.name for seat in self._game.seats]
        for end in range(at + 1, len(self.tokens) + 1):
            seats, is_exact = seats_named(self._text(at, end), names)
            is_closed = self._kind(end - 1) is Kind.SEPARATOR or self._text(end, end + 1) == ":"
            for seat in seats:
                yield end, reading._replace(seat=seat, name_fit=1 + is_closed + 2 * is_exact)

    def _turn(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read a turn's number. In "10 in fives" the word shows that the number is none."""
        is_linked = self._kind(at + 1) is Kind.SEPARATOR and self.tokens[at + 1].text.isalpha()
        if (number := self._number(at)) is not None and not is_linked:
            yield at + 1, reading._replace(turn=number)

    def _faces(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read faces, together or apart. In "1 6661" the lone digit is not one of them."""
        counts = {len(ALL_POSITIONS)} | (set() if reading.box else {self._thrown})
        digits, begins_apart = "", len(self.tokens[at].text) == 1
        for end, (text, kind, _start, _end) in enumerate(self.tokens[at:], start=at + 1):
            if kind is Kind.NUMBER and not text.strip("123456") and not (begins_apart and text[1:]):
                if len(digits := digits + text) in counts:
                    yield end, reading._replace(faces=tuple(map(int, digits)))
            elif not (digits and self._is_mark(end - 1)):
                return

    def _points(self, at: int, reading: Reading) -> Iterator[PartialReading]:
        """Read a number, or words and dashes for none. They must agree with any points so far."""
        if (points := self._number(at)) is not None and reading.points in (None, points):
            yield at + 1, reading._replace(points=points)
        while self._kind(at) in (Kind.ZERO, Kind.DASH) and not reading.points:
            yield (at := at + 1), reading._replace(points=0)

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
