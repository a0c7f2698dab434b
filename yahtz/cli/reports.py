"""The commands that show what is stored: games, replay, scores and manual."""

from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.app import open_app
from yahtz.cli.screen import open_screen
from yahtz.play.app import Options
from yahtz.reports.history import forget_game, print_games, print_scores
from yahtz.reports.history import replay as show_replay
from yahtz.reports.manual import SECTION_OF, show_manual
from yahtz.rules import RULE_SETS
from yahtz.store.history import find_record
from yahtz.user import User


@click.command()
@click.option("--all", "show_all", is_flag=True, help="List every game, not only the latest 20.")
@click.option(
    "--forget", metavar="HANDLE", help="Delete this game, or your place in a hosted game."
)
@option.as_json
@option.look
@click.pass_obj
def games(user: User, /, show_all: bool, forget: str | None, as_json: bool, **look: Any) -> None:
    """List your games, finished or not.

    Each has a short name, its handle, which you can give to 'resume', 'replay' or 'review'.
    """
    if forget is not None:
        with open_app(user, Options(line=as_json, **look)) as app:
            forget_game(app, forget.lower(), as_json)
        return
    with open_screen(user, **look) as screen:
        print_games(screen, user, show_all, as_json)


@click.command()
@option.game
@option.look
@click.pass_obj
def replay(user: User, /, game: str | None, **look: Any) -> None:
    """Show a finished game again, move by move.

    You get the latest one, unless you give another game's file or handle. A handle is a short
    name, which the 'games' command shows.
    """
    with open_screen(user, **look) as screen:
        show_replay(screen, find_record(user, game, screen.notice))


@click.command()
@option.rules
@option.scores
@option.as_json
@option.look
@click.pass_obj
def scores(user: User, /, rules: str, scores: str | None, as_json: bool, **look: Any) -> None:
    """Show the top ten."""
    with open_screen(user, **look) as screen:
        print_scores(screen, user, RULE_SETS[rules], scores, as_json)


@click.command()
@click.argument(
    "topic",
    metavar="[TOPIC]",
    nargs=-1,
    shell_complete=lambda context, _, typed: [t for t in SECTION_OF if t.startswith(typed.lower())],
)
@click.pass_obj
def manual(user: User, /, topic: tuple[str, ...]) -> None:
    """Show the manual, or one section of it.

    TOPIC is a section's number, a word of its title, or a subject such as classic, standard,
    reveal, keys, real-dice, friends, hints, stats or photos.
    """
    with open_screen(user) as screen:
        show_manual(screen, user, " ".join(topic))
