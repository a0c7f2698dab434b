"""Prints the ten best scores."""

from collections.abc import Sequence
from itertools import zip_longest

from yahtz.language import _
from yahtz.store.entries import NAME_BYTES, Entry, is_among
from yahtz.terminal.screen import ACCENT, GOOD, Screen
from yahtz.terminal.text import left, width

COLUMN_WIDTH = 39


def show_top_ten(
    screen: Screen, ranking: Sequence[Entry], new: Sequence[Entry] = (), dates: bool = False
) -> None:
    """Print the ranking, marking the entries that are in `new`, and with their dates if asked."""
    screen.say(_("TOP TEN"), ACCENT)
    if not ranking:
        screen.say(_("The top ten is empty."))
    rows = []
    for rank, entry in enumerate(ranking, start=1):
        is_new = is_among(entry, new)
        date = f" {entry.date}" if dates else ""
        if screen.brief:
            rows.append(f"{rank}. {entry.name} {entry.score}{date}" + f", {_('new')}" * is_new)
        else:
            line = f"{rank:2}. {left(entry.name, NAME_BYTES)}{entry.score:5}{date}"
            line = left(line + f" < {_('new')}" * is_new, max(COLUMN_WIDTH, width(line)))
            rows.append(screen.paint(line, GOOD if is_new else ""))
    # Two columns keep the final board in view above a long ranking.
    if new and screen.is_terminal and screen.columns >= 2 * COLUMN_WIDTH and not screen.brief:
        rows = list(map("".join, zip_longest(rows[:5], rows[5:], fillvalue="")))
    screen.draw(rows)
