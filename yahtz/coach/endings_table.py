"""Draws the table of how a turn ends, for the best move beside its rival."""

from yahtz.coach.aims import Ending, Odds, RankedMoves
from yahtz.coach.moves import move_words, points_words, whole_percent
from yahtz.language import _
from yahtz.terminal.screen import ACCENT, Screen
from yahtz.terminal.text import left, right, width, wrap

MOST_ROWS = 10
# A row matters both for its chance and for its points. With this many, those count alike.
USUAL_POINTS = 20
# This is room for "100% (25)" and a space.
CELL_WIDTH = 10

# A row's name, and its odds after each move that can end in it.
Row = tuple[str, list[Odds | None]]


def endings_lines(screen: Screen, pair: RankedMoves, most_rows: int = MOST_ROWS) -> list[str]:
    """Return the table, or its sentences for --brief. There is none unless a move rerolls."""
    if not any(option.reroll for option in pair.options):
        return []
    moves = [move_words(pair.solver.rules, pair.dice, option) for option in pair.options]
    rows = _rows(pair, most_rows)
    if screen.brief:
        rerolls = (index for index, option in enumerate(pair.options) if option.reroll)
        return [_sentence(moves[index], rows, index) for index in rerolls]
    title = wrap(_("How the turn ends (and mean points):"), screen.columns - 1)
    return [*(screen.paint(line, ACCENT) for line in title), *_columns(moves, rows, screen.columns)]


def _rows(pair: RankedMoves, most_rows: int) -> list[Row]:
    """Return the best move's aims and the other rows that matter most, then one for the rest."""
    columns = [pair.endings(option) for option in pair.options]
    aims = [ending for ending, _odds in pair.aims()]

    def importance(ending: Ending) -> tuple[bool, float]:
        cells = (one[ending] for one in columns if ending in one)
        return ending in aims, max(odds.chance * (USUAL_POINTS + odds.points) for odds in cells)

    endings = list(dict.fromkeys(ending for column in columns for ending in column))
    rest = sorted(endings, key=importance, reverse=True)[most_rows - 1 :]
    rest = rest if len(rest) > 1 else []
    rows: list[Row] = [
        (ending.words(pair.solver.rules), [column.get(ending) for column in columns])
        for ending in endings
        if ending not in rest
    ]
    others = [_together([column[one] for one in rest if one in column]) for column in columns]
    return [*rows, (_("anything else"), others)] if rest else rows


def _together(parts: list[Odds]) -> Odds | None:
    """Return the chance and the mean points of several rows taken as one."""
    if not (chance := sum(one.chance for one in parts)):
        return None
    return Odds(chance, sum(one.chance * one.points for one in parts) / chance, value=0)


def _sentence(move: str, rows: list[Row], column: int) -> str:
    ending = _("{chance} {ending}, for {points}")
    parts = (
        ending.format(
            chance=whole_percent(odds.chance), ending=name, points=points_words(round(odds.points))
        )
        for name, cells in rows
        if (odds := cells[column])
    )
    told = _("After {move}, the turn ends in these, with their mean points: {endings}.")
    return told.format(move=f'"{move}"', endings="; ".join(parts))


def _columns(moves: list[str], rows: list[Row], room: int) -> list[str]:
    """Lay the rows out under the moves, which are listed instead if they do not fit there."""
    names = min(max(width(name) for name, _cells in rows), room - 1 - CELL_WIDTH * len(moves))
    sizes = [max(CELL_WIDTH, width(move) + 3) for move in moves]
    lines = [" " * names + "".join(map(right, moves, sizes))]
    if names + sum(sizes) >= room:
        sizes = [CELL_WIDTH] * len(moves)
        lines = list(map(str.format, [_("Left: {0}"), _("Right: {0}")], moves))
    for name, cells in rows:
        lines.append(left(name, names) + "".join(map(right, map(_cell, cells), sizes)))
    return lines


def _cell(odds: Odds | None) -> str:
    return f"{whole_percent(odds.chance)} {f'({odds.points:.0f})':>4}" if odds else ""
