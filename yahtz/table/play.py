"""What every login does at a table: follow its games and, with a seat, make its moves.

The roles in `roles` add their own waits, keys and rematch.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from yahtz.game import Action, Game, SideAction
from yahtz.language import _
from yahtz.play.app import App
from yahtz.play.bot import Bot
from yahtz.play.game_keys import GameKeys, display_keys
from yahtz.play.keys import Key, escape_key, halt_key
from yahtz.play.line_person import LinePerson
from yahtz.play.loop import Outcome, WholeTurn, run_game
from yahtz.play.start import show_scores
from yahtz.record import Record
from yahtz.signals import CtrlC
from yahtz.store.admission import GameScores
from yahtz.store.settings import stored_settings
from yahtz.table.narrator import TableNarrator
from yahtz.table.protocol import Table
from yahtz.table.store import TableStore
from yahtz.table.waiting import Awaited, Waiter
from yahtz.table.wire import HostConnections, HostLink
from yahtz.terminal.console import InputEnded


class TypedActions(NamedTuple):
    """The actions of one answer, and their place in the log. The host confirms them one by one."""

    start: int
    actions: tuple[Action, ...]

    def rest(self, record: Record) -> tuple[Action, ...]:
        """Return those still to be sent, if a slow host has confirmed just the first of them."""
        played = tuple(step.move for step in record.log[self.start :])
        is_begun = played and played == self.actions[: len(played)]
        return self.actions[len(played) :] if is_begun else ()


class TablePlay:
    """Shows a table's games to one login, from the lobby to its last game."""

    def __init__(self, app: App, table: Table, wire: HostConnections | HostLink) -> None:
        self.app = app
        self.table = table
        self.waiter = Waiter(app.console, table, wire)
        self.narrator = TableNarrator(app.console, table)

    def run(self) -> Outcome:
        """Play game after game, until this login halts or has finished its last."""
        outcome = None
        try:
            while not outcome:
                record = self.table.current_record
                outcome = self._play_game(record) if record else self.wait_once()
        except CtrlC:
            self.leave_table()
            raise
        self.leave_table()
        return outcome

    def awaited(self) -> Awaited:
        """Return whom this login is waiting for now."""
        table = self.table
        if not (record := table.current_record):
            return Awaited(table.host_name)
        is_here = record.game.seat not in table.away
        why = _("{name} is thinking.") if is_here else _("{name} is gone.")
        return Awaited(record.game.name, why, is_here)

    def ways_out(self) -> list[Key]:
        """Return the keys that end the present wait."""
        return [escape_key(_("leaves"), Outcome.HALTED)]

    def begin_game(self, record: Record) -> None:
        """Say what this login must know before a game is shown."""

    def after_game(self, finished: Record) -> Outcome | None:
        """End a game. Return None if this login stays at the table for another."""
        raise NotImplementedError

    def leave_table(self) -> None:
        """Give up this login's place, unless a game is in play."""

    def take_part(self, record: Record) -> Outcome | None:
        """Do one thing towards the game's next move, and return HALTED if the player leaves."""
        return self.wait_once()

    def keys_out_of_turn(self) -> list[Key]:
        """Return the keys, other than the ways out, that work while waiting."""
        record = None if self.table.lobby else self.table.record
        return display_keys(self.narrator, record.game) if record else []

    def wait_once(self) -> Outcome | None:
        """Wait for one round of messages or one key, and return HALTED if the player leaves."""
        table, waiter = self.table, self.waiter
        if table.is_catching_up:
            # A host that is running sends its record at once, and then there is nothing to say.
            waiter.wait_briefly(lambda: not table.is_catching_up)
            if not table.is_catching_up:
                return None
        if (answer := waiter.wait_once(self.awaited(), self.ways_out())) is None:
            return None
        result = waiter.run_key([*self.keys_out_of_turn(), *self.ways_out()], answer)
        if result is SideAction.TAKE_BACK:
            # Someone else may have moved while the player was asked to confirm.
            if please := table.take_back_refusal(table.own_seats):
                self.app.console.refuse(please)
            else:
                waiter.propose(result)
        return Outcome.HALTED if result is Outcome.HALTED else None

    def wait_until(self, is_done: Callable[[], object]) -> Outcome | None:
        """Wait until `is_done`, and return HALTED if the player leaves first."""
        while not is_done():
            if outcome := self.wait_once():
                return outcome
        return None

    def _play_game(self, record: Record) -> Outcome | None:
        """Show a game to its end. The screen follows a copy, a move behind the table's record."""
        table, shown = self.table, Record(record.header)
        for step in record.log[: table.moves_at_start]:
            shown.add(step.move)
        self.waiter.show_news()
        self.begin_game(record)
        view = Bot(self.app.console, table.own_seats) if self.app.is_bot else self.narrator
        source = partial(self._next_action, record, shown)
        outcome = run_game(shown, source, view, save=lambda: None)
        if outcome is Outcome.FINISHED:
            return self.after_game(record)
        return None if outcome is Outcome.INTERRUPTED else outcome

    def _next_action(self, record: Record, shown: Record, game: Game) -> Action | Outcome:
        """Return the next action that the host has confirmed, asking or waiting as it takes."""
        if game.over:
            return Outcome.FINISHED
        while len(shown.log) == len(record.log):
            if self.table.record is not record or self.table.lobby:
                return Outcome.INTERRUPTED
            if outcome := self.take_part(record):
                return outcome
        if not self.app.screen.brief or record.log[len(shown.log)].score:
            self.waiter.wait_shown = None
        return record.log[len(shown.log)].move


