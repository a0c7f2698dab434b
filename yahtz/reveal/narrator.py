"""Shows a picture game: the card, and what each box does to the percentage."""

from collections.abc import Callable, Sequence

from yahtz.dice import Positions
from yahtz.draw.board import PercentChanges, signed
from yahtz.draw.panel import board_and_panel, dice_lines
from yahtz.draw.sentences import describe_roll
from yahtz.game import ROLLS_PER_TURN, Game, SideAction, Step
from yahtz.language import _
from yahtz.levels import GAINS_OVER, LOSES_UNDER, Change, Standing, box_change
from yahtz.play.narrator import Commentator, Narrator, no_comment
from yahtz.record import Record, Turn
from yahtz.reveal.library import Library
from yahtz.reveal.picture import beside_picture, thermometer
from yahtz.reveal.progress import Progress, changes_in
from yahtz.terminal.screen import ACCENT, WARNING, Screen
from yahtz.terminal.text import spaced, wrap

# Enough for the last result, the dice, the help line, a hint and the prompt.
ROWS_BELOW_BOARD = 14
TALLEST_BESIDE = 20


class RevealNarrator(Narrator):
    """The view of a picture game, which takes the level and percentage from `record`.

    `on_picture_cleared` shows a picture that has just become clear. A replay has neither it nor a
    `library`.
    """

    def __init__(
        self,
        screen: Screen,
        record: Record,
        on_picture_cleared: Callable[[Change], None] | None = None,
        library: Library | None = None,
        slip_advice: str = "",
        tutor: Commentator = no_comment,
        own_seats: Sequence[int] = (0,),
    ) -> None:
        super().__init__(screen, slip_advice, tutor, own_seats)
        self._record = record
        self.hidden: Positions = ()
        self._on_picture_cleared = on_picture_cleared
        self._library = library
        # The height of the dice last drawn, and the screen's line count just after them.
        self._dice_drawn = (0, 0)

    @property
    def _standing(self) -> Standing:
        return Progress().after(self._record).standing

    def show_correction(self, record: Record, changed: list[tuple[Turn, Turn]]) -> None:
        self.hidden = ()
        super().show_correction(record, changed)

    def _say_undone(self, step: Step) -> None:
        super()._say_undone(step)
        if any(one.score for one in step.undone):
            self._say_progress(self._standing)

    def _describe(self, step: Step) -> None:
        if step.move is not SideAction.HINT:
            self.hidden = ()
        super()._describe(step)
        if step.score is not None:
            self._show_last_change(changes_in(self._record)[: step.after.card.turns_taken])

    def show_final_change(self, game: Game) -> bool:
        """Say what the final total earns, and return whether that cleared a picture."""
        changes = changes_in(self._record)
        told = _("A total of {total} earns {percent}.")
        self.screen.say(told.format(total=game.card.total, percent=signed(changes[-1].amount)))
        self._explain_total()
        return self._show_last_change(changes)

    def hide(self, game: Game, hidden: Positions, keep_card_in_view: bool) -> None:
        """Set which dice are hidden for a reroll, and show the dice again.

        With `keep_card_in_view`, they are redrawn in place, or else under a new card.
        """
        self.hidden = hidden
        screen, lines = self.screen, self._dice_and_help(game)
        untouched = self._dice_drawn == (len(lines), screen.lines_ended)
        if screen.brief:
            told = _("Hidden dice: {dice}.") if hidden else _("No dice are hidden.")
            screen.say(told.format(dice=spaced(hidden)))
        elif not keep_card_in_view:
            self._show_dice(game)
        elif not (untouched and screen.overwrite(lines)):
            self.redraw(game)

    def _draw_board(self, game: Game) -> None:
        gauge = thermometer(self.screen, standing := self._standing)
        lines = board_and_panel(self.screen, game, [game.seat], self._effects(game), gauge)
        if self._library:
            rows = min(TALLEST_BESIDE, self.screen.size[1] - ROWS_BELOW_BOARD)
            lines = beside_picture(self.screen, lines, self._library, standing, rows)
        self.screen.draw(lines)

    def _explain_total(self) -> None:
        """Say which final totals lose and gain percentage."""
        told = _("A total under {low} loses percentage, and one over {high} gains it.")
        self._say_prose(told.format(low=LOSES_UNDER, high=GAINS_OVER))

    def _show_dice(self, game: Game) -> None:
        if game.to_roll:
            super()._show_dice(game)
            return
        if self.screen.brief:
            self.screen.say(describe_roll(game, self._effects(game)))
            is_first_or_last = game.card.turns_left in (1, game.rules.turns)
            if is_first_or_last and game.rolls_left == ROLLS_PER_TURN - 1:
                self._explain_total()
            return
        lines = self._dice_and_help(game)
        self.screen.draw(lines)
        self._dice_drawn = (len(lines), self.screen.lines_ended)

    def _dice_and_help(self, game: Game) -> list[str]:
        """Return the drawing of the dice, and the line that says what can be done now."""
        if self.hidden:
            advice = _("R rolls the hidden dice. 1-5 hide or bring back. S picture, ESC menu.")
        elif game.rolls_left:
            advice = _("1-5 hide dice to reroll. A letter fills its box. S picture, ESC menu.")
        else:
            advice = _("No rolls left. A letter fills its box. S picture, ESC menu.")
        help_lines = wrap(advice, self.screen.columns - 1) if self._on_picture_cleared else []
        return dice_lines(self.screen, game.dice, self.hidden) + help_lines

    def _effects(self, game: Game) -> PercentChanges:
        """Return what each box on offer would add to the percentage."""
        standing, choices = self._standing, [] if game.to_roll else game.choices()
        return {one.box: box_change(standing, one).amount for one in choices if one.box}

    def _say_progress(self, standing: Standing) -> None:
        self.screen.say(_("Progress: level {level}, {percent}%").format_map(standing._asdict()))

    def _show_last_change(self, changes: list[Change]) -> bool:
        """Say the new level and percentage, and return whether the change cleared a picture."""
        *earlier, change = changes
        self._say_progress(change.after)
        is_news = change.clears_picture and not (change.wins and any(one.wins for one in earlier))
        if is_news:
            self.screen.explain(_level_message(change), ACCENT if change.amount > 0 else WARNING)
            if self._on_picture_cleared:
                self._on_picture_cleared(change)
        return is_news


def _level_message(change: Change) -> str:
    """Return the sentence that announces a win, or a level gained or lost."""
    if change.wins:
        return _("Level 10 is complete. You have won, and all 11 pictures are yours!")
    if change.amount > 0:
        news = _("Level {before} is complete! On to level {after}.")
    elif change.before.level > 1:
        news = _("Oh dear. Down from level {before} to level {after}.")
    else:
        news = _("Oh dear. At least it cannot get any worse.")
    return news.format(before=change.before.level, after=change.after.level)
