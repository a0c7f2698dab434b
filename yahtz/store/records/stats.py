"""Adds up finished games for each player and rule set."""

from collections.abc import Iterable
from typing import NamedTuple

from yahtz.game import winners
from yahtz.names import composed, name_key
from yahtz.store.records.listings import Listing
from yahtz.store.records.reader import Summary


class Seating(NamedTuple):
    """Where to find one player's part in one game."""

    listing: Listing
    seat: int
    score: int


class Tally:
    def __init__(self, name: str, rules: str) -> None:
        self.name = name
        self.rules = rules
        self.scores: list[int] = []
        # Latest first, as the scores are.
        self.seatings: list[Seating] = []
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


def tallies(latest_first: Iterable[tuple[Listing, Summary]]) -> list[Tally]:
    """Practice and computers are left out. A game played out twice counts the first time."""
    counted = {
        game.header.id: (listing, game)
        for listing, game in latest_first
        if game.finished and not game.header.practice
    }
    found: dict[tuple[str, str], Tally] = {}
    for listing, (header, results, *_state) in counted.values():
        leaders = winners([result.score for result in results])
        for index, (seat, result) in enumerate(zip(header.seats, results, strict=True)):
            if seat.computer:
                continue
            key = (name_key(seat.name), header.rules.name)
            tally = found.setdefault(key, Tally(composed(seat.name), header.rules.name))
            tally.scores.append(result.score)
            tally.seatings.append(Seating(listing, index, result.score))
            tally.wins += len(results) > 1 and leaders == [index]
            tally.yahtzees += result.yahtzees
            tally.bonuses += result.bonus
    return [found[key] for key in sorted(found)]
