"""The answer to `?`."""

from collections.abc import Sequence

from yahtz.language import _
from yahtz.rules.base import Rules
from yahtz.ui.terminal.console import Console
from yahtz.ui.terminal.screen import ACCENT, Screen
from yahtz.ui.terminal.text import left, width, wrap


def list_keys(console: Console, rules: Rules, aids: Sequence[tuple[str, str]] = ()) -> None:
    keys = [
        ("0-5", _("how many dice to reroll; 0 stops and scores")),
        ("1-5", _("then which dice, by the numbers above them; A is all five")),
    ]
    if not rules.automatic:
        keys.append((_("a letter"), _("fills the box that shows it")))
    keys += aids
    if console.single_keys:
        keys.append((_("Backspace"), _("takes back a die, then the count")))
    keys += [
        *looking_keys(),
        (_("ESC or Q"), _("halts the game")),
    ]
    show_keys(console.screen, keys)


def looking_keys() -> list[tuple[str, str]]:
    return [
        ("I", _("tells just your dice, open boxes and subtotal")),
        ("P", _("prints the board again")),
    ]


def show_keys(screen: Screen, keys: Sequence[tuple[str, str]]) -> None:
    indent = max(width(key) for key, _meaning in keys) + 2
    for key, meaning in keys:
        if screen.brief:
            screen.say(f"{key}: {meaning}.")
            continue
        first, *rest = wrap(meaning, screen.columns - indent - 3)
        screen.say(f"  {screen.paint(left(key, indent), ACCENT)}{first}")
        screen.draw(" " * (indent + 2) + line for line in rest)
