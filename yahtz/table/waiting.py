"""Waits at a shared table. Every wait says whom it is for, why, and which keys end it."""

import time
from collections.abc import Callable
from functools import partial

from yahtz.game import Action, Game, SideAction
from yahtz.language import _
from yahtz.play.app import App
from yahtz.play.keys import Key, escape_key, one_of, run_key
from yahtz.play.loop import Halted
from yahtz.play.person import Person, display_keys, halt_key
from yahtz.table.host import Host
from yahtz.table.joiner import Joiner, Watcher
from yahtz.table.protocol import Table
from yahtz.table.views import PeopleView, table_view
from yahtz.table.wire import HostConnections, HostLink

# Seconds for which to wait without a word, for an answer that comes at once if all is well.
MOMENT = 1.0


class Waiter:
    """Exchanges messages and reads keys for as long as this login has no question to answer."""

    def __init__(self, app: App, table: Table, wire: HostConnections | HostLink) -> None:
        self._app, self._console, self._table, self._wire = app, app.console, table, wire
        self._store = table.store if isinstance(table, Host | Joiner) else None
        # Keys are read out of turn only at a terminal. A pipe's lines wait for their turn.
        self._reads_keys = app.console.at_terminal and not app.options.as_json
        # These two are replaced for each game. A bot or a watcher has no person.
        self.view = table_view(app, table)
        self.person: Person | None = None
        # Whether there has been a wait since the last question.
        self.has_waited = False
        # What the screen last said about a wait, so that it is said only once.
        self.wait_shown: object = None

    def wait_briefly(self, is_done: Callable[[], object]) -> None:
        """Serve the table until `is_done`, but only for a moment, and without reading keys."""
        deadline = time.monotonic() + MOMENT
        while not is_done() and (seconds := deadline - time.monotonic()) > 0:
            self._wire.poll(None, seconds)

    def wait_until(self, is_done: Callable[[], object]) -> None:
        while not is_done():
            self.wait_once()

    def wait_once(self) -> None:
        """Say what is awaited, then wait for one round of messages or one key."""
        table = self._table
        if isinstance(table, Watcher) and table.is_connected and not table.is_up_to_date:
            # A host that is running sends its record at once, and then there is nothing to say.
            self.wait_briefly(lambda: table.is_up_to_date or not table.is_connected)
            if table.is_up_to_date:
                return
        self.show_news()
        self._show_wait()
        self._app.screen.flush()
        self.has_waited = True
        keyboard = self._console.fileno() if self._reads_keys else None
        if self._console.has_pending_input() or self._wire.poll(keyboard):
            answer = self._console.read_unprompted()
            action = run_key(self._app.screen, self._keys(), answer, lambda other: None)
            self._app.screen.end_line()
            if answer == "?":
                self.view.say(_("Other keys do nothing until it is your turn."))
            elif action is SideAction.TAKE_BACK and self.person:
                if please := self.person.take_back_refusal():
                    self._console.refuse(please)
                else:
                    self.propose(action)

    def propose(self, action: Action) -> None:
        """Send an action to the host, and give the host a moment to confirm it."""
        table = self._table
        table.propose(action)
        self._wire.send()
        # Keys typed ahead in a player's own turn are kept, unless the host is slow to answer.
        self.wait_briefly(lambda: not (table.proposal and table.is_up_to_date))

    def show_news(self) -> None:
        while self._table.news:
            self.view.show_news(*self._table.news.popleft())

    def _show_wait(self) -> None:
        """Say who is awaited, why, and the way out, unless that has just been said."""
        table, record = self._table, self._table.record
        name, is_here, why = table.host_name or _("the host"), True, ""
        if isinstance(table, Watcher) and table.host_is_gone:
            is_here, why = False, _("The host is gone, and has left no finished game.")
        elif isinstance(table, Host) and (deciding := [p for p in table.players if not p.key]):
            name, why = deciding[0].name, _("{name} is deciding on another game.")
        elif table.lobby:
            pass
        elif table.is_over:
            why = _("{name} is deciding on another game.")
        elif not table.is_up_to_date or table.proposal:
            why = _("The host is connected, but does not answer.")
        elif record:
            name, is_here = record.game.name, record.game.seat not in table.away
            why = _("{name} is thinking.") if is_here else _("{name} is gone.")
        status = (table.lobby, name, why, way_out := self._way_out())
        if status != self.wait_shown:
            self.wait_shown = status
            if why:
                self.view.show_wait(name, is_here, f"{why.format(name=name)} {way_out}")
            elif table.lobby:
                self.view.show_lobby(name, table.lobby, way_out)

    def _way_out(self) -> str:
        """Return the sentences that say which keys end this wait."""
        if self._reads_keys:
            keys = [key for key in self._keys_for_this_wait() if key.label]
            return " ".join(f"{key.label} {key.meaning}." for key in keys)
        if not (self._store and isinstance(self._table, Joiner) and self._table.host_is_gone):
            return _("Ctrl-C leaves.")
        command = self._app.user.command_hint(f"games --forget {self._store.handle}")
        return _("Ctrl-C leaves. To forget this game: {command}").format(command=command)

    def _keys(self) -> list[Key]:
        """Return every key that can be pressed out of turn."""
        table, keys = self._table, []
        if table.record and not table.lobby and isinstance(self.view, PeopleView):
            keys += display_keys(self.view, table.record.game)
        if table.is_playing and table.record and self.person:
            keys.append(self.person.take_back_key(table.record.game))
        return [*keys, *self._keys_for_this_wait()]

    def _keys_for_this_wait(self) -> list[Key]:
        """Return the keys that end the present wait."""
        table, keys = self._table, []
        game = table.record.game if table.record and table.is_playing else None
        if isinstance(table, Host) and table.lobby and any(one.key for one in table.players):
            meaning = _("starts with those who have come")
            keys.append(Key("S", meaning, one_of("s"), lambda answer: table.start_game()))
        elif isinstance(table, Host) and game:
            meaning = _("lets a computer play")
            keys.append(Key("C", meaning, one_of("c"), partial(self._seat_computer, table, game)))
        elif isinstance(table, Joiner) and table.host_is_gone and not table.is_over:
            keys.append(Key("F", _("forgets this game"), one_of("f"), self._forget_game))
        elif isinstance(table, Joiner) and game and game.seats[table.own_seats[0]].computer:
            meaning = _("takes your seat back from the computer")
            keys.append(Key("B", meaning, one_of("b"), partial(self._ask_for_seat_back, table)))
        if self._store and self._store.has_seat:
            return [*keys, halt_key(self._console)]
        return [*keys, escape_key(_("leaves"), _leave)]

    def _seat_computer(self, host: Host, game: Game, answer: str) -> None:
        """Ask the host to confirm, then give the awaited player's seat to a computer."""
        price = _("{name} can take the seat back, but stays out of the top ten and the stats.")
        self.view.say(price.format(name=game.name))
        question = _("Let a computer play for {name} (y/N)?").format(name=game.name)
        if self._console.confirm(question) and host.record and host.record.game.seat == game.seat:
            host.seat_computer()
            self._wire.send()

    def _ask_for_seat_back(self, joiner: Joiner, answer: str) -> None:
        joiner.ask_for_seat_back()
        self.view.say(_("The seat is yours again from your next turn."))

    def _forget_game(self, answer: str) -> None:
        """Ask the player to confirm, then delete their seat and record, and leave."""
        if self._store and self._console.confirm(_("Forget this game for good (y/N)?")):
            self._store.forget_game()
            self.view.say(_("The game is forgotten."))
            raise Halted


def _leave() -> None:
    raise Halted
