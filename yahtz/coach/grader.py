"""Grades a move against the best one, and a finished game move by move."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.coach.aims import RankedMoves
from yahtz.coach.reasons import Reason, explain_move
from yahtz.game import ROLLS_PER_TURN, Action, Game, Move, Reroll, Seat, Step
from yahtz.levels import percentage_worth
from yahtz.record import Header, Record
from yahtz.rules.base import Rules, Score
from yahtz.solver.goals import chances_between_turns, own_goal
from yahtz.solver.turn import MoveRanker, Option, TurnSolver, kept_dice
from yahtz.solver.values import PERCENTAGE, POINTS, expected_to_come


class GradedMove(NamedTuple):
    """A position, the move that was played in it, and the best move."""

    game: Game
    played: Option
    best: Option
    solver: TurnSolver
    # True if the move gave up points, but was better for winning, or for reveal's percentage.
    is_for_the_goal: bool = False
    # In a review, how much better the roll before the move was than the average one.
    luck: float = 0.0

    @property
    def turn(self) -> int:
        """The turn's number, counting from 1."""
        return self.game.card.turns_taken + 1

    @property
    def lost(self) -> float:
        """How much worse the move played was than the best one."""
        return max(0.0, self.best.value - self.played.value)

    @property
    def given_away(self) -> float:
        """What the move lost with nothing in return."""
        return 0.0 if self.is_for_the_goal else self.lost

    @property
    def spent(self) -> float:
        """What the move gave up for the sake of winning, or of reveal's percentage."""
        return self.lost - self.given_away

    @property
    def is_mistake(self) -> bool:
        """True if the move gave away enough to be worth telling."""
        return self.given_away >= self.ranked.about_equal

    @property
    def ranked(self) -> RankedMoves:
        """The best move, and then the one that was played."""
        game = self.game
        return RankedMoves(self.solver, game.dice, game.rolls_left, [self.best, self.played])

    def reason(self) -> Reason:
        """Return the reason for the best move, as against the one that was played."""
        return explain_move(self.ranked)


class Grader:
    """Grades moves in points, or with `percentage` in reveal's percentage."""

    def __init__(self, percentage: bool = False) -> None:
        for_points = MoveRanker()
        self.for_goal = MoveRanker(own_goal, for_points)
        self.measure = self.for_goal if percentage else for_points

    def grade(self, game: Game, move: Action) -> GradedMove:
        """Return a move's grade. Hints, the tutor, reviews, the drill and stats all come here."""
        solver, options = self.measure.solver(game), self.measure.options(game)
        played = _find_option(options, game, move)
        if isinstance(move, Reroll):
            played = played._replace(reroll=move.positions)
        graded = GradedMove(game, played, options[0], solver)
        if graded.lost < 1e-6 or solver.goal or not (game.rules.has_levels or len(game.seats) > 1):
            return graded
        options = self.for_goal.options(game)
        played, best = (_find_option(options, game, one) for one in (move, graded.best.move))
        return graded._replace(is_for_the_goal=options.index(played) < options.index(best))

    def grade_step(self, header: Header, step: Step) -> GradedMove:
        """Grade a choice that was made in a game.

        Real dice that were scored at once may be a turn's last, so only their box is graded.
        """
        game = step.before
        is_typed = header.dice.typed and not game.computer
        if is_typed and step.score and game.rolls_left == ROLLS_PER_TURN - 1:
            game = game._replace(rolls_left=0)
        return self.grade(game, step.move)


class UngradedTurn(NamedTuple):
    """A turn that a stand-in played, or that was given by its points alone. It is all luck."""

    turn: int
    score: Score
    luck: float
    by_stand_in: bool


