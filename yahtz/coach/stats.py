"""Each player's results over their finished games, and the points that they gave away."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from yahtz import __version__
from yahtz.coach.grader import Review, review_seat
from yahtz.coach.habits import HABITS, habit_costs
from yahtz.errors import YahtzError
from yahtz.files.json_files import (
    Fields,
    Malformed,
    field,
    is_someone_elses,
    read_document,
    write_document,
)
from yahtz.game import winners
from yahtz.names import compose_accents, name_key
from yahtz.store.history import Listing
from yahtz.store.record_format import Summary, read_record_file
from yahtz.user import User

GAMES_GRADED = 40


class PlayedSeat(NamedTuple):
    """One player's seat in one stored game."""

    listing: Listing
    seat: int

    def review(self) -> Review:
        return review_seat(read_record_file(self.listing.path).record(), self.seat)


class Grade(NamedTuple):
    """What one player gave away in one game: in all, and by each kind of mistake."""

    lost: float
    habits: dict[str, float]


class PlayerStats:
    """One player's finished games under one rule set, added up."""

    def __init__(self, name: str, rules: str) -> None:
        self.name = name
        self.rules = rules
        self.scores: list[int] = []
        # Latest first, as the scores are.
        self.played_seats: list[PlayedSeat] = []
        # The grades of the latest games, oldest first, once `Grades.add_to` has been called.
        self.grades: dict[PlayedSeat, Grade] = {}
        self.wins = self.yahtzees = self.bonuses = 0
        # The "wins", "losses" and "ties" against each rival, by name and whether it is a computer.
        self.against: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def mean(self) -> float:
        return sum(self.scores) / self.games

    @property
    def lost(self) -> list[float]:
        return [grade.lost for grade in self.grades.values()]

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
    # Each name is spelt as it was in its latest game.
    spellings: dict[str, str] = {}
    for listing, (header, results, *_state) in counted.values():
        rules, scores = header.rules.name, [result.score for result in results]
        names = [spellings.setdefault(name_key(n), compose_accents(n)) for n, *_ in header.seats]
        # What a stand-in scored counts neither for its player, nor against them.
        unaided = {seat for seat, result in enumerate(results) if not result.stand_in}
        for seat in unaided.intersection(header.people):
            name, result = names[seat], results[seat]
            stats = found.setdefault((name_key(name), rules), PlayerStats(name, rules))
            stats.scores.append(result.score)
            stats.played_seats.append(PlayedSeat(listing, seat))
            stats.wins += len(scores) > 1 and winners(scores) == [seat]
            stats.yahtzees += result.yahtzees
            stats.bonuses += result.bonus
            for rival in unaided - {seat}:
                lead = result.score - scores[rival]
                outcome = "wins" if lead > 0 else "losses" if lead else "ties"
                stats.against[names[rival], bool(header.seats[rival].computer)][outcome] += 1
    return [found[key] for key in sorted(found)]


class Grades:
    """A cache of each game's grade. It only saves time, so a fault in it just empties it."""

    def __init__(self, user: User) -> None:
        self._path = user.path("grades.json")
        self._stored: dict[str, Grade] = {}
        self._used: dict[str, Grade] = {}
        with suppress(YahtzError):
            self._stored = read_document(self._path, "grades", _read_grades) or {}

    def add_to(self, stats: PlayerStats) -> None:
        """Give a player the grades of their latest games, where those can be graded."""
        for played in reversed(stats.played_seats[:GAMES_GRADED]):
            with suppress(YahtzError):
                # A corrected record, or another release's grader, makes another key.
                digest = hashlib.sha256(read_record_file(played.listing.path).data).hexdigest()
                key = f"{__version__} {digest[:16]} {played.seat}"
                if grade := self._stored.get(key) or _grade(played.review()):
                    stats.grades[played] = self._used[key] = grade

    def save(self, prune: bool) -> None:
        """Write the cache if it has grown. With `prune`, drop the grades that were not used."""
        if self._used.keys() - self._stored.keys() and not is_someone_elses(self._path, "grades"):
            grades = (self._used if prune else self._stored | self._used).items()
            fields = {name: {k: getattr(one, name) for k, one in grades} for name in Grade._fields}
            with suppress(OSError):
                write_document(self._path, "grades", fields, durable=False)


def _grade(review: Review) -> Grade | None:
    # A turn of points hides its mistakes, and so would flatter its player.
    is_graded = review.has_choices and not review.ungraded_turns
    return Grade(review.given_away, habit_costs(review)) if is_graded else None


def _read_grades(fields: Fields) -> dict[str, Grade]:
    habits = field(fields, "habits", dict)
    grades = {k: Grade(v, field(habits, k, dict)) for k, v in field(fields, "lost", dict).items()}
    for lost, costs in grades.values():
        are_points = all(type(one) is float and 0 <= one < 1e6 for one in (lost, *costs.values()))
        if not (are_points and costs.keys() <= HABITS.keys()):
            raise Malformed
    return grades
