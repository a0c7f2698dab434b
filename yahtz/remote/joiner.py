"""A joiner's end of a table. Its own record is the measure of all that the host says."""

import re
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.files.json_files import Fields, Malformed, field, number, optional
from yahtz.game import Action, Step
from yahtz.language import N_, _
from yahtz.names import clean_name
from yahtz.remote.meeting import connect
from yahtz.remote.wire import PROTOCOL, Announce, Link, News, Refusal, wait_for_any
from yahtz.rules.base import MOST_SEATS
from yahtz.store.records.format import header_fields, move_fields, read_header, read_move
from yahtz.store.records.record import VERSION, Header, Record

RETRY_SECONDS, KNOCK_SECONDS, IDLE_SECONDS = 0.5, 10.0, 3600.0
MOST_MOVES = 100_000
NO_TABLE = N_("No table here has that code. Check it, and that its host is on this machine now.")
REFUSALS = {
    Refusal.VERSION: N_("The host has another version of yahtz. You both need the same one."),
    Refusal.CODE: NO_TABLE,
    Refusal.FULL: N_("That table is full. --watch follows it. To return to a seat: {resume}"),
    Refusal.REPLACED: N_("You have taken this seat over at another login."),
    Refusal.CLOSED: N_("The host has closed the table."),
}
DISAGREES = N_("The host's game does not agree with the rules or with your record, so you leave.")


class Refused(YahtzError):
    def __init__(self, why: Refusal) -> None:
        super().__init__(_(REFUSALS.get(why, DISAGREES)).format(resume="yahtz resume"))
        self.why = why


class Start(NamedTuple):
    header: Header
    # None for a watcher.
    seat: int | None
    hints: bool
    # How far the host's record has come.
    moves: int


