"""Carries the protocol's messages as JSON Lines, over sockets that never block."""

import json
import socket
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, Malformed, field, number, parse_object
from yahtz.language import _
from yahtz.rules.base import MOST_SEATS
from yahtz.table.host import Host
from yahtz.table.joiner import Refused, Watcher, hello, raise_if_refused, read_rules_name
from yahtz.table.protocol import Refusal
from yahtz.table.sockets import Listener, connect, has_sign
from yahtz.terminal.waits import wait_until_ready

LONGEST_MESSAGE = 8 << 10
# Far more than a whole game, so only a reader that has gone for good is dropped.
MOST_UNSENT = 4 << 20
# Connections that have not yet given the code.
MOST_STRANGERS = 32
RETRY_SECONDS, ANSWER_SECONDS, IDLE_SECONDS = 0.5, 10.0, 60.0


class Link:
    """One connection, with the bytes that wait to be sent and those of an unfinished line."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self._socket = connection
        self._unread = b""
        self.unsent = bytearray()

    def fileno(self) -> int:
        return self._socket.fileno()

    def send(self, message: Fields) -> None:
        self.unsent += json.dumps(message).encode() + b"\n"

    def flush(self) -> None:
        """Send as much as the socket will take now."""
        try:
            if self.unsent:
                del self.unsent[: self._socket.send(self.unsent)]
        except BlockingIOError:
            pass
        except OSError:
            # The other side has gone. Its last words can still be read.
            self.unsent.clear()

    def receive(self) -> Iterator[Fields]:
        """Yield the messages that have come. Raise EOFError at the end, Malformed at a bad line."""
        try:
            data = self._socket.recv(LONGEST_MESSAGE)
        except BlockingIOError:
            return
        except OSError:
            raise EOFError from None
        if not data:
            raise EOFError
        *lines, self._unread = (self._unread + data).split(b"\n")
        if max(map(len, [*lines, self._unread])) > LONGEST_MESSAGE:
            raise Malformed
        yield from map(parse_object, lines)

    def close(self) -> None:
        self.flush()
        self._socket.close()


def wait_for_any(links: Iterable[Link], others: Iterable[int | None], timeout: float) -> set[int]:
    """Wait until a link or another descriptor can be read, and return those that can.

    It also returns at the timeout, and when a link that was full can send again.
    """
    links = list(links)
    for link in links:
        link.flush()
    readers = [*(link.fileno() for link in links), *(one for one in others if one is not None)]
    return wait_until_ready(readers, [link.fileno() for link in links if link.unsent], timeout)


class HostConnections:
    """The socket at which a `Host` listens, and its links to everyone who has called."""

    def __init__(self, host: Host, listener: Listener) -> None:
        self._host = host
        self._listener = listener
        self._links: list[Link] = []

    def send(self) -> None:
        """Send the host's queued messages, and close the links that it has finished with."""
        outbox, self._host.outbox = self._host.outbox, []
        for link, message in outbox:
            if isinstance(link, Link) and link in self._links:
                if message:
                    link.send(message)
                else:
                    self._links.remove(link)
                    link.close()
        for link in self._links:
            link.flush()

    def poll(self, keyboard: int | None, timeout: float = IDLE_SECONDS) -> bool:
        """Wait for one round of messages and act on them. Return whether the keyboard is ready."""
        self._listen_again_if_removed()
        timeout = self._retry_held_moves(timeout)
        self.send()
        listening = self._listener.socket.fileno()
        ready = wait_for_any(self._links, [listening, keyboard], timeout)
        for link in list(self._links):
            if len(link.unsent) > MOST_UNSENT:
                self._host.disconnect(link)
            elif link.fileno() in ready:
                self._receive_from(link)
        if listening in ready:
            self._accept_caller()
        self.send()
        return keyboard in ready

    def _listen_again_if_removed(self) -> None:
        if not self._listener.exists:
            self._listener.close()
            self._listener = Listener(self._host.store.seat.code)

    def _retry_held_moves(self, timeout: float) -> float:
        """Try again to save any moves that wait for the disk, and return how long to wait now."""
        if not self._host.holds_moves_back:
            return timeout
        self._host.save_and_send()
        return min(timeout, RETRY_SECONDS) if self._host.holds_moves_back else 0

    def _receive_from(self, link: Link) -> None:
        """Give the host a link's messages, up to any at which it hangs up."""
        try:
            for message in link.receive():
                if (link, None) not in self._host.outbox:
                    self._host.receive(link, message)
        except EOFError:
            self._host.disconnect(link)
        except Malformed:
            self._host.disconnect(link, Refusal.MALFORMED)

    def _accept_caller(self) -> None:
        """Take a new connection. If too many have yet to give the code, drop the oldest."""
        with suppress(OSError):
            self._links.append(Link(self._listener.socket.accept()[0]))
        strangers = [one for one in self._links if not self._host.knows(one)]
        if len(strangers) > MOST_STRANGERS:
            self._host.disconnect(strangers[0])

    def close(self) -> None:
        self.send()
        self._listener.close()
        for link in self._links:
            link.close()


