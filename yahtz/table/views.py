"""Shows a shared table at this login: to people in words, or to a bot in JSON Lines."""

from collections.abc import Sequence

from yahtz.game import Game, SideAction, Step
from yahtz.language import N_, _
from yahtz.play.app import App
from yahtz.play.bot import Bot
from yahtz.play.narrator import Narrator, slip_advice
from yahtz.table.protocol import Lobby, News, Table
from yahtz.terminal.screen import ACCENT, WARNING

NEWS = {
    News.JOINS: N_("{name} joins."),
    News.LEFT: N_("{name} has left."),
    News.BACK: N_("{name} is back."),
}


class PeopleView(Narrator):
    """A table in words. It also says the choices that were typed at other logins."""

    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app.screen, slip_advice(app.console))
        self._table, self._own_seats = table, table.own_seats

    def show_invitation(self, code: str) -> None:
        self.screen.gap()
        self.screen.explain(_("Friends can type this here, or after ssh -t ACCOUNT@HOST."))
        self.screen.say(_("To join: yahtz join {code}").format(code=code), ACCENT)

    def show_news(self, news: News, value: str | int) -> None:
        if news is News.LOST:
            lost = _("The host's record lost {count} moves. Play goes on from before them.")
            if value == 1:
                lost = _("The host's record lost 1 move. Play goes on from before it.")
            self.screen.say_above_prompt(lost.format(count=value), WARNING)
        else:
            self.screen.say_above_prompt(_(NEWS[news]).format(name=value), ACCENT)

    def show_lobby(self, host: str, lobby: Lobby, way_out: str) -> None:
        status = _("{host}'s table, {rules} rules: {seated} of {seats} seated.")
        self.screen.explain(status.format(host=host, **lobby._asdict()))
        self.screen.explain(_("The game begins when the table is full.") + " " + way_out)

    def show_wait(self, name: str, is_here: bool, why_and_way_out: str) -> None:
        self.screen.say(_("Waiting for {name}.").format(name=name))
        self.screen.explain(f"({why_and_way_out})")

    def say(self, sentence: str) -> None:
        self.screen.explain(sentence)

    def show_step(self, step: Step) -> None:
        game = step.before
        is_typed_here = game.seat in self._own_seats and step.move is not SideAction.HINT
        if game.has_choice and not (game.computer or is_typed_here):
            self.say_choice(step)
        # The base class also suggests taking back a slip, which a table does not always allow.
        if (
            is_typed_here
            and self._table.is_playing
            and self._table.allows(self._own_seats, SideAction.TAKE_BACK)
        ):
            super().show_step(step)
        else:
            self._describe(step)

    def say_own_position(self, game: Game) -> None:
        if self._own_seats and game.seat not in self._own_seats:
            game = game.between_turns()._replace(seat=self._own_seats[0])
        super().say_own_position(game)

    def _seats_on_board(self, game: Game) -> Sequence[int]:
        """Return the seat in play and one more: this login's, or else the one that played last."""
        before = [(game.seat - back) % len(game.seats) for back in range(1, len(game.seats))]
        is_own_turn = game.seat in self._own_seats
        own = [] if is_own_turn else [seat for seat in before if seat in self._own_seats]
        return sorted([game.seat, (own or before)[0]])

    def _may_scroll_away(self, game: Game) -> bool:
        return True

    def _show_dice(self, game: Game) -> None:
        # Someone who listens to --brief is not read the boxes on offer to another player.
        if game.seat in self._own_seats or not self.screen.brief:
            super()._show_dice(game)


class BotView(Bot):
    """A table as JSON events. It has the same methods as `PeopleView`, which describes them."""

    def show_invitation(self, code: str) -> None:
        self.emit("table", code=code, invitation=f"yahtz join {code}")

    def show_news(self, news: News, value: str | int) -> None:
        self.emit(news.value, **{"count" if news is News.LOST else "name": value})
        self.console.screen.flush()

    def show_lobby(self, host: str, lobby: Lobby, way_out: str) -> None:
        self.emit("lobby", host=host, **lobby._asdict())

    def show_wait(self, name: str, is_here: bool, why_and_way_out: str) -> None:
        self.emit("waiting", name=name, here=is_here)

    def say(self, sentence: str) -> None:
        """Say nothing, since a bot reads only events."""


def table_view(app: App, table: Table) -> PeopleView | BotView:
    """Return a new view of a table: JSON events with --json, and otherwise words."""
    return BotView(app.console, table.own_seats) if app.options.as_json else PeopleView(app, table)
