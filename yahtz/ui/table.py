"""The players at the table play a game out, or halt it."""

from yahtz.game import Game, Move
from yahtz.language import _
from yahtz.store.live_game import LiveGame
from yahtz.store.top_scores import TopScores
from yahtz.ui.console import Console
from yahtz.ui.ending import enter_scores
from yahtz.ui.hints import Hints
from yahtz.ui.loop import Chooser, play_out
from yahtz.ui.narrator import Narrator
from yahtz.ui.person import Halted, Person


def play_on(console: Console, live: LiveGame, scores: TopScores, hints: bool) -> None:
    screen = console.screen
    narrator = Narrator(screen)
    person = Person(console, narrator, Hints(screen, live, hints))
    if live.record.game.has_choice:
        narrator.show_roll(live.record.game)
    try:
        for step in play_out(live, _chooser(live.record.game, person)):
            narrator.tell(step)
    except Halted:
        screen.say(_("Game halted."))
    else:
        narrator.show_result(live.record.game)
        enter_scores(screen, live, scores)
    finally:
        if live.saved and live.listing and not live.record.ended:
            screen.explain(_("It is saved. To go on with it: yahtz resume"))


def _chooser(start: Game, person: Person) -> Chooser:
    if not any(seat.computer for seat in start.seats):
        return person.choose
    from yahtz.solver.computer import Computer

    computer = Computer()

    def choose(game: Game) -> Move:
        return computer.choose(game) if game.computer else person.choose(game)

    return choose
