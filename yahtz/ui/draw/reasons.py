"""Explains in one sentence why a move is the best, from the position alone."""

from collections import defaultdict
from collections.abc import Sequence

from yahtz.dice import Dice
from yahtz.language import _, decimal
from yahtz.reveal.progress import percentage_worth
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import FACE_OF, UPPER
from yahtz.solver.turn import Option, TurnSolver, kept_dice
from yahtz.solver.value_tables import PERCENTAGE, POINTS, expected_to_come
from yahtz.ui.draw.moves import chance_words
from yahtz.ui.terminal.text import spaced, width

# How many of a reroll's outcomes one sentence may list.
MOST_OUTCOMES = 3


def explain_best_move(
    solver: TurnSolver,
    dice: Dice,
    rolls_left: int,
    options: Sequence[Option],
    columns: int,
    for_percentage: bool = False,
) -> str:
    """Return one sentence that says why `options[0]` is the best move.

    A reroll is explained by its likely outcomes, as many as fit in `columns`. A box may be compared
    with the next worse box among the options.
    """
    best, rules, card = options[0], solver.rules, solver.card
    if not (score := best.score):
        return _explain_reroll(solver, kept_dice(dice, best.reroll), rolls_left, columns)
    if score.box is None:
        return _("No open box fits these dice.")
    fields = {"box": rules.label(score.box), "points": score.gain}
    if score.extra_turn:
        return _("{box} gives {points} and an extra turn.").format_map(fields)
    if score.yahtzee_bonus:
        return _("With the YAHTZEE BONUS, this joker gives {points} in {box}.").format_map(fields)
    if card.turns_left == 1:
        rerolls = [] if for_percentage else [one for one in options if one.reroll]
        return _explain_last_turn(best, rerolls, fields, by_chance=solver.goal is not None)
    others = (one.score for one in options[1:] if one.score and one.expected < best.expected - 0.01)
    other = next(others, None)
    # A move that hurts the BONUS is better explained by what another box would lose.
    hurts_bonus = other and not score.bonus and _lead_on_bonus_pace(rules, card.after(score)) < 0
    if score.box in UPPER and _bonus_is_undecided(rules, card) and not hurts_bonus:
        return _explain_bonus_progress(rules, card, score)
    return _explain_cost_of_filling(
        rules, card, score, other, PERCENTAGE if for_percentage else POINTS
    )


def _explain_reroll(solver: TurnSolver, keep: Dice, rolls_left: int, columns: int) -> str:
    """Say where keeping these dice most likely leads, listing as many outcomes as fit."""
    outcomes = solver.score_chances(keep, rolls_left).items()
    # Each key is an outcome's label, and whether it scores any points.
    chances: dict[tuple[str, bool], float] = defaultdict(float)
    for score, chance in outcomes:
        chances[_outcome_label(solver.rules, score), score.gain > 0] += chance
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)
    # However unlikely, the box that the move aims for is the last to be left out.
    aimed_for = next(((label, scores) for label, scores in likeliest if scores), likeliest[0])
    others = [outcome for outcome in likeliest if outcome != aimed_for]
    template = _("Keeping {faces} leads to {boxes}.") if keep else _("A new roll leads to {boxes}.")
    for count in reversed(range(MOST_OUTCOMES)):
        shown = [outcome for outcome in likeliest if outcome in (aimed_for, *others[:count])]
        parts = [f"{outcome[0]} ({chance_words(chances[outcome])})" for outcome in shown]
        if not others:
            mean = sum(score.gain * chance for score, chance in outcomes)
            parts.append(_("for {mean} on average").format(mean=decimal(mean)))
        sentence = template.format(faces=spaced(keep), boxes=", ".join(parts))
        if width(sentence) <= columns:
            break
    return sentence


def _outcome_label(rules: Rules, score: Score) -> str:
    """Name a score by its box, such as "FULL HOUSE", "0 in FULL HOUSE" or "no score"."""
    if score.box is None:
        return _("no score")
    if score.yahtzee_bonus:
        return _("YAHTZEE BONUS")
    label = rules.label(score.box)
    return label if score.points else _("0 in {box}").format(box=label)


