"""Says why a move is the best: what it is for, its chance, and what another move loses."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.coach.aims import BONUS_SHARE, Aim, Outcomes, RankedMoves
from yahtz.coach.costs import explain_cost
from yahtz.coach.moves import points_words, whole_percent
from yahtz.language import _
from yahtz.rules.base import Score
from yahtz.rules.boxes import FACE_OF, UPPER
from yahtz.solver.turn import TurnSolver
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
    if best.score:
        purposes = [_box_purpose(solver, best.score)]
    else:
        outcomes = ranked.outcomes(best)
        aims = outcomes.aims(to_beat=solver.options(ranked.dice, 0)[0].value)
        purposes = _reroll_purposes(outcomes, aims)
    return Reason(purposes, explain_cost(pair) if others else [])


def _reroll_purposes(outcomes: Outcomes, aims: Sequence[Aim]) -> list[str]:
    """Name the dice to keep with two results that they are kept for, then one, then none."""
    faces = spaced(outcomes.keep)
    keep = _("Keep {faces}").format(faces=faces) if faces else _("Reroll all five")
    if not aims:
        return [_("{keep}, and roll for more.").format(keep=keep)]

    def with_aim(template: str, aim: Aim, **more: str) -> str:
        return template.format(keep=keep, aim=aim.words, chance=whole_percent(aim.chance), **more)

    purposes = [with_aim(_("{keep} to try for {aim} ({chance} chance)."), aims[0]), f"{keep}."]
    first, *second = sorted(aims, key=lambda aim: -aim.chance)
    if fallback := outcomes.fallback_box():
        template = _("{keep} to try for {aim} ({chance} chance), with {box} to fall back on.")
        return [with_aim(template, first, box=outcomes.solver.rules.label(fallback)), *purposes]
    if second:
        template = _("{keep} to try for {aim} ({chance} chance) or {other} ({its_chance}).")
        other = {"other": second[0].words, "its_chance": whole_percent(second[0].chance)}
        return [with_aim(template, first, **other), *purposes]
    return purposes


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
