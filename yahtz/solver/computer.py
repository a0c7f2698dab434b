"""The computer players. The weaker ones now and then follow a habit instead of the best move."""

from collections.abc import Iterator, Sequence

from yahtz.dice import Dice, mix
from yahtz.game import Game, Move
from yahtz.rules.boxes import most_alike
from yahtz.solver.goals import win_goal
from yahtz.solver.turn import MoveRanker, Option, kept_dice

# In how many choices out of 100 a habit takes over. These give about 90% and 75% of the best
# mean; `scripts/bench strength` measures them.
HABIT_RATES = {
    "classic": {"good": 36, "easy": 100},
    "standard": {"good": 20, "easy": 66},
}
# Even a beginner sees that a move which costs more points than this is wrong.
MAX_HABIT_COST = 22


class Computer:
    """Chooses the moves of any computer seat, at that seat's level."""

    def __init__(self) -> None:
        self._for_points, self._for_winning = MoveRanker(), MoveRanker(win_goal)

    def choose(self, game: Game) -> Move:
        """Return the move of the seat in play.

        The choice depends on the game alone, so a resumed game goes on as it would have.
        """
        if game.computer == "master" and len(game.seats) > 1:
            return self._for_winning.options(game)[0].move
        options = self._for_points.options(game)
        rate = HABIT_RATES.get(game.rules.name, {}).get(game.computer or "", 0)
        pseudo_random = mix(game.seat, game.thrown, game.card.total, game.rolls_left, *game.dice)
        least = options[0].expected - MAX_HABIT_COST
        habits = [option for option in _habitual_moves(game, options) if option.expected > least]
        if habits and pseudo_random % 100 < rate:
            return habits[pseudo_random // 100 % len(habits)].move
        return options[0].move


def _habitual_moves(game: Game, options: Sequence[Option]) -> Iterator[Option]:
    """Yield what people do by instinct: take the most points now, or reroll for a pattern."""
    scoring = [option for option in options if option.score and option.score.gain]
    if scoring:
        yield max(scoring, key=lambda option: option.score.gain if option.score else 0)
    # Nobody breaks up a hand that is already as good as it gets.
    keeps = set(_tempting_keeps(game) if options[0].reroll else ())
    yield from (one for one in options if one.reroll and kept_dice(game.dice, one.reroll) in keeps)


def _tempting_keeps(game: Game) -> Iterator[Dice]:
    """Yield the dice that look worth keeping for an open box: one face, or part of a straight."""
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
