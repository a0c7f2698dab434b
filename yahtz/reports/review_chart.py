"""Charts a reviewed game turn by turn: luck, points given away, and the chances to win."""

from collections.abc import Sequence
from typing import NamedTuple

from yahtz.coach.grader import Review, TurnChances
from yahtz.coach.moves import whole_percent
from yahtz.language import _, decimal
from yahtz.terminal.screen import ACCENT, Screen
from yahtz.terminal.text import left, right

# ANSI colours: green, red and magenta.
LUCKY, UNLUCKY, GIVEN_AWAY = "32", "31", "35"
BOX_WIDTH, LONGEST_BAR = 15, 10
# A narrower window gets the figures without the bars.
COLUMNS_FOR_BARS = 76
POINTS_PER_CELL = 3
NAME_WIDTH = 11


class TurnRow(NamedTuple):
    """One turn in the chart: what it scored, and the luck and losses of all its rolls."""

    turn: int
    box: str
    points: int
    luck: float
    lost: float


def show_chart(screen: Screen, review: Review) -> None:
    """Print a line for each of a seat's turns, with bars for luck and for points given away."""
    rows = _turn_rows(review)
    if screen.brief:
        screen.say(f"{review.seat.label}.")
        template = _("Turn {turn}, {box}: {points}, luck {luck}, given away {lost}.")
        for row in rows:
            figures = {"luck": decimal(row.luck, "+.1f"), "lost": decimal(row.lost)}
            screen.say(template.format_map(row._asdict() | figures))
        return
    has_bars = screen.columns >= COLUMNS_FOR_BARS
    luck_gap = " " * (2 * LONGEST_BAR + 2) if has_bars else ""
    heading = f"{left(review.seat.heading, BOX_WIDTH + 7)}{right(_('Luck'), 7)}{luck_gap}"
    screen.say(heading + right(_("Given away"), 11), ACCENT)
    for row in rows:
        line = f"{row.turn:2} {left(row.box, BOX_WIDTH)}{row.points:4}" + decimal(row.luck, "+7.1f")
        lost = (decimal(row.lost) if round(row.lost, 1) else ".").rjust(11)
        if has_bars:
            unlucky, lucky = _bar(screen, -row.luck, UNLUCKY), _bar(screen, row.luck, LUCKY)
            before, after = (" " * (LONGEST_BAR - _bar_length(n)) for n in (-row.luck, row.luck))
            line += f" {before}{unlucky}{'│' if screen.rich else '|'}{lucky}{after}"
            lost += " " + _bar(screen, row.lost, GIVEN_AWAY)
        screen.draw([line + lost])


def show_chances(screen: Screen, turns: Sequence[TurnChances]) -> None:
    """Print each seat's chance to win after each round, when every seat has had that turn."""
    rounds = {turn.step.before.card.turns_taken + 1: turn.after for turn in turns}
    names = [seat.name for seat in turns[0].step.before.seats]
    screen.explain(_("The estimated chance to win after each turn, in percent:"), ACCENT)
    if screen.brief:
        for seat, name in enumerate(names):
            screen.say(f"{name}: {', '.join(_percent_cell(one[seat]) for one in rounds.values())}.")
        return
    numbers, rounds_per_line = list(rounds), max(1, (screen.columns - 1 - NAME_WIDTH) // 4)
    for start in range(0, len(numbers), rounds_per_line):
        shown = numbers[start : start + rounds_per_line]
        screen.say(left(_("Turn"), NAME_WIDTH) + "".join(f"{number:4}" for number in shown))
        for seat, name in enumerate(names):
            chances = (_percent_cell(rounds[number][seat]).rjust(4) for number in shown)
            screen.say(left(name, NAME_WIDTH) + "".join(chances))


def _turn_rows(review: Review) -> list[TurnRow]:
    ungraded = {turn.turn: turn for turn in review.ungraded_turns}
    rows = []
    for turn in sorted({move.turn for move in review.moves} | ungraded.keys()):
        moves = [move for move in review.moves if move.turn == turn]
        luck, lost = sum(move.luck for move in moves), sum(move.given_away for move in moves)
        score = ungraded[turn].score if turn in ungraded else moves[-1].played.score
        assert score is not None
        box = review.rules.label(score.box) if score.box else _("no score")
        if rest := ungraded.get(turn):
            box, luck = "*" * rest.by_stand_in + box, luck + rest.luck
        rows.append(TurnRow(turn, box, score.points + score.yahtzee_bonus, luck, lost))
    return rows


def _bar_length(points: float) -> int:
    """Return how many characters long the bar for these points is; 0 if they are negative."""
    return max(0, min(LONGEST_BAR, round(points / POINTS_PER_CELL)))


def _bar(screen: Screen, points: float, style: str) -> str:
    return screen.paint(("▇" if screen.rich else "#") * _bar_length(points), style)


def _percent_cell(chance: float) -> str:
    """Format a chance as `whole_percent` does, but without the sign, which the heading has."""
    return whole_percent(chance).removesuffix("%").rstrip()
