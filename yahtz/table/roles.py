"""The waits, keys and rematch of each role at a table: the host, a joiner and a watcher."""

from contextlib import suppress
from functools import partial

from yahtz.errors import YahtzError
from yahtz.game import Game
from yahtz.language import _
from yahtz.play.app import App
from yahtz.play.keys import Confirmation, Key, one_of
from yahtz.play.loop import Outcome
from yahtz.play.opening import introduce_game
from yahtz.record import Record
from yahtz.table.host import Host
from yahtz.table.joiner import Joiner, Refused, Watcher
from yahtz.table.play import SeatedPlay, TablePlay
from yahtz.table.waiting import Awaited
from yahtz.table.wire import HostConnections, HostLink

# How long a place is kept between two games, for a player who may be moving to another terminal.
SECONDS_TO_RETURN = 2.0
# How long a joiner who leaves a lobby waits for the host's word. Ctrl-C must not feel slow.
SECONDS_TO_LEAVE = 0.3


class HostPlay(SeatedPlay):
    """The host, who may start early, seat a computer, and open the table for another game."""

    table: Host

    def __init__(self, app: App, host: Host, wire: HostConnections) -> None:
        super().__init__(app, host, wire, host.store)
        if host.is_over and host.store.seat.is_between_games and app.console.at_terminal:
            # The table has just been taken over, and its joiners are about to call again.
            self.waiter.wait_briefly(lambda: all(player.client for player in host.players))

    def awaited(self) -> Awaited:
        if self.table.holds_moves_back:
            why = _("The last move cannot be saved. The game ends as soon as there is room.")
            return Awaited(_("room on the disk"), why)
        if deciding := [player for player in self.table.players if not player.key]:
            return Awaited(deciding[0].name, _("{name} is deciding on another game."))
        return super().awaited()

    def ways_out(self) -> list[Key]:
        host, keys = self.table, []
        if host.lobby and any(player.key for player in host.players):
            meaning = _("starts with those who have come")
            keys.append(Key("S", meaning, one_of("s"), lambda answer: host.start_game()))
        elif host.is_playing and host.record:
            offer = partial(self._offer_computer, host.record.game)
            keys.append(Key("C", _("lets a computer play"), one_of("c"), offer))
        return [*keys, *super().ways_out()]

    def after_game(self, finished: Record) -> Outcome | None:
        host = self.table
        if outcome := self.wait_until(lambda: not host.holds_moves_back):
            return outcome
        # The joiners get a moment to enter their scores, so that the host's top ten has them.
        self.app.screen.flush()
        self.waiter.wait_briefly(lambda: all(p.has_ending or not p.client for p in host.players))
        self.show_scores()
        if not self.wants_another_game():
            return Outcome.FINISHED
        host.offer_rematch(finished)
        return None

    def wait_once(self) -> Outcome | None:
        host = self.table
        if host.places_kept:
            self.waiter.show_news()
            self.waiter.wait_briefly(lambda: not host.places_kept, SECONDS_TO_RETURN)
            host.free_kept_places()
            return None
        if self.store.seat.is_between_games and not host.players:
            self.app.screen.explain(_("Nobody else stays for another game."))
            return Outcome.FINISHED
        return super().wait_once()

    def leave_table(self) -> None:
        """Close a table whose game is over, or that nobody has joined."""
        if self.store.seat.is_between_games or not self.table.players:
            self.table.close_table()

    def _offer_computer(self, game: Game, answer: str) -> Confirmation:
        """Say what a stand-in costs the awaited player, and ask the host to confirm."""
        host = self.table

        def seat_computer() -> None:
            if host.record and host.record.game.seat == game.seat:
                host.seat_computer()

        price = _("{name} can take the seat back, but stays out of the top ten and the stats.")
        self.app.screen.explain(price.format(name=game.name))
        question = _("Let a computer play for {name} (y/N)?").format(name=game.name)
        return Confirmation(question, seat_computer)