class HostLink:
    """A watcher's or joiner's link to the host, which is opened again whenever it breaks."""

    def __init__(self, table: Watcher) -> None:
        self._table = table
        self._link: Link | None = None

    def open(self) -> bool:
        """Connect, unless a joiner finds that its game has ended. Return whether either worked."""
        table = self._table
        if not table.is_up_to_date and table.finish_without_host():
            table.is_closed = True
            return True
        if found := connect(table.code, table.owner):
            self._link, table.owner = Link(found[0]), found[1]
            table.connect()
        else:
            table.find_no_host(table.owner is None or has_sign(table.code, table.owner))
        return bool(found)

    def send(self) -> None:
        if self._link:
            for message in self._table.outbox:
                self._link.send(message)
            self._link.flush()
        self._table.outbox.clear()

    def poll(self, keyboard: int | None, timeout: float = IDLE_SECONDS) -> bool:
        """Wait for one round of messages and act on them. Return whether the keyboard is ready."""
        table = self._table
        self.send()
        if not self._link:
            # Waiting first keeps a host that hangs up on every call from making this side busy.
            ready = wait_for_any([], [keyboard], min(timeout, RETRY_SECONDS))
            if not (ready or table.is_closed):
                self.open()
            return bool(ready)
        ready = wait_for_any([self._link], [keyboard], timeout)
        try:
            for message in self._link.receive() if self._link.fileno() in ready else ():
                table.receive(message)
        except EOFError:
            self.close()
            table.disconnect()
        except Malformed:
            raise Refused(Refusal.MALFORMED) from None
        self.send()
        return keyboard in ready

    def close(self) -> None:
        if self._link:
            self._link.close()
        self._link = None


class FreeSeat(NamedTuple):
    """What a host tells someone who has the code, before they give their name."""

    number: int
    rules: str
    real_dice: bool
    # The user id of the host's account.
    owner: int


def ask_for_seat(code: str) -> FreeSeat:
    """Return the next free seat at a table, without taking it. Raise Refused if there is none."""
    if not (found := connect(code, None)):
        raise Refused(Refusal.CODE)
    with closing(Link(found[0])) as link:
        link.send(hello(code, "ask"))
        try:
            while wait_for_any([link], [], ANSWER_SECONDS):
                for offer in link.receive():
                    raise_if_refused(offer)
                    seat, rules = number(offer, "seat", 1, MOST_SEATS - 1), read_rules_name(offer)
                    return FreeSeat(seat, rules, field(offer, "real_dice", bool), found[1])
        except EOFError:
            raise Refused(Refusal.CLOSED) from None
        except Malformed:
            raise Refused(Refusal.MALFORMED) from None
    raise YahtzError(_("The host does not answer. Try again later."))