class SeatedPlay(TablePlay):
    """The part of a host's and a joiner's play that is the same: each has a seat and a score."""

    def __init__(
        self, app: App, table: Table, wire: HostConnections | HostLink, store: TableStore
    ) -> None:
        super().__init__(app, table, wire)
        self.store = store
        self._ask = self._ask_bot if app.is_bot else self._ask_person
        self._rings = stored_settings(app.user).sound
        self._line = TypedActions(0, ())

    @property
    def scores(self) -> GameScores:
        return self.store.scores(self.table.own_seats)

    def ways_out(self) -> list[Key]:
        return super().ways_out() if self.store.seat.is_between_games else [halt_key()]

    def begin_game(self, record: Record) -> None:
        # A bot's game is barred from the top ten now, before a person could resume it.
        self.store.scores(self.table.own_seats)

    def keys_out_of_turn(self) -> list[Key]:
        keys = super().keys_out_of_turn()
        if self.table.is_playing:
            keys.append(TableKeys(self).take_back_key())
        return keys

    def take_part(self, record: Record) -> Outcome | None:
        if not self.table.is_own_turn:
            return self.wait_once()
        self.waiter.show_news()
        if self.waiter.has_waited:
            self.app.console.discard_pending_input()
            if self._rings:
                self.app.screen.bell()
        self.waiter.has_waited, self.waiter.wait_shown = False, None
        return self._ask(record)

    def show_scores(self) -> None:
        """Show the top ten as it is now that the other logins may have entered it too."""
        if self.scores.saved.record.ended:
            self.scores.top_ten.reload()
        show_scores(self.app, self.scores)

    def wants_another_game(self) -> bool:
        """Ask whether the player stays. One whose finished game is not yet saved cannot."""
        console = self.app.console
        console.discard_pending_input()
        if self.store.settle_finished_game():
            with suppress(InputEnded):
                question = _("Another game at this table (y/N)?")
                wait, takes_line = self.waiter.until_input, self.table.has_real_dice
                return bool(console.confirm(question, wait, takes_line))
        return False

    def _ask_person(self, record: Record) -> Outcome | None:
        """Ask for a move and propose it. The question is withdrawn if the game moves on."""
        table, game = self.table, record.game

        def is_open() -> bool:
            return table.record is record and record.game is game and table.is_own_turn

        if not (actions := self._line.rest(record)):
            person = LinePerson(self.app, self.narrator, TableKeys(self).keys, record)
            choice = person.choose(game, partial(self.waiter.until_input, is_open))
            if not isinstance(choice, WholeTurn | Action):
                return Outcome.HALTED if choice is Outcome.HALTED else None
            actions = choice.actions if isinstance(choice, WholeTurn) else (choice,)
            self._line = TypedActions(len(record.log), actions)
        for action in actions:
            if not (table.is_own_turn and table.allows(table.own_seats, action)):
                break
            self.waiter.propose(action)
        return None

    def _ask_bot(self, record: Record) -> Outcome | None:
        """Ask for a move and propose it. The question stays open, but a late answer is dropped."""
        game = record.game
        move = Bot(self.app.console).choose(game, self.waiter.until_input)
        if self.table.record is record and record.game is game:
            self.waiter.propose(move)
        else:
            self.table.ask_for_seat_back()
        return None


class TableKeys(GameKeys):
    """The keys of a person at a table, where the host has the last word on hints and take-backs."""

    def __init__(self, play: SeatedPlay) -> None:
        super().__init__(play.app, play.narrator, play.scores)
        self._table, self._waiter, self._hints = play.table, play.waiter, play.table.hints

    def take_back_refusal(self) -> str:
        return self._table.take_back_refusal(self._table.own_seats)

    def record_hint(self) -> None:
        self._waiter.propose(SideAction.HINT)
        if (step := self.record.log[-1]).move is SideAction.HINT:
            self.narrator.say_choice(step)
