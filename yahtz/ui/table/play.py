"""Plays at a shared table as its host, a joiner or a watcher: the waits, the games, the rematch."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from yahtz.game import Action, Game, SideAction
from yahtz.language import _
from yahtz.remote.host import Host
from yahtz.remote.joiner import Joiner, Refused, Watcher
from yahtz.remote.table import Table
from yahtz.store.records.record import Record
from yahtz.store.scores.admission import GameScores
from yahtz.store.settings import stored_settings
from yahtz.ui.app import App
from yahtz.ui.play.keys import Key, escape_key, one_of, run_key
from yahtz.ui.play.loop import Halted, Sources, run_game
from yahtz.ui.play.person import Person, display_keys, halt_key
from yahtz.ui.play.start import show_scores
from yahtz.ui.table.views import BotView, PeopleView
from yahtz.ui.terminal.console import InputEnded

# Seconds for which to wait without a word, for an answer that comes at once if all is well.
MOMENT = 1.0


class PositionChanged(Exception):
    """The open question no longer applies: a move was taken back, or the host has gone."""


class RecordReplaced(Exception):
    """The host's record no longer continues the game that is on the screen."""


class TablePerson(Person):
    """A person at a table, who may take back only their own latest choice."""

    def __init__(self, app: App, view: PeopleView, scores: GameScores, table: Table) -> None:
        super().__init__(app, view, scores, table.hints)
        self._table = table

    def take_back_refusal(self) -> str:
        return self._table.take_back_refusal(self._table.own_seats)


