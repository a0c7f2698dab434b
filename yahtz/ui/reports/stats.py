"""`yahtz stats`: results per player, with a chart."""

import json

from yahtz.language import _
from yahtz.store.records import history
from yahtz.store.records.stats import Tally, tallies
from yahtz.ui.terminal.screen import ACCENT, GOOD, Screen

LONGEST_BAR = 24


def print_stats(screen: Screen, as_json: bool) -> None:
    games = history.summaries(history.recent(), screen.notice)
    players = tallies(summary for _listing, summary in games)
    if as_json:
        screen.say(json.dumps(list(map(_as_json, players))))
        return
    if not players:
        screen.explain(_("No finished games yet. Practice games do not count."))
    for index, tally in enumerate(players):
        if index:
            screen.gap()
        screen.explain(f"{tally.name}, {tally.rules}", ACCENT)
        figures = _(
            "Games {games}, wins {wins}, mean {mean:.1f}, best {best}, "
            "Yahtzees {yahtzees}, bonus {bonus_rate:.0%}"
        )
        screen.explain(figures.format_map(_as_json(tally)))
        _chart(screen, tally.histogram())


def _chart(screen: Screen, histogram: dict[range, int]) -> None:
    most = max(histogram.values())
    for band, games in histogram.items():
        if not screen.brief:
            bar = ("▇" if screen.rich else "#") * -(-games * LONGEST_BAR // max(most, LONGEST_BAR))
            screen.say(f"{band[0]:4}-{band[-1]:<4}{games:5} {screen.paint(bar, GOOD)}".rstrip())
        elif games:
            screen.say(f"{band[0]}-{band[-1]}: {games}.")


def _as_json(tally: Tally) -> dict[str, object]:
    return {
        "name": tally.name,
        "rules": tally.rules,
        "games": tally.games,
        "wins": tally.wins,
        "mean": tally.mean,
        "best": max(tally.scores),
        "yahtzees": tally.yahtzees,
        "bonus_rate": tally.bonus_rate,
        "histogram": [
            {"from": band[0], "to": band[-1], "games": games}
            for band, games in tally.histogram().items()
        ],
    }
