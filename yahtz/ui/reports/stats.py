"""`yahtz stats`: results per player, with charts of the scores and of the points given away."""

import json
import math

from yahtz.language import _, decimal, percent
from yahtz.names import clean_name, name_key
from yahtz.store.records import history
from yahtz.store.stats import Grades, PlayerStats, stats_by_player
from yahtz.ui.terminal.screen import ACCENT, GOOD, Screen
from yahtz.user import User

LONGEST_BAR = 24


RECENT = 10
TREND_ROWS = 3


def print_stats(screen: Screen, user: User, name: str | None, as_json: bool) -> None:
    """Show the results of every player, or of the one named, for each rule set."""
    players = stats_by_player(history.summaries(history.recent(user), screen.notice))
    if name is not None:
        players = [stats for stats in players if name_key(stats.name) == name_key(clean_name(name))]
    grades = Grades(user)
    trends = list(map(grades.given_away, players))
    grades.save(prune=name is None)
    if as_json:
        screen.say(json.dumps(list(map(_as_json, players, trends))))
        return
    if not players:
        nobody = _("No finished games for {name}. Practice games do not count.")
        nothing = _("No finished games yet. Practice games do not count.")
        screen.explain(nothing if name is None else nobody.format(name=clean_name(name)))
    for index, (stats, lost) in enumerate(zip(players, trends, strict=True)):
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
