"""Checks the options of a command that asks questions, and opens its console and its saver."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache

import click

from yahtz.cli.screen import open_screen
from yahtz.files.safe import check_name_is_free
from yahtz.play.app import App, Options
from yahtz.rules.base import Rules
from yahtz.store.saver import Saver
from yahtz.terminal.console import Console, JsonConsole, LineConsole
from yahtz.terminal.device import is_terminal
from yahtz.terminal.lines import LineInput
from yahtz.terminal.screen import Screen
from yahtz.user import User


def checked(rules: Rules, options: Options, is_bot: bool = False, friends: int = 0) -> Options:
    """Return the options, or raise UsageError if they do not go together under these rules.

    `friends` is the number of seats kept for people who will join.
    """
    if options.seed is not None and options.dice is not None:
        raise click.UsageError("--seed and --dice both fix the dice; give only one.")
    if options.real_dice and (options.seed is not None or options.dice is not None):
        raise click.UsageError("With --real-dice you roll the dice; leave out --seed and --dice.")
    if rules.most_seats == 1 and (len(options.players) > 1 or options.computers or friends):
        raise click.UsageError(f"{rules.name} is a game for one player.")
    if is_bot and (options.real_dice or not (options.players or options.computers)):
        raise click.UsageError("A bot needs --player NAME with --json, and has no --real-dice.")
    if len(options.players + options.computers) + friends > rules.most_seats:
        raise click.UsageError(f"There are at most {rules.most_seats} seats.")
    return options


@contextmanager
def open_app(user: User, options: Options, is_bot: bool = False) -> Iterator[App]:
    """Take the terminal or the pipes for a command. On leaving, save all that can be saved."""
    if is_bot and options.tutor:
        raise click.UsageError("The tutor is for people. Leave out --tutor or --json.")
    screen = open_screen(user, options.brief, options.lang, options.color)
    with screen, _open_console(screen, options, is_bot) as console, ExitStack() as stack:
        if options.record:
            check_name_is_free(options.record)
        # A script has nobody to tell, so there the signal simply ends the run.
        if console.at_terminal:
            from yahtz.play.takeover import giving_way

            stack.enter_context(giving_way())
        saver = stack.enter_context(closing(Saver(user, screen.notice, console.at_terminal)))
        yield App(user, options, console, saver, is_bot)


@contextmanager
def _open_console(screen: Screen, options: Options, is_bot: bool) -> Iterator[Console]:
    """Yield a console that reads single keys at a terminal, and whole lines anywhere else."""
    if is_bot:
        yield JsonConsole(screen, _line_input(sys.stdin), options.strict)
    elif options.line or not (screen.is_terminal and is_terminal(sys.stdin)):
        yield LineConsole(screen, _line_input(sys.stdin), options.strict)
    else:
        from yahtz.terminal.key_console import open_key_console

        with open_key_console(screen) as console:
            yield console


# A guest's menu opens one console after another, and none may lose lines that the last had read.
_line_input = lru_cache(maxsize=1)(LineInput)
