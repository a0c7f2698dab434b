"""The commands that play at one keyboard: reveal, resume and again."""

from typing import Any

import click

from yahtz.cli import options as option
from yahtz.cli.app import checked, open_app, start_new_game
from yahtz.cli.unfinished import find_unfinished
from yahtz.play.app import Options
from yahtz.play.start import (
    correct_finished_game,
    header_to_repeat,
    play_new_game,
    resume_game,
    use_stored_scores,
)
from yahtz.reveal.start import play_reveal, resume_reveal
from yahtz.rules import RULE_SETS
from yahtz.table.seats import SavedSeat
from yahtz.table.start import return_to_table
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
@option.game
@option.player_option("In a hosted game, say who you are, if friends share this account.")
@option.tutor
@option.hints
@option.look
@option.scores
@option.answers
@option.bot
@click.pass_obj
def resume(user: User, /, game: str | None, **given: Any) -> None:
    """Go on with an unfinished game.

    You get the latest one, unless you give another game's file or handle. A handle is a short
    name, which the 'games' command shows.

    Give the handle of a finished --real-dice game to reopen it and correct its entries.
    """
    with open_app(user, Options(**given)) as app:
        found = find_unfinished(app, game)
        if isinstance(found, SavedSeat):
            if app.options.tutor:
                raise click.UsageError("That game is at a table, which has no --tutor.")
            return_to_table(app, found)
        elif found.record.ended:
            correct_finished_game(app, found)
        else:
            header = found.record.header
            go_on = resume_reveal if header.rules.has_levels and not app.is_bot else resume_game
            use_stored_scores(app, header)
            go_on(app, found)


@click.command()
@option.tutor
@option.play
@click.pass_obj
def again(user: User, /, **given: Any) -> None:
    """Start a new game with the same players and rules as the last.

    The players take it in turn to go first.
    """
    with open_app(user, Options(**given)) as app:
        header = header_to_repeat(app)
        rules, (first, *others) = RULE_SETS[header.rules.name], header.seats
        use_stored_scores(app, header)
        app.options = checked(rules, app.options._replace(players=(first.name,)))
        dice = app.options.dice_source(otherwise=header.dice.for_next_game(0))
        if rules.has_levels:
            play_reveal(app, dice, start_at_once=True)
        else:
            play_new_game(app, rules, dice, [*others, first])