def _explain_last_turn(
    best: Option, rerolls: Sequence[Option], fields: dict[str, object], by_chance: bool
) -> str:
    """Compare scoring now with the best reroll, if any: by chance of success, or by points."""
    if not rerolls:
        return _("{box} gives {points}, and no turn is left to keep it for.").format_map(fields)
    if by_chance:
        template = _(
            "{box} makes sure of {points}: a chance of {own}, against {reroll} by rerolling."
        )
        own, reroll = chance_words(best.value), chance_words(max(one.value for one in rerolls))
    else:
        template = _("{box} makes sure of {points}; the best reroll averages {reroll}.")
        own, reroll = "", decimal(max(one.expected for one in rerolls))
    return template.format(own=own, reroll=reroll, **fields)


def _bonus_is_undecided(rules: Rules, card: Card) -> bool:
    """Return whether the BONUS is neither earned nor out of reach."""
    faces = [FACE_OF[box] for box in reversed(UPPER) if box not in card.boxes]
    return 0 < rules.bonus_at - card.upper <= 5 * sum(faces[: card.turns_left])


def _lead_on_bonus_pace(rules: Rules, card: Card) -> int:
    """Return by how much three of each face in the open boxes would pass the BONUS's mark.

    It is negative if they would fall short.
    """
    at_pace = sum(3 * FACE_OF[box] for box in UPPER if box not in card.boxes)
    return card.upper + at_pace - rules.bonus_at


def _explain_bonus_progress(rules: Rules, card: Card, score: Score) -> str:
    """Say what a score in an upper box does for the BONUS."""
    assert score.box
    after = card.after(score)
    lead, short = _lead_on_bonus_pace(rules, after), rules.bonus_at - after.upper
    if score.bonus:
        template = _("{points} in {box} earns the {bonus} point BONUS.")
    elif not _bonus_is_undecided(rules, after):
        template = _("{points} in {box} gives up the BONUS, which is {short} short.")
    elif lead > 0:
        template = _("{points} in {box} leaves you {gap} ahead of the BONUS pace, three of each.")
    elif lead < 0:
        template = _("{points} in {box} leaves you {gap} behind the BONUS pace, three of each.")
    else:
        template = _("{points} in {box} leaves you just on the BONUS pace, three of each.")
    box = rules.label(score.box)
    return template.format(
        points=score.points, box=box, bonus=score.bonus, short=short, gap=abs(lead)
    )


def _explain_cost_of_filling(
    rules: Rules, card: Card, score: Score, other: Score | None, kind: str
) -> str:
    """Compare what a box gives now with what it would bring if it were kept open.

    If filling it loses something, but filling the `other` box would lose more, say that instead.
    `kind` names the table to use: POINTS or PERCENTAGE.
    """
    # Where the game picks the box, a turn can pass without filling one.
    still_open = card.after(Score(None, 0)) if rules.automatic else card

    def value_if_open(one: Score) -> float:
        """Return how much more the later turns bring if this score's box stays open."""
        return expected_to_come(rules, still_open, kind) - expected_to_come(
            rules, card.after(one), kind
        )

    def value_now(one: Score) -> float:
        return percentage_worth(one) if kind == PERCENTAGE else one.gain

    assert score.box
    later, now = value_if_open(score), value_now(score)
    fields = {"box": rules.label(score.box), "now": decimal(now, "g"), "worth": decimal(abs(later))}
    if later < -0.05:
        template = _("{box} gives {now}, and filling it adds {worth} to the later turns.")
    elif other and other.box and 0 < later - now < value_if_open(other) - value_now(other):
        template = _("{box} gives {loss} less than if kept open, but {other} {more} less.")
        fields["other"], fields["loss"] = rules.label(other.box), decimal(later - now)
        fields["more"] = decimal(value_if_open(other) - value_now(other))
    else:
        template = _("{box} gives {now} now; kept open, it would be worth {worth}.")
    return template.format_map(fields)
