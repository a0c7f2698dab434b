"""`yahtz review --drill`: the costliest positions of a game, set up to be tried again."""

from collections.abc import Sequence
from itertools import takewhile

from yahtz.coach.grader import GradedMove, regrade
from yahtz.coach.moves import move_words
from yahtz.game import Game
from yahtz.language import _, decimal
from yahtz.play.app import App
from yahtz.play.loop import Halted
from yahtz.play.narrator import Narrator
from yahtz.play.person import Person
from yahtz.record import Record
from yahtz.reports.review import explain_better_move, grade_for_people
from yahtz.reveal.narrator import RevealNarrator
from yahtz.reveal.person import RevealPerson
from yahtz.terminal.screen import ACCENT, GOOD, WARNING

POSITIONS_EACH, TRIES = 3, 2


def run_drill(app: App, record: Record, percentage: bool) -> None:
    """Ask for a better move in each person's costliest positions. Nothing is stored."""
    reviews = grade_for_people(record, percentage)
    mistakes = [move for review in reviews for move in review.costliest()[:POSITIONS_EACH]]
    if not mistakes:
        app.screen.explain(_("That game has no mistake to try again."))
        return
    try:
        solved = _try_each(app, record, mistakes, percentage)
    except Halted:
        return
    score = _("You found the best move in {solved} of {count} positions.")
    app.screen.explain(score.format(solved=solved, count=len(mistakes)), ACCENT)


def _try_each(app: App, record: Record, mistakes: Sequence[GradedMove], percentage: bool) -> int:
    """Set up each position in turn, and return in how many the player found the best move."""
    screen, solved = app.screen, 0
    for number, mistake in enumerate(mistakes, start=1):
        game = mistake.game
        if number > 1:
            app.console.pause()
            screen.gap()
        heading = _("Position {number} of {count}, from turn {turn}. Find the best move.")
        screen.explain(
            heading.format(number=number, count=len(mistakes), turn=mistake.turn), ACCENT
        )
        if any(_try_once(app, record, mistake, percentage, attempt) for attempt in range(TRIES)):
            solved += 1
        else:
            best = move_words(game.rules, game.dice, mistake.best)
            screen.explain(_("The best move: {move}.").format(move=best), ACCENT)
        screen.explain(explain_better_move(mistake))
    return solved


def _try_once(
    app: App, record: Record, mistake: GradedMove, percentage: bool, attempt: int
) -> bool:
    """Ask for a move, say how good it is, and return whether it is as good as the best."""
    screen, game = app.screen, mistake.game
    person = _person_for(app, record, game)
    if not attempt:
        person.narrator.show_position(game)
    answer = regrade(mistake, person.choose(game))
    if not answer.is_mistake:
        if answer.is_for_the_goal:
            screen.explain(_("Yes: that gives up points, but does better in this game."), GOOD)
        elif answer.lost > 1e-6:
            screen.explain(_("Yes: that is about equal to the best move."), GOOD)
        else:
            screen.explain(_("Yes: that is the best move."), GOOD)
        return True
    verdict = _("No: that gives away {amount} points.")
    if percentage:
        verdict = _("No: that gives away {amount}% at level 1.")
    again = " " + _("Try once more.") if attempt + 1 < TRIES else ""
    screen.explain(verdict.format(amount=decimal(answer.lost)) + again, WARNING)
    return False


def _person_for(app: App, record: Record, game: Game) -> Person:
    """Return a person who is asked the usual questions, but has no hints or take-backs."""
    if not game.rules.has_levels:
        return Person(app, Narrator(app.screen))
    # The picture game's card shows the percentage, which follows from the turns before.
    earlier = Record(record.header)
    turn = game.card.turns_taken
    earlier.steps = list(takewhile(lambda step: step.before.card.turns_taken < turn, record.steps))
    return RevealPerson(app, RevealNarrator(app.screen, earlier))
