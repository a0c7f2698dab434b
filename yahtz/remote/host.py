"""The host's end of a table: it seats those who have the code, vets their moves, and tells all."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from hmac import compare_digest
from typing import NamedTuple

from yahtz.files.json_files import Fields, Malformed, field
from yahtz.game import Action, Step
from yahtz.names import clean_name, distinct_name
from yahtz.remote.meeting import Door
from yahtz.remote.wire import (
    MOST_UNSENT,
    PROTOCOL,
    Announce,
    Link,
    News,
    Refusal,
    TooLong,
    wait_for_any,
)
from yahtz.store.records.format import header_fields, move_fields, read_move
from yahtz.store.records.record import Record

MOST_WATCHERS = MOST_STRANGERS = 32
# A hint and a move are the most that an honest player sends at once.
MOST_OFFERS = 8
DOOR_CHECK_SECONDS = 60.0


class Player:
    """Someone at another login, who holds a seat by its key."""

    def __init__(self, name: str, key: str, link: Link | None = None) -> None:
        self.name = name
        self.key = key
        self.link = link
        # A seat that is owed nothing more has no key.
        self.has_end = not key
        self.wants_another = False


class Plan(NamedTuple):
    """The table that a host opens. Its own people sit first, and the computers last."""

    code: str
    people: Sequence[str]
    computers: Sequence[str]
    free_seats: int
    real_dice: bool = False


class Host:
    def __init__(self, plan: Plan, announce: Announce, note_ends: Callable[[], None]) -> None:
        """`note_ends` stores who has the whole game, before any of them is let go."""
        self.players: list[Player] = []
        self._plan = plan
        self._announce = announce
        self._note_ends = note_ends
        self._door = Door(plan.code)
        self._strangers: list[Link] = []
        self._watchers: list[Link] = []
        self._record: Record | None = None
        self._hints = False
        self._offers: deque[tuple[Player, int, Action]] = deque()

    def begin(self, record: Record, hints: bool) -> None:
        """A new game or a resumed one, in which `players` sit after the host's people."""
        self._record, self._hints = record, hints
        for link in self._audience():
            self._send_game(link, record)

    def tell(self, step: Step) -> None:
        """A listener."""
        assert self._record
        for link in self._audience():
            link.send(event="move", at=len(self._record.log) - 1, move=move_fields(step.move))

    def has_move(self) -> bool:
        """Whether the seat in play has sent a legal move. Any other is refused on the way."""
        while self._offers and self._record:
            player, at, action = self._offers[0]
            log, game = self._record.log, self._record.game
            in_turn = self._record.needs_choice(game) and game.seat == self._seat_of(player)
            if in_turn and at == len(log) and self._record.allows_at_table(action, self._hints):
                return True
            self._offers.popleft()
            # After a broken connection, a player may well send a move twice.
            is_repeat = 0 <= at < len(log) and move_fields(log[at].move) == move_fields(action)
            if player.link and not is_repeat:
                _refuse(player.link, Refusal.ILLEGAL)
        return False

    def take_move(self) -> Action:
        return self._offers.popleft()[2]

    def flush(self) -> None:
        for link in self._audience():
            link.flush()

    def exchange(self, keyboard: int | None, timeout: float = DOOR_CHECK_SECONDS) -> bool:
        """Waits for one round of messages, and acts on them. True if the keyboard is ready."""
        if not self._door.stands:
            self._door.close()
            self._door = Door(self._plan.code)
        links, door = [*self._audience(), *self._strangers], self._door.socket.fileno()
        ready = wait_for_any(links, [door, keyboard], timeout)
        for link in links:
            if link.fileno() in ready:
                self._read(link)
            if link.is_open and len(link.unsent) > MOST_UNSENT:
                self._drop(link)
        if door in ready:
            self._let_in()
        self.has_move()
        return keyboard in ready

    def dismiss(self) -> None:
        """Tells everyone that the table will not open again."""
        for link in self._audience():
            _refuse(link, Refusal.CLOSED)

    def close(self) -> None:
        self._door.close()
        for link in (*self._audience(), *self._strangers):
            link.close()

    def _audience(self) -> list[Link]:
        return [*(player.link for player in self.players if player.link), *self._watchers]

    def _player_at(self, link: Link) -> Player | None:
        return next((player for player in self.players if player.link is link), None)

    def _seat_of(self, player: Player | None) -> int | None:
        return (
            len(self._plan.people) + self.players.index(player) if player in self.players else None
        )

    def _let_in(self) -> None:
        with suppress(OSError):
            self._strangers.append(Link(self._door.socket.accept()[0]))
        if len(self._strangers) > MOST_STRANGERS:
            self._drop(self._strangers[0])

    def _read(self, link: Link) -> None:
        try:
            for message in link.receive():
                if link in self._strangers:
                    self._greet(link, message)
                elif player := self._player_at(link):
                    self._hear(player, link, message)
                else:
                    _refuse(link, Refusal.ILLEGAL)
        except EOFError:
            self._drop(link)
        except Malformed as error:
            self._drop(link, Refusal.TOO_LONG if isinstance(error, TooLong) else Refusal.MALFORMED)

    def _greet(self, link: Link, hello: Fields) -> None:
        if field(hello, "yahtz", int) != PROTOCOL:
            self._drop(link, Refusal.VERSION)
        elif not _same(field(hello, "code", str), self._plan.code):
            self._drop(link, Refusal.CODE)
        elif (wish := field(hello, "wish", str)) == "watch":
            self._admit_watcher(link)
        elif wish == "sit":
            self._seat(link, clean_name(field(hello, "name", str)), field(hello, "key", str))
        elif self._is_full():
            self._drop(link, Refusal.FULL)
        else:
            seat = len(self._plan.people) + len(self.players)
            link.send(event="free", seat=seat, real_dice=self._plan.real_dice)
            self._drop(link)

    def _is_full(self) -> bool:
        return self._record is not None or len(self.players) >= self._plan.free_seats

    def _admit_watcher(self, link: Link) -> None:
        if len(self._watchers) >= MOST_WATCHERS:
            self._drop(link, Refusal.FULL)
        else:
            self._watchers.append(link)
            self._welcome(link)

    def _seat(self, link: Link, name: str, key: str) -> None:
        if not (name and re.fullmatch("[0-9a-f]{32}", key)):
            raise Malformed
        owner = next((player for player in self.players if _same(player.key, key)), None)
        if owner and owner.has_end and not owner.wants_another:
            self._drop(link, Refusal.CLOSED)
        elif owner:
            if owner.link:
                _refuse(owner.link, Refusal.REPLACED)
                owner.link.close()
                owner.link = None
            self._spread(News.BACK, owner.name)
            owner.link = link
            self._welcome(link)
        elif self._is_full():
            self._drop(link, Refusal.FULL)
        else:
            taken = [
                *self._plan.people,
                *self._plan.computers,
                *(player.name for player in self.players),
            ]
            name = distinct_name(name, taken)
            self._spread(News.JOINS, name)
            self.players.append(Player(name, key, link))
            self._welcome(link)

    def _welcome(self, link: Link) -> None:
        self._strangers.remove(link)
        link.send(event="welcome", name=self._plan.people[0])
        own = self._player_at(link)
        if self._record and not (own and own.has_end):
            self._send_game(link, self._record)
        for player in self.players:
            if not (self._record and player.link):
                link.send(event=(News.JOINS if player.link else News.LEFT).value, name=player.name)

    def _send_game(self, link: Link, record: Record) -> None:
        link.send(
            event="start",
            header=header_fields(record.header),
            seat=self._seat_of(self._player_at(link)),
            hints=self._hints,
            moves=len(record.log),
        )
        for at, step in enumerate(record.log):
            link.send(event="move", at=at, move=move_fields(step.move))

    def _hear(self, player: Player, link: Link, message: Fields) -> None:
        if self._record and self._record.game.over and "another" in message:
            player.wants_another = field(message, "another", bool)
            if not player.has_end:
                player.has_end = True
                self._note_ends()
                link.send(event="noted")
                link.flush()
            return
        at, action = field(message, "at", int), read_move(field(message, "move", dict))
        if self._record and sum(offer[0] is player for offer in self._offers) < MOST_OFFERS:
            self._offers.append((player, at, action))
        else:
            _refuse(link, Refusal.ILLEGAL)

    def _drop(self, link: Link, why: Refusal | None = None) -> None:
        if why:
            _refuse(link, why)
        link.close()
        for links in (self._strangers, self._watchers):
            if link in links:
                links.remove(link)
        if player := self._player_at(link):
            player.link = None
            if not self._record:
                self.players.remove(player)
            if not player.has_end:
                self._spread(News.LEFT, player.name)

    def _spread(self, news: News, name: str) -> None:
        self._announce(news, name)
        for link in self._audience():
            link.send(event=news.value, name=name)


def _refuse(link: Link, why: Refusal) -> None:
    link.send(event="refused", reason=why.value)


def _same(secret: str, other: str) -> bool:
    return compare_digest(secret.encode(errors="replace"), other.encode(errors="replace"))
