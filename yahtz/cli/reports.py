"""The commands that show what is stored: games, replay, scores and manual."""

from typing import Any

import click

from yahtz.cli import options as option
from yahtz.rules import RULE_SETS
from yahtz.store.records.history import find_record
from yahtz.ui.app import Options, open_app, open_screen
from yahtz.ui.reports.history import forget_game, print_games, print_scores
from yahtz.ui.reports.history import replay as show_replay
from yahtz.ui.reports.manual import show_manual
from yahtz.user import User


@click.command()
@click.option("--all", "show_all", is_flag=True, help="List every game, not only the latest 20.")
@click.option("--forget", metavar="HANDLE", help="Delete this game, or this seat at a table.")
@option.as_json
@option.look
@click.pass_obj
def games(user: User, /, show_all: bool, forget: str | None, as_json: bool, **look: Any) -> None:
    """List past and unfinished games."""
    if forget is not None:
        with open_app(user, Options(as_json=as_json, **look)) as app:
            forget_game(app, forget.lower())
        return
    with open_screen(user, Options(**look)) as screen:
        print_games(screen, user, show_all, as_json)


@click.command()
@option.game
@option.look
@click.pass_obj
def replay(user: User, /, game: str | None, **look: Any) -> None:
    """Show the latest finished game again, or this one."""
    with open_screen(user, Options(**look)) as screen:
        show_replay(screen, find_record(user, game, screen.notice))


@click.command()
@option.rules
@option.scores
@option.as_json
@option.look
@click.pass_obj
def scores(user: User, /, rules: str, scores: str | None, as_json: bool, **look: Any) -> None:
    """Show the top ten."""
    with open_screen(user, Options(**look)) as screen:
        print_scores(screen, user, RULE_SETS[rules], scores, as_json)


@click.command()
@click.pass_obj
def manual(
    user: User,
    /,
) -> None:
    """Show the manual: rules, keys and files."""
    with open_screen(user, Options()) as screen:
        show_manual(screen, user)
