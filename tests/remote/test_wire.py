"""Each end against a stand-in for the other, which sends what no yahtz would."""

import json
import os
import random
import socket
from contextlib import closing, suppress

import pytest

from yahtz.dice import HostDice, SeededDice
from yahtz.errors import YahtzError
from yahtz.game import Seat
from yahtz.remote.host import MOST_STRANGERS, Host, Plan
from yahtz.remote.joiner import Joiner
from yahtz.remote.meeting import Door, connect
from yahtz.remote.wire import LONGEST_MESSAGE, PROTOCOL
from yahtz.rules.standard import STANDARD
from yahtz.store.records.format import header_fields, record_text
from yahtz.store.records.record import Record, new_header

CODE, KEY = "K7QM2XPD", "ab" * 16
HELLO = {"yahtz": PROTOCOL, "code": CODE, "wish": "sit", "name": "Bob", "key": KEY}
HEADER = new_header(STANDARD, [Seat("Ann"), Seat("Bob")], HostDice(SeededDice("7")), False, None)
HEADER = HEADER._replace(shared=True)
START = {"event": "start", "header": header_fields(HEADER), "seat": 1, "hints": False, "moves": 0}
ODD = [
    None,
    True,
    -1,
    0,
    1,
    2**70,
    1.5,
    "",
    "\x1b[2J\ud800",
    "../../x",
    [],
    [1, 1],
    [[]],
    {},
    {"a": 1},
]


def line(message):
    return message if isinstance(message, bytes) else json.dumps(message).encode() + b"\n"


def mutated(value, chance):
    if isinstance(value, dict) and value and chance.random() < 0.9:
        key = chance.choice(list(value))
        return {**value, key: mutated(value[key], chance)}
    if isinstance(value, list) and value and chance.random() < 0.7:
        return [mutated(value[0], chance), *value[1:]]
    return chance.choice(ODD)


@pytest.fixture
def host():
    with closing(Host(Plan(CODE, ["Ann"], [], 1), lambda news, name: None, lambda: None)) as opened:
        yield opened


def say(host, message, caller=None):
    """The caller, and all that the host answers."""
    caller = caller or connect(CODE, None)[0]
    caller.setblocking(False)
    with suppress(BrokenPipeError):
        caller.sendall(line(message))
    for _round in range(5):
        host.exchange(None, 0)
    answer = b""
    with suppress(BlockingIOError, ConnectionResetError):
        answer = caller.recv(1 << 20)
    return caller, [json.loads(one) for one in answer.splitlines()]


def begun(host):
    """Bob is seated, and it is Ann's turn."""
    bob, _welcome = say(host, HELLO)
    record = Record(HEADER)
    record.add(record.forced_move(record.game))
    host.begin(record, hints=False)
    return bob, record


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ({**HELLO, "yahtz": PROTOCOL + 1}, "another-version"),
        ({**HELLO, "code": "K7QM2XPE"}, "wrong-code"),
        ({**HELLO, "key": "cd" * 16}, "table-full"),
        ({**HELLO, "key": ""}, "malformed"),
        (b"\xff\n", "malformed"),
        (b"x" * (LONGEST_MESSAGE + 1), "too-long"),
    ],
    ids=range(6),
)
def test_a_stranger_is_refused_and_the_seat_stays(host, message, reason):
    bob, _record = begun(host)
    caller, answers = say(host, message)
    assert answers == [{"event": "refused", "reason": reason}]
    assert [player.name for player in host.players if player.link] == ["Bob"]
    for one in (bob, caller):
        one.close()


@pytest.mark.parametrize("wish", ["sit", "watch"])
@pytest.mark.parametrize("move", [{"score": "chance"}, {"undo": True}, {"hint": True}])
def test_nobody_moves_for_another_seat(host, wish, move):
    bob, _record = begun(host)
    caller, _game = say(host, {**HELLO, "wish": wish})
    assert say(host, {"at": 1, "move": move}, caller)[1][-1]["reason"] == "illegal-move"
    assert not host.has_move()
    for one in (bob, caller):
        one.close()


