"""One plain reason for a move, worked out from the position."""

from collections import defaultdict
from collections.abc import Sequence

from yahtz.dice import Dice
from yahtz.language import _, decimal
from yahtz.reveal.progress import percentage_worth
from yahtz.rules.base import Card, Rules, Score
from yahtz.rules.boxes import FACE_OF, UPPER
from yahtz.solver.turn import Option, Turn, kept
from yahtz.solver.values import PERCENTAGE, POINTS, to_come
from yahtz.ui.draw.moves import chance_words
from yahtz.ui.terminal.text import spaced, width

MOST_ENDINGS = 3


def reason(
    turn: Turn,
    dice: Dice,
    rolls_left: int,
    options: Sequence[Option],
    columns: int,
    for_percentage: bool = False,
) -> str:
    """For the first option. A box is set against the next box among the options."""
    best, rules, card = options[0], turn.rules, turn.card
    if not (score := best.score):
        return _likely_endings(turn, kept(dice, best.reroll), rolls_left, columns)
    if score.box is None:
        return _("No open box fits these dice.")
    if card.turns_left == 1 or score.extra_turn:
        return _sure_points(rules, score, options)
    if score.box in UPPER and _bonus_is_open(rules, card):
        return _for_the_bonus(rules, card, score)
    kind = PERCENTAGE if for_percentage else POINTS
    others = (one.score for one in options[1:] if one.score)
    return _if_kept_open(rules, card, score, next(others, None), kind)


def _likely_endings(turn: Turn, keep: Dice, rolls_left: int, columns: int) -> str:
    chances: dict[str, float] = defaultdict(float)
    outcomes = turn.outcomes(keep, rolls_left).items()
    for score, chance in outcomes:
        chances[_ending(turn.rules, score)] += chance
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_ENDINGS]
    parts = [f"{ending} ({chance_words(chances[ending])})" for ending in likeliest]
    if len(chances) == 1:
        mean = sum(score.points * chance for score, chance in outcomes)
        parts.append(_("for {mean} on average").format(mean=decimal(mean)))
    told = _("Keeping {faces} leads to {boxes}.") if keep else _("A new roll leads to {boxes}.")
    while True:
        sentence = told.format(faces=spaced(keep), boxes=", ".join(parts))
        if width(sentence) <= columns or len(parts) == 1:
            return sentence
        parts.pop()


def _ending(rules: Rules, score: Score) -> str:
    if score.box is None:
        return _("no score")
    label = rules.label(score.box)
    return label if score.points else _("0 in {box}").format(box=label)


def _sure_points(rules: Rules, score: Score, options: Sequence[Option]) -> str:
    assert score.box
    if score.extra_turn:
        told = _("{box} gives {points} and an extra turn.")
    elif rerolls := [one.expected for one in options if one.reroll]:
        told = _("{box} makes sure of {points}; the best reroll averages {mean}.")
        return told.format(
            box=rules.label(score.box), points=score.gain, mean=decimal(max(rerolls))
        )
    else:
        told = _("{box} gives {points}, and no turn is left to keep it for.")
    return told.format(box=rules.label(score.box), points=score.gain)


def _bonus_is_open(rules: Rules, card: Card) -> bool:
    """Whether it is neither earned nor out of reach."""
    most = sum(5 * FACE_OF[box] for box in UPPER if box not in card.boxes)
    return 0 < rules.bonus_at - card.upper <= most


def _for_the_bonus(rules: Rules, card: Card, score: Score) -> str:
    assert score.box
    after = card.after(score)
    short = rules.bonus_at - after.upper
    ahead = sum(3 * FACE_OF[box] for box in UPPER if box not in after.boxes) - short
    if score.bonus:
        told = _("{points} in {box} earns the {bonus} point BONUS.")
    elif not _bonus_is_open(rules, after):
        told = _("{points} in {box} gives up the BONUS, which is {short} short.")
    elif ahead > 0:
        told = _("{points} in {box} leaves you {gap} ahead of the BONUS pace, three of each.")
    elif ahead < 0:
        told = _("{points} in {box} leaves you {gap} behind the BONUS pace, three of each.")
    else:
        told = _("{points} in {box} leaves you just on the BONUS pace, three of each.")
    box = rules.label(score.box)
    return told.format(points=score.points, box=box, bonus=score.bonus, short=short, gap=abs(ahead))


def _if_kept_open(rules: Rules, card: Card, score: Score, other: Score | None, kind: str) -> str:
    # Where the game picks the box, a turn can pass without filling one.
    still_open = card.after(Score(None, 0)) if rules.automatic else card

    def if_open(one: Score) -> float:
        return to_come(rules, still_open, kind) - to_come(rules, card.after(one), kind)

    assert score.box
    box, worth = rules.label(score.box), if_open(score)
    now = decimal(percentage_worth(score)) if kind == PERCENTAGE else score.gain
    if worth < 0:
        told = _("{box} gives {now}, and filling it adds {more} to the later turns.")
        return told.format(box=box, now=now, more=decimal(-worth))
    if other and other.box and not (other.box in UPPER and _bonus_is_open(rules, card)):
        told = _("Kept open, {box} is worth {worth}, and {other} {other_worth}.")
        figures = {"worth": decimal(worth), "other_worth": decimal(if_open(other))}
        return told.format(box=box, other=rules.label(other.box), **figures)
    told = _("Kept open, {box} would be worth {worth}; it gives {now} now.")
    return told.format(box=box, worth=decimal(worth), now=now)
