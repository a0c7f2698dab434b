"""The guards that need real sockets: on lines, on silent callers, and on whose table it is."""

import json
import os
import random
import socket
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from unittest import mock

import pytest

from tests.helpers.logins import CODE, HELLO, mutated, offer, refusal, stored
from tests.helpers.support import nothing_left_open
from yahtz.errors import YahtzError
from yahtz.table.folder import tables_folder
from yahtz.table.joiner import Refused, Watcher
from yahtz.table.sockets import STALE_AFTER, Listener, check_sockets, connect, has_sign, put_up_sign
from yahtz.table.wire import (
    LONGEST_MESSAGE,
    MOST_STRANGERS,
    MOST_UNSENT,
    HostConnections,
    HostLink,
    Link,
)

BAD_LINES = {
    "not UTF-8": (b"\xff\n", "malformed"),
    "no object": (b"[1]\n", "malformed"),
    "too deep": (b"[" * 5000 + b"\n", "malformed"),
    "endless": (b"x" * (LONGEST_MESSAGE + 1), "malformed"),
    "padded": (json.dumps(HELLO).encode() + b" " * LONGEST_MESSAGE + b"\n", "malformed"),
}


def line(message):
    return message if isinstance(message, bytes) else json.dumps(message).encode() + b"\n"


class ListeningHost(ExitStack):
    """A host at its socket. Leaving the context closes that, and every caller's."""

    def __init__(self, host):
        super().__init__()
        self.host = host
        self._wire = self.enter_context(closing(HostConnections(host, Listener(CODE))))

    def say(self, message, caller=None):
        """Return the caller, and all that the host answers."""
        caller = caller or self.enter_context(connect(CODE, None)[0])
        caller.setblocking(False)
        with suppress(BrokenPipeError):
            caller.sendall(line(message))
        for _round in range(5):
            self._wire.poll(None, 0)
        answer = b""
        with suppress(BlockingIOError, ConnectionResetError):
            answer = caller.recv(1 << 20)
        return caller, [json.loads(one) for one in answer.splitlines()]


@pytest.fixture
def table(logins):
    with ListeningHost(logins.host()) as opened:
        yield opened


@pytest.mark.parametrize(("data", "reason"), BAD_LINES.values(), ids=BAD_LINES)
def test_a_bad_line_is_refused_and_the_seat_stays(table, data, reason):
    table.say(HELLO)
    bob = table.host.players[0].client
    assert table.say(data)[1] == [refusal(reason)]
    assert table.host.knows(bob)


def test_a_refused_caller_gets_no_second_guess(table):
    caller, answers = table.say(line({**HELLO, "code": "K7QM2XPE"}) + line(HELLO))
    assert (answers, caller.recv(1), table.host.players) == ([refusal("wrong-code")], b"", [])


def test_silent_callers_cannot_keep_a_friend_out_or_push_one_out(table):
    table.say(HELLO)
    silent = [table.say(b"")[0] for _caller in range(2 * MOST_STRANGERS)]
    assert [caller.recv(1) for caller in silent[:MOST_STRANGERS]] == [b""] * MOST_STRANGERS
    assert not table.host.away
    assert table.say(HELLO)[1][0] == {"event": "welcome", "host": "Ann", "name": "Bob"}


@pytest.mark.parametrize("seed", range(3))
def test_no_bytes_harm_the_host(table, seed):
    chance = random.Random(seed)
    table.say(HELLO)
    before, shapes = stored(table.host), [HELLO, offer(table.host, {"reroll": [1, 2]})]
    for _trial in range(100):
        caller = table.say(HELLO)[0] if chance.random() < 0.5 else None
        noise = chance.randbytes(40) + b"\n"
        message = mutated(chance.choice(shapes), chance) if chance.random() < 0.7 else noise
        table.say(message, caller)[0].close()
    assert stored(table.host) == before
    events = [answer["event"] for answer in table.say(HELLO)[1]]
    assert events == ["welcome", "presence", "start", "move"]


@pytest.mark.parametrize("name", BAD_LINES)
def test_a_joiner_leaves_a_host_that_sends_a_bad_line(logins, name):
    joiner = logins.joiner()
    with closing(Listener(CODE)) as listener, closing(HostLink(joiner)) as link:
        assert link.open()
        with listener.socket.accept()[0] as host:
            host.sendall(BAD_LINES[name][0])
            with pytest.raises(Refused, match="does not agree"):
                [link.poll(None, 0) for _round in range(3)]


def test_a_deep_folder_and_a_dead_hosts_socket_are_no_obstacle(monkeypatch, tmp_path):
    folder = tmp_path / ("deep" * 40)
    monkeypatch.setenv("YAHTZ_TABLES", str(folder))
    Listener(CODE).socket.close()
    assert connect(CODE, None) is None
    with closing(Listener(CODE)), connect(CODE, os.geteuid())[0] as caller:
        assert caller.family == socket.AF_UNIX
        assert len(os.listdir(folder)) == 1


def test_only_the_code_finds_a_table_and_its_name_does_not_show_it():
    with closing(Listener(CODE)):
        assert connect("K7QM2XPE", None) is None
        (name,) = os.listdir(os.environ["YAHTZ_TABLES"])
        assert CODE not in name.upper()


