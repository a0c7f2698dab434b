"""Draws the menu and its status bar, and takes a command."""

from yahtz.language import N_, _
from yahtz.ui.draw.board import signed
from yahtz.ui.reveal.libraries import library_name
from yahtz.ui.reveal.visit import Visit
from yahtz.ui.terminal.console import Console
from yahtz.ui.terminal.keys import DOWN, ENTER, ESC, UP
from yahtz.ui.terminal.screen import ACCENT
from yahtz.ui.terminal.text import left, width

COMMANDS = {
    "1": N_("Play a new game"),
    "2": N_("Return to the game"),
    "3": N_("See current picture"),
    "4": N_("See previous pictures"),
    "5": N_("See the high scores"),
    "6": N_("Load another library"),
    "7": N_("Load/Save game"),
    "8": N_("About"),
    "9": N_("Setup"),
    "0": N_("Exit"),
}
STATUS_STYLE = "97;44"


def show_menu(visit: Visit) -> None:
    screen, (level, percent) = visit.screen, visit.campaign.progress.standing
    status = _("Level {level}, {percent}, library: {library}").format(
        level=level, percent=signed(percent), library=library_name(visit.library.path)
    )
    if screen.brief:
        screen.say(" ".join(f"{key} {_(name)}." for key, name in COMMANDS.items()))
        screen.say(status + ".")
    else:
        item_width = max(width(_(name)) for name in COMMANDS.values()) + 3
        items = [
            f" {screen.paint(key, ACCENT)}  {left(_(name), item_width)}"
            for key, name in COMMANDS.items()
        ]
        bar_width = 2 * (item_width + 4)
        screen.gap()
        screen.draw(map(str.__add__, items[:5], items[5:]) if bar_width < screen.columns else items)
        screen.draw(
            [screen.paint(left(f" {status}", min(bar_width, screen.columns)), STATUS_STYLE)]
        )
    if visit.live:
        screen.explain(_("A game is in progress. Command 2 returns to it."))


def ask_command(console: Console) -> str:
    """A digit, or ? for the menu again. The arrows step through the commands."""
    keys, reached = list(COMMANDS), None
    while True:
        typed = "" if reached is None else f"{keys[reached]} {_(COMMANDS[keys[reached]])} "
        answer = console.answer(_("Your choice (0-9)?"), typed, special=(UP, DOWN, ENTER))
        if answer == DOWN:
            reached = 0 if reached is None else (reached + 1) % len(keys)
        elif answer == UP:
            reached = ((reached or 0) - 1) % len(keys)
        elif answer == ENTER:
            if reached is not None:
                return keys[reached]
        elif answer in (*keys, "?", "p", ESC):
            return "0" if answer == ESC else answer
        else:
            reached = None
            console.refuse(_("Please choose a command from 0 to 9."))
