"""The two kinds of help that cost a place in the top ten: a hint, and taking a move back."""

from collections.abc import Callable

from yahtz.game import Game, Move, SideAction, Step
from yahtz.language import _
from yahtz.reach import spelled
from yahtz.store.scores.admission import why_excluded
from yahtz.store.scores.top_ten import TopTen
from yahtz.ui.play.loop import Loop
from yahtz.ui.terminal.console import Console

# The keys that make a move from the present question, or none if it can no longer be made.
KeysFor = Callable[[Move], str]


class Aids:
    def __init__(self, console: Console, loop: Loop, top_ten: TopTen, hints: bool) -> None:
        self.console = console
        self._loop = loop
        self._record = loop.record
        self._top_ten = top_ten
        # A resumed game that has had a hint has nothing more to lose.
        self.hints = hints or bool(loop.record.seats_that_took_hints)
        self.at_table = loop.record.header.shared

    def keys(self) -> list[tuple[str, str]]:
        """What `?` says of them."""
        if self.hints:
            hint = _("gives a hint, and keeps this game out of the top ten")
        else:
            hint = _("gives a hint, if the game was started with --hints")
        if self.at_table:
            return [("H", hint)] if self.hints else []
        take_back = _("takes back a move, and keeps its player out of the top ten")
        return [("H", hint), ("-" if self.console.single_keys else "undo", take_back)]

    def give_hint(self, game: Game, keys: KeysFor, rows: int) -> None:
        screen = self.console.screen
        if not self.hints:
            screen.explain(self.how_to_get_hints())
        elif game.to_roll:
            screen.explain(_("Give your dice first; then H gives a hint."))
        else:
            from yahtz.ui.play.hints import show_hint

            if self._record.log[-1].move is not SideAction.HINT:
                self._loop.make(SideAction.HINT)
            show_hint(screen, self._record, keys, rows)

    def how_to_get_hints(self) -> str:
        if self.at_table:
            return _("Hints are off. Only a host who starts with --hints allows them.")
        how = _("Hints are off. Start with --hints, or halt and type: {command}")
        return how.format(command=spelled("resume --hints"))

    def allows_take_back(self) -> bool:
        """Refuses if there is no move to take back, and asks if it has a price."""
        if not (choice := self._record.last_choice()):
            self.console.refuse(_("Please make a move first: there is none to take back."))
            return False
        seat, name = choice.before.seat, choice.before.name
        if not self.console.at_terminal or why_excluded(self._record, seat, self._top_ten):
            return True
        price = _("Taking back a move keeps {name} out of the top ten.")
        self.console.screen.explain(price.format(name=name))
        return self.console.confirm(_("Take it back (y/N)?"))

    def point_to_take_back(self) -> None:
        if not self.at_table:
            self.console.screen.explain(_("Nothing to erase. To take back a move, press -"))

    def notice_slip(self, step: Step) -> None:
        """A listener. A box filled with 0 while rolls were left was often a wrong key."""
        game, score = step.before, step.score
        wasted = score and score.box and not score.gain and game.rolls_left
        if not wasted or game.computer or step.after.over:
            return
        if self.console.single_keys:
            self.console.screen.explain(_("(A slip? Press - to take it back.)"))
        else:
            self.console.screen.explain(_("(A slip? The line undo takes it back.)"))
