"""A reviewed game turn by turn, with a bar for luck and one for points given away."""

from itertools import groupby
from typing import NamedTuple

from yahtz.language import _
from yahtz.solver.review import Review
from yahtz.ui.terminal.screen import ACCENT, Screen
from yahtz.ui.terminal.text import left, right

LUCKY, UNLUCKY, GIVEN_AWAY = "32", "31", "35"
BOX_WIDTH, BAR, WIDE = 15, 10, 76
POINTS_A_CELL = 3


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
        told = _("Turn {turn}: {box} {points}, luck {luck:+.1f}, given away {lost:.1f}.")
        screen.draw(told.format_map(row._asdict()) for row in rows)
        return
    wide = screen.columns >= WIDE
    luck_gap = " " * (2 * BAR + 2) * wide
    heading = f"{left(review.name, BOX_WIDTH + 7)}{right(_('Luck'), 7)}{luck_gap}"
    screen.say(heading + right(_("Given away"), 11), ACCENT)
    for row in rows:
        line = f"{row.turn:2} {left(row.box, BOX_WIDTH)}{row.points:4}{row.luck:+7.1f}"
        lost = (f"{row.lost:.1f}" if round(row.lost, 1) else ".").rjust(11)
        if wide:
            unlucky = " " * (BAR - _cells(-row.luck)) + _bar(screen, -row.luck, UNLUCKY)
            lucky = _bar(screen, row.luck, LUCKY) + " " * (BAR - _cells(row.luck))
            axis = "│" if screen.rich else "|"
            line += f" {unlucky}{axis}{lucky}"
            lost += " " + _bar(screen, row.lost, GIVEN_AWAY)
        screen.draw([line + lost])


def _rows(review: Review) -> list[TurnRow]:
    rows = []
    for turn, grouped in groupby(review.moves, key=lambda move: move.turn):
        moves = list(grouped)
        score = moves[-1].played.score
        assert score is not None
        luck, lost = sum(move.luck for move in moves), sum(move.lost for move in moves)
        box = moves[-1].game.rules.label(score.box) if score.box else _("no score")
        rows.append(TurnRow(turn, box, score.points, luck, lost))
    return rows


def _cells(points: float) -> int:
    return max(0, min(BAR, round(points / POINTS_A_CELL)))


def _bar(screen: Screen, points: float, style: str) -> str:
    return screen.paint(("▇" if screen.rich else "#") * _cells(points), style)
