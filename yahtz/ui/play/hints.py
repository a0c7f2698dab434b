"""The answer to H: the best few moves, the keys that make each, and why."""

from collections.abc import Callable
from typing import NamedTuple

from yahtz.game import Game, Move
from yahtz.language import _, decimal, percent
from yahtz.reveal.progress import Standing, changes
from yahtz.solver.goals import LEAD_WORTH_TELLING, for_percentage, percentage_to_come, to_win
from yahtz.solver.turn import Option, Turn
from yahtz.store.records.record import Record
from yahtz.ui.draw.moves import MoveRow, chance_words, cost_words, move_words, show_moves
from yahtz.ui.draw.reasons import reason
from yahtz.ui.terminal.screen import ACCENT, Screen
from yahtz.ui.terminal.text import width

HINTED = 3

# The moves of a turn that can still be made, best first.
Ranked = Callable[[Turn], list[Option]]


class Hint(NamedTuple):
    outlook: str
    # The turn as it was solved for the first move, and all its moves.
    turn: Turn
    options: list[Option]
    # Each move with its verdict and its figure.
    shown: list[tuple[Option, str, str]]


def show_hint(screen: Screen, record: Record, keys: Callable[[Move], str], rows: int) -> None:
    """Leaves out the moves that have no keys at this question.

    Where `rows` are few, the reason takes the outlook's place, and then the third move goes.
    """
    game = record.game

    def ranked(turn: Turn) -> list[Option]:
        return [one for one in turn.options(game.dice, game.rolls_left) if keys(one.move)]

    if game.rules.has_levels:
        hint = _for_the_percentage(record, ranked)
    else:
        hint = _for_the_win(game, ranked) if len(game.seats) > 1 else _for_points(game, ranked)
    moves = [
        MoveRow(verdict, move_words(game.rules, game.dice, one), figure, _press(keys(one.move)))
        for one, verdict, figure in hint.shown
    ]
    is_tight = HINTED <= rows < len(moves) + 2 and not screen.brief
    lead = _("Hint: {text}")
    room = max(screen.columns, 80) - 1 - width(lead.format(text="")) * is_tight
    why = reason(hint.turn, game.dice, game.rolls_left, hint.options, room, game.rules.has_levels)
    screen.explain(lead.format(text=why if is_tight else hint.outlook), ACCENT)
    show_moves(screen, moves[: rows - 1] if is_tight and screen.is_terminal else moves)
    if not is_tight:
        screen.explain(why)


def _press(keys: str) -> str:
    return _("press {keys}").format(keys=keys)


def _for_points(game: Game, ranked: Ranked) -> Hint:
    options = ranked(turn := Turn(game.rules, game.card))
    outlook = _("best play from here ends on {mean} on average.")
    shown = [(one, cost_words(options[0].expected - one.expected), "") for one in options[:HINTED]]
    mean = decimal(game.card.total + options[0].expected)
    return Hint(outlook.format(mean=mean), turn, options, shown)


def _for_the_win(game: Game, ranked: Ranked) -> Hint:
    hint, goal = _for_points(game, ranked), to_win(game)
    options = ranked(turn := Turn(game.rules, game.card, goal))
    chance = {one.move: turn.rounded(one.worth) for one in options}
    best, shown = options[0], [(one, verdict) for one, verdict, _figure in hint.shown]
    lead = chance[best.move] - chance[hint.options[0].move]
    if lead > LEAD_WORTH_TELLING or (goal.exact and lead > chance[best.move] / 100):
        others = [row for row in shown[1:] if row[0].move != best.move]
        shown = [(best, _("best to win")), (shown[0][0], _("best for points")), *others][:HINTED]
        outlook = _("the best move for winning is not the best for points.")
        hint = Hint(outlook, turn, options, [])
    wins = _("wins {chance}") if goal.exact else _("wins ~{chance}")
    rows = [(one, tag, wins.format(chance=chance_words(chance[one.move]))) for one, tag in shown]
    return hint._replace(shown=rows)


def _for_the_percentage(record: Record, ranked: Ranked) -> Hint:
    game, start = record.game, Standing(record.header.level, record.header.percent)
    level = [start, *(change.after for change in changes(start, record.steps))][-1].level
    total, earns = game.card.total, _("earns {mean}")
    goal = for_percentage(game.rules, game.card, total)
    options = ranked(turn := Turn(game.rules, game.card, goal))
    shown = [
        (
            one,
            cost_words((options[0].worth - one.worth) / level, as_percent=True),
            earns.format(mean=percent(percentage_to_come(one.worth, total, level), "+.1f")),
        )
        for one in options[:HINTED]
    ]
    if goal.exact:
        outlook = _("what this game still earns on average, with its final total.")
    else:
        outlook = _("what this game still earns, as if totals of 180 to 220 counted too.")
    return Hint(outlook, turn, options, shown)
