"""`yahtz review`: how much of a result was luck, and how much was play."""

import json
from collections.abc import Iterator

from yahtz.coach.costs import moves_json
from yahtz.coach.grader import (
    GradedMove,
    Review,
    TurnChances,
    chances_by_turn,
    review_game,
    turning_point,
)
from yahtz.coach.moves import move_words, points_words, whole_percent
from yahtz.draw.panel import score_phrases
from yahtz.draw.sentences import open_in_few_words
from yahtz.errors import YahtzError
from yahtz.language import _, decimal, percent
from yahtz.record import Record
from yahtz.reports.review_chart import show_chances, show_chart
from yahtz.store.history import find_record
from yahtz.terminal.screen import ACCENT, BOLD, Screen
from yahtz.terminal.text import spaced, wrap
from yahtz.user import User

MISTAKES_SHOWN = 3
# Fewer mistakes are shown if that keeps the review, and the shell's next prompt, on one screen.
ROWS = 23


def record_to_review(
    screen: Screen, user: User, file_or_handle: str | None, percentage: bool
) -> Record:
    """Return the game that was named, or else the latest. Raise YahtzError if it is unfinished."""
    record = find_record(user, file_or_handle, screen.notice)
    if not record.game.over:
        message = _("That game is unfinished. To go on with it: {command}")
        raise YahtzError(message.format(command=user.command_hint(f"resume {file_or_handle}")))
    if percentage and not record.header.rules.has_levels:
        rules = record.header.rules.name
        raise YahtzError(f"Only reveal has a percentage, and that game is {rules}.")
    return record


def print_review(
    screen: Screen, record: Record, percentage: bool, show_all: bool, drill_command: str
) -> None:
    """Print the people's costliest moves, then each seat's verdict. `show_all` adds the charts."""
    reviews = review_game(record, percentage)
    turns = chances_by_turn(record.steps) if len(reviews) > 1 else []
    if show_all:
        for review in reviews:
            if review.rerolls_entered:
                show_chart(screen, review)
                screen.gap()
        if turns:
            show_chances(screen, turns)
            screen.gap()
    ending = [(_describe_turning_point(turns), "")] if turns else []
    ending += [(_verdict(review), BOLD) for review in reviews]
    ending += [(note, "") for note in _notes(reviews, show_all, drill_command)]
    rows = ROWS - sum(len(wrap(text, screen.columns - 1)) for text, _style in ending)
    for count in range(MISTAKES_SHOWN, 0, -1):
        lines = [line for review in reviews for line in _mistake_lines(screen, review, count)]
        if show_all or len(lines) <= rows:
            break
    screen.draw(lines)
    for text, style in ending:
        screen.explain(text, style)


def print_review_json(screen: Screen, record: Record, percentage: bool) -> None:
    players = list(map(_review_json, review_game(record, percentage)))
    chances = _chances_json(chances_by_turn(record.steps)) if len(players) > 1 else {}
    screen.say(json.dumps({"players": players, **chances}))


def _verdict(review: Review) -> str:
    """Return the sentence that splits a seat's score into par, luck and what it gave away."""
    figures = (review.value, review.par, review.given_away, review.spent)
    value, par, lost, spent = (round(figure, 1) for figure in figures)
    worth = _("{score}, worth {worth}").format(score=review.score, worth=decimal(value))
    fields = {"name": review.seat.label, "score": review.score, "lost": decimal(lost)}
    if not review.has_choices:
        return _("{name} scored {score}.").format_map(fields)
    if not (review.rerolls_entered or review.ungraded_turns):
        return _("{name} scored {score}. The choice of boxes gave away {lost}.").format_map(fields)
    # Luck is worked out from the rounded figures, so that the line adds up.
    fields |= {"par": decimal(par), "luck": decimal(value - par + lost + spent, "+.1f")}
    verdict = _("{name} scored {score}: par {par}, luck {luck}, given away {lost}")
    if spent and review.rules.has_levels:
        verdict += ", " + _("spent on the percentage {spent}")
    elif spent:
        verdict += ", " + _("spent on winning {spent}")
    fields |= {"score": worth if review.in_percentage else review.score, "spent": decimal(spent)}
    return verdict.format_map(fields) + "."