class JoinerPlay(SeatedPlay):
    """A joiner, who may take a seat back from the computer, or forget a game whose host is gone."""

    table: Joiner

    def __init__(self, app: App, joiner: Joiner, wire: HostLink) -> None:
        super().__init__(app, joiner, wire, joiner.store)
        self._has_offered_to_forget = False

    def awaited(self) -> Awaited:
        awaited = _awaited_host(self.table) or super().awaited()
        if self.table.is_over or not self.table.host_is_gone:
            return awaited
        return awaited._replace(advice=self._how_to_forget())

    def wait_once(self) -> Outcome | None:
        """Wait as usual. If the table is missing, first say so and offer to forget its game.

        A script gets an error instead. The game is never forgotten unasked, since a clean-up of the
        tables' folder may have removed the sign of a table that goes on.
        """
        if self._has_offered_to_forget or not self.table.is_table_missing:
            return super().wait_once()
        missing = _("That table cannot be found. Its game may have ended over 30 days ago.")
        if not self.app.console.at_terminal:
            raise YahtzError(f"{missing} {self._how_to_forget()}")
        self.app.screen.explain(missing)
        return self._offer_to_forget("")

    def ways_out(self) -> list[Key]:
        joiner, keys = self.table, []
        if joiner.host_is_gone and not joiner.is_over:
            keys.append(Key("F", _("forgets this game"), one_of("f"), self._offer_to_forget))
        elif joiner.has_stand_in:
            meaning = _("takes your seat back from the computer")
            keys.append(Key("B", meaning, one_of("b"), self._ask_for_seat_back))
        return [*keys, *super().ways_out()]

    def begin_game(self, record: Record) -> None:
        super().begin_game(record)
        if not record.game.over:
            header, hints = record.header, self.table.hints
            introduce_game(self.app, header.rules, header.practice, header.dice, hints)

    def after_game(self, finished: Record) -> Outcome | None:
        self.show_scores()
        if self.table.is_closed or not self.wants_another_game():
            return Outcome.FINISHED
        outcome = _wait_for_next_lobby(self, self.table, finished)
        if not outcome:
            self.table.join_rematch()
        return outcome

    def leave_table(self) -> None:
        """Ask to leave. The key is kept unless the host confirms that the game has not begun."""
        joiner = self.table
        if joiner.lobby and self.store.has_seat:
            joiner.leave_lobby()
            with suppress(Refused):
                self.waiter.wait_briefly(
                    lambda: not (joiner.lobby and joiner.is_connected), SECONDS_TO_LEAVE
                )

    def _ask_for_seat_back(self, answer: str) -> None:
        self.table.ask_for_seat_back()
        self.app.screen.explain(_("The seat is yours again from your next turn."))

    def _how_to_forget(self) -> str:
        command = self.app.user.command_hint(f"games --forget {self.store.handle}")
        return _("To forget this game: {command}").format(command=command)

    def _offer_to_forget(self, answer: str) -> Outcome | None:
        """Forget the game if the player agrees. The question is withdrawn if the wait ends."""
        joiner, self._has_offered_to_forget = self.table, True
        wait = partial(self.waiter.until_input, lambda: joiner.host_is_gone and not joiner.is_over)
        question = _("Forget this game for good (y/N)?")
        if not self.app.console.confirm(question, wait, takes_line=joiner.has_real_dice):
            return None
        self.store.forget_game()
        self.app.screen.explain(_("The game is forgotten."))
        return Outcome.HALTED


class WatcherPlay(TablePlay):
    """A watcher, who stays for as long as the table does."""

    table: Watcher

    def awaited(self) -> Awaited:
        return _awaited_host(self.table) or super().awaited()

    def begin_game(self, record: Record) -> None:
        if record.header.practice:
            self.app.screen.explain(_("This is a practice game: the dice are fixed."))

    def after_game(self, finished: Record) -> Outcome | None:
        # A bot follows one game, as it plays one.
        if self.app.is_bot:
            return Outcome.FINISHED
        return _wait_for_next_lobby(self, self.table, finished)


def _awaited_host(table: Watcher) -> Awaited | None:
    """Return the host and the reason, if it is the host's yahtz that a follower waits for."""
    name = table.host_name or _("the host")
    if table.is_over and table.is_up_to_date and not table.lobby:
        return Awaited(name, _("{name} is deciding on another game."))
    if table.host_is_gone:
        return Awaited(name, _("Play goes on by itself when the host returns."), is_here=False)
    if table.lobby:
        return None
    if not table.is_up_to_date or table.proposal:
        return Awaited(name, _("The host is connected, but does not answer."))
    return None


def _wait_for_next_lobby(play: TablePlay, table: Watcher, finished: Record) -> Outcome | None:
    """Wait for the host to decide, and return None if there is to be another game."""
    with suppress(Refused):
        if outcome := play.wait_until(
            lambda: table.lobby or table.record is not finished or table.is_closed
        ):
            return outcome
    if not table.is_closed:
        return None
    play.app.screen.explain(_("The host has closed the table."))
    return Outcome.FINISHED
