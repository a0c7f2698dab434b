"""Plays a shared table in one process under seeded faults, with the real protocol and stores.

Only the sockets are replaced, by queues. At any step, from the first save of a seat through
the lobby to a rematch, a login may crash, perhaps losing its record's last lines, a link may be
cut, a disk may refuse writes, or a terminal may die, so that its player must take the seat over
from another. Then the faults stop, and every game must finish with nobody left waiting, not even a
watcher. `simulate(seed, folder)` raises AssertionError if anything goes wrong.
"""

import errno
import json
import os
import random
import resource
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest import mock

from yahtz.dice import SeededDice
from yahtz.errors import YahtzError
from yahtz.game import Action, Fill, Game, Reroll, SideAction
from yahtz.rules.base import Rules
from yahtz.store.entries import pack, unpack
from yahtz.store.record_format import RecordText, move_fields, read_record_file
from yahtz.store.saver import Saver
from yahtz.table import endings
from yahtz.table import store as table_store
from yahtz.table.folder import tables_folder
from yahtz.table.host import Host
from yahtz.table.joiner import Joiner, Refused, Watcher
from yahtz.table.protocol import News, Refusal, Table
from yahtz.table.seats import HostSettings, SavedSeat, seats_to_return_to
from yahtz.table.sockets import has_sign
from yahtz.table.store import TableStore
from yahtz.user import User

CODE = "K7QM2XPD"
NAMES = ("Ann", "Bob", "Cy", "Dora")
FAULTS = ("crash", "crash in a write", "cut link", "full disk", "dead terminal")
# Short games put more of the faults at the start and the end, where most can go wrong.
TURNS = 4
MOST_FAULTY_STEPS, MOST_STEPS = 600, 20_000


class Crash(BaseException):
    """A login is killed, in the middle of whatever it was doing."""


class Connection:
    """The messages on their way in each direction. None stands for the end of the stream."""

    def __init__(self) -> None:
        self.to_host: deque[Any] = deque()
        self.to_client: deque[Any] = deque()


class Login:
    """One person's files, and their process while it is running."""

    def __init__(self, name: str) -> None:
        self.user = User(name, name)
        self.table: Table | None = None
        self.saver: Saver | None = None
        self.connection: Connection | None = None
        # Whether this login has said yes to a rematch, and waits for its lobby.
        self.stays = False
        # While this is true the process runs on, but its player can answer no question.
        self.terminal_is_dead = False
        # While a disk is full: for how many more of this login's steps, and which disk.
        self.full_steps = 0
        self.endings_disk_is_full = False
        # The text of each record, by its file's name, from when it was first seen finished.
        self.finished: dict[str, str] = {}

    def record_files(self) -> list[Path]:
        return sorted(Path(self.user.path("games")).glob("*.jsonl"))


