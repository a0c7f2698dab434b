"""A guest's menu. Each choice becomes a command line."""

from collections.abc import Sequence
from contextlib import suppress

from yahtz.game import COMPUTERS
from yahtz.language import N_, _
from yahtz.play.app import App
from yahtz.rules import RULE_SETS
from yahtz.rules.base import MOST_SEATS
from yahtz.table.seats import latest_seat, saved_seats
from yahtz.table.start import is_anyone_waiting
from yahtz.terminal.console import Console
from yahtz.terminal.keys import ESC
from yahtz.terminal.screen import ACCENT, Screen

ITEMS = {
    "1": N_("Play the classic game"),
    "2": N_("Play the board game"),
    "3": N_("Play the picture game"),
    "4": N_("Play a computer"),
    "5": N_("Host a table for friends"),
    "6": N_("Join a friend's table"),
    "7": N_("Resume your game"),
    "8": N_("Review your last game"),
    "9": N_("See your stats"),
    "0": N_("See the top ten"),
    "A": N_("Play your last game again"),
    "D": N_("Try your costliest moves again"),
    "T": N_("Return to your table"),
    "G": N_("List your games"),
    "F": N_("Forget a game"),
    "Q": N_("Leave"),
}
# The commands that messages mention, and the key that stands for each.
COMMAND_KEYS = {
    "": "1",
    "host": "5",
    "resume": "7",
    "review": "8",
    "stats": "9",
    "again": "A",
    "games": "G",
    "review --drill": "D",
}
MULTIPLAYER_RULES = [name for name, rules in RULE_SETS.items() if rules.most_seats > 1]


class WentBack(Exception):
    """The guest left a question unanswered, and is back at the menu."""


def greet(app: App) -> None:
    """Show the menu, and say so if a friend is waiting at one of the guest's tables."""
    _show_menu(app.screen, app.user.guest_name)
    seat = latest_seat(saved_seats(app.user, app.screen.notice))
    if seat and not app.saver.locks.is_held_elsewhere(seat.lock_name) and is_anyone_waiting(seat):
        app.screen.explain(_("A friend is waiting at your table. T takes you back to it."), ACCENT)


def ask_command(app: App) -> list[str] | None:
    """Return the command line for the guest's next choice, or None if they leave.

    The menu is shown again only on request, so that the last command's result stays in view.
    """
    console = app.console
    while (key := console.answer(_("Your choice (0-9, A or Q)?"))) != ESC:
        if key == "?":
            _show_menu(app.screen, app.user.guest_name)
        elif key.upper() not in ITEMS:
            console.refuse(_("Please choose a key from the menu. ? shows it."))
        else:
            with suppress(WentBack):
                return _command_line(app, key.upper())
    return None


def _show_menu(screen: Screen, name: str) -> None:
    screen.gap()
    screen.say(f"YAHTZ: {name}", ACCENT)
    for key, item in ITEMS.items():
        screen.say(
            f"{key} {_(item)}." if screen.brief else f" {screen.paint(key, ACCENT)}  {_(item)}"
        )


def _command_line(app: App, key: str) -> list[str]:
    """Return the arguments for a menu key, asking for any rules, computer or count it needs."""
    console, player = app.console, f"--player={app.user.guest_name}"

    def rules(among: Sequence[str]) -> str:
        return "--rules=" + _ask_choice(console, _("Which game"), among)

    if key in "123":
        return [f"--rules={list(RULE_SETS)[int(key) - 1]}", player]
    if key == "4":
        game = rules(MULTIPLAYER_RULES)
        return [game, "--computer=" + _ask_choice(console, _("Which computer"), COMPUTERS), player]
    if key == "5":
        game, counts = rules(MULTIPLAYER_RULES), [str(count) for count in range(1, MOST_SEATS)]
        count = _ask_choice(console, _("How many friends"), counts)
        return ["host", game, f"--wait-for={count}", player]
    if key == "6":
        return ["join", player]
    if key == "0":
        return ["scores", rules(list(RULE_SETS))]
    if key == "T":
        if seat := latest_seat(saved_seats(app.user, app.screen.notice)):
            return ["resume", seat.handle]
        console.screen.explain(_("You have no seat at a table."))
        raise WentBack
    if key == "F":
        if handle := console.text(_("The handle of the game to forget (G lists them)?"), True):
            return ["games", f"--forget={handle}"]
        raise WentBack
    return next(line.split() for line, its_key in COMMAND_KEYS.items() if its_key == key)


def _ask_choice(console: Console, what: str, choices: Sequence[str]) -> str:
    """Ask for one of the choices by its number, and return it. ESC raises WentBack."""
    numbered = {str(number): choice for number, choice in enumerate(choices, start=1)}
    offered = ", ".join(key if key == one else f"{key} {one}" for key, one in numbered.items())
    question = _("{what} ({offered})?").format(what=what, offered=offered)
    while (answer := console.answer(question)) not in numbered:
        if answer == ESC:
            raise WentBack
        console.refuse(_("Please give a number from 1 to {most}, or Q.").format(most=len(choices)))
    return numbered[answer]
