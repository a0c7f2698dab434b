"""Menu commands 1 and 2: a card played, with its interruptions and its ending."""

from collections.abc import Iterator
from contextlib import contextmanager

from yahtz.errors import YahtzError
from yahtz.language import _
from yahtz.reveal.progress import TOP_LEVEL, Change, Standing
from yahtz.store.live_game import LiveGame
from yahtz.ui.console import InputEnded
from yahtz.ui.ending import enter_scores
from yahtz.ui.hints import Hints
from yahtz.ui.loop import play_out
from yahtz.ui.opening import ask_name
from yahtz.ui.person import Halted
from yahtz.ui.reveal.narrator import RevealNarrator
from yahtz.ui.reveal.person import RevealPerson
from yahtz.ui.reveal.sitting import Sitting


def play_new_game(sitting: Sitting) -> None:
    if sitting.live and not sitting.console.confirm(_("Drop the game in progress (y/N)?")):
        return
    with _input_needed():
        sitting.name = sitting.name or ask_name(sitting.console, 1)
    sitting.deal()
    return_to_game(sitting)


def return_to_game(sitting: Sitting) -> None:
    if not (live := sitting.live):
        sitting.beep()
        sitting.screen.explain(_("No game is in progress. Command 1 starts one."))
        return
    console, campaign = sitting.console, sitting.campaign

    def interrupt(change: Change) -> None:
        sitting.beep()
        console.pause()
        sitting.show(change.before.level, change.reached)

    narrator = RevealNarrator(sitting.screen, live.record, interrupt)
    hints = Hints(sitting.screen, live, sitting.hints)
    person = RevealPerson(console, narrator, hints, sitting.show_current)
    if live.record.game.has_choice:
        narrator.show_roll(live.record.game)
    try:
        with _input_needed():
            for step in play_out(live, person.choose):
                campaign.update(campaign.progress.following(live.record))
                narrator.tell(step)
    except Halted:
        return
    _finish(sitting, live, narrator)


@contextmanager
def _input_needed() -> Iterator[None]:
    try:
        yield
    except InputEnded as error:
        raise YahtzError(str(error)) from None


def _finish(sitting: Sitting, live: LiveGame, narrator: RevealNarrator) -> None:
    narrator.show_result(live.record.game)
    enter_scores(sitting.screen, live, sitting.scores)
    sitting.take_up(None)
    sitting.screen.gap()
    interrupted = narrator.tell_total(live.record.game)
    if not interrupted:
        sitting.console.pause()
    # At either end of the scale, the interruption has just shown this very picture.
    if not (interrupted and narrator.standing.percent):
        sitting.show(*((TOP_LEVEL, 100) if narrator.has_won else narrator.standing))
    question = _("You keep all the pictures. Start afresh at level 1 (y/N)?")
    if narrator.has_won and sitting.console.confirm(question):
        sitting.campaign.update(sitting.campaign.progress._replace(standing=Standing()))
