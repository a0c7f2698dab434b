"""Hosts and joiners with real stores, and messages handed over in place of sockets."""

import json
import os
from pathlib import Path

from yahtz.dice import SeededDice
from yahtz.game import Fill
from yahtz.store.history import new_listing
from yahtz.store.record_format import move_fields
from yahtz.store.saver import Saver
from yahtz.table.host import Host
from yahtz.table.joiner import Joiner
from yahtz.table.protocol import PROTOCOL
from yahtz.table.seats import HostSettings, SavedSeat, new_seat_path
from yahtz.table.store import TableStore
from yahtz.user import User

CODE, KEY, OTHER_KEY = "K7QM2XPD", "ab" * 16, "cd" * 16
HELLO = {"yahtz": PROTOCOL, "code": CODE, "wish": "sit", "name": "Bob", "key": KEY}
DICE = SeededDice("7")
ODD = [None, True, -1, 0, 1, 2**70, 1.5, "", "\x1b[2J\ud800", "../../x"]
ODD += [[], [1, 1], [[]], {}, {"a": 1}]


class Logins:
    """Opens each person's end of a table, in a data directory of their own."""

    def __init__(self):
        self._savers = []

    def host(self, dice=DICE, hints=False, wait_for=1):
        settings = HostSettings((), wait_for, dice)
        return Host(self._new_store("Ann", hints=hints, host=settings), settings, first_box)

    def joiner(self):
        joiner = Joiner(self._new_store("Bob", key=KEY, owner=os.geteuid()))
        joiner.connect()
        return joiner

    def restarted(self, table):
        """Return this end as `resume` would open it, if its seat's file were still there."""
        table.store.save_seat(table.store.seat)
        table.store.saver.close()
        store = self._store(table.store.saver.user, table.store.seat)
        return Host(store, store.seat.host, first_box) if isinstance(table, Host) else Joiner(store)

    def close(self):
        while self._savers:
            self._savers.pop().close()

    def _new_store(self, name, **more):
        user = User(name, name)
        path, record = new_seat_path(user), new_listing(user).own_path
        return self._store(user, SavedSeat(path, CODE, (name,), record, None, "standard", **more))

    def _store(self, user, seat):
        self._savers.append(Saver(user, lambda notice: None, at_terminal=False))
        return TableStore(self._savers[-1], seat)


def first_box(game):
    return Fill(game.choices()[0].box)


def as_sent(value):
    return json.loads(json.dumps(value))


def sent_to(host, client):
    """Empty the host's outbox, and return what was for this client. None is a hang-up."""
    outbox, host.outbox = host.outbox, []
    return [as_sent(message) for receiver, message in outbox if receiver is client]


def say(host, client, message):
    """Return all that the host answers to one message."""
    host.outbox.clear()
    host.receive(client, as_sent(message))
    return sent_to(host, client)


def offer(host, move):
    return {"wish": "move", "at": len(host.record.log), "move": move}


def refusal(reason):
    return {"event": "refused", "reason": reason}


def play_until(host, is_done):
    """Fill the first open box for every seat, as the host and its callers would."""
    while not is_done():
        game = host.record.game
        if game.seat:
            move = move_fields(first_box(game))
            host.receive(host.players[game.seat - 1].client, offer(host, move))
        else:
            host.propose(first_box(game))
        assert host.record.game is not game


def stored(table):
    return Path(table.store.seat.record).read_text()


def mutated(value, chance):
    if isinstance(value, dict) and value and chance.random() < 0.9:
        key = chance.choice(list(value))
        return {**value, key: mutated(value[key], chance)}
    if isinstance(value, list) and value and chance.random() < 0.7:
        return [mutated(value[0], chance), *value[1:]]
    return chance.choice(ODD)
