"""The messages of a table, and ways to bring its two ends to a given point."""

from tests.helpers.logins import (
    HELLO,
    OTHER_KEY,
    as_sent,
    play_until,
    say,
    sent_to,
)
from yahtz.dice import HostDice
from yahtz.game import Seat
from yahtz.record import new_header
from yahtz.rules.standard import STANDARD
from yahtz.store.record_format import header_fields

HEADER = new_header(STANDARD, [Seat("Ann"), Seat("Bob")], HostDice(), False, None)
HEADER = HEADER._replace(shared=True)
START = {"event": "start", "header": header_fields(HEADER), "seat": 1, "hints": False, "moves": 0}
WELCOME = {"event": "welcome", "host": "Ann", "name": "Bob"}
LOBBY = {"event": "lobby", "rules": "standard", "seated": 2, "seats": 3}
ROLL, CHANCE, REROLL = {"roll": [1, 2, 3, 4, 6]}, {"score": "chance"}, {"reroll": [1]}


def moves(*fields, first=0):
    return [{"event": "move", "at": at, "move": one} for at, one in enumerate(fields, first)]


def start(**changes):
    return {**START, "header": {**START["header"], **changes}}


def hear(table, *messages):
    for message in messages:
        table.receive(as_sent(message))
    return table


def at_own_turn(logins, first=START):
    joiner = hear(logins.joiner(), WELCOME, first, *moves(ROLL, CHANCE, ROLL))
    assert joiner.is_own_turn
    return joiner


def exchange(host, joiner):
    """Pass messages both ways until neither end has more to say."""
    while host.outbox or joiner.outbox:
        outbox, joiner.outbox = joiner.outbox, []
        for message in outbox:
            host.receive(joiner, as_sent(message))
        hear(joiner, *filter(None, sent_to(host, joiner)))


BOB, CY, STRANGER = object(), object(), object()
CY_SITS = {**HELLO, "name": "Cy", "key": OTHER_KEY}


def finished(logins, *hellos):
    host = logins.host(wait_for=len(hellos))
    for client, hello in zip((BOB, CY), hellos, strict=False):
        say(host, client, hello)
    play_until(host, lambda: host.is_over)
    return host