class Simulation:
    def __init__(self, seed: int, folder: Path) -> None:
        self.chance = chance = random.Random(seed)
        self.counts: Counter[str] = Counter()
        self._top_ten = folder / "top"
        self._top_ten.write_bytes(pack([]))
        joiners, self._rules = chance.randint(1, 3), chance.choice(["classic", "standard"])
        computers = ("easy",) * chance.randint(0, 1)
        self._settings = HostSettings(computers, joiners, SeededDice(str(seed)))
        self.logins = [Login(name) for name in NAMES[: joiners + 1]]
        self.host, self.watcher = self.logins[0], Login("Eve")
        self._connections: list[Connection] = []
        self._has_faults = True
        self._has_opened, self._wants_rematch = False, chance.random() < 0.6
        self._calls_until_crash = 0
        self._running = self.host

    def run(self) -> None:
        faulty_steps, fault_rate = (
            self.chance.randrange(MOST_FAULTY_STEPS),
            self.chance.random() / 5,
        )
        # Some tables have no faults until their first game is over, to leave more for the rematch.
        is_calm = self.chance.random() < 0.4
        for _step in range(MOST_STEPS):
            login = self.chance.choice([*self.logins, self.host, self.watcher])
            is_calm = is_calm and not self.host.finished
            self._has_faults = faulty_steps > 0 and not is_calm
            faulty_steps -= self._has_faults
            if self._has_faults and self.chance.random() < fault_rate:
                self._inject_fault(login)
            self._step(login, self._act)
            is_idle = not any(one.table or self._saved_seat(one) for one in self.logins)
            if self._has_opened and is_idle and not self.watcher.table:
                self._check_the_end()
                return
        raise AssertionError("someone is left waiting")

    def close(self) -> None:
        for login in self.logins:
            self._stop(login)

    def _new_seat(self, login: Login) -> SavedSeat | None:
        """Return a seat for a login that has none, if it would now host or join."""
        host = self.host.table
        has_room = isinstance(host, Host) and host.lobby and not self.host.finished
        if self._has_opened if login is self.host else not has_room:
            return None
        user, key = login.user, f"{self.chance.getrandbits(128):032x}"
        path, record = user.path("tables", f"{key}.json"), user.path("games", f"1-g{key[:6]}.jsonl")
        settings = self._settings if login is self.host else None
        seat = SavedSeat(path, CODE, (user.guest_name,), record, str(self._top_ten), self._rules)
        return seat._replace(hints=True, host=settings, key=key, owner=os.geteuid())

    def _saved_seat(self, login: Login) -> SavedSeat | None:
        """Return the seat that `resume` would find."""
        saver = Saver(login.user, _fail, at_terminal=False)
        # The locks of one process never keep each other out.
        with mock.patch.object(saver.locks, "is_held_elsewhere", lambda name: bool(login.table)):
            return next(iter(seats_to_return_to(saver)), None)

    def _inject_fault(self, login: Login) -> None:
        fault = self.chance.choice(FAULTS)
        self.counts[fault] += 1
        if fault == "crash":
            self._crash(login)
        elif fault == "crash in a write":
            self._calls_until_crash = self.chance.randint(1, 6)
        elif fault == "full disk" and not login.full_steps:
            login.full_steps = self.chance.randint(1, 30)
            login.endings_disk_is_full = self.chance.random() < 0.3
        elif fault == "cut link" and login.connection:
            self._cut(login.connection)
        elif fault == "dead terminal":
            login.terminal_is_dead = bool(login.saver)

    def _take_over(self, login: Login) -> None:
        """Replace the process behind a dead terminal with a new one, as `resume` would."""
        seat = self._saved_seat(login)
        assert seat, "a player at the table has no seat to take over"
        if login.saver and login.saver.flush():
            self.counts["take-overs between games" if seat.is_between_games else "take-overs"] += 1
            self._stop(login, is_orderly=True)
            self._open_seat(login, seat)

    def _cut(self, connection: Connection, loses: bool = True) -> None:
        """Break a link, losing some of the last messages in each direction."""
        for queue in (connection.to_host, connection.to_client):
            for _message in range(self.chance.randint(0, len(queue) * loses)):
                queue.pop()
            queue.append(None)

    def _crash(self, login: Login) -> None:
        """End a login's process without a last save. A power cut also shortens its record."""
        self._stop(login)
        for path in login.record_files():
            lines = path.read_bytes().splitlines(keepends=True)
            # The first line is synced when it is written, and so is a game that is over.
            if len(lines) > 1 and self.chance.random() < 0.5 and not _is_over(path):
                tail = b"".join(lines[1:][-self.chance.randint(1, 8) :])
                os.truncate(path, path.stat().st_size - self.chance.randint(1, len(tail)))
                self.counts["dropped tail"] += 1

    def _stop(self, login: Login, is_orderly: bool = False) -> None:
        if login.saver:
            with mock.patch.object(login.saver, "flush"):
                login.saver.close()
        if login is self.host:
            for connection in self._connections:
                self._cut(connection, loses=not is_orderly)
            self._connections = []
        elif login.connection:
            self._cut(login.connection)
        login.table = login.saver = login.connection = None
        login.stays = login.terminal_is_dead = False

    def _step(self, login: Login, act: Callable[[Login], None]) -> None:
        """Let one login do one thing, on a full disk if it has one, and then check the table."""
        self._running = login
        login.full_steps = max(0, login.full_steps - 1) * self._has_faults
        is_full = login.full_steps and not login.endings_disk_is_full
        try:
            with _file_size_limit(self.chance.choice([0, 0, 500, 2000]) if is_full else -1):
                act(login)
        except Crash:
            self._crash(login)
        except YahtzError as error:
            # These end a real run with a message. Any other would be a fault of the protocol.
            assert (
                isinstance(error, Refused)
                or "cannot be saved" in str(error)
                or "closed" in str(error)
            ), error
            assert not isinstance(error, Refused) or error.why is not Refusal.MALFORMED, error
            self.counts["turned away" if isinstance(error, Refused) else "seats refused"] += 1
            self._send(login)
            self._stop(login, is_orderly=True)
        self._send(login)
        self._check_safety(login)

    def _start(self, login: Login) -> None:
        """Start a login's process, as `host`, `join` or `resume` would."""
        if login is self.watcher:
            login.table = Watcher(CODE) if self.host.table else None
        elif seat := self._saved_seat(login) or self._new_seat(login):
            self._open_seat(login, seat)

    def _open_seat(self, login: Login, seat: SavedSeat) -> None:
        login.saver = Saver(login.user, lambda notice: None, at_terminal=False)
        store = TableStore(login.saver, seat)
        settings = store.seat.host
        login.table = Host(store, settings, self._any_move) if settings else Joiner(store)
        self._has_opened = True

    def _act(self, login: Login) -> None:
        table, chance = login.table, self.chance.random()
        is_shown = table and (table.current_record or table.lobby)
        has_finished = table and table.is_over and is_shown and not login.stays
        if not table:
            if chance < 0.2:
                self._start(login)
        elif login.terminal_is_dead and chance < 0.3:
            self._take_over(login)
        elif isinstance(table, Host | Joiner) and has_finished and chance < 0.3:
            self._stay_or_leave(login, table)
        elif isinstance(table, Host):
            self._act_as_host(table)
        elif isinstance(table, Watcher):
            self._act_as_client(login, table)

    def _stay_or_leave(self, login: Login, table: Host | Joiner) -> None:
        """Answer the question about another game, which is asked only once all is saved."""
        is_saved = table.store.settle_finished_game()
        may_stay = is_saved and self._wants_rematch
        if isinstance(table, Host) and may_stay and table.record:
            self._wants_rematch = False
            self.counts["rematches"] += 1
            table.offer_rematch(table.record)
        elif isinstance(table, Joiner) and is_saved and self.chance.random() < 0.8:
            login.stays = True
        else:
            self._leave(login)

    def _leave(self, login: Login) -> None:
        """End a login's process at a finished game, with its seat if the game is saved."""
        table = login.table
        if isinstance(table, Host | Joiner) and table.store.settle_finished_game():
            table.close_table() if isinstance(table, Host) else table.store.forget_seat()
        self._send(login)
        self._stop(login, is_orderly=True)

    def _act_as_host(self, host: Host) -> None:
        if host.holds_moves_back:
            self.counts["last moves held back"] += 1
            host.save_and_send()
        for connection in self._connections:
            # Sockets are accepted in order, so first messages are. Later ones may be delayed, but
            # all that a broken link still holds is read before the call that replaces it.
            is_broken = None in connection.to_host
            is_delayed = host.knows(connection) and not is_broken and self.chance.random() < 0.3
            for _message in range(len(connection.to_host) if is_broken else not is_delayed):
                if not connection.to_host or (connection, None) in host.outbox:
                    break
                if (message := connection.to_host.popleft()) is None:
                    host.disconnect(connection)
                else:
                    host.receive(connection, message)
        if self._has_faults and host.is_playing and self.chance.random() < 0.01:
            host.seat_computer()
        if host.lobby and any(one.key for one in host.players) and self.chance.random() < 0.03:
            self.counts["early starts"] += 1
            host.start_game()
        elif host.places_kept:
            if self.chance.random() < 0.05:
                host.free_kept_places()
        elif host.lobby and host.store.seat.is_between_games and not host.players:
            self._leave(self.host)
        self._play(host)

    def _act_as_client(self, login: Login, table: Watcher) -> None:
        if table.is_closed:
            self._leave(login)
            return
        if login.stays and table.lobby and isinstance(table, Joiner):
            login.stays = False
            table.join_rematch()
        if not (connection := login.connection):
            if not table.is_up_to_date and table.finish_without_host():
                table.is_closed = True
            elif self.host.table:
                login.connection = Connection()
                self._connections.append(login.connection)
                table.connect()
            else:
                table.find_no_host(has_sign(CODE, os.geteuid()))
            return
        for _message in range(self.chance.choice([1, 3, 1000])):
            if not connection.to_client:
                break
            if (message := connection.to_client.popleft()) is None:
                login.connection = None
                table.disconnect()
                return
            table.receive(message)
        if isinstance(table, Joiner):
            if self.chance.random() < 0.02:
                table.ask_for_seat_back()
            self._play(table)

    def _play(self, table: Table) -> None:
        """Make a move if it is this login's turn, or now and then a take-back or a hint."""
        if not (table.record and table.is_playing) or table.proposal:
            return
        if self._running.terminal_is_dead:
            return
        side_action = self.chance.choice([SideAction.TAKE_BACK, SideAction.HINT])
        if self.chance.random() < 0.02 and table.allows(table.own_seats, side_action):
            table.propose(side_action)
        elif table.is_own_turn:
            table.propose(self._any_move(table.record.game))

    def _any_move(self, game: Game) -> Action:
        if game.rolls_left and self.chance.random() < 0.15:
            return Reroll(tuple(self.chance.sample(range(1, 6), 2)))
        return Fill(self.chance.choice(game.choices()).box)

    def _send(self, login: Login) -> None:
        """Move a login's queued messages onto the links, as JSON would carry them."""
        table = login.table
        if isinstance(table, Host):
            for connection, message in table.outbox:
                if isinstance(connection, Connection) and connection in self._connections:
                    connection.to_client.append(json.loads(json.dumps(message)))
                    if message is None:
                        self._connections.remove(connection)
            table.outbox.clear()
        elif isinstance(table, Watcher):
            if login.connection:
                login.connection.to_host += json.loads(json.dumps(table.outbox))
            table.outbox.clear()

    def _check_safety(self, login: Login) -> None:
        """Check what must hold at every step, whatever the faults."""
        table, host = login.table, self.host.table
        if table:
            self.counts["reports of lost moves"] += sum(n is News.LOST for n, _value in table.news)
            table.news.clear()
        is_linked = login.connection in self._connections
        own, hosts = table and table.current_record, host and host.record
        if is_linked and own and hosts and own.header.id == hosts.header.id:
            ours, theirs = own.log, hosts.log
            assert len(ours) <= len(theirs), "a joiner is ahead of the host"
            assert not ours or move_fields(ours[-1].move) == move_fields(theirs[len(ours) - 1].move)
        if not table or table.is_over or table.lobby:
            for path in login.record_files():
                text = path.read_text()
                assert login.finished.get(path.name, text) == text, (
                    "a finished record was rewritten"
                )
                if '{"end"' in text and text.endswith("]}\n"):
                    login.finished[path.name] = text

    def _check_the_end(self) -> None:
        games = set(self.host.finished.values())
        expected = []
        for text in games:
            record = RecordText("record", text.encode()).record()
            out = record.seats_that_took_back | record.seats_that_took_hints
            out |= {n for n, seat in enumerate(record.game.seats) if seat.had_stand_in}
            for number, (seat, card) in enumerate(
                zip(record.header.seats, record.game.cards, strict=True)
            ):
                if not seat.computer:
                    own = self.logins[NAMES.index(seat.name)].finished.values()
                    assert text in own, "a player lacks the host's finished record"
                    expected += [(seat.name, card.total)] * (number not in out)
            self.counts["stand-ins"] += sum(seat.had_stand_in for seat in record.game.seats)
            self.counts["take-backs"] += len(record.seats_that_took_back)
        entered = [(entry.name, entry.score) for entry in unpack(self._top_ten.read_bytes())]
        assert sorted(entered) == sorted(expected), "a score is missing, or entered twice"
        for login in self.logins:
            assert games.issuperset(login.finished.values()), "the records differ"
            assert not list(Path(login.user.path("tables")).glob("*")), "files are left in tables/"
        assert not has_sign(CODE, os.geteuid()), "the table is over, but its sign is up"
        self.counts["games"] += len(games)
        self.counts["scores"] += len(entered)
        self.counts["endings left"] += len(list(Path(tables_folder()).glob("*/*")))

    @contextmanager
    def patches(self) -> Iterator[None]:
        """Shorten the game, let a crash come before any write, and give endings their own disk."""
        real_leave_ending = endings.leave_ending

        def crashing_before(owner: object, name: str) -> Any:
            real = getattr(owner, name)

            def write(*arguments: Any) -> Any:
                if self._calls_until_crash and self._has_faults:
                    self._calls_until_crash -= 1
                    if not self._calls_until_crash:
                        raise Crash
                return real(*arguments)

            return mock.patch.object(owner, name, write)

        def leave_ending(key: str, ending: endings.Ending) -> None:
            if self._running.full_steps and self._running.endings_disk_is_full:
                raise OSError(errno.ENOSPC, "No space left on device")
            with _file_size_limit(-1):
                real_leave_ending(key, ending)

        with (
            mock.patch.object(Rules, "turns", TURNS),
            crashing_before(Saver, "save"),
            crashing_before(Saver, "flush"),
            crashing_before(table_store, "write_document"),
            crashing_before(table_store, "put_up_sign"),
            crashing_before(endings, "remove_ending"),
            mock.patch.object(endings, "leave_ending", leave_ending),
            mock.patch("os.fsync", lambda descriptor: None),
        ):
            yield


def simulate(seed: int, folder: Path) -> Counter[str]:
    """Play one table in an empty folder, and return how often each fault and event came up."""
    places = {"YAHTZ_HOME": str(folder), "YAHTZ_TABLES": str(folder / "tables")}
    with mock.patch.dict(os.environ, places):
        simulation = Simulation(seed, folder)
        with simulation.patches():
            try:
                simulation.run()
            finally:
                simulation.close()
    return simulation.counts


@contextmanager
def _file_size_limit(size: int) -> Iterator[None]:
    """Make writes fail past this many bytes of any file, as on a full disk. -1 is no limit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (hard if size < 0 else size, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


def _is_over(path: Path) -> bool:
    with suppress(Exception):
        return read_record_file(str(path)).record().game.over
    return False


def _fail(notice: str) -> None:
    raise AssertionError(notice)
