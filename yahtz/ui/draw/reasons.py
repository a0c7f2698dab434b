"""Says in a player's words why a move is the best. Every reason is worked out from the position."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from yahtz.dice import Dice
from yahtz.game import Game
from yahtz.language import _, decimal
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import FACE_OF, UPPER, Box, any_dice
from yahtz.solver.keeps import PossibleScores, TurnValues, most_points
from yahtz.solver.turn import Option, TurnSolver, kept_dice
from yahtz.solver.value_tables import expected_to_come
from yahtz.ui.draw.moves import whole_percent
from yahtz.ui.terminal.text import spaced, width

# A reason is cut down to this many columns where it can be, to fit a line after "Hint: ".
LINE = 73
# Three dice of each face add up to exactly the 63 that the BONUS needs.
BONUS_SHARE = 3
LONG_SHOT = 0.02


class Choice(NamedTuple):
    """A position, its solver, and its moves with the one to explain first."""

    solver: TurnSolver
    dice: Dice
    rolls_left: int
    options: Sequence[Option]

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def keep(self) -> Dice:
        return kept_dice(self.dice, self.best.reroll)


class Aim(NamedTuple):
    """A good way for a reroll to end, such as "12 or more in FOURS"."""

    words: str
    scores: list[Score]
    chance: float


class Target(NamedTuple):
    """Something other than points to play for, in the words that a reason needs."""

    # Where the player stands, as a sentence: "You are 34 points behind."
    standing: str
    # What the chance is a chance of: "to win".
    purpose: str


def win_target(game: Game) -> Target:
    """Return the target of winning, with the gap between the seat in play and the best rival."""
    rivals = [card.total for seat, card in enumerate(game.cards) if seat != game.seat]
    lead = game.card.total - max(rivals)
    if not lead:
        return Target(_("The scores are level."), _("to win"))
    standing = _("You are {points} ahead.") if lead > 0 else _("You are {points} behind.")
    return Target(standing.format(points=points_words(abs(lead))), _("to win"))


def need_target(need: int) -> Target:
    return Target(_("You need {points}.").format(points=points_words(need)), _("to get there"))


def points_words(points: int) -> str:
    return _("1 point") if points == 1 else _("{count} points").format(count=points)


def explain_move(choice: Choice, target: Target | None = None) -> str:
    """Return why the first move is the best: for the `target` if one is given, or else for points.

    Where every move does equally well for the target, the reason is about points.
    """
    best = choice.best
    worse = [option for option in choice.options if option.value < best.value - 1e-9]
    if target and worse:
        # The move that a player would weigh against it is the best for points among the worse.
        tempting = max(worse, key=lambda option: option.expected)
        return f"{target.standing} {_explain_for_target(choice, tempting, target.purpose)}"
    return _explain_box(choice, best.score) if best.score else _explain_reroll(choice)


def _explain_reroll(choice: Choice) -> str:
    """Name the one or two results that the kept dice go for, with their chances."""
    solver = choice.solver
    outcomes = solver.score_chances(choice.keep, choice.rolls_left)
    aims = solver.goal and _aims(solver.rules, outcomes, solver.goal.value_of)
    aims = aims or _aims(
        solver.rules,
        outcomes,
        lambda score: score.gain + expected_to_come(solver.rules, solver.card.after(score)),
    )
    fields = {"keep": _keep_words(choice.keep)}
    if not aims:
        return _("{keep}: rolling again cannot make things worse.").format_map(fields)
    # A player would not think of a long shot as the aim while there is a likelier one.
    aims = [aim for aim in aims if aim.chance >= LONG_SHOT][:2] or aims[:1]
    if aims[0].chance < aims[-1].chance / 3:
        aims.reverse()
    fields |= {"aim": aims[0].words, "chance": whole_percent(aims[0].chance)}
    sentences = [_("{keep} to go for {aim} ({chance} chance).").format_map(fields)]
    others = {one.box if one.points else None for one in outcomes if one not in aims[0].scores}
    if len(others) == 1 and (fallback := others.pop()) and fallback != aims[0].scores[0].box:
        template = _("{keep} to go for {aim} ({chance}), or else {box}.")
        sentences.insert(0, template.format(box=solver.rules.label(fallback), **fields))
    elif len(aims) > 1:
        template = _("{keep} to go for {aim} ({chance} chance) or {second} ({its_chance}).")
        its_chance = whole_percent(aims[1].chance)
        sentences.insert(0, template.format(second=aims[1].words, its_chance=its_chance, **fields))
    return sentences[0] if width(sentences[0]) <= LINE else sentences[-1]


def _aims(
    rules: Rules, outcomes: dict[Score, float], value_of: Callable[[Score], float]
) -> list[Aim]:
    """Return the better-than-average results of a reroll, those that add most to it first."""
    mean = sum(value_of(score) * chance for score, chance in outcomes.items())
    good: dict[Box | None, list[Score]] = defaultdict(list)
    for score in outcomes:
        if score.points and value_of(score) > mean + 1e-9:
            # A joker is one aim, whichever box it goes to.
            good[None if score.yahtzee_bonus else score.box].append(score)

    def upside(scores: list[Score]) -> float:
        return sum(outcomes[score] * (value_of(score) - mean) for score in scores)

    return [_aim(rules, outcomes, one) for one in sorted(good.values(), key=upside, reverse=True)]


def _aim(rules: Rules, outcomes: dict[Score, float], good: list[Score]) -> Aim:
    """Describe the good scores in one box, with the chance that the turn ends in such a score."""
    box, least = good[0].box, min(score.points for score in good)
    assert box
    if good[0].yahtzee_bonus:
        words, scores = _("another YAHTZEE"), [score for score in outcomes if score.yahtzee_bonus]
        return Aim(words, scores, sum(map(outcomes.__getitem__, scores)))
    scores = [one for one in outcomes if one.box == box and one.points and not one.yahtzee_bonus]
    words = rules.label(box)
    # A box that the dice nearly always fit is an aim only with a number of points.
    if box in UPPER or _takes_any_dice(rules, box) or sum(outcomes[one] for one in scores) > 0.9:
        if any(score.points != least for score in scores) or box in UPPER:
            scores = [score for score in scores if score.points >= least]
            is_top = least == max(score.points for score in scores)
            words = _("{points} in {box}") if is_top else _("{points} or more in {box}")
            words = words.format(points=least, box=rules.label(box))
        if all(score.bonus for score in scores):
            words = _("{points} and the BONUS").format(points=words)
    return Aim(words, scores, sum(map(outcomes.__getitem__, scores)))


def _explain_box(choice: Choice, score: Score) -> str:
    """Say what makes this box the one to fill: a bonus, a good score, or the least harm."""
    rules, card, box = choice.solver.rules, choice.solver.card, score.box
    if box is None:
        return _("No open box fits these dice.")
    fields = {"box": rules.label(box), "points": points_words(score.gain - score.bonus)}
    rerolls = [option.expected for option in choice.options if option.reroll]
    over_share = score.points - BONUS_SHARE * FACE_OF.get(box, 0)
    if score.extra_turn:
        template = _("{box} gives {points} and an extra turn.")
    elif score.yahtzee_bonus:
        template = _("With the YAHTZEE BONUS, this joker gives {points} in {box}.")
    elif score.bonus:
        template = _("{box} gives {points}, and that earns the {bonus} point BONUS.")
    elif len(choice.options) == 1:
        template = _("{box} is the only box that these dice can go to.")
    elif card.turns_left == 1 and rerolls and max(rerolls) < score.gain:
        template = _("{box} gives a sure {points}; rolling again averages only {mean}.")
        fields["mean"] = decimal(max(rerolls))
    elif box in UPPER and over_share >= 0 and _bonus_is_open(rules, card.after(score)):
        template = _("{box} gives {points}, the three of a face that the BONUS needs.")
        if over_share:
            template = _("{box} gives {points}, {over} more than its share of the BONUS.")
    elif score.points >= most_points(rules, box):
        template = _("{box} is made: {points}, the most that it can give.")
    elif score.points > (usual := _mean_in_one_turn(rules, box, lambda one: one.points)) + 0.5:
        template = _("{box} gives {points}; a turn spent on it averages only {mean}.")
        fields["mean"] = decimal(usual, ".0f")
    else:
        return _explain_poor_score(choice, score, fields)
    return template.format(bonus=score.bonus, over=over_share, **fields)


def _explain_poor_score(choice: Choice, score: Score, fields: dict[str, str]) -> str:
    """Say what is gained by spending this box on dice that suit it badly."""
    rules, card, box = choice.solver.rules, choice.solver.card, score.box
    assert box
    # The first of these is the move played, in a review, or else the next best.
    richer = [one.score for one in choice.options if one.score and one.score.gain > score.gain]
    if rules.automatic:
        template = _("{box} gives a sure {points}, which a reroll would put at risk.")
    elif richer and richer[0].box:
        template = _("{box} is the cheapest box to give up; it saves {other} for later.")
        fields["other"] = rules.label(richer[0].box)
    elif not score.points and box == min(rules.open_boxes(card), key=lambda one: _odds(rules, one)):
        template = _("Nothing scores, and {box} is the box you are least likely to make.")
    elif not score.points:
        template = _("Nothing scores, and {box} is the cheapest box to give up.")
    elif _takes_any_dice(rules, box):
        template = _("{box} takes these dice for {points}, so no other box is wasted.")
    else:
        template = _("{box} gives {points}, and no other box gives more for these dice.")
    return template.format_map(fields)


def _explain_for_target(choice: Choice, tempting: Option, purpose: str) -> str:
    """Say how the first move serves the target better than the `tempting` one."""
    solver, best, rules = choice.solver, choice.best, choice.solver.rules
    assert solver.goal
    value_of = solver.goal.value_of
    if not (score := best.score):
        outcomes = solver.score_chances(choice.keep, choice.rolls_left)
        if not (aims := _aims(rules, outcomes, value_of)):
            return _explain_reroll(choice)
        aim = aims[0]
        then = sum(outcomes[one] * value_of(one) for one in aim.scores) / aim.chance
        template = _("{keep} to go for {aim}, which would raise your chance {purpose} to {then}.")
        if all(value_of(one) < 1e-9 for one in outcomes if one not in aim.scores):
            template = _("{keep}, because from there only {aim} leaves you a chance {purpose}.")
        then_words = whole_percent(then, solver.goal.exact)
        keep = _keep_words(choice.keep)
        return template.format(keep=keep, aim=aim.words, purpose=purpose, then=then_words)
    other = tempting.score
    if score.box is None:
        return _("No open box fits these dice.")
    if best.value > 1 - 1e-9:
        template = _("{points} in {box} makes you certain {purpose}.")
    elif not (other and other.box):
        template = _("A sure {points} in {box} is more likely {purpose} than a reroll.")
    elif score.gain > other.gain:
        template = _(
            "{box} banks {extra} more than {other} now, and that is more likely {purpose}."
        )
    else:
        template = _("Filling {box} keeps {other} open, and you are more likely {purpose} with it.")
    return template.format(
        points=points_words(score.gain),
        box=rules.label(score.box),
        other=other and other.box and rules.label(other.box),
        extra=other and points_words(score.gain - other.gain),
        purpose=purpose,
    )


def _keep_words(keep: Dice) -> str:
    return _("Keep {faces}").format(faces=spaced(keep)) if keep else _("Reroll all five")


def _takes_any_dice(rules: Rules, box: Box) -> bool:
    return rules.rule_of[box].pattern is any_dice


def _bonus_is_open(rules: Rules, card: Card) -> bool:
    """Return whether the BONUS is not yet earned, and is still within reach."""
    faces = [FACE_OF[box] for box in reversed(UPPER) if box not in card.boxes]
    return 0 < rules.bonus_at - card.upper <= 5 * sum(faces[: card.turns_left])


def _odds(rules: Rules, box: Box) -> float:
    """Return the chance that a whole turn spent on this box scores anything in it."""
    return _mean_in_one_turn(rules, box, lambda score: score.points > 0)


def _mean_in_one_turn(rules: Rules, box: Box, measure: Callable[[Score], float]) -> float:
    """Return the mean of a measure of the score, if a whole turn is spent on this one box."""
    only_box_open = Card({other: 0 for other in rules.boxes if other != box}, turns_left=1)
    possible = PossibleScores(rules, only_box_open)
    values = [float(measure(score)) if score.box == box else 0.0 for score in possible.scores]
    return TurnValues(possible, values).before_rolling()
