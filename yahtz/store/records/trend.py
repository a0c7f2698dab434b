"""The points that a player gave away in recent games. Each game is graded only once."""

from contextlib import suppress

from yahtz.errors import YahtzError
from yahtz.files.document import read_document, write_document
from yahtz.files.fields import Fields, field
from yahtz.files.places import data_path
from yahtz.game import Reroll
from yahtz.store.records.reader import read_text
from yahtz.store.records.stats import Seating, Tally

GAMES_CHARTED = 40


class Grades:
    """Its file only saves time, so any fault in it is passed over."""

    def __init__(self) -> None:
        self._path = data_path("grades.json")
        self._stored: Fields = {}
        self._used: Fields = {}
        with suppress(YahtzError):
            self._stored = read_document(self._path, "grades", _lost) or {}

    def given_away(self, tally: Tally) -> list[float]:
        """In the latest games, oldest first."""
        grades = map(self._grade, reversed(tally.seatings[:GAMES_CHARTED]))
        return [lost for lost in grades if lost is not None]

    def store(self, prune: bool) -> None:
        """With `prune`, the grades that this run did not use are dropped."""
        if self._used.keys() - self._stored.keys():
            grades = self._used if prune else self._stored | self._used
            with suppress(OSError):
                write_document(self._path, "grades", {"lost": grades}, durable=False)

    def _grade(self, seating: Seating) -> float | None:
        key = f"{seating.listing.name} {seating.seat} {seating.score}"
        lost = self._stored.get(key, "unknown")
        if not (lost is None or (isinstance(lost, float) and 0 <= lost < 1e6)):
            lost = _graded(seating)
        self._used[key] = lost
        return lost


def _graded(seating: Seating) -> float | None:
    """None for a damaged record, and for a score sheet, on which no reroll was written down."""
    from yahtz.solver.review import review_seat

    try:
        record = read_text(seating.listing.path).record()
    except YahtzError:
        return None
    moves = (step.move for step in record.steps if step.before.seat == seating.seat)
    if record.header.dice.typed and not any(isinstance(move, Reroll) for move in moves):
        return None
    return review_seat(record.steps, seating.seat).lost


def _lost(fields: Fields) -> Fields:
    return field(fields, "lost", dict)
