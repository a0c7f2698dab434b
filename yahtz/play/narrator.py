"""Shows a game to people. Scripts match many of these statements word for word."""

from collections.abc import Callable, Sequence

from yahtz.draw.board import whole_board
from yahtz.draw.panel import board_and_panel, dice_lines, score_phrases, score_sheet
from yahtz.draw.sentences import card_sentences, describe_position, describe_roll, totals
from yahtz.game import ComeBack, Fill, Game, Reroll, Roll, SideAction, Step, winners
from yahtz.language import _, either
from yahtz.play.answers import whole_turn_examples
from yahtz.play.loop import View
from yahtz.record import Record, Turn
from yahtz.rules.base import MOST_SEATS, Rules, Score
from yahtz.terminal.console import Console
from yahtz.terminal.screen import ACCENT, GOOD, WARNING, Screen
from yahtz.terminal.text import spaced

# A function that returns what there is to say about a step, as lines.
Commentator = Callable[[Step], list[str]]


def no_comment(step: Step) -> list[str]:
    return []


class Narrator(View):
    """The view of a game in words and drawings. `slip_advice` is said after a likely slip.

    The people in `own_seats` type their choices here. Any other seat's choices are told.
    """

    def __init__(
        self,
        screen: Screen,
        slip_advice: str = "",
        tutor: Commentator = no_comment,
        own_seats: Sequence[int] = range(MOST_SEATS),
    ) -> None:
        self.screen = screen
        self.own_seats = own_seats
        self._slip_advice = slip_advice
        self._tutor = tutor
        self._recent_scores: list[str] = []
        self._board_top = 0
        self._comment: list[str] = []
        self._has_real_dice = self._can_step_away = False

    def rows_to_spare(self) -> int:
        """Return how many rows can be written before the board's top scrolls off the screen.

        One row is kept for a question.
        """
        self.screen.end_line()
        return self.screen.size[1] - (self.screen.lines_ended - self._board_top) - 1

    def show_start(self, record: Record) -> None:
        self._has_real_dice = record.header.dice.typed
        self._can_step_away = record.header.allows_stepping_away
        self._show_open_question(record)
        for seat in [] if record.game.over else record.seats_away:
            self._say_stand_in(record.game.seats[seat].name)
        if self._has_real_dice and self.own_seats and not record.game.over:
            self._teach_lines(record.game.rules)

    def show_step(self, step: Step) -> None:
        self._describe(step)
        if not self._ask_tutor(step) and self._slip_advice and self._looks_like_a_slip(step):
            self.screen.explain(self._slip_advice)
        self._show_sheet_after(step)

    def show_whole_turn(self, steps: list[Step]) -> None:
        last = steps[-1]
        if isinstance(last.move, Fill | Reroll):
            self._say_roll(last.before)
        self._describe(last)
        self._ask_tutor(last)
        self._show_sheet_after(last)

    def show_correction(self, record: Record, changed: list[tuple[Turn, Turn]]) -> None:
        game = record.game
        for old, new in changed:
            told = _("Turn {turn} of {name} is now {new} (it was {old}).").format(
                turn=new.number,
                name=game.seats[new.seat].name,
                new=turn_words(game.rules, new),
                old=turn_words(game.rules, old),
            )
            self.screen.explain(told, ACCENT)
        self.screen.explain(totals(game) if changed else _("Nothing was changed."))
        self._show_open_question(record)

    def say_taken_back(self, name: str, undone: str) -> None:
        """Say that a player's move was taken back, and what was `undone`."""
        self._recent_scores.clear()
        self.screen.say(_("{name} takes back a move.").format(name=name), ACCENT)
        self.screen.explain(f"({undone})")

    def _show_open_question(self, record: Record) -> None:
        """Show the position, if a person is about to be asked. --brief skips an empty card."""
        game = record.game
        if record.needs_choice(game) and not game.over and (record.steps or not self.screen.brief):
            self.show_position(game)

    def _teach_lines(self, rules: Rules) -> None:
        """Say in two lines how a turn of real dice is typed."""
        by_faces, *by_points = whole_turn_examples(rules)
        lines = [
            _("Roll your own dice. Type the last five faces and 0: {line}").format(line=by_faces)
        ]
        if by_points:
            lines = [
                _("Roll your own dice. Type the faces and the box: {line}").format(line=by_faces),
                _("Or type the box and its points: {line}").format(line=either(by_points)),
            ]
        for line in lines:
            self.screen.explain(line, ACCENT)

    def _show_sheet_after(self, step: Step) -> None:
        """Draw a score sheet again when a turn has ended, and a person's real dice come next."""
        game = step.after
        is_new_turn = step.score or (step.move is SideAction.RETURN and not game.dice)
        is_next = self._has_real_dice and is_new_turn and not (game.over or game.computer)
        if is_next and not self.screen.brief:
            self._board_top = self.screen.lines_ended
            self._draw_board(game)
            self._repeat_recent_scores()

    def _describe(self, step: Step) -> None:
        """Say and draw what a step did."""
        is_typed_here = step.before.seat in self.own_seats and not step.before.computer
        if step.before.has_choice and not is_typed_here:
            self.say_choice(step)
        if isinstance(step.move, Roll):
            self._show_roll(step.after)
        elif step.move is SideAction.TAKE_BACK:
            self._say_undone(step)
            self.show_position(step.after)
        elif step.move is SideAction.STAND_IN or isinstance(step.move, ComeBack):
            self._say_who_left_or_came(step)
            if isinstance(step.move, ComeBack) and not self.screen.brief:
                self.screen.explain(_("(The * stays, as a computer has played in that seat.)"))
        elif step.move is SideAction.RETURN:
            self.screen.say(_("{name} takes the seat back.").format(name=step.after.name), ACCENT)
            if step.after.has_choice:
                self._show_roll(step.after)
        elif step.score is not None:
            self._say_score(step.before, step.score)

    def _say_stand_in(self, name: str) -> None:
        self.screen.say(_("A computer plays for {name}.").format(name=name), ACCENT)
        if self._can_step_away:
            self.screen.explain(_("(To return, type: {name} back)").format(name=name))

    def _say_undone(self, step: Step) -> None:
        name = step.after.seats[step.undone[0].chooser].name
        self.say_taken_back(name, _undone_words(step.undone))
        self._say_who_left_or_came(step)

    def _say_who_left_or_came(self, step: Step) -> None:
        for before, after in zip(step.before.seats, step.after.seats, strict=True):
            if after.computer and not before.computer:
                self._say_stand_in(after.name)
            elif before.computer and not after.computer:
                self.screen.say(_("{name} is back.").format(name=after.name), ACCENT)

    def show_position(self, game: Game) -> None:
        """Show the board and the dice for a game that comes back to a question."""
        if game.to_roll:
            self.redraw(game)
        else:
            self._show_roll(game)

    def _say_prose(self, text: str) -> None:
        """Say a long sentence. --brief keeps it on one line, as a screen reader pauses at each."""
        if self.screen.brief:
            self.screen.say(text)
        else:
            self.screen.explain(text)

    def say_own_position(self, game: Game) -> None:
        """Say the dice, open boxes and subtotal of the seat in play, as the I key does."""
        self._say_prose(describe_position(game))

    def say_choice(self, step: Step) -> None:
        """Say which dice were rerolled or kept, for a choice that was not just typed here."""
        game = step.before
        if isinstance(step.move, Reroll):
            one, dice = len(step.move.positions) == 1, spaced(step.move.positions)
            choice = _("{name} rerolls die {dice}.") if one else _("{name} rerolls dice {dice}.")
            self.screen.say(choice.format(name=game.name, dice=dice))
        elif step.move is SideAction.HINT:
            self.screen.say(_("{name} takes a hint.").format(name=game.name))
        elif step.score is not None and game.rolls_left:
            self.screen.say(_("{name} keeps all five dice.").format(name=game.name))

    def _show_roll(self, game: Game) -> None:
        """Show the board, the `rolls:` line and the dice. A computer gets only the line."""
        screen = self.screen
        if game.computer:
            # Its whole turn comes at once, and drawings would push that off the screen.
            self._say_roll(game)
            return
        if not (game.has_choice and self._say_comment()):
            screen.gap()
        self._board_top = screen.lines_ended
        if game.has_choice and not screen.brief:
            self._draw_board(game)
            self._repeat_recent_scores()
        self._say_roll(game)
        self._show_dice(game)

    def _ask_tutor(self, step: Step) -> bool:
        """Take the tutor's comment on a step, and return whether there is one."""
        self._comment += (comment := self._tutor(step))
        # On a screen it waits for the next board, or a computer's turn would scroll it away.
        if self.screen.brief or not self.screen.is_terminal or self._has_real_dice:
            self._say_comment()
        return bool(comment)

    def _say_comment(self) -> bool:
        """Say what the tutor has not said yet, and return whether there was anything."""
        lines, self._comment = self._comment, []
        for line in lines:
            self.screen.say(line, ACCENT)
        return bool(lines)

    def _say_roll(self, game: Game) -> None:
        self.screen.say(_("{name} rolls: {dice}").format(name=game.name, dice=spaced(game.dice)))

    def redraw(self, game: Game) -> None:
        """Show the board and the dice again, as the P key does.

        There is no `rolls:` line, which a script would take for a new roll.
        """
        screen = self.screen
        screen.gap()
        self._board_top = screen.lines_ended
        if screen.brief:
            if game.dice:
                screen.say(_("Dice: {dice}.").format(dice=spaced(game.dice)))
            for seat in sorted(range(len(game.seats)), key=lambda seat: seat != game.seat):
                screen.draw(card_sentences(game, seat))
            screen.say(totals(game))
        elif len(game.seats) > 2 and game.dice:
            screen.draw(whole_board(screen, game))
        else:
            self._draw_board(game)
        self._show_dice(game)

    def show_result(self, game: Game) -> None:
        screen = self.screen
        screen.gap()
        if screen.brief:
            screen.draw(line for n in range(len(game.seats)) for line in card_sentences(game, n))
        else:
            screen.draw(whole_board(screen, game))
        scores = [card.total for card in game.cards]
        for seat, score in zip(game.seats, scores, strict=True):
            screen.say(_("Final score: {name} {score}").format(name=seat.name, score=score))
        if len(scores) > 1:
            *others, last = (game.seats[seat].name for seat in winners(scores))
            verdict = _("The game is a tie.") if others else _("{name} wins.").format(name=last)
            screen.say(verdict, ACCENT)
            if others and len(scores) > 2:
                shared = _("{names} and {last} share first place.")
                self._say_prose(shared.format(names=", ".join(others), last=last))
        for seat in game.seats:
            if seat.had_stand_in:
                helped = _("A computer played turns for {name}.").format(name=seat.name)
                self._say_prose(helped if screen.brief else f"* {helped}")
        self._say_comment()

    def _repeat_recent_scores(self) -> None:
        """Repeat the scores since the last board, if several have scrolled out of view."""
        if len(self._recent_scores) > 1:
            scored = "; ".join(self._recent_scores)
            self.screen.explain(_("Just scored: {scores}.").format(scores=scored))
        self._recent_scores.clear()

    def _looks_like_a_slip(self, step: Step) -> bool:
        """Return whether a person filled a box with 0 while rolls were left, as by a wrong key."""
        game, score = step.before, step.score
        wasted = score and score.box and not score.gain and game.dice and game.rolls_left
        return bool(wasted) and game.card.turns_left > 1 and not game.computer

    def _may_scroll_away(self, game: Game) -> bool:
        """Return whether this seat's score is worth repeating if other turns follow it at once."""
        return bool(game.computer)

    def _draw_board(self, game: Game) -> None:
        if self._has_real_dice and len(game.seats) > 2:
            self.screen.draw(score_sheet(self.screen, game))
            return
        self.screen.draw(board_and_panel(self.screen, game, self._seats_on_board(game), effects={}))

    def _seats_on_board(self, game: Game) -> Sequence[int]:
        """Return the seats whose cards are drawn beside the panel, which has room for two."""
        return range(len(game.seats)) if len(game.seats) <= 2 else [game.seat]

    def _show_dice(self, game: Game) -> None:
        if not self.screen.brief:
            self.screen.draw(dice_lines(self.screen, game.dice))
        elif game.has_choice:
            self.screen.say(describe_roll(game, effects={}))

    def _say_score(self, game: Game, score: Score) -> None:
        """Say the box and points, any bonuses, and why the game picked that box."""
        say, name = self.screen.say, game.name
        if self._may_scroll_away(game):
            scored = ", ".join(score_phrases(game.rules, score))
            self._recent_scores.append(f"{game.seats[game.seat].heading} {scored}")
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


