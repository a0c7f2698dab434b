"""The text of a record, written and read back. MANUAL.txt describes its lines.

A record is read by playing its moves through the rules. Nothing here changes a file.
"""

import datetime
import json
import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from typing import NamedTuple

from yahtz.dice import (
    DiceRanOut,
    DiceSource,
    HostDice,
    ListedDice,
    RealDice,
    SeededDice,
    SystemDice,
)
from yahtz.errors import YahtzError
from yahtz.files.json_files import (
    Fields,
    Malformed,
    check_stamp,
    field,
    items,
    number,
    optional,
    parse_object,
    stamp,
)
from yahtz.files.safe import read_limited
from yahtz.game import (
    COMPUTERS,
    Action,
    ComeBack,
    Fill,
    FillWithPoints,
    IllegalMove,
    Reroll,
    Roll,
    Seat,
    SideAction,
)
from yahtz.names import clean_name
from yahtz.record import LARGEST_RECORD, VERSION, Header, Record, Result
from yahtz.rules import RULE_SETS
from yahtz.store import migration

UNFIXED_DICE = {dice.origin: dice for dice in (SystemDice(), RealDice(), HostDice())}


def record_text(record: Record) -> str:
    """Return the whole text of a record's file."""
    return _json_line(header_fields(record.header)) + lines_after_header(record)


def lines_after_header(record: Record, skipped: int = 0) -> str:
    """Return the lines of the moves and of any result, without the first `skipped` moves."""
    moves = "".join(_json_line(move_fields(step.move)) for step in record.log[skipped:])
    if not record.ended:
        return moves
    ends = [result._asdict() for result in record.results()]
    for end in ends:
        if not end["stand_in"]:
            del end["stand_in"]
    return moves + _json_line({"end": ends})


def header_fields(header: Header) -> Fields:
    return {
        **stamp("record", VERSION),
        "id": header.id,
        "started": header.started.isoformat(),
        "rules": header.rules.name,
        **({"variant": header.rules.variant} if header.rules.variant else {}),
        "seats": seats_fields(header),
        "dice": header.dice.stored(),
        "practice": header.practice,
        "scores": header.scores,
        **({"level": header.level, "percent": header.percent} if header.rules.has_levels else {}),
        **({"shared": True} if header.shared else {}),
        **({"tutor": True} if header.tutor else {}),
        **({"hints": True} if header.hints else {}),
    }


def seats_fields(header: Header) -> list[Fields]:
    return [{"name": seat.name, "computer": seat.computer} for seat in header.seats]


def move_fields(move: Action) -> Fields:
    if isinstance(move, SideAction):
        return {move.value: True}
    if isinstance(move, ComeBack):
        return {"return": True, "seat": move.seat}
    if isinstance(move, Roll):
        return {"roll": move.dice}
    if isinstance(move, FillWithPoints):
        return {"score": move.box, "points": move.points}
    return {"reroll": move.positions} if isinstance(move, Reroll) else {"score": move.box}


def read_header(fields: Fields) -> Header:
    """Return the header in a record's first line. Raise Malformed if any part is wrong."""
    check_stamp(fields, "record", VERSION)
    game_id, rules_name = field(fields, "id", str), field(fields, "rules", str)
    # The id names a file, so it must not be able to hold a path.
    if not re.fullmatch("[0-9a-f]{16}", game_id):
        raise Malformed('"id" is not 16 hexadecimal digits')
    variant = optional(fields, "variant", str)
    if not (rules := migration.OLD_RULES.get((rules_name, variant)) or RULE_SETS.get(rules_name)):
        raise Malformed(f'"rules" is none of {", ".join(RULE_SETS)}')
    seats = tuple(map(_read_seat, items(fields, "seats", dict)))
    if not 1 <= len(seats) <= rules.most_seats:
        raise Malformed(f'"seats" does not hold 1 to {rules.most_seats} players')
    if rules.has_levels and seats[0].computer:
        raise Malformed(f"{rules.name} has no computer seats")
    dice = read_dice(field(fields, "dice", dict))
    level, percent = read_standing(fields) if rules.has_levels else (1, 0)
    return Header(
        game_id,
        _read_time(field(fields, "started", str)),
        rules,
        seats,
        dice,
        field(fields, "practice", bool) or dice.fixed,
        optional(fields, "scores", str),
        level,
        percent,
        bool(optional(fields, "shared", bool)),
        bool(optional(fields, "tutor", bool)),
        bool(optional(fields, "hints", bool)),
    )


