"""Each player's results over their finished games, and the points that they gave away."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, field, read_document, write_document
from yahtz.game import Reroll, winners
from yahtz.names import compose_accents, name_key
from yahtz.store.records.format import Summary, read_record_file
from yahtz.store.records.history import Listing
from yahtz.user import User


class PlayedSeat(NamedTuple):
    """One player's seat and score in one stored game."""

    listing: Listing
    seat: int
    score: int


class PlayerStats:
    """One player's finished games under one rule set, added up."""

    def __init__(self, name: str, rules: str) -> None:
        self.name = name
        self.rules = rules
        self.scores: list[int] = []
        # Latest first, as the scores are.
        self.played_seats: list[PlayedSeat] = []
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
        """Return the number of games in each band of scores, using at most eight bands."""
        low, high, band = min(self.scores), max(self.scores), 25
        while high // band - low // band >= 8:
            band *= 2
        starts = [score // band * band for score in self.scores]
        bands = range(min(starts), high + 1, band)
        return {range(start, start + band): starts.count(start) for start in bands}


def stats_by_player(latest_first: Iterable[tuple[Listing, Summary]]) -> list[PlayerStats]:
    """Add up the games for each player and rule set, leaving out practice and computers.

    A game that was finished twice, from two copies of its record, counts only the first time.
    """
    counted = {
        game.header.id: (listing, game)
        for listing, game in latest_first
        if game.finished and not game.header.practice
    }
    found: dict[tuple[str, str], PlayerStats] = {}
    for listing, (header, results, *_state) in counted.values():
        leaders = winners([result.score for result in results])
        for index, (seat, result) in enumerate(zip(header.seats, results, strict=True)):
            if seat.computer or result.stand_in:
                continue
            key = (name_key(seat.name), header.rules.name)
            stats = found.setdefault(
                key, PlayerStats(compose_accents(seat.name), header.rules.name)
            )
            stats.scores.append(result.score)
            stats.played_seats.append(PlayedSeat(listing, index, result.score))
            stats.wins += len(results) > 1 and leaders == [index]
            stats.yahtzees += result.yahtzees
            stats.bonuses += result.bonus
    return [found[key] for key in sorted(found)]


GAMES_CHARTED = 40


class Grades:
    """A cache of the points given away in each game. It only saves time, so faults are ignored."""

    def __init__(self, user: User) -> None:
        self._path = user.path("grades.json")
        self._stored: Fields = {}
        self._used: Fields = {}
        with suppress(YahtzError):
            self._stored = read_document(self._path, "grades", _read_lost) or {}

    def given_away(self, stats: PlayerStats) -> list[float]:
        """Return the points that a player gave away in each of their latest games, oldest first."""
        grades = map(self._grade, reversed(stats.played_seats[:GAMES_CHARTED]))
        return [lost for lost in grades if lost is not None]

    def save(self, prune: bool) -> None:
        """Write the cache if it has grown. With `prune`, drop the grades that were not used."""
        if self._used.keys() - self._stored.keys():
            grades = self._used if prune else self._stored | self._used
            with suppress(OSError):
                write_document(self._path, "grades", {"lost": grades}, durable=False)

    def _grade(self, played: PlayedSeat) -> float | None:
        """Return the points given away in one game, from the cache if it has them."""
        key = f"{played.listing.name} {played.seat} {played.score}"
        lost = self._stored.get(key, "unknown")
        if not (lost is None or (isinstance(lost, float) and 0 <= lost < 1e6)):
            lost = _graded(played)
        self._used[key] = lost
        return lost


def _graded(played: PlayedSeat) -> float | None:
    """Review one game, and return the points that this seat gave away.

    Return None for a damaged record, and for real dice with no reroll entered.
    """
    from yahtz.solver.review import review_seat

    try:
        record = read_record_file(played.listing.path).record()
    except YahtzError:
        return None
    moves = (step.move for step in record.steps if step.before.seat == played.seat)
    if record.header.dice.typed and not any(isinstance(move, Reroll) for move in moves):
        return None
    return review_seat(record.steps, played.seat).lost


def _read_lost(fields: Fields) -> Fields:
    return field(fields, "lost", dict)
