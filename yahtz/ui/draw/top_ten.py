"""Shows a top-score table."""

from collections.abc import Sequence
from itertools import zip_longest

from yahtz.language import _
from yahtz.names import printable
from yahtz.store.scores.entries import NAME_BYTES, Entry
from yahtz.store.scores.top_ten import current_top_ten
from yahtz.ui.terminal.screen import ACCENT, GOOD, Screen
from yahtz.ui.terminal.text import left, width

HALF = 39


def show_top_ten(
    screen: Screen, ranking: Sequence[Entry], new: Sequence[Entry] = (), dates: bool = False
) -> None:
    screen.say(_("TOP TEN"), ACCENT)
    if not ranking:
        screen.say(_("The table is empty."))
    rows = []
    for rank, entry in enumerate(ranking, start=1):
        # By identity: an older entry can equal a new one in every field.
        is_new = any(entry is other for other in new)
        date = f" {entry.date}" if dates else ""
        if screen.brief:
            rows.append(f"{rank}. {entry.name} {entry.score}{date}" + f", {_('new')}" * is_new)
        else:
            line = f"{rank:2}. {left(entry.name, NAME_BYTES)}{entry.score:5}{date}"
            line = left(line + f" < {_('new')}" * is_new, max(HALF, width(line)))
            rows.append(screen.paint(line, GOOD if is_new else ""))
    # Two columns keep the final board in view above a long ranking.
    if new and screen.is_terminal and screen.columns >= 2 * HALF and not screen.brief:
        rows = list(map("".join, zip_longest(rows[:5], rows[5:], fillvalue="")))
    screen.draw(rows)


def print_scores(screen: Screen, rules_name: str, named_path: str | None, as_json: bool) -> None:
    path, ranking = current_top_ten(rules_name, named_path)
    if as_json:
        import json

        rows = [
            {"rank": rank, "name": name, "score": score, "date": date.isoformat()}
            for rank, (name, score, date) in enumerate(ranking, start=1)
        ]
        screen.say(json.dumps(rows))
        return
    show_top_ten(screen, ranking, dates=screen.columns > 40)
    if screen.is_terminal:
        screen.say(_("Kept in {path}").format(path=printable(path)))
