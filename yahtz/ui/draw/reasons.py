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
    facts = {"box": rules.label(score.box), "points": score.gain}
    if score.extra_turn:
        return _("{box} gives {points} and an extra turn.").format_map(facts)
    if score.yahtzee_bonus:
        return _("With the YAHTZEE BONUS, this joker gives {points} in {box}.").format_map(facts)
    if card.turns_left == 1:
        rerolls = [] if for_percentage else [one for one in options if one.reroll]
        return _on_the_last_turn(best, rerolls, facts, by_chance=turn.goal is not None)
    others = (one.score for one in options[1:] if one.score and one.expected < best.expected - 0.01)
    other = next(others, None)
    # A move that hurts the BONUS is better explained by what another box would lose.
    hurts = other and not score.bonus and _lead_on_pace(rules, card.after(score)) < 0
    if score.box in UPPER and _bonus_is_open(rules, card) and not hurts:
        return _for_the_bonus(rules, card, score)
    return _if_kept_open(rules, card, score, other, PERCENTAGE if for_percentage else POINTS)


def _likely_endings(turn: Turn, keep: Dice, rolls_left: int, columns: int) -> str:
    outcomes = turn.outcomes(keep, rolls_left).items()
    chances: dict[tuple[str, bool], float] = defaultdict(float)
    for score, chance in outcomes:
        chances[_ending(turn.rules, score), score.gain > 0] += chance
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)
    # However unlikely, the box that the move aims for is the last to be left out.
    aim = next((ending for ending in likeliest if ending[1]), likeliest[0])
    others = [ending for ending in likeliest if ending != aim]
    told = _("Keeping {faces} leads to {boxes}.") if keep else _("A new roll leads to {boxes}.")
    for count in reversed(range(MOST_ENDINGS)):
        shown = [ending for ending in likeliest if ending in (aim, *others[:count])]
        parts = [f"{ending[0]} ({chance_words(chances[ending])})" for ending in shown]
        if not others:
            mean = sum(score.gain * chance for score, chance in outcomes)
            parts.append(_("for {mean} on average").format(mean=decimal(mean)))
        sentence = told.format(faces=spaced(keep), boxes=", ".join(parts))
        if width(sentence) <= columns:
            break
    return sentence


def _ending(rules: Rules, score: Score) -> str:
    if score.box is None:
        return _("no score")
    if score.yahtzee_bonus:
        return _("YAHTZEE BONUS")
    label = rules.label(score.box)
    return label if score.points else _("0 in {box}").format(box=label)


def _on_the_last_turn(
    best: Option, rerolls: Sequence[Option], facts: dict[str, object], by_chance: bool
) -> str:
    if not rerolls:
        return _("{box} gives {points}, and no turn is left to keep it for.").format_map(facts)
    if by_chance:
        told = _("{box} makes sure of {points}: a chance of {own}, against {reroll} by rerolling.")
        own, reroll = chance_words(best.worth), chance_words(max(one.worth for one in rerolls))
    else:
        told = _("{box} makes sure of {points}; the best reroll averages {reroll}.")
        own, reroll = "", decimal(max(one.expected for one in rerolls))
    return told.format(own=own, reroll=reroll, **facts)


def _bonus_is_open(rules: Rules, card: Card) -> bool:
    """Whether it is neither earned nor out of reach."""
    faces = [FACE_OF[box] for box in reversed(UPPER) if box not in card.boxes]
    return 0 < rules.bonus_at - card.upper <= 5 * sum(faces[: card.turns_left])


def _lead_on_pace(rules: Rules, card: Card) -> int:
    """By how much three of each face in the open boxes would pass the BONUS's mark."""
    at_pace = sum(3 * FACE_OF[box] for box in UPPER if box not in card.boxes)
    return card.upper + at_pace - rules.bonus_at


def _for_the_bonus(rules: Rules, card: Card, score: Score) -> str:
    assert score.box
    after = card.after(score)
    lead, short = _lead_on_pace(rules, after), rules.bonus_at - after.upper
    if score.bonus:
        told = _("{points} in {box} earns the {bonus} point BONUS.")
    elif not _bonus_is_open(rules, after):
        told = _("{points} in {box} gives up the BONUS, which is {short} short.")
    elif lead > 0:
        told = _("{points} in {box} leaves you {gap} ahead of the BONUS pace, three of each.")
    elif lead < 0:
        told = _("{points} in {box} leaves you {gap} behind the BONUS pace, three of each.")
    else:
        told = _("{points} in {box} leaves you just on the BONUS pace, three of each.")
    box = rules.label(score.box)
    return told.format(points=score.points, box=box, bonus=score.bonus, short=short, gap=abs(lead))


def _if_kept_open(rules: Rules, card: Card, score: Score, other: Score | None, kind: str) -> str:
    # Where the game picks the box, a turn can pass without filling one.
    still_open = card.after(Score(None, 0)) if rules.automatic else card

    def if_open(one: Score) -> float:
        return to_come(rules, still_open, kind) - to_come(rules, card.after(one), kind)

    def gives(one: Score) -> float:
        return percentage_worth(one) if kind == PERCENTAGE else one.gain

    assert score.box
    worth, now = if_open(score), gives(score)
    facts = {"box": rules.label(score.box), "now": decimal(now, "g"), "worth": decimal(abs(worth))}
    if worth < -0.05:
        told = _("{box} gives {now}, and filling it adds {worth} to the later turns.")
    elif other and other.box and 0 < worth - now < if_open(other) - gives(other):
        told = _("{box} gives {loss} less than if kept open, but {other} {more} less.")
        facts["other"], facts["loss"] = rules.label(other.box), decimal(worth - now)
        facts["more"] = decimal(if_open(other) - gives(other))
    else:
        told = _("{box} gives {now} now; kept open, it would be worth {worth}.")
    return told.format_map(facts)
