"""The scoreboard with its side panel, shown whenever a roll leaves a choice."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from yahtz.dice import Dice, Positions
from yahtz.game import Game
from yahtz.language import _
from yahtz.rules.base import Rules, Score
from yahtz.ui.draw.board import Board, Effects
from yahtz.ui.terminal.screen import BOLD, GOOD, Screen, painted
from yahtz.ui.terminal.text import left, wrap

PANEL_WIDTH = 21
GUTTER = "  "


class BoardAndPanel:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._position: object = None

    def lines(self, game: Game, effects: Effects, gauge: Sequence[str]) -> list[str]:
        """With more than two seats the board shows the one in play, and the panel every total."""
        screen = self._screen
        seats = range(len(game.seats)) if len(game.seats) <= 2 else [game.seat]
        beside = screen.columns - len(GUTTER) - PANEL_WIDTH
        # Where the game picks the box, a turn's boards are all the same.
        position = (beside, game.cards, game.seat)
        if position != self._position or not game.rules.automatic:
            board = Board(screen, game, seats, beside, effects)
            self._position, self._width, self._board = position, board.width, board.lines()
        panel = _panel(screen, game, gauge)
        if self._width > beside:
            above = Board(screen, game, seats, screen.columns, effects).lines()
            return [*above, *filter(None, panel)]
        pairs = zip_longest(self._board, panel, fillvalue="")
        return [(line or " " * self._width) + GUTTER + side for line, side in pairs]


def figure(name: str, value: object) -> str:
    shown = f" {value}"
    return left(name, PANEL_WIDTH - len(shown)) + shown


def worth(rules: Rules, score: Score) -> list[str]:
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
    if not game.rules.restricts_choice(game.card, game.dice):
        return ""
    if extra := game.choices()[0].yahtzee_bonus:
        return _("A joker! Its box earns {points} more.").format(points=extra)
    return _("A joker! It may fill only these boxes.")


def _panel(screen: Screen, game: Game, gauge: Sequence[str]) -> list[str]:
    lines = [
        figure(_("Rolls left"), game.rolls_left),
        figure(_("Turns left"), game.card.turns_left),
    ]
    for seat, card in enumerate(game.cards):
        line = figure(game.seats[seat].name, card.total)
        lines.append(screen.paint(line, BOLD) if seat == game.seat else line)
    # A gauge takes the place of the gaps, so that the panel is no taller than the board.
    lines += gauge or [""] * (not game.to_roll)
    if game.to_roll:
        return lines
    if not game.rules.automatic:
        key = joker_note(game) or _("In (brackets): what each box would score.")
        return [*lines, *wrap(key, PANEL_WIDTH)]
    preview = [screen.paint(line, GOOD) for line in worth(game.rules, game.choices()[0])]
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
DIE_STYLE, HIDDEN_STYLE = "97;41", "97;100"


def dice_lines(screen: Screen, dice: Dice, hidden: Positions = ()) -> list[str]:
    drawings = [
        [f"   {number}   ", *_die(face, number in hidden, screen.rich, screen.color)]
        for number, face in enumerate(dice, 1)
    ]
    gap = "  " if screen.columns > 43 else " "
    return [gap.join(row) for row in zip(*drawings, strict=True)]


@cache
def _die(face: int, hidden: bool, rich: bool, color: bool) -> list[str]:
    pips = HIDDEN if hidden else PIPS[face]
    rows = [row.replace("o", "●") if rich else row for row in pips]
    if color:
        return [painted(f" {row} ", HIDDEN_STYLE if hidden else DIE_STYLE) for row in rows]
    if rich:
        return ["╭─────╮", *(f"│{row}│" for row in rows), "╰─────╯"]
    return [".-----.", *(f"|{row}|" for row in rows), "'-----'"]
