"""The computer seats. The weaker ones now and then follow a habit instead of the best move."""

from collections.abc import Iterator, Sequence

from yahtz.dice import Dice, mix
from yahtz.game import Game, Move
from yahtz.rules.boxes import most_alike
from yahtz.solver.goals import to_win
from yahtz.solver.turn import Coach, Option, kept

# In how many choices out of 100 a habit takes over. These give about 90% and 75% of the best
# mean; `scripts/bench strength` measures them.
HABIT_RATES = {
    "classic": {"good": 36, "easy": 100},
    "standard": {"good": 20, "easy": 66},
}
# Even a beginner sees that a move which costs more than this is wrong.
WORST_SLIP = 22


class Computer:
    def __init__(self) -> None:
        self._coach, self._master = Coach(), Coach(to_win)

    def choose(self, game: Game) -> Move:
        """It depends on the game alone, so a resumed game goes on as it would have."""
        if game.computer == "master" and len(game.seats) > 1:
            return self._master.options(game)[0].move
        options = self._coach.options(game)
        rate = HABIT_RATES.get(game.rules.name, {}).get(game.computer or "", 0)
        whim = mix(game.seat, game.thrown, game.card.total, game.rolls_left, *game.dice)
        least = options[0].expected - WORST_SLIP
        habits = [option for option in _habits(game, options) if option.expected > least]
        if habits and whim % 100 < rate:
            return habits[whim // 100 % len(habits)].move
        return options[0].move


def _habits(game: Game, options: Sequence[Option]) -> Iterator[Option]:
    """What people do by instinct: take the points on the table, or chase what they see."""
    scoring = [option for option in options if option.score and option.score.gain]
    if scoring:
        yield max(scoring, key=lambda option: option.score.gain if option.score else 0)
    # Nobody breaks up a hand that is already as good as it gets.
    chases = set(_chases(game) if options[0].reroll else ())
    yield from (one for one in options if one.reroll and kept(game.dice, one.reroll) in chases)


def _chases(game: Game) -> Iterator[Dice]:
    """Dice worth keeping on the face of it, since some open box wants more like them."""
    rules, dice = game.rules, game.dice
    open_boxes = rules.open_boxes(game.card)
    for face in set(dice):
        tempting = dice.count(face) > 1 or (face == max(dice) and most_alike(dice) < 3)
        if tempting and any(rules.points(box, (face,) * 5) for box in open_boxes):
            yield (face,) * dice.count(face)
    if any(box.endswith("straight") for box in open_boxes):
        for low in (1, 2):
            if len(run := set(dice).intersection(range(low, low + 5))) > 2:
                yield tuple(sorted(run))
