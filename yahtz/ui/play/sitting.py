"""The players at the table play a game out, or halt it."""

import datetime

from yahtz.game import Game, Move
from yahtz.language import _
from yahtz.store.records.live import LiveGame
from yahtz.store.scores.entries import new_entry
from yahtz.store.scores.top_ten import TopTen
from yahtz.ui.draw.top_ten import show_top_ten
from yahtz.ui.play.hints import Hints
from yahtz.ui.play.loop import Chooser, play_out
from yahtz.ui.play.narrator import Narrator
from yahtz.ui.play.person import Halted, Person
from yahtz.ui.terminal.console import Console
from yahtz.ui.terminal.screen import Screen


def play_on(console: Console, live: LiveGame, scores: TopTen, hints: bool) -> None:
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


def enter_scores(screen: Screen, live: LiveGame, scores: TopTen) -> None:
    """The record ends only once the table has the scores, so that `resume` can try again."""
    header, today = live.record.header, datetime.date.today()
    why_not = ""
    if header.practice and not scores.named:
        why_not = _("A practice game stays out of the top ten.")
    if live.record.hinted:
        why_not = _("A game with a hint stays out of the top ten.")
    entries = [
        new_entry(seat.name, card.total, today)
        for seat, card in zip(header.seats, live.record.game.cards, strict=True)
        if not (why_not or seat.computer)
    ]
    if scores.enter(entries, header.id) or not entries:
        live.end()
    if scores.entered_before and not why_not:
        why_not = _("This game was finished before, or had a hint, so it cannot enter.")
    screen.gap()
    show_top_ten(screen, scores.ranking, entries)
    if why_not:
        screen.explain(why_not)
    if live.listing:
        screen.explain(_("Luck or skill? To find out: yahtz review"))
    else:
        screen.explain(_("Luck or skill? yahtz review FILE grades a game kept with --record FILE."))
