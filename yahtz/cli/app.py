"""Starts a command that asks questions: checks its options, and opens its console and saver."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from typing import Any

import click

from yahtz.cli.screen import open_screen
from yahtz.files.safe import check_name_is_free
from yahtz.play.app import App, Options
from yahtz.play.start import play_new_game
from yahtz.play.takeover import giving_way
from yahtz.record import make_seats
from yahtz.rules.base import Rules
from yahtz.signals import noting_signals
from yahtz.store.saver import Saver
from yahtz.terminal.console import Console, JsonConsole, LineConsole
from yahtz.terminal.device import is_terminal
from yahtz.terminal.lines import LineInput
from yahtz.terminal.screen import Screen
from yahtz.terminal.waits import retrying_in_waits
from yahtz.user import User


def checked(rules: Rules, options: Options, friends: int = 0) -> Options:
    """Return the options, or raise UsageError if they do not go together under these rules.

    `friends` is the number of seats kept for people who will join.
    """
    if options.seed is not None and options.dice is not None:
        raise click.UsageError("--seed and --dice both fix the dice; give only one.")
    if options.real_dice and (options.seed is not None or options.dice is not None):
        raise click.UsageError("With --real-dice you roll the dice; leave out --seed and --dice.")
    if rules.most_seats == 1 and (len(options.players) > 1 or options.computers or friends):
        raise click.UsageError(f"{rules.name} is a game for one player.")
    if options.as_json and (options.real_dice or not (options.players or options.computers)):
        raise click.UsageError("A bot needs --player NAME with --json, and has no --real-dice.")
    if len(options.players + options.computers) + friends > rules.most_seats:
        raise click.UsageError(f"There are at most {rules.most_seats} seats.")
    return options


def start_new_game(user: User, rules: Rules, **given: Any) -> None:
    """Play a game. A bot is asked no opening questions, and gets no menu in `reveal`."""
    options = checked(rules, Options(**given))
    with open_app(user, options) as app:
        dice = options.dice_source()
        if app.is_bot:
            play_new_game(app, rules, dice, make_seats(options.players, options.computers))
        elif rules.has_levels:
            from yahtz.reveal.start import play_reveal

            play_reveal(app, dice)
        else:
            play_new_game(app, rules, dice)


@contextmanager
def open_app(user: User, options: Options) -> Iterator[App]:
    """Take the terminal or the pipes for a command. On leaving, save all that can be saved."""
    if options.as_json and options.tutor:
        raise click.UsageError("The tutor is for people. Leave out --tutor or --json.")
    screen = open_screen(user, options.brief, options.lang, options.color)
    with noting_signals(), screen, _open_console(screen, options) as console:
        if options.record:
            check_name_is_free(options.record)
        saver = Saver(user, screen.notice, console.at_terminal)
        with retrying_in_waits(saver.flush), giving_way(saver), closing(saver):
            yield App(user, options, console, saver)


@contextmanager
def _open_console(screen: Screen, options: Options) -> Iterator[Console]:
    """Yield a console that reads single keys at a terminal, and whole lines anywhere else."""
    if options.as_json:
        yield JsonConsole(screen, _line_input(sys.stdin), options.strict)
    elif options.line or not (screen.is_terminal and is_terminal(sys.stdin)):
        yield LineConsole(screen, _line_input(sys.stdin), options.strict)
    else:
        from yahtz.terminal.key_console import open_key_console

        with open_key_console(screen) as console:
            yield console


# A guest's menu opens one console after another, and none may lose lines that the last had read.
_line_input = lru_cache(maxsize=1)(LineInput)
