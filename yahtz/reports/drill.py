"""`yahtz review --drill`: the costliest positions of a game, set up to be tried again."""

from yahtz.coach.endings_table import endings_lines
from yahtz.coach.grader import GradedMove, Grader, review_game
from yahtz.coach.moves import points_words
from yahtz.game import Fill, Game, Reroll
from yahtz.language import _, decimal, ngettext
from yahtz.play.app import App
from yahtz.play.game_keys import display_keys
from yahtz.play.keys import Key, halt_key
from yahtz.play.line_person import LinePerson
from yahtz.play.narrator import Narrator
from yahtz.record import Record
from yahtz.reveal.narrator import RevealNarrator
from yahtz.reveal.person import RevealPerson
from yahtz.terminal.screen import ACCENT, GOOD, WARNING

POSITIONS_EACH, TRIES = 3, 2


def run_drill(app: App, record: Record, percentage: bool) -> None:
    """Ask for a better move in each person's costliest positions. Nothing is stored."""
    reviews = review_game(record, percentage)
    mistakes = [move for review in reviews for move in review.costliest()[:POSITIONS_EACH]]
    if not mistakes:
        app.screen.explain(_("That game has no mistake to try again."))
        return
    solved = 0
    for number, mistake in enumerate(mistakes, start=1):
        if number > 1:
            app.console.pause()
            app.screen.gap()
        heading = _("Position {number} of {count}, from turn {turn}. Find the best move.")
        heading = heading.format(number=number, count=len(mistakes), turn=mistake.turn)
        app.screen.explain(heading, ACCENT)
        if (is_solved := _try_again(_person_for(app, record, mistake.game), mistake)) is None:
            return
        solved += is_solved
        reason = mistake.reason()
        app.screen.explain((reason if is_solved else reason.with_lead_in(_("The best move:"))).text)
        app.screen.draw(endings_lines(app.screen, mistake.ranked))
    score = ngettext(
        "You found the best move in {solved} of {count} position.",
        "You found the best move in {solved} of {count} positions.",
        len(mistakes),
    )
    app.screen.explain(score.format(solved=solved, count=len(mistakes)), ACCENT)


def _try_again(person: LinePerson, mistake: GradedMove) -> bool | None:
    """Set up a position, and return whether the player finds the best move, or None at a halt."""
    screen, game, grader = person.screen, mistake.game, Grader(bool(mistake.solver.goal))
    person.narrator.show_position(game)
    for tries_left in reversed(range(TRIES)):
        if not isinstance(move := person.choose(game), Reroll | Fill):
            return None
        if not (answer := grader.grade(game, move)).is_mistake:
            screen.explain(_praise(answer), GOOD)
            return True
        verdict = _("No: that gives away {points}.").format(points=points_words(answer.lost))
        if mistake.solver.goal:
            verdict = _("No: that gives away {amount}% at level 1.")
            verdict = verdict.format(amount=decimal(answer.lost))
        again = " " + _("Try once more.") if tries_left else ""
        screen.explain(verdict + again, WARNING)
    return False


def _praise(answer: GradedMove) -> str:
    if answer.is_for_the_goal:
        return _("Yes: that gives up points, but does better in this game.")
    if answer.lost > 1e-6:
        return _("Yes: that is about equal to the best move.")
    return _("Yes: that is the best move.")


def _person_for(app: App, record: Record, game: Game) -> LinePerson:
    """Return a person who is asked the usual questions, but has no hints or take-backs."""

    def other_keys(game: Game, keys_to_make: object) -> list[Key]:
        return [*display_keys(person.narrator, game), halt_key()]

    person = LinePerson(app, Narrator(app.screen), other_keys)
    if game.rules.has_levels:
        # The picture game's card shows the percentage, which follows from the turns before.
        earlier, turn = Record(record.header), game.card.turns_taken
        earlier.steps = [step for step in record.steps if step.before.card.turns_taken < turn]
        person = RevealPerson(app, RevealNarrator(app.screen, earlier), other_keys)
    return person
