"""The players at the table play a game out, or halt it."""

from yahtz.language import _
from yahtz.store.live_game import LiveGame
from yahtz.store.top_scores import TopScores
from yahtz.ui.console import Console
from yahtz.ui.ending import enter_scores
from yahtz.ui.loop import play_out
from yahtz.ui.narrator import Narrator
from yahtz.ui.person import Halted, Person


def play_on(console: Console, live: LiveGame, scores: TopScores) -> None:
    screen = console.screen
    narrator = Narrator(screen)
    if live.record.game.has_choice:
        narrator.show_roll(live.record.game)
    try:
        for step in play_out(live, Person(console, narrator).choose):
            narrator.tell(step)
    except Halted:
        screen.say(_("Game halted."))
    else:
        narrator.show_result(live.record.game)
        enter_scores(screen, live, scores)
    finally:
        if live.saved and live.listing and not live.record.ended:
            screen.explain(_("It is saved. To go on with it: yahtz resume"))
