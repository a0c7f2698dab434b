"""`yahtz scores`: the top ten as it stands."""

import json

from yahtz.language import _
from yahtz.names import printable
from yahtz.reach import guest
from yahtz.rules.base import Rules
from yahtz.store.scores.top_ten import current_top_ten
from yahtz.ui.draw.top_ten import show_top_ten
from yahtz.ui.terminal.screen import Screen


def print_scores(screen: Screen, rules: Rules, named_path: str | None, as_json: bool) -> None:
    path, ranking = current_top_ten(rules, named_path, screen.notice)
    if as_json:
        rows = [
            {"rank": rank, "name": name, "score": score, "date": date.isoformat()}
            for rank, (name, score, date) in enumerate(ranking, start=1)
        ]
        screen.say(json.dumps(rows))
        return
    show_top_ten(screen, ranking, dates=screen.columns > 40)
    if screen.is_terminal and not guest():
        screen.say(_("Kept in {path}").format(path=printable(path)))
