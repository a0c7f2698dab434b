"""Reads a record by playing it through the rules. Nothing here changes a file."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from typing import NamedTuple

from yahtz.dice import DiceRanOut, ListedDice
from yahtz.errors import YahtzError
from yahtz.files.fields import Fields, Malformed, parse_object
from yahtz.files.safe import read_limited
from yahtz.game import IllegalMove, Roll
from yahtz.store.records.lines import read_header, read_move, read_results
from yahtz.store.records.record import LARGEST_RECORD, Header, Record, Result

UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Summary(NamedTuple):
    header: Header
    results: list[Result]
    finished: bool
    out_of_dice: bool = False


class RecordText:
    """A record's whole lines, without one that a crash cut short."""

    def __init__(self, path: str, data: bytes) -> None:
        self._path = path
        self.encoding = UTF16.get(data[:2], "utf-8")
        self.text = data.decode(self.encoding, "replace")
        whole, line_end, last = self.text.rpartition("\n")
        if line_end and _is_cut_off(last):
            self.text = whole + line_end
        lines = enumerate(self.text.removeprefix("\ufeff").split("\n"), start=1)
        self._lines = [(number, line) for number, line in lines if line.strip()] or [(1, "")]

    @property
    def ended(self) -> bool:
        return '"end"' in self._lines[-1][1] and len(self._lines) > 1

    @property
    def can_go_on(self) -> bool:
        if self.ended:
            return False
        return not (isinstance(self.header().dice, ListedDice) and self.record().out_of_dice)

    def record(self) -> Record:
        record = Record(self.header())
        for index in range(1, len(self._lines)):
            with self._line(index) as fields:
                _add(record, fields)
        return record

    def summary(self) -> Summary:
        """Trusts a finished game's last line, to spare playing thousands of games through."""
        if not self.ended:
            record = self.record()
            return Summary(record.header, record.results(), False, record.out_of_dice)
        header = self.header()
        with self._line(-1) as fields:
            return Summary(header, read_results(fields, header), finished=True)

    def header(self) -> Header:
        with self._line(0) as fields:
            return read_header(fields)

    @contextmanager
    def _line(self, index: int) -> Iterator[Fields]:
        number, line = self._lines[index]
        try:
            if "\ufffd" in line:
                raise Malformed("this is not UTF-8 text")
            yield parse_object(line)
        except (Malformed, IllegalMove) as error:
            raise YahtzError(f"{self._path}, line {number}: {error}.") from None


def read_text(path: str, opened: FileIO | None = None) -> RecordText:
    return RecordText(path, read_limited(path, LARGEST_RECORD, "a record", opened))


def _is_cut_off(line: str) -> bool:
    with suppress(Malformed):
        parse_object(line)
        return False
    # A power cut can leave zeros where the line should be, and UTF-16 half a character.
    return line.startswith(("{", "\0", "\ufffd"))


def _add(record: Record, fields: Fields) -> None:
    game = record.game
    if record.ended:
        raise Malformed("nothing may follow the end")
    if "end" in fields:
        if not game.over or read_results(fields, record.header) != record.results():
            raise Malformed("the moves do not lead to this end")
        record.ended = True
        return
    move = read_move(fields)
    if isinstance(move, Roll) and record.header.dice.fixed and game.in_the_air and not game.over:
        try:
            thrown = record.forced_move(game)
        except DiceRanOut:
            raise Malformed("the faces in the first line have run out") from None
        if move != thrown:
            raise Malformed("these are not the dice that this game threw")
    record.add(move)
