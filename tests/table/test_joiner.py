"""Joiners and watchers against a host that sends what no yahtz would."""

import os
import random
from contextlib import closing, suppress

import pytest

from tests.helpers.logins import (
    CODE,
    KEY,
    first_box,
    mutated,
    refusal,
    stored,
)
from tests.helpers.messages import (
    CHANCE,
    HEADER,
    LOBBY,
    REROLL,
    ROLL,
    START,
    WELCOME,
    at_own_turn,
    exchange,
    hear,
    moves,
    start,
)
from yahtz.dice import HostDice
from yahtz.game import Fill, Reroll, Seat, SideAction
from yahtz.record import VERSION, Record
from yahtz.store.record_format import header_fields
from yahtz.store.saver import Saver
from yahtz.table import joiner as joiner_module
from yahtz.table.endings import Ending, leave_ending
from yahtz.table.joiner import Refused, Watcher
from yahtz.table.protocol import MOST_MOVES, News, Refusal
from yahtz.table.seats import seats_to_return_to

HINT, UNDO = {"hint": True}, {"undo": True}
ANN, BOB = {"name": "Ann"}, {"name": "Bob"}


def leaves(table, *messages):
    """Return whether the table takes every message but the last, and calls that one a lie."""
    hear(table, *messages[:-1])
    with pytest.raises(Refused) as raised:
        hear(table, messages[-1])
    return "does not agree" in str(raised.value)


def finished_game(logins):
    host, joiner = logins.host(), logins.joiner()
    exchange(host, joiner)
    for _turn in range(26):
        (joiner if joiner.is_own_turn else host).propose(first_box(host.record.game))
        exchange(host, joiner)
    assert joiner.record.ended
    assert stored(joiner) == stored(host)
    return host, joiner


def finished_record(header):
    record = Record(header)
    while not (game := record.game).over:
        record.add(first_box(game) if record.needs_choice(game) else record.forced_move(game))
    return record


@pytest.fixture(params=["joiner", "watcher"])
def follower(request, logins):
    return logins.joiner() if request.param == "joiner" else Watcher(CODE)


@pytest.mark.parametrize(
    "change",
    [
        {"scores": "someone-elses-file"},
        {"id": "../x"},
        {"shared": False},
        {"version": VERSION - 1},
        {"version": VERSION + 1},
        {"dice": {"seed": "7", "game": 1}},
        {"dice": {"faces": "123456"}},
        {"rules": "reveal", "level": 1, "percent": 0, "seats": [BOB]},
    ],
    ids=str,
)
def test_a_header_that_is_not_a_tables_is_refused(follower, change):
    assert leaves(follower, start(**change))
    assert follower.record is None


@pytest.mark.parametrize(
    "lie",
    [
        *({**START, "seat": seat} for seat in (0, -1, 2, None, True, "1")),
        {**start(seats=[BOB, ANN]), "seat": 0},
        start(seats=[ANN, {"name": "Cy"}, BOB]),
        start(seats=[ANN, {**BOB, "computer": "easy"}]),
        {**WELCOME, "name": "Cy"},
    ],
)
def test_a_joiner_takes_no_seat_or_name_but_its_own(logins, lie):
    joiner = logins.joiner()
    assert leaves(joiner, lie)
    assert (joiner.store.saved, joiner.store.seat.names) == (None, ("Bob",))


def test_a_joiner_never_takes_the_hosts_seat_for_having_its_name(logins):
    joiner = logins.joiner()
    with suppress(Refused):
        hear(joiner, start(seats=[BOB, BOB]))
    assert joiner.record is None or joiner.own_seats == [1]


def test_a_joiner_accepts_its_name_with_a_number(logins):
    messages = {**WELCOME, "name": "Bob (2)"}, start(seats=[BOB, {"name": "Bob (2)"}])
    joiner = hear(logins.joiner(), *messages)
    assert (joiner.own_seats, joiner.store.seat.names) == ([1], ("Bob (2)",))


@pytest.mark.parametrize(
    "lie",
    [
        moves(ROLL),
        [START, *moves(ROLL, first=1)],
        [START, *moves(ROLL), *moves(CHANCE)],
        [START, LOBBY, *moves(ROLL)],
        [{**START, "moves": MOST_MOVES + 1}],
        [{**START, "hints": 1}],
        [{**LOBBY, "rules": "\x1b[2J"}],
        [{**LOBBY, "seats": 99}],
        [{"event": "joins", "name": "\x1b"}],
        [{"event": "lost", "count": 0}],
        [{"event": "unheard-of"}],
        [refusal("\x1b[2J")],
    ],
)
def test_a_message_out_of_place_or_shape_is_refused(follower, lie):
    assert leaves(follower, *lie)


