"""Each player's results over their finished games, and the points that they gave away."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from yahtz.coach.grader import Review, review_seat, with_goal_moves_marked
from yahtz.coach.habits import HABITS, HabitCost, habit_costs
from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, field, optional, read_document, write_document
from yahtz.game import winners
from yahtz.names import compose_accents, name_key
from yahtz.store.history import Listing
from yahtz.store.record_format import Summary, read_record_file
from yahtz.user import User


class PlayedSeat(NamedTuple):
    """One player's seat and score in one stored game."""

    listing: Listing
    seat: int
    score: int
    # Whether the game can still be corrected, which would change its grade.
    may_change: bool = False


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
            stats.played_seats.append(
                PlayedSeat(listing, index, result.score, header.allows_corrections)
            )
            stats.wins += len(results) > 1 and leaders == [index]
            stats.yahtzees += result.yahtzees
            stats.bonuses += result.bonus
    return [found[key] for key in sorted(found)]


GAMES_CHARTED = 40


class Grade(NamedTuple):
    """What one player gave away in one game."""

    played: PlayedSeat
    lost: float
    habits: dict[str, HabitCost]


class Grades:
    """A cache of the grade of each game. It only saves time, so faults in it are ignored."""

    def __init__(self, user: User) -> None:
        self._path = user.path("grades.json")
        self._stored: dict[str, tuple[object, object]] = {}
        self._used: dict[str, tuple[object, object]] = {}
        with suppress(YahtzError):
            self._stored = read_document(self._path, "grades", _read_grades) or {}

    def latest(self, stats: PlayerStats) -> list[Grade]:
        """Return the grades of a player's latest games, oldest first, where they can be graded."""
        return list(filter(None, map(self._grade, reversed(stats.played_seats[:GAMES_CHARTED]))))

    def save(self, prune: bool) -> None:
        """Write the cache if it has grown. With `prune`, drop the grades that were not used."""
        if any(self._stored.get(key) != grade for key, grade in self._used.items()):
            grades = self._used if prune else self._stored | self._used
            lost = {key: grade[0] for key, grade in grades.items()}
            habits = {key: grade[1] for key, grade in grades.items()}
            with suppress(OSError):
                write_document(
                    self._path, "grades", {"lost": lost, "habits": habits}, durable=False
                )

    def _grade(self, played: PlayedSeat) -> Grade | None:
        """Return one game's grade, from the cache if it has a sound one."""
        key = f"{played.listing.name} {played.seat} {played.score}"
        if played.may_change:
            with suppress(OSError):
                key += f" {os.stat(played.listing.path).st_mtime_ns}"
        lost, habits = self._stored.get(key, (None, None))
        if not (
            _is_sound(habits) and (lost is None or (isinstance(lost, float) and 0 <= lost < 1e6))
        ):
            review = review_of(played)
            lost = review and review.lost
            habits = (
                {kind: list(cost) for kind, cost in habit_costs(review).items()} if review else {}
            )
        self._used[key] = (lost, habits)
        if not (isinstance(lost, float) and isinstance(habits, dict)):
            return None
        return Grade(played, lost, {kind: HabitCost(*cost) for kind, cost in habits.items()})


def review_of(played: PlayedSeat) -> Review | None:
    """Review one seat's game. Return None for a damaged record, or one with no reroll entered."""
    try:
        record = read_record_file(played.listing.path).record()
    except YahtzError:
        return None
    if record.has_no_rerolls(played.seat):
        return None
    review = review_seat(record.steps, played.seat)
    # Reveal's hints play for the percentage, and following them is no bad habit.
    return with_goal_moves_marked(review) if record.header.rules.has_levels else review


def _is_sound(habits: object) -> bool:
    """Return whether a value from the cache has the form of a game's habits."""
    return isinstance(habits, dict) and all(
        kind in HABITS
        and isinstance(cost, list)
        and list(map(type, cost)) == [float, float, int]
        and all(0 <= figure < 1e6 for figure in cost)
        for kind, cost in habits.items()
    )


def _read_grades(fields: Fields) -> dict[str, tuple[object, object]]:
    habits = optional(fields, "habits", dict) or {}
    return {key: (lost, habits.get(key)) for key, lost in field(fields, "lost", dict).items()}
