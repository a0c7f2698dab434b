"""One game, from the title to the top ten."""

import datetime

from yahtz.game import Game, new_game
from yahtz.language import _
from yahtz.rules.base import Rules
from yahtz.store.score_table import new_entry
from yahtz.store.top_scores import TopScores
from yahtz.ui.console import open_console
from yahtz.ui.loop import play_out
from yahtz.ui.narrator import Narrator
from yahtz.ui.opening import seat_players, show_title
from yahtz.ui.options import PlayOptions
from yahtz.ui.person import Halted, Person
from yahtz.ui.screen import WARNING, Screen
from yahtz.ui.top_ten import show_top_ten


def play(rules: Rules, options: PlayOptions) -> None:
    with (
        Screen(options.color, options.brief) as screen,
        open_console(screen, options.line, options.strict) as console,
    ):
        scores = TopScores(rules.name, options.scores, screen.notice)
        show_title(screen, _("The dice game of 1996. Press ? for the keys."))
        if options.practice:
            screen.explain(_("This is a practice game: the dice are fixed."), WARNING)
        screen.gap()
        game = new_game(rules, seat_players(console, options.players))
        narrator = Narrator(screen)
        try:
            for step in play_out(game, options.dice_source(), Person(console, narrator).choose):
                narrator.tell(step)
                game = step.after
        except Halted:
            screen.say(_("Game halted."))
            return
        narrator.show_result(game)
        _enter_scores(screen, scores, game, counts=not options.practice or bool(options.scores))


def _enter_scores(screen: Screen, scores: TopScores, game: Game, counts: bool) -> None:
    today = datetime.date.today()
    players = zip(game.seats, game.cards, strict=True)
    entries = [new_entry(seat.name, card.total, today) for seat, card in players if counts]
    scores.enter(entries)
    screen.gap()
    show_top_ten(screen, scores.table, entries)
    if not counts:
        screen.explain(_("A practice game stays out of the top ten."))
