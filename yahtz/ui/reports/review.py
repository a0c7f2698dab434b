"""`yahtz review`: how much of a result was luck, and how much was play."""

import json

from yahtz.errors import YahtzError
from yahtz.language import _
from yahtz.reach import spelled
from yahtz.solver.review import Graded, Review, review
from yahtz.store.records.history import find_record
from yahtz.ui.draw.moves import move_json, move_words, say_the_goal
from yahtz.ui.reports.review_chart import show_chart
from yahtz.ui.terminal.screen import BOLD, Screen
from yahtz.ui.terminal.text import spaced

COSTLIEST = 3
# Less than this would show as 0.0.
WORTH_TELLING = 0.05


def print_review(screen: Screen, file_or_handle: str | None, as_json: bool) -> None:
    record = find_record(file_or_handle, screen.notice)
    if not record.game.over:
        message = _("That game is unfinished. To go on with it: {command}")
        raise YahtzError(message.format(command=spelled(f"resume {file_or_handle}")))
    reviews = review(record.steps)
    if as_json:
        screen.say(json.dumps({"players": list(map(_as_json, reviews))}))
        return
    for one in reviews:
        show_chart(screen, one)
        _show_costliest(screen, one)
        if len(reviews) > 1:
            screen.gap()
    # The verdicts come last, where they stay in view.
    for one in reviews:
        screen.explain(_verdict(one), BOLD)
    screen.explain(_("Par is what best play averages. Luck is what the rolls added to it."))
    say_the_goal(screen, record.header.rules)


def _verdict(one: Review) -> str:
    par, lost = round(one.par, 1), round(one.lost, 1)
    verdict = _("{name} scored {score}: par {par:.1f}, luck {luck:+.1f}, given away {lost:.1f}.")
    # From the rounded figures, so that the line adds up.
    luck = one.score - par + lost
    return verdict.format(name=one.name, score=one.score, par=par, luck=luck, lost=lost)


def _show_costliest(screen: Screen, one: Review) -> None:
    slips = [move for move in one.moves if move.lost >= WORTH_TELLING]
    screen.explain(_("Costliest moves:") if slips else _("No move gave anything away."))
    for move in sorted(slips, key=lambda move: -move.lost)[:COSTLIEST]:
        rules, dice = move.game.rules, move.game.dice
        where = _("Turn {turn}, dice {dice}, rolls left {rolls}: gave away {lost:.1f}.").format(
            turn=move.turn, dice=spaced(dice), rolls=move.game.rolls_left, lost=move.lost
        )
        what = _("Played: {played}. Better: {best}.").format(
            played=move_words(rules, dice, move.played), best=move_words(rules, dice, move.best)
        )
        screen.explain(where, indent=2)
        screen.explain(what, indent=4)


def _as_json(one: Review) -> dict[str, object]:
    return {
        "name": one.name,
        "score": one.score,
        "par": one.par,
        "luck": one.luck,
        "lost": one.lost,
        "moves": list(map(_graded_json, one.moves)),
    }


def _graded_json(move: Graded) -> dict[str, object]:
    return {
        "turn": move.turn,
        "dice": move.game.dice,
        "rolls_left": move.game.rolls_left,
        "luck": move.luck,
        "lost": move.lost,
        "played": move_json(move.played),
        "best": move_json(move.best),
    }
