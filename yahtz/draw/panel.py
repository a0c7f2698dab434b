"""Draws what is shown when a roll leaves a choice: the board with its side panel, and the dice."""

from collections.abc import Sequence
from itertools import zip_longest

from yahtz.dice import Dice, Positions
from yahtz.draw.board import Board, PercentChanges
from yahtz.game import Game
from yahtz.language import _
from yahtz.rules.base import Rules, Score
from yahtz.terminal.screen import BOLD, GOOD, Screen, painted
from yahtz.terminal.text import left, wrap

PANEL_WIDTH = 21
GUTTER = "  "
# The rows that a score sheet leaves for the last result and the prompt, without dice and with them.
ROWS_AROUND_SHEET, ROWS_AROUND_DICE = 5, 10


def board_and_panel(
    screen: Screen,
    game: Game,
    seats: Sequence[int],
    effects: PercentChanges,
    gauge: Sequence[str] = (),
) -> list[str]:
    """Draw the cards of `seats` with the panel on their right, or below them in a narrow window.

    `gauge` is any more lines for the panel, such as a thermometer.
    """
    room, panel = screen.columns - len(GUTTER) - PANEL_WIDTH, _panel(screen, game, gauge)
    board = Board(screen, game, seats, room, effects)
    if board.width > room:
        board = Board(screen, game, seats, screen.columns, effects)
    if board.width > room:
        return [*board.lines(), *filter(None, panel)]
    pairs = zip_longest(board.lines(), panel, fillvalue="")
    return [(line or " " * board.width) + GUTTER + side for line, side in pairs]


def score_sheet(screen: Screen, game: Game) -> list[str]:
    """Draw as many players' columns as fit the window, from the one in play on.

    That leaves no room for the panel, so anything that it would add goes below in a sentence.
    """
    columns, rows = screen.size
    rows -= ROWS_AROUND_DICE if game.dice else ROWS_AROUND_SHEET
    in_order = [(game.seat + offset) % len(game.seats) for offset in range(len(game.seats))]
    narrow = []
    for count in range(len(in_order), 0, -1):
        board = Board(screen, game, seats := sorted(in_order[:count]), columns, {})
        if board.width <= columns or count == 1:
            narrow.append((seats, board))
            if board.height <= rows:
                break
    # If none is short enough, the one with the most columns is shown.
    seats, board = narrow[-1] if narrow[-1][1].height <= rows else narrow[0]
    notes = [f"{game.seats[n].heading} {game.cards[n].total}." for n in in_order if n not in seats]
    if game.dice:
        notes.append(_("Rolls left {rolls}.").format(rolls=game.rolls_left))
    if not game.to_roll:
        notes.append(_dice_note(game))
    return [*board.lines(), *(wrap(" ".join(notes), columns - 1) if notes else [])]


def panel_line(name: str, value: object) -> str:
    """Return a line as wide as the panel, with the name on the left and the value on the right."""
    shown = f" {value}"
    return left(name, PANEL_WIDTH - len(shown)) + shown


def score_phrases(rules: Rules, score: Score) -> list[str]:
    """Return a phrase for each thing that a score earns, such as ["SIXES 24", "BONUS 35"]."""
    if score.box is None:
        return [_("no score")]
    parts = [f"{rules.label(score.box)} {score.points}"]
    if score.bonus:
        parts.append(f"{_('BONUS')} {score.bonus}")
    if score.yahtzee_bonus:
        parts.append(f"{_('YAHTZEE BONUS')} {score.yahtzee_bonus}")
    if score.extra_turn:
        parts.append(_("an extra turn"))
    return parts


def joker_note(game: Game) -> str:
    """Return a sentence saying that the dice are a joker, or "" if they are not."""
    if not game.rules.restricts_choice(game.card, game.dice):
        return ""
    if extra := game.choices()[0].yahtzee_bonus:
        return _("A joker! Its box earns {points} more.").format(points=extra)
    return _("A joker! It may fill only these boxes.")


def _dice_note(game: Game) -> str:
    """Return a sentence on what the dice would score."""
    if game.rules.automatic:
        return f"{_('Stop now for:')} {', '.join(score_phrases(game.rules, game.choices()[0]))}."
    return joker_note(game) or _("In (brackets): what each box would score.")


def _panel(screen: Screen, game: Game, gauge: Sequence[str]) -> list[str]:
    """Draw the rolls and turns left, the totals, the gauge, and a note on what the dice score."""
    lines = [panel_line(_("Rolls left"), game.rolls_left)] if game.dice else []
    lines.append(panel_line(_("Turns left"), game.card.turns_left))
    for seat, card in enumerate(game.cards):
        line = panel_line(game.seats[seat].heading, card.total)
        lines.append(screen.paint(line, BOLD) if seat == game.seat else line)
    lines += gauge
    if game.to_roll:
        return lines
    # A gauge takes the place of this gap, so that the panel is no taller than the board.
    if not gauge:
        lines.append("")
    if not game.rules.automatic:
        return [*lines, *wrap(_dice_note(game), PANEL_WIDTH)]
    preview = [screen.paint(line, GOOD) for line in score_phrases(game.rules, game.choices()[0])]
    return [*lines, _("Stop now for:"), *preview]


PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}
HIDDEN = ("     ", "  ?  ", "     ")
# Red shows on light and dark backgrounds alike.
DIE_STYLE, HIDDEN_STYLE = "97;41", "30;47"


def dice_lines(screen: Screen, dice: Dice, hidden: Positions = ()) -> list[str]:
    """Draw the dice side by side under their numbers. Those at `hidden` positions show "?"."""
    drawings = [
        [f"   {number}   ", *_die(screen, face, number in hidden)]
        for number, face in enumerate(dice, 1)
    ]
    gap = "  " if screen.columns > 43 else " "
    lines = map(gap.join, zip(*drawings, strict=True))
    return [line.replace("o", "●") for line in lines] if screen.rich else list(lines)


def _die(screen: Screen, face: int, hidden: bool) -> list[str]:
    """Draw one die: as a block of colour if the screen has colour, or else in a frame."""
    top, middle, bottom = rows = HIDDEN if hidden else PIPS[face]
    if screen.color:
        return [painted(f" {row} ", HIDDEN_STYLE if hidden else DIE_STYLE) for row in rows]
    if screen.rich:
        return ["╭─────╮", f"│{top}│", f"│{middle}│", f"│{bottom}│", "╰─────╯"]
    return [".-----.", f"|{top}|", f"|{middle}|", f"|{bottom}|", "'-----'"]
