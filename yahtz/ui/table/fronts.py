"""How a table is shown at this login: to people in words, or to a bot in JSON Lines."""

from collections.abc import Sequence
from contextlib import suppress

from yahtz.dice import DiceSource
from yahtz.game import Game, SideAction, Step
from yahtz.language import N_, _
from yahtz.remote.wire import News
from yahtz.store.records.live import SavedGame
from yahtz.store.scores.entries import Entry
from yahtz.store.scores.top_ten import TopTen
from yahtz.store.settings import stored_settings
from yahtz.ui.draw.key_list import looking_keys, show_keys
from yahtz.ui.options import Options
from yahtz.ui.play.aids import Aids
from yahtz.ui.play.bot import Bot
from yahtz.ui.play.loop import Halted, Loop, Source
from yahtz.ui.play.narrator import Narrator
from yahtz.ui.play.opening import show_title
from yahtz.ui.play.person import Person
from yahtz.ui.play.sitting import say_how_to_resume, show_entries
from yahtz.ui.terminal.console import Console, InputEnded
from yahtz.ui.terminal.keys import ESC
from yahtz.ui.terminal.screen import ACCENT, Screen

NEWS = {
    News.JOINS: N_("{name} joins."),
    News.LEFT: N_("{name} has left."),
    News.BACK: N_("{name} is back."),
    News.WAITING: N_("Waiting for {name}."),
}


class Front:
    """All that hosting and joining need to say or ask. What a bot has no use for does nothing."""

    def __init__(self, console: Console) -> None:
        self.console = console
        # Whether keys are read out of turn. A pipe's lines wait.
        self.hears_keys = False

    def show_title(self, subtitle: str, dice: DiceSource, hints: bool) -> None:
        pass

    def invite(self, code: str) -> None:
        raise NotImplementedError

    def announce(self, news: News, name: str) -> None:
        raise NotImplementedError

    def begin(self, loop: Loop, own_seats: Sequence[int]) -> None:
        """Starts to tell the game."""
        raise NotImplementedError

    def source(self, loop: Loop, top_ten: TopTen, hints: bool) -> Source:
        """Of this login's moves."""
        raise NotImplementedError

    def take_key(self) -> None:
        pass

    def wake(self) -> None:
        """The turn has come round to this login."""

    def show_result(self, game: Game) -> None:
        pass

    def show_entries(
        self, live: SavedGame, top_ten: TopTen, entries: list[Entry], reasons: list[str]
    ) -> None:
        pass

    def end(self, game: Game) -> None:
        """Nothing more will be heard of this game."""

    def wants_another(self) -> bool:
        return False

    def say(self, prose: str) -> None:
        pass

    def say_how_to_resume(self) -> None:
        pass


class BotFront(Front):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._bot = Bot(console)

    def invite(self, code: str) -> None:
        self._bot.emit("table", code=code, invitation=f"yahtz join {code}")

    def announce(self, news: News, name: str) -> None:
        self._bot.emit(news.value, name=name)
        self.console.screen.flush()

    def begin(self, loop: Loop, own_seats: Sequence[int]) -> None:
        self._bot.begin(loop, own_seats)

    def source(self, loop: Loop, top_ten: TopTen, hints: bool) -> Source:
        return self._bot.choose

    def end(self, game: Game) -> None:
        self._bot.end(game)


class TableNarrator(Narrator):
    """Also tells the choices that were typed at other logins."""

    def __init__(self, screen: Screen, own_seats: Sequence[int]) -> None:
        super().__init__(screen)
        self.own_seats = own_seats

    def tell(self, step: Step) -> None:
        game = step.before
        by_another = game.seat not in self.own_seats and not game.computer
        if (by_another and game.has_choice) or step.move is SideAction.HINT:
            self.tell_choice(step)
        super().tell(step)

    def _show_dice(self, game: Game) -> None:
        # A listener is not read the boxes on offer to someone else.
        if game.seat in self.own_seats or not self.screen.brief:
            super()._show_dice(game)


class PeopleFront(Front):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self.hears_keys = console.at_terminal
        self._screen = console.screen
        self._narrator = TableNarrator(console.screen, ())
        self._loop: Loop | None = None
        self._rings = stored_settings().sound

    def show_title(self, subtitle: str, dice: DiceSource, hints: bool) -> None:
        show_title(self._screen, subtitle, dice.fixed, dice, hints)

    def invite(self, code: str) -> None:
        self._screen.gap()
        self._screen.explain(_("Friends can type this here, or after ssh -t HOST."))
        self._screen.say(_("To join: yahtz join {code}").format(code=code), ACCENT)

    def announce(self, news: News, name: str) -> None:
        style = "" if news is News.WAITING else ACCENT
        self._screen.say_above_prompt(_(NEWS[news]).format(name=name), style)

    def begin(self, loop: Loop, own_seats: Sequence[int]) -> None:
        self._loop, self._narrator = loop, TableNarrator(self._screen, own_seats)
        if loop.record.header.practice and 0 not in own_seats:
            self.say(_("This is a practice game: the dice are fixed."))
        loop.listeners.append(self._narrator.tell)
        self._narrator.take_up(loop.record)

    def source(self, loop: Loop, top_ten: TopTen, hints: bool) -> Source:
        return Person(self.console, self._narrator, Aids(self.console, loop, top_ten, hints)).choose

    def take_key(self) -> None:
        key, game = self.console.read_unprompted(), self._loop and self._loop.record.game
        if key == ESC:
            if self.console.confirm(_("Halt the game (y/N)?")):
                raise Halted
            self._screen.end_line()
        elif key == "?":
            show_keys(self._screen, [*looking_keys(), (_("ESC or Q"), _("halts the game"))])
            self._screen.explain(_("Other keys do nothing until it is your turn."))
        elif key == "p" and game:
            self._narrator.show_again(game)
        elif key == "i" and game:
            seat = next(iter(self._narrator.own_seats), game.seat)
            own = game if seat == game.seat else game.between_turns()._replace(seat=seat)
            self._narrator.tell_position(own)

    def wake(self) -> None:
        self.console.drop_typed()
        if self._rings:
            self._screen.bell()

    def show_result(self, game: Game) -> None:
        self._narrator.show_result(game)

    def show_entries(
        self, live: SavedGame, top_ten: TopTen, entries: list[Entry], reasons: list[str]
    ) -> None:
        ranking = top_ten.latest() if live.record.ended else top_ten.ranking
        show_entries(self._screen, live, ranking, entries, reasons)

    def wants_another(self) -> bool:
        self.console.drop_typed()
        with suppress(InputEnded):
            answer = self.console.confirm(_("Another game at this table (y/N)?"))
            self._screen.end_line()
            return answer
        return False

    def say(self, prose: str) -> None:
        self._screen.explain(prose)

    def say_how_to_resume(self) -> None:
        say_how_to_resume(self._screen)


def front_for(console: Console, options: Options) -> Front:
    return BotFront(console) if options.as_json else PeopleFront(console)