def read_standing(fields: Fields) -> tuple[int, int]:
    """Return the level and the percentage in these fields."""
    return number(fields, "level", 1, 10), number(fields, "percent", -100, 100)


def read_move(fields: Fields) -> Action:
    """Return the action in a record's line. Whether it is legal is not checked here."""
    if fields.keys() == {"roll"}:
        return Roll(tuple(items(fields, "roll", int)))
    if fields.keys() == {"reroll"}:
        return Reroll(tuple(items(fields, "reroll", int)))
    if fields.keys() == {"score"}:
        return Fill(optional(fields, "score", str))
    if fields.keys() == {"score", "points"}:
        return FillWithPoints(field(fields, "score", str), field(fields, "points", int))
    if fields.keys() == {"return", "seat"} and fields["return"] is True:
        return ComeBack(field(fields, "seat", int))
    for aside in SideAction:
        if fields.keys() == {aside.value} and fields[aside.value] is True:
            return aside
    raise Malformed("this is not a move")


def read_results(fields: Fields, header: Header) -> list[Result]:
    """Return each seat's result from a record's last line."""
    results = [
        Result(
            number(one, "score", 0, 10**7),
            number(one, "yahtzees", 0, 10**5),
            field(one, "bonus", bool),
            bool(optional(one, "stand_in", bool)),
        )
        for one in items(fields, "end", dict)
    ]
    if len(results) != len(header.seats):
        raise Malformed('"end" does not hold a result for each seat')
    return results


def _json_line(fields: Fields) -> str:
    return json.dumps(fields) + "\n"


def _read_seat(fields: Fields) -> Seat:
    if not (name := clean_name(field(fields, "name", str))):
        raise Malformed("a name is blank")
    if (computer := optional(fields, "computer", str)) not in (None, *COMPUTERS):
        raise Malformed(f'"computer" is none of {", ".join(COMPUTERS)}')
    return Seat(name, computer)


def _read_time(text: str) -> datetime.datetime:
    try:
        moment = datetime.datetime.fromisoformat(text)
        # This also proves that the moment can be shown in the reader's zone.
        local = moment.astimezone()
        return moment if moment.tzinfo else local
    except (ValueError, OverflowError, OSError):
        raise Malformed('"started" is not a date and time') from None


def read_dice(fields: Fields) -> DiceSource:
    """Return the source of dice that a header's `dice` field describes."""
    if "from" in fields:
        if not (source := UNFIXED_DICE.get(field(fields, "from", str))):
            raise Malformed(f'"from" is none of {", ".join(UNFIXED_DICE)}')
        return source
    if "faces" not in fields:
        return SeededDice(field(fields, "seed", str), number(fields, "game", 1, 10**9))
    if field(fields, "faces", str).strip("123456"):
        raise Malformed('"faces" holds more than the digits 1 to 6')
    return ListedDice(fields["faces"])


class Summary(NamedTuple):
    """What lists and statistics need to know of a game, without its moves."""

    header: Header
    results: list[Result]
    finished: bool
    out_of_dice: bool = False


