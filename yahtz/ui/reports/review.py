"""`yahtz review`: how much of a result was luck, and how much was play."""

import json

from yahtz.errors import YahtzError
from yahtz.language import _, decimal
from yahtz.solver.goals import LEAD_WORTH_TELLING, to_win
from yahtz.solver.review import Graded, Review, Swing, review, same_among, swings, turning_point
from yahtz.solver.turn import Option, Turn
from yahtz.store.records.history import find_record
from yahtz.ui.draw.moves import chance_words, move_json, move_words, say_it_goes_for_points
from yahtz.ui.draw.panel import worth
from yahtz.ui.draw.picture import PERCENTAGE_CAVEAT
from yahtz.ui.draw.reasons import reason
from yahtz.ui.draw.sentences import open_in_few_words
from yahtz.ui.reports.review_chart import show_chances, show_chart
from yahtz.ui.terminal.screen import BOLD, Screen
from yahtz.ui.terminal.text import spaced
from yahtz.user import User

COSTLIEST = 3
# Less than this would show as 0.0.
WORTH_TELLING = 0.05


def print_review(
    screen: Screen, user: User, file_or_handle: str | None, percentage: bool, as_json: bool
) -> None:
    record = find_record(user, file_or_handle, screen.notice)
    if not record.game.over:
        message = _("That game is unfinished. To go on with it: {command}")
        raise YahtzError(message.format(command=user.command_hint(f"resume {file_or_handle}")))
    if percentage and not record.header.rules.has_levels:
        raise YahtzError(
            f"Only reveal has a percentage, and that game is {record.header.rules.name}."
        )
    reviews = review(record.steps, percentage)
    turns = swings(record.steps) if len(reviews) > 1 else []
    if as_json:
        players = [_as_json(one, percentage) for one in reviews]
        screen.say(json.dumps({"players": players, **(_swings_json(turns) if turns else {})}))
        return
    for one in reviews:
        show_chart(screen, one)
        _show_costliest(screen, one, percentage)
        if turns:
            screen.gap()
    if turns:
        show_chances(screen, turns)
        screen.explain(_how_it_turned(turns))
    # The verdicts come last, where they stay in view.
    for one in reviews:
        screen.explain(_verdict(one, percentage), BOLD)
    screen.explain(_("Par is what best play averages. Luck is what the rolls added to it."))
    if percentage:
        screen.explain(_("Worth is the boxes' percentages, and 0.4 a point."))
        screen.explain(_(PERCENTAGE_CAVEAT))
    else:
        say_it_goes_for_points(screen, record.header.rules)


def _verdict(one: Review, percentage: bool) -> str:
    worth, par, lost = round(one.worth, 1), round(one.par, 1), round(one.lost, 1)
    verdict = _("{name} scored {score}: par {par}, luck {luck}, given away {lost}.")
    score = _("{score}, worth {worth}").format(score=one.score, worth=decimal(worth))
    return verdict.format(
        name=one.name,
        score=score if percentage else one.score,
        par=decimal(par),
        # From the rounded figures, so that the line adds up.
        luck=decimal(worth - par + lost, "+.1f"),
        lost=decimal(lost),
    )


def _show_costliest(screen: Screen, one: Review, percentage: bool) -> None:
    slips = [move for move in one.moves if move.lost >= WORTH_TELLING]
    screen.explain(_("Costliest moves:") if slips else _("No move gave anything away."))
    for move in sorted(slips, key=lambda move: -move.lost)[:COSTLIEST]:
        game = move.game
        rules, dice = game.rules, game.dice
        where = _("Turn {turn}, dice {dice}, rolls left {rolls}: gave away {lost}.").format(
            turn=move.turn, dice=spaced(dice), rolls=game.rolls_left, lost=decimal(move.lost)
        )
        what = _("Played: {played}. Better: {best}.").format(
            played=move_words(rules, dice, move.played), best=move_words(rules, dice, move.best)
        )
        options = [move.best, move.played, *move.solved.options(dice, game.rolls_left)[1:]]
        screen.explain(where, indent=2)
        why = reason(move.solved, dice, game.rolls_left, options, 75, percentage)
        for line in filter(None, (open_in_few_words(game), what, why, _for_the_win(move))):
            screen.explain(line, indent=4)


def _for_the_win(move: Graded) -> str:
    """A move that gave points away may have been right all the same."""
    game = move.game
    if len(game.seats) == 1:
        return ""
    options = Turn(game.rules, game.card, to_win(game)).options(game.dice, game.rolls_left)
    played, best = (
        same_among(options, game.dice, one.move).worth for one in (move.played, move.best)
    )
    if played - best <= LEAD_WORTH_TELLING:
        return ""
    told = _("But it was better for winning: {played} against {best}.")
    return told.format(played=chance_words(played), best=chance_words(best))


def _how_it_turned(turns: list[Swing]) -> str:
    winner, (step, before, after) = turning_point(turns)
    game, score = step.before, step.score
    assert score
    told = _("The game turned most in turn {turn}, with {what} for {name}.").format(
        turn=game.card.turns_taken + 1, what=", ".join(worth(game.rules, score)), name=game.name
    )
    swing = _("The chance for {name} went from {before} to {after}.").format(
        name=game.seats[winner].name,
        before=chance_words(before[winner]),
        after=chance_words(after[winner]),
    )
    return f"{told} {swing}"


def _swings_json(turns: list[Swing]) -> dict[str, object]:
    chances = [
        {"seat": step.before.seat, "turn": step.before.card.turns_taken + 1, "chances": after}
        for step, _before, after in turns
    ]
    return {"turns": chances, "turned": chances[turns.index(turning_point(turns)[1])]}


def _as_json(one: Review, percentage: bool) -> dict[str, object]:
    return {
        "name": one.name,
        "score": one.score,
        "par": one.par,
        "luck": one.luck,
        "lost": one.lost,
        "moves": [_graded_json(move, percentage) for move in one.moves],
        **({"worth": one.worth} if percentage else {}),
    }


def _graded_json(move: Graded, percentage: bool) -> dict[str, object]:
    def with_worth(option: Option) -> dict[str, object]:
        return {**move_json(option), **({"worth": option.worth} if percentage else {})}

    return {
        "turn": move.turn,
        "dice": move.game.dice,
        "rolls_left": move.game.rolls_left,
        "luck": move.luck,
        "lost": move.lost,
        "played": with_worth(move.played),
        "best": with_worth(move.best),
    }
