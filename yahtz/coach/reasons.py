"""Says why a move is the best: what it is for, its chance, and what another move loses."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from yahtz.coach.aims import BONUS_SHARE, Ending, RankedMoves
from yahtz.coach.costs import explain_cost
from yahtz.coach.moves import points_words, whole_percent
from yahtz.language import _
from yahtz.rules.base import Score
from yahtz.rules.boxes import FACE_OF, UPPER, YAHTZEE
from yahtz.solver.keeps import points_of_rolls
from yahtz.solver.turn import TurnSolver, kept_dice
from yahtz.terminal.text import spaced, wrap


class Reason(NamedTuple):
    """The sentences that say why a move is the best, in longer and shorter forms."""

    # A sentence that names the move and what it is for, then any shorter one that could do.
    purposes: Sequence[str]
    # The same for what the other move loses. There are none if no difference shows.
    costs: Sequence[str]

    @property
    def text(self) -> str:
        return " ".join([self.purposes[0], *self.costs[:1]])

    def with_lead_in(self, lead_in: str) -> "Reason":
        """Return the reason after some words that end in a colon."""
        purposes = [f"{lead_in} {one[0].lower()}{one[1:]}" for one in self.purposes]
        return Reason(purposes, self.costs)

    def fitted(self, columns: int, rows: int) -> list[str]:
        """Return as much as fits the rows. Both parts are shortened before the cost is left out."""
        texts = [f"{purpose} {cost}" for purpose in self.purposes for cost in self.costs]
        wrapped = [wrap(text, columns) for text in (*texts, *self.purposes)]
        return next((lines for lines in wrapped if len(lines) <= rows), wrapped[-1])


def explain_move(ranked: RankedMoves) -> Reason:
    """Return the reason for the first move, as against the second if there is one."""
    solver, (best, *others) = ranked.solver, ranked.options
    pair = ranked._replace(options=ranked.options[:2])
    purposes = [_box_purpose(solver, best.score)] if best.score else _reroll_purposes(pair)
    return Reason(purposes, explain_cost(pair) if others else [])


def _reroll_purposes(ranked: RankedMoves) -> list[str]:
    """Return sentences that say what the best reroll is for, the longest first.

    The worse of two aims is a fallback if the kept dice already make its box, and most misses end
    there. An upper box is no fallback if it gains over a third of a die on average.
    """
    best, aims = ranked.options[0], ranked.aims()
    faces = spaced(kept_dice(ranked.dice, best.reroll))
    keep = _("Keep {faces}").format(faces=faces) if faces else _("Reroll all five")
    if not aims:
        return [_("{keep}, and roll for more.").format(keep=keep)]

    worse, worse_odds = min(aims, key=lambda aim: aim[1].value)
    misses = 1 - sum(odds.chance for aim, odds in aims if aim != worse)
    in_hand = ranked.least_points(best, worse.box) if worse.box else 0
    improves = worse.box in FACE_OF and worse_odds.points > in_hand + FACE_OF[worse.box] / 3
    falls_back = in_hand and not improves and worse_odds.chance > misses / 2
    if falls_back:
        aims.sort(key=lambda aim: aim[0] == worse)
    (aim, odds), (other, its_odds) = aims[0], aims[-1]
    verb, its_verb = _verb(ranked, aim), _verb(ranked, other)
    first = _("{keep} {verb} {aim} ({chance} chance)").format(
        keep=keep, verb=verb, aim=_aim_words(ranked, aim, other), chance=whole_percent(odds.chance)
    )
    if len(aims) == 1:
        return [f"{first}.", f"{keep}."]
    template = _("{first} or {other} ({chance}).")
    if falls_back:
        template = _("{first}, with {other} to fall back on ({chance}).")
    elif its_verb != verb:
        template = _("{first}, or {verb} {other} ({chance}).")
    words = other.words(ranked.solver.rules) if falls_back else _aim_words(ranked, other, aim)
    both = template.format(
        first=first, verb=its_verb, other=words, chance=whole_percent(its_odds.chance)
    )
    return [both, f"{first}.", f"{keep}."]


def _verb(ranked: RankedMoves, aim: Ending) -> str:
    """Return "to try for" where the dice must hit something, and "to score in" where any may do."""
    rules, card = ranked.solver.rules, ranked.solver.card
    in_hand = ranked.least_points(ranked.options[0], aim.box) if aim.box else 0
    if aim.earns_bonus:
        is_plain = card.upper + in_hand >= rules.bonus_at
    else:
        is_plain = in_hand > 0 or aim.box in UPPER
    return _("to score in") if is_plain else _("to try for")


def _aim_words(ranked: RankedMoves, aim: Ending, other: Ending) -> str:
    """Name a row so that it is not taken to include the `other`, and say so if it needs a joker."""
    solver, keep = ranked.solver, kept_dice(ranked.dice, ranked.options[0].reroll)
    words = aim.words(solver.rules)
    if other.earns_bonus and aim == Ending(other.box):
        return _("{box} without the BONUS").format(box=words)
    if aim.box and solver.rules.has_jokers and YAHTZEE in solver.card.boxes:
        final_rolls = solver.roll_chances(keep, ranked.rolls_left)
        if not any(compress(points_of_rolls(solver.rules, aim.box), final_rolls)):
            return _("{box} as a joker").format(box=words)
    return words


def _box_purpose(solver: TurnSolver, score: Score) -> str:
    """Name the box and its points, and anything more that they earn."""
    rules, after = solver.rules, solver.card.after(score)
    if score.box is None:
        return _("Stop with no score, which fills no box.")
    open_faces = [FACE_OF[box] for box in reversed(UPPER) if box not in after.boxes]
    is_on_track = (
        0 < rules.bonus_at - after.upper <= BONUS_SHARE * sum(open_faces[: after.turns_left])
    )
    template = _("Take {points} in {box}.")
    if score.extra_turn:
        template = _("Take {points} in {box}, and an extra turn.")
    elif score.yahtzee_bonus:
        template = _("Take {points} in {box}, and the YAHTZEE BONUS.")
    elif score.bonus:
        template = _("Take {points} in {box}: that earns the {bonus} point BONUS.")
    elif is_on_track and score.box in UPPER and score.points >= BONUS_SHARE * FACE_OF[score.box]:
        template = _("Take {points} in {box}: that keeps you on track for the BONUS.")
    box = rules.label(score.box)
    return template.format(points=points_words(score.points), box=box, bonus=score.bonus)
