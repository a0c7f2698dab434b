"""`yahtz stats`: a league of several players, or one player's charts, habit and rivals."""

import json
import math
from collections.abc import Sequence
from typing import NamedTuple

from yahtz.coach.grader import GradedMove
from yahtz.coach.habits import HABITS, kind_of_mistake
from yahtz.coach.moves import move_words, points_words
from yahtz.coach.stats import GAMES_GRADED, Grades, PlayerStats, stats_by_player
from yahtz.language import _, decimal, percent
from yahtz.names import clean_name, name_key
from yahtz.reports.review import graded_move_json
from yahtz.store import history
from yahtz.terminal.screen import ACCENT, GOOD, Screen
from yahtz.terminal.text import left, right, spaced, width
from yahtz.user import User

LONGEST_BAR = 24
RECENT = 10
TREND_ROWS = 3
LEAST_GAMES_CHARTED = 5
OUTCOMES = ("wins", "losses", "ties")


class Habit(NamedTuple):
    """The kind of mistake that has cost a player most in their last ten games."""

    kind: str
    # Its mean cost a game in those, and in the ten before if there were any.
    cost: float
    cost_before: float | None
    # A costly move of that kind, and the handle of its game.
    example: GradedMove
    handle: str


def print_stats(screen: Screen, user: User, name: str | None, as_json: bool) -> None:
    """Show the results of every player, or of the one named, for each rule set."""
    found = stats_by_player(history.summaries(history.recent(user), screen.notice))
    known = ", ".join(dict.fromkeys(stats.name for stats in found))
    if name is not None:
        found = [stats for stats in found if name_key(stats.name) == name_key(clean_name(name))]
    grades = Grades(user)
    for stats in found:
        grades.add_to(stats)
    grades.save(prune=name is None)
    if as_json:
        screen.say(json.dumps(list(map(_as_json, found))))
    elif not found:
        nobody = _("No finished games for {name}. Practice games do not count.")
        nothing = _("No finished games yet. Practice games do not count.")
        screen.explain(nothing if name is None else nobody.format(name=clean_name(name)))
        if known:
            screen.explain(_("The players are: {names}.").format(names=known))
    elif len({stats.name for stats in found}) > 1:
        for rules in sorted({stats.rules for stats in found}):
            _show_league(screen, rules, [one for one in found if one.rules == rules])
            screen.gap()
        screen.explain(_("Given away is the points lost to mistakes a game, in the last ten."))
        _say_what_is_not_graded(screen, found)
        more = _("For one player's rivals, charts and costliest habit: {command}")
        screen.explain(more.format(command=user.command_hint("stats NAME")))
    else:
        for index, stats in enumerate(found):
            if index:
                screen.gap()
            _show_player(screen, stats)
        _say_what_is_not_graded(screen, found)


def _say_what_is_not_graded(screen: Screen, found: list[PlayerStats]) -> None:
    if any(len(stats.grades) < min(stats.games, GAMES_GRADED) for stats in found):
        screen.explain(
            _("Games with a turn given by its points, or with no choice entered, are not graded.")
        )


def _show_league(screen: Screen, rules: str, players: list[PlayerStats]) -> None:
    """Show one rule set's players, by wins and then by mean. A narrow window gets sentences."""
    headings = [_("Games"), _("Wins"), _("Mean"), _("Best"), _("Given away")]
    rows = {}
    for stats in sorted(players, key=lambda one: (-one.wins, -one.mean)):
        lost = _means(stats.lost)[0]
        figures = [stats.games, stats.wins, decimal(stats.mean), max(stats.scores)]
        rows[stats.name] = [*map(str, figures), "-" if lost is None else decimal(lost)]
    sizes = [max(map(width, column)) + 2 for column in zip(headings, *rows.values(), strict=True)]
    names = min(max(map(width, [rules, *rows])), screen.columns - 1 - sum(sizes))
    if screen.brief or names < len(rules):
        screen.say(f"{rules}.", ACCENT)
        for name, cells in rows.items():
            told = (f"{a.lower()} {b}" for a, b in zip(headings, cells, strict=True) if b != "-")
            screen.explain(f"{name}: {', '.join(told)}.")
        return
    screen.say(left(rules, names) + "".join(map(right, headings, sizes)), ACCENT)
    screen.draw(left(name, names) + "".join(map(right, row, sizes)) for name, row in rows.items())


def _show_player(screen: Screen, stats: PlayerStats) -> None:
    screen.explain(f"{stats.name}, {stats.rules}", ACCENT)
    figures = _(
        "Games {games}, wins {wins}, mean {mean}, best {best}, "
        "Yahtzees {yahtzees}, bonus {bonus_rate}"
    )
    mean, rate = decimal(stats.mean), percent(100 * stats.bonuses / stats.games)
    screen.explain(figures.format_map(_figures(stats) | {"mean": mean, "bonus_rate": rate}))
    for rival in _rivals(stats):
        against = _("Against {name}: wins {wins}, losses {losses}, ties {ties}.")
        screen.explain(against.format_map(rival))
    if stats.games >= LEAST_GAMES_CHARTED:
        _show_histogram(screen, stats.histogram())
    if stats.lost:
        _show_trend(screen, stats.lost)
    if habit := _costliest_habit(stats):
        screen.explain(_describe_habit(habit))


