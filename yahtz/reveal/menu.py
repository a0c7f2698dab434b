"""The picture game's menu and status bar, and the lists and options inside its commands."""

from collections.abc import Sequence

from yahtz.draw.board import signed
from yahtz.language import _
from yahtz.reveal.state import RevealState, library_name
from yahtz.terminal.keys import DOWN, ENTER, ESC, UP
from yahtz.terminal.screen import ACCENT, Screen
from yahtz.terminal.text import left, width, wrap

STATUS_STYLE = "97;44"


def show_menu(state: RevealState, names: dict[str, str], is_known: bool) -> None:
    """Show the commands and the status bar. --brief does not read out a menu that `is_known`."""
    screen, (level, percent) = state.screen, state.progress.standing
    status = _("Level {level}, {percent}, library: {library}").format(
        level=level, percent=signed(percent), library=library_name(state.library.path)
    )
    if screen.brief:
        commands = " ".join(f"{key} {name}." for key, name in names.items())
        screen.say(_("Menu. ? reads its commands.") if is_known else commands)
        screen.say(status + ".")
    else:
        longest = max(map(width, names.values())) + 3
        items = [f" {screen.paint(key, ACCENT)}  {left(names[key], longest)}" for key in names]
        bar_width = 2 * (longest + 4)
        screen.gap()
        screen.draw(map(str.__add__, items[:5], items[5:]) if bar_width < screen.columns else items)
        bar = left(f" {status}", min(bar_width, screen.columns))
        screen.draw([screen.paint(bar, STATUS_STYLE)])
    if state.game:
        screen.explain(_("A game is in progress. Command 2 returns to it."))


def ask_command(state: RevealState, names: dict[str, str]) -> str:
    """Return the chosen command's digit, or ? or P for the menu again. Arrows step through it."""
    keys, reached = list(names), None
    while True:
        typed = "" if reached is None else f"{keys[reached]} {names[keys[reached]]} "
        answer = state.answer(_("Your choice (0-9)?"), typed, special=(UP, DOWN, ENTER))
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
            state.console.refuse(_("Please choose a command from 0 to 9."))


def show_numbered(screen: Screen, lines: Sequence[str]) -> None:
    for number, line in enumerate(lines, start=1):
        if screen.brief:
            screen.say(f"{number}. {line}")
        else:
            first, *rest = wrap(line, screen.columns - 5)
            screen.draw([f"{screen.paint(f'{number:2}', ACCENT)}  {first}"])
            screen.draw(f"    {more}" for more in rest)


def numbered_index(answer: str, count: int) -> int | None:
    """Return the index of the item whose number is the answer, or None if there is none."""
    return next((index for index in range(count) if answer == str(index + 1)), None)


def marked_letter(option: str) -> str:
    """Return the key of an option such as `[L]oad`, which changes with the language."""
    return option.partition("[")[2][0].lower()
