"""The H key, and the keys that a hint names. The solver is loaded only when a hint is taken."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from yahtz.dice import ALL_POSITIONS, Positions
from yahtz.game import Game
from yahtz.language import _
from yahtz.store.records.live import LiveGame
from yahtz.ui.labels import letter
from yahtz.ui.terminal.screen import Screen
from yahtz.ui.terminal.text import spaced

if TYPE_CHECKING:
    from yahtz.solver.turn import Option

# The keys that make a move from the present question, or none if it can no longer be made.
KeysFor = Callable[["Option"], str]


class Hints:
    def __init__(self, screen: Screen, live: LiveGame, wanted: bool) -> None:
        self._screen = screen
        self._live = live
        # A resumed game that has had a hint has nothing more to lose.
        self.on = wanted or live.record.hinted

    @property
    def meaning(self) -> str:
        if self.on:
            return _("gives a hint, and keeps this game out of the top ten")
        return _("gives a hint, if the game was started with --hints")

    def give(self, game: Game, keys: KeysFor) -> None:
        if not self.on:
            how = _("Hints are off. Start with --hints, or halt and type: yahtz resume --hints")
            self._screen.explain(how)
            return
        from yahtz.ui.reports.advise import show_hint

        self._live.note_hint()
        show_hint(self._screen, game, keys)


def box_keys(option: "Option") -> str:
    return letter(option.score.box) if option.score and option.score.box else ""


def count_keys(game: Game, option: "Option") -> str:
    if option.score:
        return "0" if game.rules.automatic else box_keys(option)
    count = len(option.reroll)
    dice = "A" if option.reroll == ALL_POSITIONS else spaced(option.reroll)
    return _("{first} then {second}").format(first=count, second=dice)


def dice_keys(
    game: Game, count: int, chosen: Positions, can_take_back: bool, option: "Option"
) -> str:
    """For when the count, and perhaps some dice, have been given."""
    if len(option.reroll) == count:
        # Like faces are alike, so the dice already named may stand in for the option's own.
        wanted = [game.dice[position - 1] for position in option.reroll]
        named = []
        for position in (*chosen, *(p for p in ALL_POSITIONS if p not in chosen)):
            if game.dice[position - 1] in wanted:
                wanted.remove(game.dice[position - 1])
                named.append(position)
        if set(chosen).issubset(named):
            return spaced(tuple(named[len(chosen) :]))
    if not can_take_back:
        return ""
    back = _("Backspace") + (f" x{len(chosen) + 1}" if chosen else "")
    return f"{back}, {count_keys(game, option)}"