class Review(NamedTuple):
    """One seat's game, with every move graded."""

    seat: Seat
    score: int
    # What best play averages in a whole game.
    par: float
    moves: list[GradedMove]
    ungraded_turns: list[UngradedTurn]
    rules: Rules
    # False for a score sheet that has only each turn's final dice.
    rerolls_entered: bool
    in_percentage: bool

    @property
    def luck(self) -> float:
        return sum(move.luck for move in self.moves) + sum(t.luck for t in self.ungraded_turns)

    @property
    def lost(self) -> float:
        return sum(move.lost for move in self.moves)

    @property
    def given_away(self) -> float:
        return sum(move.given_away for move in self.moves)

    @property
    def spent(self) -> float:
        return self.lost - self.given_away

    @property
    def value(self) -> float:
        """The game's result in the units that it was graded in. For points, this is its score."""
        return self.par + self.luck - self.lost

    @property
    def has_choices(self) -> bool:
        """False for a score sheet of `classic` or of points, in which there is nothing to grade."""
        return any(move.game.has_choice for move in self.moves)

    @property
    def is_fully_graded(self) -> bool:
        """False if a score sheet leaves out the rerolls, or if any turn is not graded."""
        return self.rerolls_entered and not self.ungraded_turns

    def costliest(self) -> list[GradedMove]:
        """Return the mistakes that a person made in this seat, the costliest first."""
        mistakes = (move for move in self.moves if move.is_mistake and not move.game.computer)
        return sorted(mistakes, key=lambda move: -move.lost)


class TurnChances(NamedTuple):
    """The step that ended a turn, with each seat's chance to win before and after that turn."""

    step: Step
    before: list[float]
    after: list[float]


def review_game(record: Record, percentage: bool = False) -> list[Review]:
    """Return a review of each seat, in the order of play."""
    return [review_seat(record, seat, percentage) for seat in range(len(record.header.seats))]


def review_seat(record: Record, seat: int, percentage: bool = False) -> Review:
    """Grade one seat's moves against best play for points, or for the percentage."""
    end, grader = record.game, Grader(percentage)
    par = expected_to_come(end.rules, end.rules.blank_card(), PERCENTAGE if percentage else POINTS)
    moves, ungraded, value_before_roll = [], [], par
    for step in record.steps:
        if step.before.seat != seat or not isinstance(step.move, Move):
            continue
        by_stand_in = bool(step.before.computer) and seat in record.header.people
        if not (step.before.to_roll or by_stand_in):
            move = grader.grade_step(record.header, step)
            moves.append(move._replace(luck=move.best.value - value_before_roll))
            value_before_roll = move.played.value
        elif step.score:
            value = grader.measure.solver(step.before).value_of(step.score)
            turn = step.after.cards[seat].turns_taken
            ungraded.append(UngradedTurn(turn, step.score, value - value_before_roll, by_stand_in))
            value_before_roll = value
        if step.score:
            # What has just been scored is no longer to come.
            value_before_roll -= percentage_worth(step.score) if percentage else step.score.gain
    score, has_rerolls = end.cards[seat].total, not record.has_no_rerolls(seat)
    return Review(end.seats[seat], score, par, moves, ungraded, end.rules, has_rerolls, percentage)


def chances_by_turn(steps: Sequence[Step]) -> list[TurnChances]:
    """Return how each turn of a game changed the seats' chances to win."""
    turns, before = [], chances_between_turns(steps[0].before)
    for step in steps:
        if step.score is not None:
            after = chances_between_turns(step.after)
            turns.append(TurnChances(step, before, after))
            before = after
    return turns


def turning_point(turns: Sequence[TurnChances]) -> tuple[int, TurnChances]:
    """Return the winner's seat (the first, in a tie), and the turn that raised its chance most."""
    winner = turns[-1].after.index(max(turns[-1].after))
    return winner, max(turns, key=lambda turn: turn.after[winner] - turn.before[winner])


def _find_option(options: Sequence[Option], game: Game, move: Action) -> Option:
    """Return the option for a move. Rerolls that keep the same faces share one option."""
    if not isinstance(move, Reroll):
        return next(option for option in options if option.move == move)
    keep = kept_dice(game.dice, move.positions)
    return next(one for one in options if one.reroll and kept_dice(game.dice, one.reroll) == keep)