def _notes(reviews: list[Review], show_all: bool, drill_command: str) -> Iterator[str]:
    """Yield the lines that explain the verdicts, and that say what to do next."""
    rerolls_entered = [review.rerolls_entered for review in reviews]
    ungraded = [turn for review in reviews for turn in review.ungraded_turns]
    if any(review.moves and not review.rerolls_entered for review in reviews):
        yield _("Where only a turn's final dice were entered, the rerolls cannot be graded.")
    if any(not turn.by_stand_in for turn in ungraded):
        yield _("A turn that was given by its points cannot be graded, and counts as luck.")
    if any(turn.by_stand_in for turn in ungraded):
        yield _("What a computer played for a person is not graded, and counts as luck.")
    if reviews[0].in_percentage:
        yield _(
            "Worth is percentage at level 1, counting 0.4% a point. Par is best play's average."
        )
    elif any(one.has_choices and (one.rerolls_entered or one.ungraded_turns) for one in reviews):
        yield _("In points: par is what best play averages, and luck is what the dice added.")
    if any(round(review.spent, 1) for review in reviews) and reviews[0].rules.has_levels:
        yield _("Spent on the percentage is points given up, rightly, to clear the picture sooner.")
    elif any(round(review.spent, 1) for review in reviews):
        yield _("Spent on winning is points given up, rightly, for a better chance to win.")
    if any(rerolls_entered) and not show_all:
        yield _("--all adds a chart of every turn.")
    if any(review.costliest() for review in reviews):
        yield _("To try the costliest positions again: {command}").format(command=drill_command)


def _mistake_lines(screen: Screen, review: Review, count: int) -> list[str]:
    """Return the lines for a person's costliest moves, each with the better move and the reason."""
    mistakes = review.costliest()[:count]
    if not any(move.game.has_choice and not move.game.computer for move in review.moves):
        return []
    heading = _("Costliest moves for {name}:") if mistakes else _("{name} made no real mistake.")
    if not (mistakes or review.is_fully_graded):
        heading = _("Only part of the game of {name} could be graded. That part shows no mistake.")
    heading = heading.format(name=review.seat.name)
    lines = [screen.paint(line, ACCENT) for line in wrap(heading, screen.columns - 1)]
    for move in mistakes:
        game = move.game
        lost = percent(move.lost, ".1f") if review.in_percentage else points_words(move.lost)
        where = _("Turn {turn}, dice {dice}, rolls left {rolls}: gave away {lost}.")
        where = where.format(
            turn=move.turn, dice=spaced(game.dice), rolls=game.rolls_left, lost=lost
        )
        played = move_words(game.rules, game.dice, move.played)
        reason = move.reason().with_lead_in(_("Played: {played}. Better:").format(played=played))
        lines += ["  " + line for line in wrap(where, screen.columns - 3)]
        for text in (open_in_few_words(game), reason.text):
            lines += ["    " + line for line in wrap(text, screen.columns - 5)]
    return lines


def _describe_turning_point(turns: list[TurnChances]) -> str:
    """Say which turn raised the winner's chance most, and by how much."""
    winner, (step, before, after) = turning_point(turns)
    game, score = step.before, step.score
    assert score
    sentence = _("The game turned most in turn {turn}, with {what} for {name}.").format(
        turn=game.card.turns_taken + 1,
        what=", ".join(score_phrases(game.rules, score)),
        name=game.seats[game.seat].label if game.computer else game.name,
    )
    change = _("The chance that {name} would win went from {before} to {after}.").format(
        name=game.seats[winner].name,
        before=whole_percent(before[winner], is_exact=False),
        after=whole_percent(after[winner], is_exact=False),
    )
    return f"{sentence} {change}"


def _chances_json(turns: list[TurnChances]) -> dict[str, object]:
    chances = [
        {"seat": step.before.seat, "turn": step.before.card.turns_taken + 1, "chances": after}
        for step, _before, after in turns
    ]
    return {"turns": chances, "turned": chances[turns.index(turning_point(turns)[1])]}


def _review_json(review: Review) -> dict[str, object]:
    def ungraded(by_stand_in: bool) -> list[dict[str, object]]:
        return [
            {"turn": one.turn, "box": one.score.box, "points": one.score.points, "luck": one.luck}
            for one in review.ungraded_turns
            if one.by_stand_in == by_stand_in
        ]

    return {
        "name": review.seat.name,
        "score": review.score,
        "par": review.par,
        "luck": review.luck,
        "lost": review.lost,
        "spent": review.spent,
        "moves": [{**graded_move_json(move), "luck": move.luck} for move in review.moves],
        **({"worth": review.value} if review.in_percentage else {}),
        "rerolls_entered": review.rerolls_entered,
        "turns_of_points": ungraded(by_stand_in=False),
        "stand_in_turns": ungraded(by_stand_in=True),
    }


def graded_move_json(move: GradedMove) -> dict[str, object]:
    best, played = moves_json(move.ranked)
    if move.solver.goal:
        best["worth"], played["worth"] = move.best.value, move.played.value
    return {
        "turn": move.turn,
        "dice": move.game.dice,
        "rolls_left": move.game.rolls_left,
        "lost": move.lost,
        "spent": move.spent,
        "played": played,
        "best": best,
    }
