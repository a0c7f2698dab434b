"""Bare `yahtz`, which starts a game under any of the rule sets."""

from typing import Any

from yahtz.cli.app import checked, open_app
from yahtz.play.app import Options
from yahtz.play.start import play_new_game
from yahtz.record import make_seats
from yahtz.rules.base import Rules
from yahtz.user import User


def start_new_game(user: User, rules: Rules, is_bot: bool, **given: Any) -> None:
    """Play a game. A bot is asked no opening questions, and gets no menu in `reveal`."""
    options = Options(**given)
    with open_app(user, checked(rules, options, is_bot), is_bot) as app:
        dice = options.dice_source()
        if is_bot:
            play_new_game(app, rules, dice, make_seats(options.players, options.computers))
        elif rules.has_levels:
            from yahtz.reveal.start import play_reveal

            play_reveal(app, dice)
        else:
            play_new_game(app, rules, dice)