class TablePlay:
    """One login's stay at a table. `wire` is its `HostConnections` or `HostLink`."""

    def __init__(self, app: App, table: Table, wire: Any) -> None:
        self.view = table_view(app, table)
        self._app, self._console, self._table, self._wire = app, app.console, table, wire
        self._store = table.store if isinstance(table, Host | Joiner) else None
        self._person: TablePerson | None = None
        # Keys are read out of turn only at a terminal. A pipe's lines wait for their turn.
        self._reads_keys = app.console.at_terminal and not app.options.as_json
        self._rings = stored_settings(app.user).sound
        self._has_waited = False
        # What the screen last said about a wait, so that it is said only once.
        self._wait_shown: object = None
        # While a question is open, how many moves the record had when it was asked.
        self._asked_at: int | None = None
        app.console.while_waiting = self._serve_until_input

    def run(self) -> None:
        """Play games until this login has finished its last."""
        table = self._table
        while True:
            self._wait_until(lambda: table.record and table.is_up_to_date and not table.lobby)
            record = table.record
            assert record
            with suppress(RecordReplaced):
                self._play_game(record)
                if self._app.options.as_json:
                    self._wait_for_endings()
                    return
                if not self._stay_for_another(record):
                    return

    def wait_briefly(self, is_done: Callable[[], object]) -> None:
        """Serve the table until `is_done`, but only for a moment, and without reading keys."""
        deadline = time.monotonic() + MOMENT
        while not is_done() and (seconds := deadline - time.monotonic()) > 0:
            self._wire.poll(self._table, None, seconds)

    def _play_game(self, record: Record) -> None:
        """Show a game to its end. The screen follows a copy, a move behind the table's record."""
        table, shown = self._table, Record(record.header)
        for step in record.log[: table.moves_at_start]:
            shown.add(step.move)
        self._show_news()
        view = self.view = table_view(self._app, table)
        if self._store:
            scores = self._store.scores(table.own_seats)
            if isinstance(view, PeopleView):
                self._person = TablePerson(self._app, view, scores, table)
        if isinstance(table, Watcher) and record.header.practice:
            view.say(_("This is a practice game: the dice are fixed."))
        if isinstance(table, Joiner) and table.hints and not table.is_over:
            view.say(_("H gives a hint. A game in which you take one stays out of the top ten."))
        source = partial(self._next_action, record, shown)
        run_game(shown, Sources([source] * len(shown.header.seats), source), view)

    def _next_action(self, record: Record, shown: Record, game: Game) -> Action:
        """Return the next action that the host has confirmed, asking or waiting as it takes."""
        table = self._table
        while len(shown.log) == len(record.log):
            if table.record is not record or table.lobby:
                raise RecordReplaced
            if table.is_own_turn:
                self._ask(record)
            else:
                self._wait_once()
        if not self._app.screen.brief or record.log[len(shown.log)].score:
            self._wait_shown = None
        return record.log[len(shown.log)].move

    def _ask(self, record: Record) -> None:
        """Ask this login's person or bot for an action, and propose it."""
        table, asked_at = self._table, len(record.log)
        self._show_news()
        if self._has_waited and self._person:
            self._console.discard_pending_input()
            if self._rings:
                self._app.screen.bell()
        self._has_waited, self._wait_shown = False, None
        # A bot's question is never withdrawn. If the game has moved on, its answer is dropped.
        self._asked_at = asked_at if self._person else None
        try:
            chooser = self._person or self.view
            assert isinstance(chooser, TablePerson | BotView)
            action = chooser.choose(record.game)
        except PositionChanged:
            self._app.screen.end_line()
            return
        finally:
            self._asked_at = None
        if table.record is record and len(record.log) == asked_at:
            self._propose(action)
        elif isinstance(table, Joiner):
            table.ask_for_seat_back()

    def _propose(self, action: Action) -> None:
        table = self._table
        table.propose(action)
        self._wire.send(table)
        # Keys typed ahead in a player's own turn are kept, unless the host is slow to answer.
        self.wait_briefly(lambda: not (table.proposal and table.is_up_to_date))

    def _serve_until_input(self, keyboard: int) -> None:
        """Keep the table going while a question is open. Raise PositionChanged to withdraw it."""
        table, record, is_ready = self._table, self._table.record, False
        while not is_ready:
            is_ready = self._wire.poll(table, keyboard)
            if record and self._asked_at is not None:
                has_moved = table.record is not record or len(record.log) != self._asked_at
                if has_moved or not table.is_own_turn:
                    raise PositionChanged
            self._show_news()

    def _wait_until(self, is_done: Callable[[], object]) -> None:
        while not is_done():
            self._wait_once()

    def _wait_once(self) -> None:
        """Say what is awaited, then wait for one round of messages or one key."""
        table = self._table
        if isinstance(table, Watcher) and table.is_connected and not table.is_up_to_date:
            # A host that is running sends its record at once, and then there is nothing to say.
            self.wait_briefly(lambda: table.is_up_to_date or not table.is_connected)
            if table.is_up_to_date:
                return
        self._show_news()
        self._show_wait()
        self._app.screen.flush()
        self._has_waited = True
        keyboard = self._console.fileno() if self._reads_keys else None
        if self._console.has_pending_input() or self._wire.poll(self._table, keyboard):
            answer = self._console.read_unprompted()
            action = run_key(self._app.screen, self._keys(), answer, lambda other: None)
            self._app.screen.end_line()
            if answer == "?":
                self.view.say(_("Other keys do nothing until it is your turn."))
            elif action is SideAction.TAKE_BACK and self._person:
                if please := self._person.take_back_refusal():
                    self._console.refuse(please)
                else:
                    self._propose(action)

    def _show_news(self) -> None:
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
        if status != self._wait_shown:
            self._wait_shown = status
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
        if table.is_playing and table.record and self._person:
            keys.append(self._person.take_back_key(table.record.game))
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
            self._wire.send(host)

    def _ask_for_seat_back(self, joiner: Joiner, answer: str) -> None:
        joiner.ask_for_seat_back()
        self.view.say(_("The seat is yours again from your next turn."))

    def _forget_game(self, answer: str) -> None:
        if self._store and self._console.confirm(_("Forget this game for good (y/N)?")):
            self._store.forget_game()
            self.view.say(_("The game is forgotten."))
            raise Halted

    def _wait_for_endings(self) -> None:
        """Give the joiners a moment to enter their scores, so that the host's top ten has them."""
        if isinstance(host := self._table, Host):
            self._app.screen.flush()
            self.wait_briefly(lambda: all(one.has_ending or not one.client for one in host.players))

    def _stay_for_another(self, finished: Record) -> bool:
        """Show the scores, and return whether this login stays at the table for another game."""
        table, self._person = self._table, None
        if self._store:
            self._wait_for_endings()
            scores = self._store.scores(table.own_seats)
            if scores.saved.record.ended:
                scores.top_ten.reload()
            show_scores(self._app, scores)
            has_company = not isinstance(table, Joiner) or table.is_connected
            if self._store.has_seat or not (has_company and self._wants_another()):
                return False
        if isinstance(table, Host):
            table.offer_rematch()
            self._wait_until(lambda: not (table.lobby and table.players))
            if table.lobby:
                table.close_table()
                self.view.say(_("Nobody else stays for another game."))
            return table.record is not None
        assert isinstance(table, Watcher)
        with suppress(Refused):
            self._wait_until(
                lambda: table.lobby or table.record is not finished or not table.is_connected
            )
        if not table.is_connected:
            self.view.say(_("The host has closed the table."))
        elif isinstance(table, Joiner):
            table.join_rematch()
        return table.is_connected

    def _wants_another(self) -> bool:
        self._console.discard_pending_input()
        with suppress(InputEnded):
            answer = self._console.confirm(_("Another game at this table (y/N)?"))
            self._app.screen.end_line()
            return answer
        return False


def table_view(app: App, table: Table) -> PeopleView | BotView:
    """Return a new view of a table: JSON events with --json, and otherwise words."""
    return BotView(app.console, table.own_seats) if app.options.as_json else PeopleView(app, table)


def _leave() -> None:
    raise Halted