def test_no_account_but_the_first_hosts_is_called_again():
    with closing(Listener(CODE)), closing(HostLink(watcher := Watcher(CODE))) as link:
        assert connect(CODE, os.geteuid() + 1) is None
        with pytest.raises(Refused, match="closed"):
            HostLink(Watcher(CODE, os.geteuid() + 1)).open()
        assert link.open()
        assert watcher.owner == os.geteuid()


def test_as_many_silent_callers_as_are_allowed_stay_connected(table):
    first, *_others = [table.say(b"")[0] for _caller in range(MOST_STRANGERS)]
    assert table.say(HELLO, first)[1][0]["event"] == "welcome"


def test_tables_meet_in_var_tmp_unless_told_otherwise(monkeypatch):
    monkeypatch.delenv("YAHTZ_TABLES")
    assert tables_folder() == "/var/tmp"


def test_a_dead_socket_of_another_table_is_removed_only_once_it_is_old():
    for code, age in (("AAAAAAAA", 0), ("BBBBBBBB", 2 * STALE_AFTER)):
        before = set(Path(tables_folder()).glob("*"))
        Listener(code).socket.close()
        (path,) = set(Path(tables_folder()).glob("*")) - before
        os.utime(path, (time.time() - age,) * 2)
    with closing(Listener(CODE)):
        assert (len(os.listdir(tables_folder())), path.exists()) == (2, False)


def test_any_account_may_call_a_socket_that_goes_when_its_host_does(logins, monkeypatch, tmp_path):
    folder, start = tmp_path / ("deep" * 40) / "tables", os.getcwd()
    monkeypatch.setenv("YAHTZ_TABLES", str(folder))
    with ListeningHost(logins.host()):
        (path,) = (one for one in folder.iterdir() if one.is_socket())
        modes = [one.stat().st_mode & 0o777 for one in (path, folder, folder.parent)]
    assert (modes, path.exists(), os.getcwd()) == ([0o666, 0o777, 0o755], False, start)


def test_a_reader_that_has_stopped_does_not_hold_up_its_writer():
    ours, theirs = socket.socketpair()
    with closing(Link(ours)) as link, theirs:
        for _flush in range(2):
            link.send({"text": "x" * 2_000_000})
            link.flush()
        assert (bool(link.unsent), list(link.receive())) == (True, [])


def test_a_folder_that_cannot_be_read_is_named(monkeypatch):
    monkeypatch.setattr("os.scandir", mock.Mock(side_effect=PermissionError(13, "Denied")))
    with pytest.raises(YahtzError, match="Cannot look for tables in"):
        check_sockets()


def test_a_host_who_returns_leaves_the_tables_sign_up():
    put_up_sign(CODE)
    with closing(Listener(CODE)):
        assert has_sign(CODE, os.geteuid())


def test_a_link_that_ends_is_known_at_once_to_have_lost_its_host():
    with closing(Listener(CODE)) as listener, closing(HostLink(watcher := Watcher(CODE))) as link:
        link.open()
        listener.socket.accept()[0].close()
        link.poll(None, 0)
    assert (watcher.is_connected, watcher.host_is_gone) == (False, True)


@nothing_left_open
def test_a_table_that_cannot_be_opened_leaves_no_socket(monkeypatch):
    monkeypatch.setattr("socket.socket.listen", mock.Mock(side_effect=OSError(12, "No memory")))
    with pytest.raises(YahtzError, match="Cannot open a table"):
        Listener(CODE)
    assert os.listdir(tables_folder()) == []


def test_a_caller_who_has_gone_again_does_not_hold_up_the_host():
    with closing(Listener(CODE)) as listener:
        assert not listener.socket.getblocking()


def test_a_player_who_has_stopped_reading_for_good_is_said_to_have_left(table):
    table.say(HELLO)
    table.host.outbox.append((table.host.players[0].client, {"text": "x" * 2 * MOST_UNSENT}))
    _watcher, told = table.say({**HELLO, "wish": "watch"})
    assert {"event": "left", "name": "Bob"} in told


def test_the_last_words_on_a_dead_link_are_read_and_nothing_waits_to_be_sent():
    ours, theirs = socket.socketpair()
    with closing(Link(ours)) as link:
        with theirs:
            theirs.sendall(line(refusal("table-closed")))
        link.send({"wish": "leave"})
        link.flush()
        assert (link.unsent, list(link.receive())) == (b"", [refusal("table-closed")])
        with pytest.raises(EOFError):
            list(link.receive())


def test_a_link_that_is_reset_has_ended():
    with pytest.raises(EOFError):
        list(Link(mock.Mock(**{"recv.side_effect": ConnectionResetError})).receive())


def test_a_table_that_closes_says_so_and_hangs_up(logins):
    with ExitStack() as callers:
        with ListeningHost(logins.host(wait_for=2)) as table:
            bob, _told = table.say(HELLO, callers.enter_context(connect(CODE, None)[0]))
            table.host.close_table()
        assert json.loads(bob.recv(1000)) == refusal("table-closed")
        assert (bob.recv(1), connect(CODE, None)) == (b"", None)


def test_a_joiner_who_closes_is_said_at_once_to_have_left(table, logins):
    with closing(HostLink(logins.joiner())) as link:
        link.open()
        link.send()
        watcher, _told = table.say({**HELLO, "wish": "watch"})
    assert {"event": "left", "name": "Bob"} in table.say(b"", watcher)[1]