@pytest.mark.parametrize(
    "lie",
    [
        [{"roll": [1, 2, 3, 4, 7]}],
        [ROLL, ROLL],
        [ROLL, HINT],
        [ROLL, UNDO],
        [ROLL, {"score": "\x1b[2J"}],
        [ROLL, {"stand_in": True}],
        [ROLL, REROLL, {"roll": [6, 6, 6, 6, 6]}],
        [ROLL, REROLL, ROLL, UNDO, REROLL, {"roll": [6, 2, 3, 4, 6]}],
    ],
)
@pytest.mark.parametrize("is_catching_up", [False, True])
def test_a_move_against_the_rules_is_refused(follower, lie, is_catching_up):
    assert leaves(follower, {**START, "moves": len(lie) * is_catching_up}, *moves(*lie))


def test_a_game_cannot_grow_without_end(follower, monkeypatch):
    monkeypatch.setattr(joiner_module, "MOST_MOVES", 2)
    assert leaves(follower, START, *moves(ROLL, REROLL, ROLL))


@pytest.mark.parametrize("move", [CHANCE, REROLL, HINT])
@pytest.mark.parametrize("proposal", [None, Fill("ones"), Reroll((2,))])
def test_a_joiner_leaves_a_host_who_chooses_for_its_seat(logins, move, proposal):
    joiner = at_own_turn(logins, {**START, "hints": True})
    before = stored(joiner)
    if proposal:
        joiner.propose(proposal)
    assert leaves(joiner, *moves(move, first=3))
    assert stored(joiner) == before


def test_a_joiner_leaves_a_host_who_charges_it_a_hint_before_the_throw(logins):
    joiner = logins.joiner()
    assert leaves(joiner, {**START, "hints": True}, *moves(ROLL, CHANCE, HINT))
    assert not joiner.record.seats_that_took_hints


def test_a_joiner_leaves_a_host_who_types_its_real_dice(logins):
    assert leaves(logins.joiner(), start(dice={"from": "players"}), *moves(ROLL, CHANCE, ROLL))


@pytest.mark.parametrize("has_asked", [False, True])
def test_a_joiners_choice_is_taken_back_only_at_its_wish(logins, has_asked):
    joiner = at_own_turn(logins)
    joiner.propose(Fill("chance"))
    hear(joiner, *moves(CHANCE, ROLL, first=3))
    if has_asked:
        joiner.propose(SideAction.TAKE_BACK)
        assert hear(joiner, *moves(UNDO, first=5)).is_own_turn
    else:
        assert leaves(joiner, *moves(UNDO, first=5))
    assert ('"undo"' in stored(joiner)) is has_asked


def test_the_host_may_take_back_its_own_choice_and_seat_a_computer(logins):
    played = moves(UNDO, CHANCE, ROLL, {"stand_in": True}, CHANCE, first=3)
    record = hear(at_own_turn(logins), *played).record
    assert record.seats_that_took_back == {0}
    assert [seat.had_stand_in for seat in record.game.seats] == [False, True]


def test_a_proposal_is_stored_only_once_the_host_confirms_it(logins):
    joiner = at_own_turn(logins)
    before = stored(joiner)
    joiner.propose(Fill("chance"))
    assert not hear(joiner, {"event": "declined", "at": 2}).is_own_turn
    assert hear(joiner, {"event": "declined", "at": 3}).is_own_turn
    assert stored(joiner) == before


def test_a_joiner_that_is_ahead_falls_back_and_reports_the_loss(logins):
    joiner = at_own_turn(logins)
    joiner.disconnect()
    assert joiner.store.has_seat
    assert not joiner.is_own_turn
    joiner.connect()
    hear(joiner, WELCOME, {**START, "moves": 1}, *moves(ROLL))
    assert len(stored(joiner).splitlines()) == 2
    assert joiner.news[-1] == (News.LOST, 2)
    assert joiner.outbox[-1] == {"wish": "report-loss", "count": 2}