def test_silent_callers_cannot_keep_a_friend_out(host):
    silent = [say(host, b"")[0] for _caller in range(2 * MOST_STRANGERS)]
    bob, answers = say(host, HELLO)
    assert answers[0] == {"event": "welcome", "name": "Ann"}
    for one in (bob, *silent):
        one.close()


@pytest.mark.parametrize("seed", range(3))
def test_no_message_harms_the_host(host, seed):
    chance = random.Random(seed)
    bob, record = begun(host)
    before = record_text(record)
    shapes = [HELLO, {"at": 1, "move": {"reroll": [1, 2]}}, {"another": True}]
    for _trial in range(150):
        caller = say(host, HELLO)[0] if chance.random() < 0.5 else None
        noise = chance.randbytes(40) + b"\n"
        message = mutated(chance.choice(shapes), chance) if chance.random() < 0.9 else noise
        say(host, message, caller)[0].close()
        assert not host.has_move()
    assert record_text(record) == before
    caller, answers = say(host, HELLO)
    assert [answer["event"] for answer in answers] == ["welcome", "start", "move"]
    for one in (bob, caller):
        one.close()


def heard_by_a_joiner(*messages):
    """All that it would show or store, and whether it left."""
    shown = []
    joiner = Joiner(CODE, None, lambda news, name: shown.append(name), "Bob", KEY)
    with closing(Door(CODE)) as door, closing(joiner):
        joiner.connect()
        with door.socket.accept()[0] as fake_host:
            fake_host.sendall(b"".join(map(line, messages)))
            try:
                joiner.exchange(None, 0)
                if joiner.start:
                    joiner.follow(record := Record(joiner.start.header))
                    shown += [seat.name for seat in record.header.seats]
                    while joiner.has_move():
                        record.add(joiner.take_move())
                    assert record.header.scores is None
            except YahtzError as error:
                return [*shown, str(error)], True
    return shown, False


ROLL = {"event": "move", "at": 0, "move": {"roll": [1, 2, 3, 4, 6]}}
HONEST = [{"event": "welcome", "name": "Ann"}, {"event": "joins", "name": "Bob"}, START, ROLL]


@pytest.mark.parametrize(
    "lie",
    [
        [{**START, "header": {**START["header"], "scores": "/etc/passwd"}}],
        [{**START, "header": {**START["header"], "id": "../x"}}],
        [{**START, "seat": 0}],
        [START, ROLL, {**ROLL, "at": 1}],
        [START, ROLL, {**ROLL, "at": 1, "move": {"hint": True}}],
        [START, ROLL, {**ROLL, "at": 1, "move": {"score": "\x1b[2J"}}],
        [{"event": "refused", "reason": "\x1b[2J"}],
    ],
)
def test_a_joiner_leaves_a_host_that_lies(lie):
    assert heard_by_a_joiner(*HONEST) == (["Bob", "Ann", "Bob"], False)
    shown, left = heard_by_a_joiner(*lie)
    assert left
    assert "does not agree" in shown[-1]


@pytest.mark.parametrize("seed", range(3))
def test_no_message_reaches_a_joiners_terminal(seed):
    chance, departures = random.Random(seed), 0
    for _trial in range(200):
        messages, place = list(HONEST), chance.randrange(len(HONEST))
        messages[place] = mutated(messages[place], chance)
        shown, left = heard_by_a_joiner(*messages)
        assert all(text.isprintable() for text in shown)
        departures += left
    assert departures > 100


def test_a_deep_folder_and_a_dead_hosts_socket_are_no_obstacle(monkeypatch, tmp_path):
    folder = tmp_path / ("deep" * 40)
    monkeypatch.setenv("YAHTZ_TABLES", str(folder))
    Door(CODE).socket.close()
    assert connect(CODE, None) is None
    with closing(Door(CODE)), connect(CODE, os.geteuid())[0] as caller:
        assert caller.family == socket.AF_UNIX
        assert len(os.listdir(folder)) == 1
        assert connect(CODE, os.geteuid() + 1) is None
