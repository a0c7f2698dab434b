"""The commands that start a game at one keyboard: reveal and again."""

from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.app import checked, open_app, start_new_game
from yahtz.play.app import Options
from yahtz.play.start import header_to_repeat, options_to_go_on, play_new_game
from yahtz.reveal.start import play_reveal
from yahtz.rules import RULE_SETS
from yahtz.user import User


@click.command()
@option.one_player
@option.tutor
@option.play
@click.pass_obj
def reveal(user: User, /, **given: Any) -> None:
    """Play the picture game of 1994.

    It is a game for one. The better you score, the clearer the picture becomes.
    """
    start_new_game(user, RULE_SETS["reveal"], **given)


@click.command()
@option.tutor
@option.play
@click.pass_obj
def again(user: User, /, **given: Any) -> None:
    """Start a new game with the same players, rules and tutor as the last.

    The players take it in turn to go first.
    """
    with open_app(user, Options(**given)) as app:
        header = header_to_repeat(app)
        rules, (first, *others) = RULE_SETS[header.rules.name], header.seats
        options = options_to_go_on(app, header)._replace(
            players=(first.name,), tutor=app.has_tutor(header)
        )
        app = app._replace(options=checked(rules, options))
        dice = app.options.dice_source(otherwise=header.dice.for_next_game(0))
        if rules.has_levels:
            play_reveal(app, dice, start_at_once=True)
        else:
            play_new_game(app, rules, dice, [*others, first])
