"""How a table is shown at this login: to people in words, or to a bot in JSON Lines."""

from collections.abc import Sequence
from contextlib import suppress

from yahtz.dice import DiceSource
from yahtz.game import Game, SideAction, Step
from yahtz.language import N_, _
from yahtz.remote.wire import News
from yahtz.store.records.record import Record
from yahtz.store.scores.admission import GameScores
from yahtz.store.settings import stored_settings
from yahtz.ui.app import App
from yahtz.ui.play.bot import Bot
from yahtz.ui.play.keys import run_key
from yahtz.ui.play.loop import Source, View
from yahtz.ui.play.narrator import Narrator
from yahtz.ui.play.opening import show_title
from yahtz.ui.play.person import Person, display_keys, halt_key
from yahtz.ui.play.start import say_how_to_resume, show_scores
from yahtz.ui.terminal.console import InputEnded
from yahtz.ui.terminal.screen import ACCENT, Screen

NEWS = {
    News.JOINS: N_("{name} joins."),
    News.LEFT: N_("{name} has left."),
    News.BACK: N_("{name} is back."),
    News.WAITING: N_("Waiting for {name}."),
}


class TableView:
    """All that hosting and joining need to say or ask. What a bot has no use for does nothing."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.console = app.console
        # Whether keys are read out of turn. A pipe's lines wait.
        self.hears_keys = False

    def show_title(self, subtitle: str, dice: DiceSource, hints: bool) -> None:
        pass

    def invite(self, code: str) -> None:
        raise NotImplementedError

    def announce(self, news: News, name: str) -> None:
        raise NotImplementedError

    def game_view(self, record: Record, own_seats: Sequence[int]) -> View:
        raise NotImplementedError

    def source(self, scores: GameScores, hints: bool) -> Source:
        raise NotImplementedError

    def take_key(self) -> None:
        pass

    def wake(self) -> None:
        """Tell the player that the turn has come round to this login."""

    def show_scores(self, scores: GameScores) -> None:
        pass

    def wants_another(self) -> bool:
        return False

    def say(self, prose: str) -> None:
        pass

    def say_how_to_resume(self) -> None:
        pass


class BotTableView(TableView):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._bot = Bot(app.console)

    def invite(self, code: str) -> None:
        self._bot.emit("table", code=code, invitation=f"yahtz join {code}")

    def announce(self, news: News, name: str) -> None:
        self._bot.emit(news.value, name=name)
        self.console.screen.flush()

    def game_view(self, record: Record, own_seats: Sequence[int]) -> View:
        return Bot(self.console, own_seats)

    def source(self, scores: GameScores, hints: bool) -> Source:
        return self._bot.choose


class TableNarrator(Narrator):
    """Also tells the choices that were typed at other logins."""

    def __init__(self, screen: Screen, own_seats: Sequence[int]) -> None:
        super().__init__(screen)
        self.own_seats = own_seats

    def _describe(self, step: Step) -> None:
        game = step.before
        by_another = game.seat not in self.own_seats and not game.computer
        if (by_another and game.has_choice) or step.move is SideAction.HINT:
            self.say_choice(step)
        super()._describe(step)

    def _show_dice(self, game: Game) -> None:
        # A listener is not read the boxes on offer to someone else.
        if game.seat in self.own_seats or not self.screen.brief:
            super()._show_dice(game)

    def say_own_position(self, game: Game) -> None:
        seat = next(iter(self.own_seats), game.seat)
        own = game if seat == game.seat else game.between_turns()._replace(seat=seat)
        super().say_own_position(own)


class PeopleTableView(TableView):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.hears_keys = app.console.at_terminal
        self._screen = app.screen
        self._narrator = TableNarrator(app.screen, ())
        self._record: Record | None = None
        self._rings = stored_settings(app.user).sound

    def show_title(self, subtitle: str, dice: DiceSource, hints: bool) -> None:
        show_title(self._screen, subtitle, dice.fixed, dice, hints)

    def invite(self, code: str) -> None:
        self._screen.gap()
        self._screen.explain(_("Friends can type this here, or after ssh -t HOST."))
        self._screen.say(_("To join: yahtz join {code}").format(code=code), ACCENT)

    def announce(self, news: News, name: str) -> None:
        style = "" if news is News.WAITING else ACCENT
        self._screen.say_above_prompt(_(NEWS[news]).format(name=name), style)

    def game_view(self, record: Record, own_seats: Sequence[int]) -> View:
        self._record, self._narrator = record, TableNarrator(self._screen, own_seats)
        if record.header.practice and 0 not in own_seats:
            self.say(_("This is a practice game: the dice are fixed."))
        return self._narrator

    def source(self, scores: GameScores, hints: bool) -> Source:
        return Person(self.app, self._narrator, scores, hints).choose

    def take_key(self) -> None:
        keys = display_keys(self._narrator, self._record.game) if self._record else []
        answer = self.console.read_unprompted()
        run_key(self._screen, [*keys, halt_key(self.console)], answer, lambda other: None)
        if answer == "?":
            self._screen.explain(_("Other keys do nothing until it is your turn."))
        self._screen.end_line()

    def wake(self) -> None:
        self.console.discard_pending_input()
        if self._rings:
            self._screen.bell()

    def show_scores(self, scores: GameScores) -> None:
        if scores.saved.record.ended:
            scores.top_ten.reload()
        show_scores(self.app, scores)

    def wants_another(self) -> bool:
        self.console.discard_pending_input()
        with suppress(InputEnded):
            answer = self.console.confirm(_("Another game at this table (y/N)?"))
            self._screen.end_line()
            return answer
        return False

    def say(self, prose: str) -> None:
        self._screen.explain(prose)

    def say_how_to_resume(self) -> None:
        say_how_to_resume(self.app)


def view_for(app: App) -> TableView:
    return BotTableView(app) if app.options.as_json else PeopleTableView(app)
