"""A reviewed game turn by turn: bars for luck and points given away, and the chances to win."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from yahtz.language import _, decimal
from yahtz.solver.review import Review, Swing
from yahtz.ui.terminal.screen import ACCENT, Screen
from yahtz.ui.terminal.text import left, right

LUCKY, UNLUCKY, GIVEN_AWAY = "32", "31", "35"
BOX_WIDTH, BAR, WIDE = 15, 10, 76
POINTS_A_CELL = 3
NAME_WIDTH = 11


class TurnRow(NamedTuple):
    turn: int
    box: str
    points: int
    luck: float
    lost: float


def show_chart(screen: Screen, review: Review) -> None:
    rows = _rows(review)
    if screen.brief:
        screen.say(f"{review.name}.")
        told = _("Turn {turn}: {box} {points}, luck {luck}, given away {lost}.")
        for row in rows:
            figures = {"luck": decimal(row.luck, "+.1f"), "lost": decimal(row.lost)}
            screen.say(told.format_map(row._asdict() | figures))
        return
    wide = screen.columns >= WIDE
    luck_gap = " " * (2 * BAR + 2) * wide
    heading = f"{left(review.name, BOX_WIDTH + 7)}{right(_('Luck'), 7)}{luck_gap}"
    screen.say(heading + right(_("Given away"), 11), ACCENT)
    for row in rows:
        line = f"{row.turn:2} {left(row.box, BOX_WIDTH)}{row.points:4}" + decimal(row.luck, "+7.1f")
        lost = (decimal(row.lost) if round(row.lost, 1) else ".").rjust(11)
        if wide:
            unlucky = " " * (BAR - _cells(-row.luck)) + _bar(screen, -row.luck, UNLUCKY)
            lucky = _bar(screen, row.luck, LUCKY) + " " * (BAR - _cells(row.luck))
            axis = "│" if screen.rich else "|"
            line += f" {unlucky}{axis}{lucky}"
            lost += " " + _bar(screen, row.lost, GIVEN_AWAY)
        screen.draw([line + lost])


def show_chances(screen: Screen, turns: Sequence[Swing]) -> None:
    """After each round, which is when every seat has had that turn."""
    rounds = {swing.step.before.card.turns_taken + 1: swing.after for swing in turns}
    names = [seat.name for seat in turns[0].step.before.seats]
    screen.explain(_("The chance to win after each turn, in percent:"), ACCENT)
    if screen.brief:
        for seat, name in enumerate(names):
            screen.say(f"{name}: {', '.join(f'{100 * one[seat]:.0f}' for one in rounds.values())}.")
        return
    numbers, abreast = list(rounds), max(1, (screen.columns - 1 - NAME_WIDTH) // 4)
    for start in range(0, len(numbers), abreast):
        shown = numbers[start : start + abreast]
        screen.say(left(_("Turn"), NAME_WIDTH) + "".join(f"{number:4}" for number in shown))
        for seat, name in enumerate(names):
            chances = (f"{100 * rounds[number][seat]:4.0f}" for number in shown)
            screen.say(left(name, NAME_WIDTH) + "".join(chances))


def _rows(review: Review) -> list[TurnRow]:
    rows = []
    for turn, grouped in groupby(review.moves, key=lambda move: move.turn):
        moves = list(grouped)
        score = moves[-1].played.score
        assert score is not None
        luck, lost = sum(move.luck for move in moves), sum(move.lost for move in moves)
        box = moves[-1].game.rules.label(score.box) if score.box else _("no score")
        rows.append(TurnRow(turn, box, score.points + score.yahtzee_bonus, luck, lost))
    return rows


def _cells(points: float) -> int:
    return max(0, min(BAR, round(points / POINTS_A_CELL)))


def _bar(screen: Screen, points: float, style: str) -> str:
    return screen.paint(("▇" if screen.rich else "#") * _cells(points), style)
