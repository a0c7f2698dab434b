"""Tells a picture game: the card's story, and what it does to the percentage."""

from collections.abc import Callable

from yahtz.dice import Positions
from yahtz.game import ROLLS, Game, SideAction, Step
from yahtz.language import _
from yahtz.reveal.library import Library
from yahtz.reveal.progress import (
    GAINS_OVER,
    LOSES_UNDER,
    Change,
    Standing,
    box_change,
    changes,
    total_change,
)
from yahtz.store.records.record import Record
from yahtz.ui.draw.board import Effects, signed
from yahtz.ui.draw.panel import board_and_panel, dice_lines
from yahtz.ui.draw.picture import beside_picture, thermometer
from yahtz.ui.draw.sentences import situation
from yahtz.ui.play.narrator import Narrator
from yahtz.ui.terminal.screen import ACCENT, WARNING, Screen
from yahtz.ui.terminal.text import spaced, wrap

# Enough for the last result, the dice, the help line, a hint and the prompt.
ROWS_BELOW_BOARD = 14
TALLEST_BESIDE = 20


class RevealNarrator(Narrator):
    def __init__(
        self,
        screen: Screen,
        record: Record,
        interrupt: Callable[[Change], None] | None = None,
        library: Library | None = None,
    ) -> None:
        """Goes on from where the record stands.

        `interrupt` shows a picture that has just become clear. A replay has no pictures.
        """
        super().__init__(screen)
        start = Standing(record.header.level, record.header.percent)
        # The final total's change is told apart from the boxes', by `tell_total`.
        so_far = changes(start, record.steps)[: record.header.rules.turns]
        # Before each turn, and after the latest.
        self._standings = [start, *(change.after for change in so_far)]
        self.has_won = any(change.wins for change in so_far)
        self.hidden: Positions = ()
        self._interrupt = interrupt
        self._library = library
        self._dice_drawn = (0, 0)

    @property
    def standing(self) -> Standing:
        return self._standings[-1]

    def tell_take_back(self, game: Game) -> None:
        box_is_undone = len(self._standings) > game.card.turns_taken + 1
        del self._standings[game.card.turns_taken + 1 :]
        super().tell_take_back(game)
        if box_is_undone:
            self._say_progress()

    def tell(self, step: Step) -> None:
        if step.move is not SideAction.HINT:
            self.hidden = ()
        super().tell(step)
        if step.score is not None:
            self._tell_change(box_change(self.standing, step.score))

    def tell_total(self, game: Game) -> bool:
        """True if a picture interrupted."""
        change = total_change(self.standing, game.card.total)
        told = _("A total of {total} earns {percent}.")
        self.screen.say(told.format(total=game.card.total, percent=signed(change.amount)))
        self._tell_stretch()
        return self._tell_change(change)

    def hide(self, game: Game, hidden: Positions, keep_card_in_view: bool) -> None:
        self.hidden = hidden
        screen, lines = self.screen, self._dice_and_help(game)
        untouched = self._dice_drawn == (len(lines), screen.lines_ended)
        if screen.brief:
            told = _("Hidden dice: {dice}.") if hidden else _("No dice are hidden.")
            screen.say(told.format(dice=spaced(hidden)))
        elif not keep_card_in_view:
            self._show_dice(game)
        elif not (untouched and screen.overwrite(lines)):
            self.show_again(game)

    def _draw_board(self, game: Game) -> None:
        gauge = thermometer(self.screen, self.standing)
        lines = board_and_panel(self.screen, game, self._effects(game), gauge)
        if self._library:
            rows = min(TALLEST_BESIDE, self.screen.size[1] - ROWS_BELOW_BOARD)
            lines = beside_picture(self.screen, lines, self._library, self.standing, rows)
        self.screen.draw(lines)

    def _tell_stretch(self) -> None:
        told = _("A total under {low} loses percentage, and one over {high} gains it.")
        self.say_prose(told.format(low=LOSES_UNDER, high=GAINS_OVER))

    def _show_dice(self, game: Game) -> None:
        if game.to_roll:
            super()._show_dice(game)
            return
        if self.screen.brief:
            self.screen.say(situation(game, self._effects(game)))
            if game.rolls_left == ROLLS - 1 and game.card.turns_left in (1, game.rules.turns):
                self._tell_stretch()
            return
        lines = self._dice_and_help(game)
        self.screen.draw(lines)
        self._dice_drawn = (len(lines), self.screen.lines_ended)

    def _dice_and_help(self, game: Game) -> list[str]:
        if self.hidden:
            advice = _("R rolls the hidden dice. 1-5 hide or bring back. S picture, ESC menu.")
        elif game.rolls_left:
            advice = _("1-5 hide dice to reroll. A letter fills its box. S picture, ESC menu.")
        else:
            advice = _("No rolls left. A letter fills its box. S picture, ESC menu.")
        help_lines = wrap(advice, self.screen.columns - 1) if self._interrupt else []
        return dice_lines(self.screen, game.dice, self.hidden) + help_lines

    def _effects(self, game: Game) -> Effects:
        choices = [] if game.to_roll else game.choices()
        return {one.box: box_change(self.standing, one).amount for one in choices if one.box}

    def _say_progress(self) -> None:
        progress = _("Progress: level {level}, {percent}%")
        self.screen.say(progress.format(level=self.standing.level, percent=self.standing.percent))

    def _tell_change(self, change: Change) -> bool:
        self._standings.append(change.after)
        self._say_progress()
        is_news = change.clears_picture and not (change.wins and self.has_won)
        if is_news:
            self.screen.explain(_news(change), ACCENT if change.amount > 0 else WARNING)
            if self._interrupt:
                self._interrupt(change)
        self.has_won |= change.wins
        return is_news


def _news(change: Change) -> str:
    if change.wins:
        return _("Level 10 is complete. You have won, and all 11 pictures are yours!")
    if change.amount > 0:
        news = _("Level {before} is complete! On to level {after}.")
    elif change.before.level > 1:
        news = _("Oh dear. Down from level {before} to level {after}.")
    else:
        news = _("Oh dear. At least it cannot get any worse.")
    return news.format(before=change.before.level, after=change.after.level)
