"""Adds up finished games for each player and rule set."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, field, read_document, write_document
from yahtz.files.places import data_path
from yahtz.game import Reroll, winners
from yahtz.names import compose_accents, name_key
from yahtz.store.records.format import Summary, read_text
from yahtz.store.records.history import Listing


class PlayedSeat(NamedTuple):
    """Where to find one player's part in one game."""

    listing: Listing
    seat: int
    score: int


class PlayerStats:
    def __init__(self, name: str, rules: str) -> None:
        self.name = name
        self.rules = rules
        self.scores: list[int] = []
        # Latest first, as the scores are.
        self.seatings: list[PlayedSeat] = []
        self.wins = self.yahtzees = self.bonuses = 0

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def mean(self) -> float:
        return sum(self.scores) / self.games

    @property
    def bonus_rate(self) -> float:
        return self.bonuses / self.games

    def histogram(self) -> dict[range, int]:
        """Games in each band of scores, in bands wide enough to keep the chart small."""
        low, high, band = min(self.scores), max(self.scores), 25
        while high // band - low // band >= 8:
            band *= 2
        starts = [score // band * band for score in self.scores]
        bands = range(min(starts), high + 1, band)
        return {range(start, start + band): starts.count(start) for start in bands}


def stats_by_player(latest_first: Iterable[tuple[Listing, Summary]]) -> list[PlayerStats]:
    """Practice and computers are left out. A game played out twice counts the first time."""
    counted = {
        game.header.id: (listing, game)
        for listing, game in latest_first
        if game.finished and not game.header.practice
    }
    found: dict[tuple[str, str], PlayerStats] = {}
    for listing, (header, results, *_state) in counted.values():
        leaders = winners([result.score for result in results])
        for index, (seat, result) in enumerate(zip(header.seats, results, strict=True)):
            if seat.computer:
                continue
            key = (name_key(seat.name), header.rules.name)
            tally = found.setdefault(
                key, PlayerStats(compose_accents(seat.name), header.rules.name)
            )
            tally.scores.append(result.score)
            tally.seatings.append(PlayedSeat(listing, index, result.score))
            tally.wins += len(results) > 1 and leaders == [index]
            tally.yahtzees += result.yahtzees
            tally.bonuses += result.bonus
    return [found[key] for key in sorted(found)]


GAMES_CHARTED = 40


class Grades:
    """Its file only saves time, so any fault in it is passed over."""

    def __init__(self) -> None:
        self._path = data_path("grades.json")
        self._stored: Fields = {}
        self._used: Fields = {}
        with suppress(YahtzError):
            self._stored = read_document(self._path, "grades", _lost) or {}

    def given_away(self, tally: PlayerStats) -> list[float]:
        """In the latest games, oldest first."""
        grades = map(self._grade, reversed(tally.seatings[:GAMES_CHARTED]))
        return [lost for lost in grades if lost is not None]

    def store(self, prune: bool) -> None:
        """With `prune`, the grades that this run did not use are dropped."""
        if self._used.keys() - self._stored.keys():
            grades = self._used if prune else self._stored | self._used
            with suppress(OSError):
                write_document(self._path, "grades", {"lost": grades}, durable=False)

    def _grade(self, seating: PlayedSeat) -> float | None:
        key = f"{seating.listing.name} {seating.seat} {seating.score}"
        lost = self._stored.get(key, "unknown")
        if not (lost is None or (isinstance(lost, float) and 0 <= lost < 1e6)):
            lost = _graded(seating)
        self._used[key] = lost
        return lost


def _graded(seating: PlayedSeat) -> float | None:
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
