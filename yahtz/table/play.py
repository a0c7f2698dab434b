"""Plays at a shared table as its host, a joiner or a watcher, from game to game."""

from contextlib import suppress
from functools import partial

from yahtz.game import Action, Game
from yahtz.language import _
from yahtz.play.app import App
from yahtz.play.loop import Sources, run_game
from yahtz.play.person import Person
from yahtz.play.start import show_scores
from yahtz.record import Record
from yahtz.store.admission import GameScores
from yahtz.store.settings import stored_settings
from yahtz.table.host import Host
from yahtz.table.joiner import Joiner, Refused, Watcher
from yahtz.table.protocol import Table
from yahtz.table.views import BotView, PeopleView, table_view
from yahtz.table.waiting import Waiter
from yahtz.table.wire import HostConnections, HostLink
from yahtz.terminal.console import InputEnded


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
    """Runs one login's games at a table, and asks its player for moves."""

    def __init__(self, app: App, table: Table, wire: HostConnections | HostLink) -> None:
        self.waiter = Waiter(app, table, wire)
        self._app, self._console, self._table, self._wire = app, app.console, table, wire
        self._store = table.store if isinstance(table, Host | Joiner) else None
        self._rings = stored_settings(app.user).sound
        # While a question is open, how many moves the record had when it was asked.
        self._asked_at: int | None = None
        app.console.while_waiting = self._serve_until_input

    def run(self) -> None:
        """Play games until this login has finished its last."""
        table = self._table
        while True:
            self.waiter.wait_until(lambda: table.record and table.is_up_to_date and not table.lobby)
            record = table.record
            assert record
            with suppress(RecordReplaced):
                self._play_game(record)
                if self._app.options.as_json:
                    self._wait_for_endings()
                    return
                if not self._stay_for_another(record):
                    return

    def _play_game(self, record: Record) -> None:
        """Show a game to its end. The screen follows a copy, a move behind the table's record."""
        table, shown = self._table, Record(record.header)
        for step in record.log[: table.moves_at_start]:
            shown.add(step.move)
        self.waiter.show_news()
        view = self.waiter.view = table_view(self._app, table)
        if self._store:
            scores = self._store.scores(table.own_seats)
            if isinstance(view, PeopleView):
                self.waiter.person = TablePerson(self._app, view, scores, table)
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
                self.waiter.wait_once()
        if not self._app.screen.brief or record.log[len(shown.log)].score:
            self.waiter.wait_shown = None
        return record.log[len(shown.log)].move

    def _ask(self, record: Record) -> None:
        """Ask this login's person or bot for an action, and propose it."""
        table, asked_at = self._table, len(record.log)
        self.waiter.show_news()
        if self.waiter.has_waited and self.waiter.person:
            self._console.discard_pending_input()
            if self._rings:
                self._app.screen.bell()
        self.waiter.has_waited, self.waiter.wait_shown = False, None
        # A bot's question is never withdrawn. If the game has moved on, its answer is dropped.
        self._asked_at = asked_at if self.waiter.person else None
        try:
            chooser = self.waiter.person or self.waiter.view
            assert isinstance(chooser, Person | BotView)
            action = chooser.choose(record.game)
        except PositionChanged:
            self._app.screen.end_line()
            return
        finally:
            self._asked_at = None
        if table.record is record and len(record.log) == asked_at:
            self.waiter.propose(action)
        elif isinstance(table, Joiner):
            table.ask_for_seat_back()

    def _serve_until_input(self, keyboard: int) -> None:
        """Keep the table going while a question is open. Raise PositionChanged to withdraw it."""
        table, record, is_ready = self._table, self._table.record, False
        while not is_ready:
            is_ready = self._wire.poll(keyboard)
            if record and self._asked_at is not None:
                has_moved = table.record is not record or len(record.log) != self._asked_at
                if has_moved or not table.is_own_turn:
                    raise PositionChanged
            self.waiter.show_news()

    def _wait_for_endings(self) -> None:
        """Give the joiners a moment to enter their scores, so that the host's top ten has them."""
        if isinstance(host := self._table, Host):
            self._app.screen.flush()
            self.waiter.wait_briefly(
                lambda: all(one.has_ending or not one.client for one in host.players)
            )

    def _stay_for_another(self, finished: Record) -> bool:
        """Show the scores, and return whether this login stays at the table for another game."""
        table, self.waiter.person = self._table, None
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
            self.waiter.wait_until(lambda: not (table.lobby and table.players))
            if table.lobby:
                table.close_table()
                self.waiter.view.say(_("Nobody else stays for another game."))
            return table.record is not None
        assert isinstance(table, Watcher)
        with suppress(Refused):
            self.waiter.wait_until(
                lambda: table.lobby or table.record is not finished or not table.is_connected
            )
        if not table.is_connected:
            self.waiter.view.say(_("The host has closed the table."))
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
