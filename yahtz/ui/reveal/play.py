"""Menu commands 1 and 2: a card played, with its interruptions and its ending."""

from collections.abc import Iterator
from contextlib import contextmanager

from yahtz.errors import YahtzError
from yahtz.game import Step
from yahtz.language import _
from yahtz.reveal.progress import TOP_LEVEL, Change, Standing
from yahtz.store.records.history import recent, summaries
from yahtz.store.records.live import SavedGame
from yahtz.ui.play.aids import Aids
from yahtz.ui.play.loop import Halted, Loop
from yahtz.ui.play.opening import ask_name
from yahtz.ui.play.sitting import enter_top_ten, say_if_lost
from yahtz.ui.reveal.narrator import RevealNarrator
from yahtz.ui.reveal.person import RevealPerson
from yahtz.ui.reveal.visit import Visit
from yahtz.ui.terminal.console import InputEnded

GAMES_SEARCHED_FOR_NAME = 100


def play_new_game(visit: Visit) -> None:
    if visit.live and not visit.console.confirm(_("Drop the game in progress (y/N)?")):
        return
    with _input_needed():
        visit.name = visit.name or ask_name(visit.console, 1, _last_name(visit))
    visit.deal()
    return_to_game(visit)


def _last_name(visit: Visit) -> str:
    if not visit.console.at_terminal:
        return ""
    latest = summaries(recent()[:GAMES_SEARCHED_FOR_NAME], notify=lambda message: None)
    headers = (summary.header for _listing, summary in latest)
    return next((header.seats[0].name for header in headers if header.rules.has_levels), "")


def return_to_game(visit: Visit) -> None:
    if not (live := visit.live):
        visit.beep()
        visit.screen.explain(_("No game is in progress. Command 1 starts one."))
        return
    console = visit.console

    def interrupt(change: Change) -> None:
        visit.beep()
        console.pause()
        visit.show(change.before.level, change.reached)

    def keep_progress(step: Step) -> None:
        visit.follow_game()

    record = live.record
    narrator = RevealNarrator(visit.screen, record, interrupt, visit.library)
    loop = Loop(record, [live.save, keep_progress, narrator.tell])
    person = RevealPerson(
        console, narrator, Aids(console, loop, visit.top_ten, visit.hints), visit.show_current
    )
    loop.listeners.append(person.aids.notice_slip)
    narrator.take_up(record)
    try:
        with _input_needed():
            loop.play_out([person.choose], record.forced_move)
    except Halted:
        say_if_lost(visit.screen, live)
        return
    _finish(visit, live, narrator)


@contextmanager
def _input_needed() -> Iterator[None]:
    try:
        yield
    except InputEnded as error:
        raise YahtzError(str(error)) from None


def _finish(visit: Visit, live: SavedGame, narrator: RevealNarrator) -> None:
    narrator.show_result(live.record.game)
    enter_top_ten(visit.screen, live, visit.top_ten)
    visit.take_up(None)
    visit.screen.gap()
    interrupted = narrator.tell_total(live.record.game)
    if not interrupted:
        visit.console.pause()
    # At either end of the scale, the interruption has just shown this very picture.
    if not (interrupted and narrator.standing.percent):
        visit.show(*((TOP_LEVEL, 100) if narrator.has_won else narrator.standing))
    question = _("You keep all the pictures. Start afresh at level 1 (y/N)?")
    if narrator.has_won and visit.console.confirm(question):
        visit.campaign.update(visit.campaign.progress._replace(standing=Standing()))
