"""JSON Lines over a socket that never blocks, and what both ends of a table have in common."""

import json
import select
import socket
from collections.abc import Callable, Iterable, Iterator
from enum import Enum

from yahtz.files.json_files import Fields, Malformed, parse_object

PROTOCOL = 1
LONGEST_MESSAGE = 8 << 10
# Far more than a whole game, so only a reader that has gone for good is dropped.
MOST_UNSENT = 4 << 20


class Refusal(Enum):
    """Only these words cross the socket. Each side has its own sentence for them."""

    VERSION = "another-version"
    CODE = "wrong-code"
    FULL = "table-full"
    MALFORMED = "malformed"
    TOO_LONG = "too-long"
    ILLEGAL = "illegal-move"
    REPLACED = "seat-taken-over"
    CLOSED = "table-closed"


class News(Enum):
    JOINS = "joins"
    LEFT = "left"
    BACK = "back"
    WAITING = "waiting"


Announce = Callable[[News, str], None]


class TooLong(Malformed):
    pass


class Link:
    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self._socket = connection
        self._unread = b""
        self.unsent = bytearray()

    def fileno(self) -> int:
        return self._socket.fileno()

    @property
    def is_open(self) -> bool:
        return self.fileno() >= 0

    def send(self, **fields: object) -> None:
        self.unsent += json.dumps(fields).encode() + b"\n"

    def flush(self) -> None:
        try:
            if self.unsent:
                del self.unsent[: self._socket.send(self.unsent)]
        except BlockingIOError:
            pass
        except OSError:
            # The other side has gone. Its last words can still be read.
            self.unsent.clear()

    def receive(self) -> Iterator[Fields]:
        """The messages that have come. Raises EOFError at the end, and Malformed at a bad line."""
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
            raise TooLong
        yield from map(parse_object, lines)

    def close(self) -> None:
        self.flush()
        self._socket.close()


def wait_for_any(links: Iterable[Link], others: Iterable[int | None], timeout: float) -> set[int]:
    """The descriptors that can be read. It also returns when a link can send again."""
    links = list(links)
    for link in links:
        link.flush()
    readers = [*(link.fileno() for link in links), *(one for one in others if one is not None)]
    return set(select.select(readers, [link for link in links if link.unsent], [], timeout)[0])
