"""Tells the game as it goes. People's scripts match these statements word for word."""

from yahtz.game import Game, Reroll, Roll, Step, winners
from yahtz.language import _
from yahtz.rules.base import Score
from yahtz.ui.draw.board import whole_board
from yahtz.ui.draw.card import card_sentences
from yahtz.ui.draw.dice import dice_lines
from yahtz.ui.draw.panel import board_and_panel, situation
from yahtz.ui.terminal.screen import ACCENT, GOOD, WARNING, Screen
from yahtz.ui.terminal.text import spaced


class Narrator:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    def tell(self, step: Step) -> None:
        if step.before.computer and step.before.has_choice:
            self.tell_choice(step)
        if isinstance(step.move, Roll):
            self.show_roll(step.after)
        elif step.score is not None:
            self._tell_score(step.before, step.score)

    def tell_choice(self, step: Step) -> None:
        """For a choice that the reader did not just type."""
        game = step.before
        if isinstance(step.move, Reroll):
            one, dice = len(step.move.positions) == 1, spaced(step.move.positions)
            choice = _("{name} rerolls die {dice}.") if one else _("{name} rerolls dice {dice}.")
            self.screen.say(choice.format(name=game.name, dice=dice))
        elif game.rolls_left:
            self.screen.say(_("{name} keeps all five dice.").format(name=game.name))

    def show_roll(self, game: Game) -> None:
        screen = self.screen
        rolls = _("{name} rolls: {dice}").format(name=game.name, dice=spaced(game.dice))
        if game.computer:
            # Its whole turn comes at once, and drawings would push that off the screen.
            screen.say(rolls)
            return
        screen.gap()
        if game.has_choice and not screen.brief:
            self._draw_board(game)
        screen.say(rolls)
        self._show_dice(game)

    def show_again(self, game: Game) -> None:
        """For P. It has no `rolls:` line, which a script would take for a new roll."""
        screen = self.screen
        screen.gap()
        if screen.brief:
            screen.draw(card_sentences(game))
            screen.say(_("Dice: {dice}.").format(dice=spaced(game.dice)))
        elif len(game.seats) > 2:
            screen.draw(whole_board(screen, game))
        else:
            self._draw_board(game)
        self._show_dice(game)

    def show_result(self, game: Game) -> None:
        screen = self.screen
        screen.gap()
        screen.draw(card_sentences(game) if screen.brief else whole_board(screen, game))
        totals = [card.total for card in game.cards]
        for seat, total in zip(game.seats, totals, strict=True):
            screen.say(_("Final score: {name} {score}").format(name=seat.name, score=total))
        if len(totals) > 1:
            first, *tied = winners(totals)
            won = _("{name} wins.").format(name=game.seats[first].name)
            screen.say(_("The game is a tie.") if tied else won, ACCENT)

    def _draw_board(self, game: Game) -> None:
        self.screen.draw(board_and_panel(self.screen, game, effects={}, gauge=[]))

    def _show_dice(self, game: Game) -> None:
        if not self.screen.brief:
            self.screen.draw(dice_lines(self.screen, game.dice))
        elif game.has_choice:
            self.screen.say(situation(game, effects={}))

    def _tell_score(self, game: Game, score: Score) -> None:
        say, name = self.screen.say, game.name
        if score.box is None:
            say(_("No score for {name}.").format(name=name), WARNING)
        else:
            statement = _("{name} scores {points} in {box}.")
            style = GOOD if score.points else WARNING
            box = game.rules.label(score.box)
            say(statement.format(name=name, points=score.points, box=box), style)
        if score.bonus:
            statement = _("{name} earns the {points} point BONUS.")
            say(statement.format(name=name, points=score.bonus), ACCENT)
        if score.yahtzee_bonus:
            statement = _("{name} earns the {points} point YAHTZEE BONUS.")
            say(statement.format(name=name, points=score.yahtzee_bonus), ACCENT)
        if score.extra_turn:
            say(_("{name} earns an extra turn.").format(name=name), ACCENT)
        if not game.computer and (reason := game.rules.reason(game.card, game.dice, score)):
            self.screen.explain(f"({reason})")