def turn_words(rules: Rules, turn: Turn) -> str:
    """Return a turn's dice and what they scored, such as "6 6 6 1 2, SIXES 18"."""
    scored = score_phrases(rules, turn.score) if turn.score else []
    return ", ".join([spaced(turn.dice), *scored] if turn.dice else scored)


def slip_advice(console: Console) -> str:
    """Return the line that says how to take back a likely slip, unless the box had a preview."""
    return "" if console.reads_keys else _("(A slip? The line undo takes it back.)")


def _undone_words(undone: Sequence[Step]) -> str:
    """Return what a take-back removed, such as "8 in FOURS". The first step is the choice."""
    choice, rules = undone[0], undone[0].before.rules
    if choice.move is SideAction.STAND_IN:
        return _("stepping away, and what the computer has played since")
    if isinstance(choice.move, ComeBack):
        return _("coming back")
    # In `classic`, a last reroll or throw is followed at once by its score.
    score = next((step.score for step in undone if step.score), None)
    parts = []
    if isinstance(choice.move, Reroll):
        faces = tuple(choice.before.dice[position - 1] for position in choice.move.positions)
        parts.append(_("the reroll of {faces}").format(faces=spaced(faces)))
    elif isinstance(choice.move, Roll):
        parts.append(_("the dice {faces}").format(faces=spaced(choice.move.dice)))
    if score and score.box:
        parts.append(_("{points} in {box}").format(points=score.points, box=rules.label(score.box)))
    elif score:
        parts.append(_("a turn with no score"))
    return ", ".join(parts)