class RecordText:
    """The lines of a record's file, parsed on demand. A last line that was cut off is dropped."""

    def __init__(self, path: str, data: bytes) -> None:
        self._path = path
        self.data = data
        lines = migration.upgrade_record_bytes(data).splitlines(keepends=True)
        if len(lines) > 1 and _is_cut_off(lines[-1]):
            lines.pop()
        numbered = enumerate(lines, start=1)
        self._lines = [(number, line) for number, line in numbered if line.strip()] or [(1, b"")]

    @property
    def ended(self) -> bool:
        """True if the last line is the game's result."""
        return b'"end"' in self._lines[-1][1] and len(self._lines) > 1

    @property
    def can_be_resumed(self) -> bool:
        if self.ended:
            return False
        return not (isinstance(self.header().dice, ListedDice) and self.record().out_of_dice)

    def record(self) -> Record:
        """Play every line through the rules. Raise YahtzError, naming the line, at a fault."""
        record, is_old = Record(self.header()), self._has_old_lines
        for index in range(1, len(self._lines)):
            with self._parsed_line(index) as fields:
                for line in migration.upgrade_line(record, fields) if is_old else [fields]:
                    _add_line(record, line)
        if is_old:
            migration.seat_people_if_all_are_away(record)
        return record

    def summary(self) -> Summary:
        """Return the game's summary. For speed, a finished game's last line is trusted."""
        if not self.ended or self._has_old_lines:
            record = self.record()
            return Summary(record.header, record.results(), record.ended, record.out_of_dice)
        header = self.header()
        with self._parsed_line(-1) as fields:
            return Summary(header, read_results(fields, header), finished=True)

    @property
    def _has_old_lines(self) -> bool:
        with self._parsed_line(0) as fields:
            return migration.has_old_stand_ins(fields, (line for _number, line in self._lines))

    def header(self) -> Header:
        with self._parsed_line(0) as fields:
            return read_header(migration.upgrade_header(fields))

    @contextmanager
    def _parsed_line(self, index: int) -> Iterator[Fields]:
        """Yield a line's fields, and turn any fault in them into an error that names the line."""
        number, line = self._lines[index]
        try:
            yield parse_object(line)
        except (Malformed, IllegalMove) as error:
            raise YahtzError(f"{self._path}, line {number}: {error}.") from None


def read_record_file(path: str, opened: FileIO | None = None) -> RecordText:
    """Read a record's file, through `opened` if it is already open and locked."""
    return RecordText(path, read_limited(path, LARGEST_RECORD, "a record", opened))


def place_in_time(path: str) -> tuple[float, str] | None:
    """Return a key that orders games by when they began, or None if the file is empty or gone.

    A damaged record counts as the oldest.
    """
    try:
        data = migration.upgrade_record_bytes(read_limited(path, LARGEST_RECORD, "a record"))
        fields = parse_object(data.lstrip().partition(b"\n")[0].partition(b"\r")[0])
        return _read_time(field(fields, "started", str)).timestamp(), field(fields, "id", str)
    except (YahtzError, Malformed):
        return (-math.inf, "") if os.path.exists(path) and os.path.getsize(path) else None


def _is_cut_off(line: bytes) -> bool:
    """Return whether a last line looks like a write that a crash interrupted."""
    with suppress(Malformed):
        parse_object(line)
        return False
    # A power cut can leave zeros where the line should be.
    return line.startswith((b"{", b"\0")) and not line.endswith((b"\n", b"\r"))


def _add_line(record: Record, fields: Fields) -> None:
    """Check one line after the header against the game so far, and apply it."""
    game = record.game
    if record.ended:
        raise Malformed("nothing may follow the end")
    if "end" in fields:
        if not game.over or read_results(fields, record.header) != record.results():
            raise Malformed("the moves do not lead to this end")
        record.ended = True
        return
    move = read_move(fields)
    if isinstance(move, Roll) and record.header.dice.fixed and game.to_roll and not game.over:
        try:
            thrown = record.forced_move(game)
        except DiceRanOut:
            raise Malformed("the faces in the first line have run out") from None
        if move != thrown:
            raise Malformed("these are not the dice that this game threw")
    record.add(move)
