"""The scoreboard with its side panel, shown whenever a roll leaves a choice."""

from collections.abc import Sequence
from itertools import zip_longest

from yahtz.game import Game
from yahtz.language import _
from yahtz.rules.base import Rules, Score
from yahtz.ui.draw.board import Board
from yahtz.ui.draw.card import Effects
from yahtz.ui.terminal.screen import BOLD, GOOD, Screen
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
    if not game.rules.dictates(game.card, game.dice):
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
    lines += gauge or [""] * (not game.in_the_air)
    if game.in_the_air:
        return lines
    if not game.rules.automatic:
        key = joker_note(game) or _("In (brackets): what each box would score.")
        return [*lines, *wrap(key, PANEL_WIDTH)]
    preview = [screen.paint(line, GOOD) for line in worth(game.rules, game.choices()[0])]
    return [*lines, _("Stop now for:"), *preview]
