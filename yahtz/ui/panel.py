"""The scoreboard with its side panel, shown whenever a roll leaves a choice."""

from itertools import zip_longest

from yahtz.game import Game
from yahtz.language import _
from yahtz.rules.base import Score
from yahtz.ui.board import Board
from yahtz.ui.labels import label
from yahtz.ui.screen import BOLD, GOOD, Screen
from yahtz.ui.text import left

PANEL_WIDTH = 21
GUTTER = "  "


def board_and_panel(screen: Screen, game: Game) -> list[str]:
    """With more than two seats the board shows the one in play, and the panel every total."""
    seats = range(len(game.seats)) if len(game.seats) <= 2 else [game.seat]
    beside = screen.columns - len(GUTTER) - PANEL_WIDTH
    board = Board(screen, game, seats, beside)
    panel = _panel(screen, game)
    if board.width > beside:
        return Board(screen, game, seats, screen.columns).lines() + [line for line in panel if line]
    pairs = zip_longest(board.lines(), panel, fillvalue="")
    return [(line or " " * board.width) + GUTTER + side for line, side in pairs]


def situation(game: Game) -> str:
    """The panel in words, for `--brief`."""
    totals = (
        f"{seat.name} {card.total}" for seat, card in zip(game.seats, game.cards, strict=True)
    )
    counts = _("Rolls left {rolls}, turns left {turns}.")
    counts = counts.format(rolls=game.rolls_left, turns=game.card.turns_left)
    return f"{counts} {', '.join(totals)}. {_('Stop now for:')} {', '.join(_preview(game))}."


def _panel(screen: Screen, game: Game) -> list[str]:
    lines = [
        _figure(_("Rolls left"), game.rolls_left),
        _figure(_("Turns left"), game.card.turns_left),
    ]
    for seat, card in enumerate(game.cards):
        line = _figure(game.seats[seat].name, card.total)
        lines.append(screen.paint(line, BOLD) if seat == game.seat else line)
    preview = [screen.paint(line, GOOD) for line in _preview(game)]
    return [*lines, "", _("Stop now for:"), *preview]


def _figure(name: str, value: int) -> str:
    figure = f" {value}"
    return left(name, PANEL_WIDTH - len(figure)) + figure


def _preview(game: Game) -> list[str]:
    return _worth(game.choices()[0])


def _worth(score: Score) -> list[str]:
    if score.box is None:
        return [_("no score")]
    parts = [f"{label(score.box)} {score.points}"]
    if score.bonus:
        parts.append(f"{_('BONUS')} {score.bonus}")
    if score.extra_turn:
        parts.append(_("an extra turn"))
    return parts
