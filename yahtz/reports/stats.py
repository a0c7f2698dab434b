"""`yahtz stats`: results per player, with charts of the scores and of the points given away."""

import json
import math
from typing import NamedTuple

from yahtz.coach.grader import GradedMove
from yahtz.coach.habits import HABITS
from yahtz.coach.moves import move_json, move_words
from yahtz.coach.stats import Grade, Grades, PlayerStats, review_of, stats_by_player
from yahtz.language import _, decimal, percent
from yahtz.names import clean_name, name_key
from yahtz.store import history
from yahtz.terminal.screen import ACCENT, GOOD, Screen
from yahtz.terminal.text import spaced
from yahtz.user import User

LONGEST_BAR = 24
RECENT = 10
TREND_ROWS = 3


class Habit(NamedTuple):
    """The kind of mistake that has cost a player most in their last ten games."""

    kind: str
    # Its mean cost a game in those, and in the ten before if there were any.
    cost: float
    cost_before: float | None
    # The costliest such move, and the handle of its game.
    example: GradedMove
    handle: str


def print_stats(screen: Screen, user: User, name: str | None, as_json: bool) -> None:
    """Show the results of every player, or of the one named, for each rule set."""
    players = stats_by_player(history.summaries(history.recent(user), screen.notice))
    if name is not None:
        players = [stats for stats in players if name_key(stats.name) == name_key(clean_name(name))]
    grades = Grades(user)
    graded = list(map(grades.latest, players))
    trends = [[grade.lost for grade in games] for games in graded]
    habits = list(map(_costliest_habit, graded))
    grades.save(prune=name is None)
    if as_json:
        rows = zip(map(_as_json, players, trends), map(_habit_json, habits), strict=True)
        screen.say(json.dumps([{**row, "habit": habit} for row, habit in rows]))
        return
    if not players:
        nobody = _("No finished games for {name}. Practice games do not count.")
        nothing = _("No finished games yet. Practice games do not count.")
        screen.explain(nothing if name is None else nobody.format(name=clean_name(name)))
    for index, (stats, lost, habit) in enumerate(zip(players, trends, habits, strict=True)):
        if index:
            screen.gap()
        screen.explain(f"{stats.name}, {stats.rules}", ACCENT)
        figures = _(
            "Games {games}, wins {wins}, mean {mean}, best {best}, "
            "Yahtzees {yahtzees}, bonus {bonus_rate}"
        )
        written = {"mean": decimal(stats.mean), "bonus_rate": percent(100 * stats.bonus_rate)}
        screen.explain(figures.format_map(_as_json(stats, lost) | written))
        _show_histogram(screen, stats.histogram())
        if lost:
            _show_trend(screen, lost)
        if habit:
            screen.explain(_describe_habit(habit))


def _costliest_habit(grades: list[Grade]) -> Habit | None:
    """Return the costliest habit in the last ten of these games, or None if there is no mistake."""
    last, before = grades[-RECENT:], grades[-2 * RECENT : -RECENT]

    def mean_cost(kind: str, games: list[Grade]) -> float | None:
        return _mean([game.habits[kind].total if kind in game.habits else 0.0 for game in games])

    if not (kinds := sorted({kind for game in last for kind in game.habits})):
        return None
    kind = max(kinds, key=lambda kind: mean_cost(kind, last) or 0)
    worst = max((game for game in last if kind in game.habits), key=lambda g: g.habits[kind].worst)
    review, index = review_of(worst.played), worst.habits[kind].worst_index
    if not review or index >= len(review.moves):
        return None
    cost, cost_before = mean_cost(kind, last) or 0, mean_cost(kind, before)
    return Habit(kind, cost, cost_before, review.moves[index], worst.played.listing.handle)


def _describe_habit(habit: Habit) -> str:
    move, game = habit.example, habit.example.game
    cost = _("{cost} points a game").format(cost=decimal(habit.cost))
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


def _habit_json(habit: Habit | None) -> dict[str, object] | None:
    if not habit:
        return None
    move = habit.example
    example = {
        "handle": habit.handle,
        "turn": move.turn,
        "dice": move.game.dice,
        "rolls_left": move.game.rolls_left,
        "lost": move.lost,
        "played": move_json(move.played),
        "best": move_json(move.best),
    }
    return {
        "kind": habit.kind,
        "cost": habit.cost,
        "cost_before": habit.cost_before,
        "example": example,
    }


def _last_and_before(lost: list[float]) -> tuple[list[float], list[float]]:
    """Return the figures of the last ten games, and those of the ten before."""
    return lost[-RECENT:], lost[-2 * RECENT : -RECENT]


def _mean(figures: list[float]) -> float | None:
    return sum(figures) / len(figures) if figures else None


def _show_trend(screen: Screen, lost: list[float]) -> None:
    """Show the points given away in recent games, as means and as a bar for each game."""
    last, before = _last_and_before(lost)
    told = _("Points given away a game: {last}.")
    if before:
        told = _(
            "Points given away a game: {last} in the last {count}, {before} in the {more} before."
        )
    means = {"last": decimal(_mean(last) or 0), "before": decimal(_mean(before) or 0)}
    screen.explain(told.format(count=len(last), more=len(before), **means))
    if screen.brief or len(lost) < 2:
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


def _as_json(stats: PlayerStats, lost: list[float]) -> dict[str, object]:
    last, before = _last_and_before(lost)
    return {
        "name": stats.name,
        "rules": stats.rules,
        "games": stats.games,
        "wins": stats.wins,
        "mean": stats.mean,
        "best": max(stats.scores),
        "yahtzees": stats.yahtzees,
        "bonus_rate": stats.bonus_rate,
        "histogram": [
            {"from": band[0], "to": band[-1], "games": games}
            for band, games in stats.histogram().items()
        ],
        "lost": lost,
        "lost_last_ten": _mean(last),
        "lost_ten_before": _mean(before),
    }
