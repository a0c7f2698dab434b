"""Serves a table's links while a login waits, and says whom it waits for, why, and the way out."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from yahtz.game import Action
from yahtz.language import N_, _, ngettext
from yahtz.play.keys import Key, run_key
from yahtz.play.loop import Choice
from yahtz.table.protocol import News, Table
from yahtz.table.wire import HostConnections, HostLink
from yahtz.terminal.console import Console
from yahtz.terminal.screen import ACCENT, WARNING

# Seconds for which to wait without a word, for an answer that comes at once if all is well.
MOMENT = 1.0
NEWS = {
    News.JOINS: N_("{name} joins."),
    News.LEFT: N_("{name} has left."),
    News.BACK: N_("{name} is back."),
}


class Awaited(NamedTuple):
    """The person for whom a login waits, and why. A lobby, which waits for anyone, has no `why`."""

    name: str
    why: str = ""
    is_here: bool = True
    # What a script's user, who has no keys, can do besides leaving.
    advice: str = ""


class Waiter:
    """Exchanges a table's messages for as long as its login has no input to act on."""

    def __init__(self, console: Console, table: Table, wire: HostConnections | HostLink) -> None:
        self._console, self._screen, self._table, self._wire = console, console.screen, table, wire
        # Whether there has been a wait since the last question.
        self.has_waited = False
        # What was last said about a wait, so that it is said only once.
        self.wait_shown: object = None

    def until_input(self, is_open: Callable[[], bool] = lambda: True) -> bool:
        """Wait for the answer to a question, and return False if that stops being open first."""
        is_ready = self._console.has_pending_input()
        while is_open():
            self.show_news()
            if is_ready:
                return True
            is_ready = self._wire.poll(self._console.fileno())
        return False

    def wait_briefly(self, is_done: Callable[[], object], seconds: float = MOMENT) -> None:
        """Serve the table until `is_done`, but only for a moment, and without reading keys."""
        deadline = time.monotonic() + seconds
        while not is_done() and (seconds := deadline - time.monotonic()) > 0:
            self._wire.poll(None, seconds)

    def wait_once(self, awaited: Awaited, ways_out: Sequence[Key]) -> str | None:
        """Say what is awaited, then wait for one round of messages. Return any key pressed."""
        console = self._console
        self.show_news()
        self._show_wait(awaited, ways_out)
        self._screen.flush()
        self.has_waited = True
        # Keys are read out of turn only at a terminal. A pipe's lines wait for their turn.
        if not console.at_terminal:
            self._wire.poll(None)
        elif console.has_pending_input() or self._wire.poll(console.fileno()):
            return console.read_unprompted()
        return None

    def run_key(self, keys: Sequence[Key], answer: str) -> Choice | None:
        """Run a key that was pressed out of turn, and return its result."""
        result = run_key(self._console, keys, answer, self.until_input, self._table.has_real_dice)
        self._screen.end_line()
        self._wire.send()
        if answer == "?":
            self._screen.explain(_("Other keys do nothing until it is your turn."))
        return result

    def propose(self, action: Action) -> None:
        """Send an action to the host, and give the host a moment to confirm it."""
        table = self._table
        table.propose(action)
        self._wire.send()
        # Keys typed ahead in a player's own turn are kept, unless the host is slow to answer.
        self.wait_briefly(lambda: not (table.proposal and table.is_playing))

    def show_news(self) -> None:
        while self._table.news:
            news, value = self._table.news.popleft()
            if news is not News.LOST:
                self._console.emit(news.value, name=value)
                self._screen.say_above_prompt(_(NEWS[news]).format(name=value), ACCENT)
                continue
            self._console.emit(news.value, count=value)
            lost = ngettext(
                "The host's record lost {count} move. Play goes on from before it.",
                "The host's record lost {count} moves. Play goes on from before them.",
                int(value),
            )
            self._screen.say_above_prompt(lost.format(count=value), WARNING)

    def _show_wait(self, awaited: Awaited, keys: Sequence[Key]) -> None:
        """Say who is awaited, why, and the way out, unless that has just been said."""
        (name, why, is_here, advice), lobby = awaited, self._table.lobby
        way_out = f"{_('Ctrl-C leaves.')} {advice}".rstrip()
        if self._console.at_terminal:
            way_out = " ".join(f"{key.label} {key.meaning}." for key in keys)
        if self.wait_shown == (status := (lobby, awaited, way_out)):
            return
        self.wait_shown = status
        if why:
            self._console.emit("waiting", name=name, here=is_here)
            self._screen.say(_("Waiting for {name}.").format(name=name))
            self._screen.explain(f"({why.format(name=name)} {way_out})")
        elif lobby:
            self._console.emit("lobby", host=name, **lobby._asdict())
            seated = _("{host}'s table, {rules} rules: {seated} of {seats} seated.")
            self._screen.explain(seated.format(host=name, **lobby._asdict()))
            self._screen.explain(_("The game begins when the table is full.") + " " + way_out)
