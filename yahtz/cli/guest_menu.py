"""A guest's menu. Each choice becomes a command line."""

from collections.abc import Sequence
from contextlib import suppress

from yahtz.game import COMPUTERS
from yahtz.language import N_, _
from yahtz.play.app import App
from yahtz.rules import RULE_SETS
from yahtz.rules.base import MOST_SEATS
from yahtz.table.seats import latest_seat, seats_to_return_to
from yahtz.table.start import is_anyone_waiting
from yahtz.terminal.console import Console
from yahtz.terminal.keys import ESC
from yahtz.terminal.screen import ACCENT, Screen

# Each key's name and command line. A word in capitals is a blank, to be filled in first.
ITEMS = {
    "1": (N_("Play the classic game"), "--rules classic --player NAME"),
    "2": (N_("Play the board game"), "--rules standard --player NAME"),
    "3": (N_("Play the picture game"), "--rules reveal --player NAME"),
    "4": (N_("Play a computer"), "--rules RULES --computer LEVEL --player NAME"),
    "5": (N_("Host a table for friends"), "host --rules RULES --wait-for COUNT --player NAME"),
    "6": (N_("Join a friend's table"), "join --player NAME"),
    "7": (N_("Resume your game"), "resume"),
    "8": (N_("Review your last game"), "review"),
    "9": (N_("See your stats"), "stats"),
    "0": (N_("See the top ten"), "scores --rules ANY_RULES"),
    "A": (N_("Play your last game again"), "again"),
    "D": (N_("Try your costliest moves again"), "review --drill"),
    "T": (N_("Return to your table"), "resume SEAT"),
    "G": (N_("List your games"), "games"),
    "F": (N_("Forget a game"), "games --forget HANDLE"),
    "Q": (N_("Leave"), ""),
}
# The key that stands for each command that a message may mention.
COMMAND_KEYS = {line: key for key, (_name, line) in ITEMS.items()} | {"": "1", "host": "5"}
# The question for each blank that is filled from a list, and that list.
CHOICES = {
    "RULES": (N_("Which game"), [name for name, one in RULE_SETS.items() if one.most_seats > 1]),
    "ANY_RULES": (N_("Which game"), list(RULE_SETS)),
    "LEVEL": (N_("Which computer"), list(COMPUTERS)),
    "COUNT": (N_("How many friends"), [str(count) for count in range(1, MOST_SEATS)]),
}


class WentBack(Exception):
    """The guest left a question unanswered, and is back at the menu."""


def greet(app: App) -> None:
    """Show the menu, and say so if a friend is waiting at one of the guest's tables."""
    _show_menu(app.screen, app.user.guest_name)
    seat = latest_seat(seats_to_return_to(app.saver))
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
                _name, line = ITEMS[key.upper()]
                return [_fill_in(app, word) if word.isupper() else word for word in line.split()]
    return None


def _show_menu(screen: Screen, name: str) -> None:
    screen.gap()
    screen.say(f"YAHTZ: {name}", ACCENT)
    for key, (item, _line) in ITEMS.items():
        drawn = f" {screen.paint(key, ACCENT)}  {_(item)}"
        screen.say(f"{key} {_(item)}." if screen.brief else drawn)


def _fill_in(app: App, blank: str) -> str:
    """Return what stands for a blank in a command line. Raise WentBack if there is nothing."""
    if blank == "NAME":
        return app.user.guest_name
    if blank in CHOICES:
        return _ask_choice(app.console, *CHOICES[blank])
    if blank == "HANDLE":
        if handle := app.console.text(_("The handle of the game to forget (G lists them)?"), True):
            return handle
    # The only blank left is SEAT.
    elif seat := latest_seat(seats_to_return_to(app.saver)):
        return seat.handle
    else:
        app.screen.explain(_("You have no seat at a table."))
    raise WentBack


def _ask_choice(console: Console, what: str, choices: Sequence[str]) -> str:
    """Ask for one of the choices by its number, and return it. ESC raises WentBack."""
    numbered = {str(number): choice for number, choice in enumerate(choices, start=1)}
    offered = ", ".join(key if key == one else f"{key} {one}" for key, one in numbered.items())
    question = _("{what} ({offered})?").format(what=_(what), offered=offered)
    while (answer := console.answer(question)) not in numbered:
        if answer == ESC:
            raise WentBack
        console.refuse(_("Please give a number from 1 to {most}, or Q.").format(most=len(choices)))
    return numbered[answer]