class Joiner:
    def __init__(
        self, code: str, owner: int | None, announce: Announce, name: str = "", key: str = ""
    ) -> None:
        """Without a key, it watches. `owner` is the host's account, if that is known."""
        self.owner = owner
        self.start: Start | None = None
        self.host_name = ""
        self.link: Link | None = None
        self._code = code
        self._announce = announce
        self._name = name
        self._key = key
        self._record: Record | None = None
        self._hosts_log: list[Action] = []
        self._agreed = self._sent = 0
        self._host_is_away = self._has_end = False
        # Once the host knows that this side has the whole game, it is not called again.
        self.is_released = False

    def knock(self) -> tuple[int, bool]:
        """The next free seat, and whether the dice are real. Raises Refused if none is free."""
        if not (link := self._call("knock")):
            raise Refused(Refusal.CODE)
        try:
            while wait_for_any([link], [], KNOCK_SECONDS):
                for message in link.receive():
                    _check_not_refused(message)
                    seat = number(message, "seat", 1, MOST_SEATS - 1)
                    return seat, field(message, "real_dice", bool)
        except EOFError:
            raise Refused(Refusal.CLOSED) from None
        except Malformed:
            raise Refused(Refusal.MALFORMED) from None
        finally:
            link.close()
        raise YahtzError(_("The host does not answer. Try again later."))

    def connect(self) -> bool:
        self.link = self._call("sit" if self._key else "watch")
        self.start = None
        if not self.link:
            self._miss_host()
        return self.link is not None

    def follow(self, record: Record | None) -> None:
        """The record of the game in play, or none between games."""
        self._record = record
        if record:
            self.host_name = record.header.seats[0].name
        else:
            self.start = None

    def tell(self, step: Step) -> None:
        """A listener. A move is in this side's record before the host hears of it."""
        self._send_own_moves()

    def has_move(self) -> bool:
        """Whether the host has sent the next move. Raises Refused if its game differs."""
        assert self._record
        log, theirs = self._record.log, self._hosts_log
        for at in range(self._agreed, min(len(log), len(theirs))):
            if move_fields(log[at].move) != move_fields(theirs[at]):
                raise Refused(Refusal.ILLEGAL)
            self._agreed = at + 1
        return self.start is not None and len(theirs) > len(log)

    def take_move(self) -> Action:
        assert self._record
        assert self.start
        action = self._hosts_log[len(self._record.log)]
        if not self._record.allows_at_table(action, self.start.hints):
            raise Refused(Refusal.ILLEGAL)
        return action

    def host_has_all(self) -> bool:
        assert self._record
        self.has_move()
        return self._agreed == len(self._record.log)

    def acknowledge_end(self, wants_another: bool) -> None:
        self._has_end = True
        if self.link and (self.start or self.is_released):
            self.link.send(another=wants_another)
        self.flush()

    def flush(self) -> None:
        if self.link:
            self.link.flush()

    def exchange(self, keyboard: int | None, timeout: float = IDLE_SECONDS) -> bool:
        """Waits for one round of messages, and acts on them. True if the keyboard is ready."""
        if not self.link and not (self.is_released or self.connect()):
            timeout = min(timeout, RETRY_SECONDS)
        link = self.link
        ready = wait_for_any([link] if link else [], [keyboard], timeout)
        if link and link.fileno() in ready:
            try:
                for message in link.receive():
                    self._hear(message)
            except EOFError:
                self.close()
                self._miss_host()
                # A host that hangs up on every call must not keep this side busy.
                return keyboard in wait_for_any([], [keyboard], RETRY_SECONDS / 10)
            except Malformed:
                raise Refused(Refusal.MALFORMED) from None
        return keyboard in ready

    def close(self) -> None:
        if self.link:
            self.link.close()
        self.link = None

    def _call(self, wish: str) -> Link | None:
        if not (found := connect(self._code, self.owner)):
            return None
        link, self.owner = Link(found[0]), found[1]
        link.send(yahtz=PROTOCOL, code=self._code, wish=wish, name=self._name, key=self._key)
        return link

    def _miss_host(self) -> None:
        if self.host_name and not (self._host_is_away or self.is_released):
            self._announce(News.LEFT, self.host_name)
            self._announce(News.WAITING, self.host_name)
            self._host_is_away = True

    def _hear(self, message: Fields) -> None:
        _check_not_refused(message)
        event = field(message, "event", str)
        if event == "move":
            at = number(message, "at", 0, MOST_MOVES)
            if not self.start or at != len(self._hosts_log):
                raise Malformed
            self._hosts_log.append(read_move(field(message, "move", dict)))
        elif event == "start":
            self.start = self._checked_start(message)
            self._hosts_log, self._agreed, self._sent = [], 0, self.start.moves
            self._has_end &= self._record is not None
            self.is_released = False
            self._send_own_moves()
            if self._has_end:
                self.acknowledge_end(wants_another=False)
        elif event == "noted" and self._has_end:
            self.is_released = True
        elif event == "welcome":
            self.host_name = _name_in(message)
            if self._host_is_away:
                self._announce(News.BACK, self.host_name)
            self._host_is_away = False
        elif event in (News.JOINS.value, News.LEFT.value, News.BACK.value):
            self._announce(News(event), _name_in(message))
        else:
            raise Malformed

    def _checked_start(self, message: Fields) -> Start:
        header, seat = read_header(field(message, "header", dict)), optional(message, "seat", int)
        is_table_game = header.shared and header.version == VERSION and not header.rules.has_levels
        if self.start or not is_table_game or header.scores is not None or header.dice.fixed:
            raise Malformed
        if self._record and header_fields(header) != header_fields(self._record.header):
            raise Malformed
        if self._key:
            own = header.seats[number(message, "seat", 1, len(header.seats) - 1)]
            if own.computer or not _is_called(own.name, self._name):
                raise Malformed
        moves = number(message, "moves", 0, MOST_MOVES)
        return Start(header, seat if self._key else None, field(message, "hints", bool), moves)

    def _send_own_moves(self) -> None:
        """They are those in the record that the host lacks."""
        if self.link and self.start and self._record and self._key:
            log = self._record.log
            for at in range(max(self._sent, len(self._hosts_log)), len(log)):
                self.link.send(at=at, move=move_fields(log[at].move))
                self._sent = at + 1
            self.link.flush()


def _check_not_refused(message: Fields) -> None:
    if message.get("event") == "refused":
        known = (why for why in Refusal if why.value == message.get("reason"))
        raise Refused(next(known, Refusal.MALFORMED))


def _name_in(message: Fields) -> str:
    if not (name := clean_name(field(message, "name", str))):
        raise Malformed
    return name


def _is_called(seated: str, own: str) -> bool:
    """A second Bob is seated as `Bob (2)`, with his name cut short if need be."""
    numbered = re.fullmatch(r"(.+) \(\d\)", seated)
    return seated == own or bool(numbered and own.startswith(numbered[1]))