def _costliest_habit(stats: PlayerStats) -> Habit | None:
    """Return the costliest habit in the last ten games, or None if they have no mistake."""
    last = {seat: grade.habits for seat, grade in list(stats.grades.items())[-RECENT:]}
    if not (kinds := sorted({kind for habits in last.values() for kind in habits})):
        return None
    kind = max(kinds, key=lambda kind: sum(habits.get(kind, 0) for habits in last.values()))
    cost, before = _means([grade.habits.get(kind, 0) for grade in stats.grades.values()])
    worst = max(last, key=lambda seat: last[seat].get(kind, 0))
    moves = (move for move in worst.review().costliest() if kind_of_mistake(move) == kind)
    return next((Habit(kind, cost or 0, before, one, worst.listing.handle) for one in moves), None)


def _describe_habit(habit: Habit) -> str:
    move, game = habit.example, habit.example.game
    cost = _("{points} a game").format(points=points_words(habit.cost))
    if habit.cost_before is not None:
        cost = _("{cost} (earlier {before})").format(cost=cost, before=decimal(habit.cost_before))
    sentence = _(
        "The costliest habit is {habit}, at {cost}: for example, with {dice} in turn {turn} of "
        'game {handle}, "{played}" instead of "{best}".'
    )
    return sentence.format(
        habit=_(HABITS[habit.kind]),
        cost=cost,
        dice=spaced(game.dice),
        turn=move.turn,
        handle=habit.handle,
        played=move_words(game.rules, game.dice, move.played),
        best=move_words(game.rules, game.dice, move.best),
    )


def _means(figures: Sequence[float]) -> list[float | None]:
    """Return the mean of the last ten figures, and that of the ten before. None is for no games."""
    parts = figures[-RECENT:], figures[-2 * RECENT : -RECENT]
    return [sum(part) / len(part) if part else None for part in parts]


def _show_trend(screen: Screen, lost: list[float]) -> None:
    """Show the points given away in recent games, as means and as a bar for each game."""
    last, before = (decimal(mean or 0) for mean in _means(lost))
    told = _("Points given away a game: {last}.")
    if (more := len(lost[-2 * RECENT : -RECENT])) > 0:
        told = _(
            "Points given away a game: {last} in the last {count}, {before} in the {more} before."
        )
    screen.explain(told.format(count=RECENT, more=more, last=last, before=before))
    if screen.brief or len(lost) < LEAST_GAMES_CHARTED:
        return
    lost = lost[-(screen.columns - 7) :]
    top, marks = max(1, math.ceil(max(lost))), " ▁▂▃▄▅▆▇█" if screen.rich else " _.o#"
    steps = len(marks) - 1
    heights = [max(1, round(points / top * TREND_ROWS * steps)) for points in lost]
    for row in reversed(range(TREND_ROWS)):
        label = {TREND_ROWS - 1: top, 0: 0}.get(row, "")
        bars = "".join(marks[max(0, min(steps, height - row * steps))] for height in heights)
        screen.draw([f"{label:>4} {screen.paint(bars.rstrip(), ACCENT)}"])
    screen.explain(_("oldest game first; lower is better"), indent=5)


def _show_histogram(screen: Screen, histogram: dict[range, int]) -> None:
    most = max(histogram.values())
    for band, games in histogram.items():
        if not screen.brief:
            bar = ("▇" if screen.rich else "#") * -(-games * LONGEST_BAR // max(most, LONGEST_BAR))
            screen.say(f"{band[0]:4}-{band[-1]:<4}{games:5} {screen.paint(bar, GOOD)}".rstrip())
        elif games:
            screen.say(f"{band[0]}-{band[-1]}: {games}.")


def _rivals(stats: PlayerStats) -> list[dict[str, object]]:
    """Return the results against each rival, the most often met first."""
    rivals = sorted(stats.against.items(), key=lambda rival: (-rival[1].total(), rival[0]))
    return [{"name": key[0], **{one: counts[one] for one in OUTCOMES}} for key, counts in rivals]


def _figures(stats: PlayerStats) -> dict[str, object]:
    return {
        "name": stats.name,
        "rules": stats.rules,
        "games": stats.games,
        "wins": stats.wins,
        "mean": stats.mean,
        "best": max(stats.scores),
        "yahtzees": stats.yahtzees,
        "bonus_rate": stats.bonuses / stats.games,
    }


def _as_json(stats: PlayerStats) -> dict[str, object]:
    (last, before), habit = _means(stats.lost), _costliest_habit(stats)
    bands = stats.histogram().items()
    return {
        **_figures(stats),
        "histogram": [{"from": band[0], "to": band[-1], "games": games} for band, games in bands],
        "lost": stats.lost,
        "lost_last_ten": last,
        "lost_ten_before": before,
        "habit": habit and _habit_json(habit),
        "against": _rivals(stats),
    }


def _habit_json(habit: Habit) -> dict[str, object]:
    example = {"handle": habit.handle, **graded_move_json(habit.example)}
    costs = {"cost": habit.cost, "cost_before": habit.cost_before}
    return {"kind": habit.kind, **costs, "example": example}
