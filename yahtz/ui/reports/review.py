"""`yahtz review`: how much of a result was luck, and how much was play."""

import json

from yahtz.errors import YahtzError
from yahtz.language import _, decimal
from yahtz.solver.goals import SIGNIFICANT_CHANCE_GAP, win_goal
from yahtz.solver.review import (
    GradedMove,
    Review,
    TurnChances,
    chances_by_turn,
    find_option,
    review_game,
    turning_point,
)
from yahtz.solver.turn import Option, TurnSolver
from yahtz.store.records.history import find_record
from yahtz.ui.draw.moves import chance_words, move_json, move_words, note_points_only
from yahtz.ui.draw.panel import score_phrases
from yahtz.ui.draw.picture import PERCENTAGE_CAVEAT
from yahtz.ui.draw.reasons import explain_best_move
from yahtz.ui.draw.sentences import open_in_few_words
from yahtz.ui.reports.review_chart import show_chances, show_chart
from yahtz.ui.terminal.screen import BOLD, Screen
from yahtz.ui.terminal.text import spaced
from yahtz.user import User

MISTAKES_SHOWN = 3
# A smaller loss would show as 0.0.
SMALLEST_LOSS_SHOWN = 0.05


def print_review(
    screen: Screen, user: User, file_or_handle: str | None, percentage: bool, as_json: bool
) -> None:
    """Print the review of a finished game, graded for points or for the percentage."""
    record = find_record(user, file_or_handle, screen.notice)
    if not record.game.over:
        message = _("That game is unfinished. To go on with it: {command}")
        raise YahtzError(message.format(command=user.command_hint(f"resume {file_or_handle}")))
    if percentage and not record.header.rules.has_levels:
        raise YahtzError(
            f"Only reveal has a percentage, and that game is {record.header.rules.name}."
        )
    reviews = review_game(record.steps, percentage)
    turns = chances_by_turn(record.steps) if len(reviews) > 1 else []
    if as_json:
        players = [_review_json(review, percentage) for review in reviews]
        screen.say(json.dumps({"players": players, **(_chances_json(turns) if turns else {})}))
        return
    for review in reviews:
        show_chart(screen, review)
        _show_costliest_moves(screen, review, percentage)
        if turns:
            screen.gap()
    if turns:
        show_chances(screen, turns)
        screen.explain(_describe_turning_point(turns))
    # The summaries come last, where they stay in view.
    for review in reviews:
        screen.explain(_summary(review, percentage), BOLD)
    screen.explain(_("Par is what best play averages. Luck is what the rolls added to it."))
    if percentage:
        screen.explain(_("Worth is the boxes' percentages, and 0.4 a point."))
        screen.explain(_(PERCENTAGE_CAVEAT))
    else:
        note_points_only(screen, record.header.rules)


def _summary(review: Review, percentage: bool) -> str:
    """Return the sentence that splits a seat's score into par, luck and what it gave away."""
    value, par, lost = round(review.value, 1), round(review.par, 1), round(review.lost, 1)
    template = _("{name} scored {score}: par {par}, luck {luck}, given away {lost}.")
    score = _("{score}, worth {worth}").format(score=review.score, worth=decimal(value))
    return template.format(
        name=review.name,
        score=score if percentage else review.score,
        par=decimal(par),
        # Luck is worked out from the rounded figures, so that the line adds up.
        luck=decimal(value - par + lost, "+.1f"),
        lost=decimal(lost),
    )


def _show_costliest_moves(screen: Screen, review: Review, percentage: bool) -> None:
    """Print the few moves that gave away most, each with the better move and the reason."""
    mistakes = [move for move in review.moves if move.lost >= SMALLEST_LOSS_SHOWN]
    screen.explain(_("Costliest moves:") if mistakes else _("No move gave anything away."))
    for move in sorted(mistakes, key=lambda move: -move.lost)[:MISTAKES_SHOWN]:
        game = move.game
        rules, dice = game.rules, game.dice
        where = _("Turn {turn}, dice {dice}, rolls left {rolls}: gave away {lost}.").format(
            turn=move.turn, dice=spaced(dice), rolls=game.rolls_left, lost=decimal(move.lost)
        )
        what = _("Played: {played}. Better: {best}.").format(
            played=move_words(rules, dice, move.played), best=move_words(rules, dice, move.best)
        )
        # The move played comes second, so that the reason compares the best move with it.
        options = [move.best, move.played, *move.solver.options(dice, game.rolls_left)[1:]]
        screen.explain(where, indent=2)
        why = explain_best_move(move.solver, dice, game.rolls_left, options, 75, percentage)
        for line in filter(
            None, (open_in_few_words(game), what, why, _better_for_winning_note(move))
        ):
            screen.explain(line, indent=4)


def _better_for_winning_note(move: GradedMove) -> str:
    """Return a note if a move that gave points away was better for winning, or else ""."""
    game = move.game
    if len(game.seats) == 1:
        return ""
    options = TurnSolver(game.rules, game.card, win_goal(game)).options(game.dice, game.rolls_left)
    played, best = (
        find_option(options, game.dice, option.move).value for option in (move.played, move.best)
    )
    if played - best <= SIGNIFICANT_CHANCE_GAP:
        return ""
    sentence = _("But it was better for winning: {played} against {best}.")
    return sentence.format(played=chance_words(played), best=chance_words(best))


def _describe_turning_point(turns: list[TurnChances]) -> str:
    """Say which turn raised the winner's chance most, and by how much."""
    winner, (step, before, after) = turning_point(turns)
    game, score = step.before, step.score
    assert score
    sentence = _("The game turned most in turn {turn}, with {what} for {name}.").format(
        turn=game.card.turns_taken + 1,
        what=", ".join(score_phrases(game.rules, score)),
        name=game.name,
    )
    change = _("The chance for {name} went from {before} to {after}.").format(
        name=game.seats[winner].name,
        before=chance_words(before[winner]),
        after=chance_words(after[winner]),
    )
    return f"{sentence} {change}"


def _chances_json(turns: list[TurnChances]) -> dict[str, object]:
    chances = [
        {"seat": step.before.seat, "turn": step.before.card.turns_taken + 1, "chances": after}
        for step, _before, after in turns
    ]
    return {"turns": chances, "turned": chances[turns.index(turning_point(turns)[1])]}


def _review_json(review: Review, percentage: bool) -> dict[str, object]:
    return {
        "name": review.name,
        "score": review.score,
        "par": review.par,
        "luck": review.luck,
        "lost": review.lost,
        "moves": [_graded_move_json(move, percentage) for move in review.moves],
        **({"worth": review.value} if percentage else {}),
    }


def _graded_move_json(move: GradedMove, percentage: bool) -> dict[str, object]:
    def option_json(option: Option) -> dict[str, object]:
        return {**move_json(option), **({"worth": option.value} if percentage else {})}

    return {
        "turn": move.turn,
        "dice": move.game.dice,
        "rolls_left": move.game.rolls_left,
        "luck": move.luck,
        "lost": move.lost,
        "played": option_json(move.played),
        "best": option_json(move.best),
    }