@pytest.mark.parametrize("is_same_game", [False, True])
def test_a_joiners_finished_record_is_never_rewritten(logins, is_same_game):
    host, joiner = finished_game(logins)
    finished, header = stored(joiner), host.record.header if is_same_game else HEADER
    assert leaves(joiner, *moves(UNDO, first=len(joiner.record.log)))
    hear(joiner, {**START, "header": header_fields(header)})
    assert (stored(joiner), joiner.is_connected) == (finished, False)
    leave_ending(KEY, Ending(finished_record(header._replace(dice=HostDice())), 1))
    joiner = logins.restarted(joiner)
    assert joiner.finish_without_host()
    assert stored(joiner) == finished


def test_a_joiner_who_was_away_gets_the_whole_game_from_the_ending(logins):
    host, joiner = logins.host(), logins.joiner()
    exchange(host, joiner)
    host.disconnect(joiner)
    joiner.disconnect()
    assert not joiner.finish_without_host()
    for _turn in range(13):
        host.propose(first_box(host.record.game))
        host.seat_computer()
    assert joiner.finish_without_host()
    assert stored(joiner) == stored(host)
    joiner.store.saver.close()
    with closing(Saver(joiner.store.saver.user, print, at_terminal=False)) as saver:
        assert seats_to_return_to(saver) == []


@pytest.mark.parametrize(
    "change",
    [
        {"scores": "someone-elses-file"},
        {"shared": False},
        {"seats": (Seat("Ann"), Seat("Cy"))},
        {"seats": (Seat("Ann"), Seat("Bob", "easy"))},
    ],
)
def test_an_ending_is_checked_as_a_live_game_is(logins, change):
    joiner = logins.joiner()
    leave_ending(KEY, Ending(finished_record(HEADER._replace(**change)), 1))
    with pytest.raises(Refused, match="does not agree"):
        joiner.finish_without_host()
    assert joiner.store.saved is None


@pytest.mark.parametrize("why", Refusal)
def test_the_seat_is_kept_unless_the_table_has_none_for_it(logins, why):
    joiner = at_own_turn(logins)
    with pytest.raises(Refused) as raised:
        hear(joiner, refusal(why.value))
    assert raised.value.why is why
    assert os.path.exists(joiner.store.seat.path) is (why not in (Refusal.CLOSED, Refusal.FULL))


@pytest.mark.parametrize("seed", range(3))
def test_no_message_reaches_a_joiners_terminal(logins, seed):
    chance, departures = random.Random(seed), 0
    presence = {"event": "presence", "away": [0], "bots": [0]}
    honest = [WELCOME, {"event": "joins", "name": "Cy"}, LOBBY, START, presence, *moves(ROLL)]
    assert hear(logins.joiner(), *honest).is_playing
    for _trial in range(200):
        joiner, messages, place = logins.joiner(), list(honest), chance.randrange(len(honest))
        lie = mutated(messages[place], chance)
        messages[place], shown = lie if isinstance(lie, dict) else {}, []
        try:
            hear(joiner, *messages)
        except Refused as error:
            shown.append(str(error))
            departures += 1
        shown += [joiner.host_name, *(str(value) for _news, value in joiner.news)]
        if joiner.record:
            shown += [seat.name for seat in joiner.record.header.seats]
            assert joiner.record.header.scores is None
        assert all(text.isprintable() for text in shown)
        logins.close()
    assert departures > 100


def test_names_from_the_host_are_cleaned(follower):
    name = "\x1b[2JAnn"
    news = {"event": "left", "name": name}
    hear(follower, {**WELCOME, "host": name}, news, start(seats=[{"name": name}, BOB]))
    assert {follower.host_name, follower.news[0][1], follower.record.game.name} == {"[2JAnn"}


def test_an_ending_is_taken_only_from_the_hosts_account(logins):
    joiner = logins.joiner()
    leave_ending(KEY, Ending(finished_record(HEADER), 1))
    joiner.store.seat = joiner.store.seat._replace(owner=os.geteuid() + 1)
    assert not joiner.finish_without_host()
    joiner.store.seat = joiner.store.seat._replace(owner=os.geteuid())
    assert joiner.finish_without_host()


@pytest.mark.parametrize("since", [[], [REROLL, ROLL]], ids=["lost", "played"])
def test_a_proposal_is_sent_again_only_if_the_game_has_not_moved_on(logins, since):
    joiner = at_own_turn(logins)
    joiner.propose(Reroll((1,)))
    joiner.disconnect()
    joiner.connect()
    hear(joiner, WELCOME, {**START, "moves": 3 + len(since)}, *moves(ROLL, CHANCE, ROLL, *since))
    sent = [message["at"] for message in joiner.outbox if message["wish"] == "move"]
    assert (sent, joiner.is_own_turn) == (([], True) if since else ([3], False))
