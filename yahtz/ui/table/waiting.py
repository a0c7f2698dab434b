"""What hosting and joining share: waiting for other logins, and leaving the table."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from types import FrameType

from yahtz.game import Action, Game
from yahtz.language import _
from yahtz.remote.host import Host
from yahtz.remote.joiner import Joiner, Refused
from yahtz.remote.wire import News, Refusal
from yahtz.store.tickets import Claim
from yahtz.ui.play.loop import Halted, Source
from yahtz.ui.table.views import TableView


class Waiter:
    """Serves the table whenever this login waits, for a key or for another login."""

    def __init__(self, view: TableView, end: Host | Joiner) -> None:
        self.view = view
        self._end = end
        self._has_waited = False
        self._awaited: tuple[int, int] | None = None
        view.console.while_waiting = self._until_input

    def until(self, ready: Callable[[], object]) -> None:
        console = self.view.console
        keyboard = console.fileno() if self.view.hears_keys else None
        while not ready():
            self._end.flush()
            console.screen.flush()
            if console.has_pending_input() or self._end.exchange(keyboard):
                self.view.take_key()
        self._has_waited = True

    def briefly_until(self, ready: Callable[[], object], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not ready() and (left := deadline - time.monotonic()) > 0:
            self._end.exchange(None, left)

    def for_choice(self, game: Game) -> Action:
        """The source of moves for a seat at another login."""
        turn = (game.seat, game.card.turns_taken)
        # Under each new drawing, the line stands where the question would.
        if not game.computer and not (turn == self._awaited and self.view.console.screen.brief):
            self._end.flush()
            self.view.announce(News.WAITING, game.name)
        self._awaited = turn
        self.until(self._end.has_move)
        return self._end.take_move()

    def for_throw(self, game: Game) -> Action:
        """A joiner's source of the moves that nobody chooses.

        Keys typed ahead in the player's own turn are kept, unless the host is slow to throw.
        """
        self.briefly_until(self._end.has_move, 0.5)
        if not self._end.has_move():
            self.until(self._end.has_move)
        return self._end.take_move()

    def waking(self, own: Source) -> Source:
        def choose(game: Game) -> Action:
            self._end.flush()
            if self._has_waited:
                self.view.wake()
            self._has_waited = False
            return own(game)

        return choose

    def _until_input(self, keyboard: int) -> None:
        while not self._end.exchange(keyboard):
            pass


@contextmanager
def seated(view: TableView, claim: Claim | None) -> Iterator[None]:
    """Says how to come back, however the stay ends. `resume` elsewhere ends it with SIGUSR1."""

    def give_up_seat(number: int, frame: FrameType | None) -> None:
        raise Refused(Refusal.REPLACED)

    handler, is_replaced = signal.signal(signal.SIGUSR1, give_up_seat), False
    try:
        yield
    except Halted:
        view.say(_("Game halted."))
    except Refused as refusal:
        is_replaced = refusal.why is Refusal.REPLACED
        raise
    finally:
        signal.signal(signal.SIGUSR1, handler)
        if claim:
            with closing(claim):
                if not claim.is_saved():
                    view.say(_("The game is not saved: the disk still refuses it."))
                elif claim.stored and not is_replaced:
                    view.say_how_to_resume()
