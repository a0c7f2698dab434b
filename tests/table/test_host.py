"""The host against callers who send what no yahtz would."""

import json
import os
import random
from pathlib import Path
from unittest import mock

import pytest

from tests.helpers.logins import (
    HELLO,
    KEY,
    OTHER_KEY,
    first_box,
    mutated,
    offer,
    play_until,
    refusal,
    say,
    sent_to,
    stored,
)
from yahtz.dice import HostDice, ListedDice, RealDice, SeededDice, SystemDice
from yahtz.errors import YahtzError
from yahtz.game import Fill, Reroll, Roll, Seat, SideAction
from yahtz.record import Record, new_header
from yahtz.rules.standard import STANDARD
from yahtz.store.record_format import record_text
from yahtz.table.host import MOST_WATCHERS
from yahtz.table.protocol import PROTOCOL, Table

BOB, CY, STRANGER = object(), object(), object()
CHANCE, HINT, UNDO = {"score": "chance"}, {"hint": True}, {"undo": True}
REROLL = {"reroll": [1, 2]}


def at_anns_turn(logins, **settings):
    host = logins.host(**settings)
    say(host, BOB, HELLO)
    return host


def at_bobs_turn(logins, **settings):
    host = at_anns_turn(logins, **settings)
    play_until(host, lambda: host.record.game.seat == 1)
    return host


def is_declined(host, move, client=BOB, **changes):
    """Return whether the host says no to a move, and leaves its record as it was."""
    before, message = stored(host), {**offer(host, move), **changes}
    answers = say(host, client, message)
    is_unchanged = stored(host) == record_text(host.record) == before
    return is_unchanged and answers == [{"event": "declined", "at": message["at"]}]


def is_played(host, move, client=BOB):
    message = offer(host, move)
    return say(host, client, message)[0] == {"event": "move", "at": message["at"], "move": move}


@pytest.mark.parametrize("wish", ["sit", "watch", "ask"])
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"yahtz": PROTOCOL + 1}, "another-version"),
        ({"yahtz": PROTOCOL - 1}, "another-version"),
        ({"code": "K7QM2XPE"}, "wrong-code"),
        ({"code": "K7QM"}, "wrong-code"),
        ({"code": ""}, "wrong-code"),
        ({"code": "\ud800"}, "wrong-code"),
        ({"code": None}, "malformed"),
    ],
)
def test_a_caller_learns_nothing_without_the_code_and_the_version(logins, wish, change, reason):
    for host in (logins.host(), at_anns_turn(logins)):
        assert say(host, STRANGER, {**HELLO, "wish": wish, **change}) == [refusal(reason), None]
        assert not host.knows(STRANGER)
    assert host.knows(BOB)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"key": OTHER_KEY}, "table-full"),
        ({"key": KEY[:-1] + "0"}, "table-full"),
        ({"wish": "ask"}, "table-full"),
        ({"key": ""}, "malformed"),
        ({"key": KEY[:-1]}, "malformed"),
        ({"key": KEY + "\n"}, "malformed"),
        ({"name": " \x1b"}, "malformed"),
    ],
)
@pytest.mark.parametrize("is_away", [False, True])
def test_a_stranger_is_refused_and_the_seat_stays(logins, change, reason, is_away):
    host = at_anns_turn(logins)
    if is_away:
        host.disconnect(BOB)
    assert say(host, STRANGER, {**HELLO, **change}) == [refusal(reason), None]
    assert [(one.key, one.client) for one in host.players] == [(KEY, None if is_away else BOB)]


def test_the_key_takes_a_seat_over_from_its_former_connection(logins):
    host = at_bobs_turn(logins)
    host.outbox.clear()
    host.receive(CY, HELLO)
    assert sent_to(host, BOB) == [refusal("seat-taken-over"), None]
    assert say(host, BOB, offer(host, CHANCE)) == [refusal("malformed"), None]
    assert is_played(host, CHANCE, CY)


def test_a_rematch_needs_a_well_formed_key(logins):
    host = at_anns_turn(logins)
    play_until(host, lambda: host.is_over)
    host.offer_rematch(host.record)
    assert say(host, STRANGER, {**HELLO, "key": ""}) == [refusal("malformed"), None]
    assert say(host, BOB, {"wish": "rematch", "key": "../x"})[:2] == [refusal("malformed"), None]
    assert host.record is None


def test_a_name_is_cleaned_and_never_copies_another(logins):
    host = logins.host()
    assert say(host, BOB, {**HELLO, "name": "\x1bAnn\u202e"})[0]["name"] == "Ann (2)"


def test_watchers_are_limited(logins):
    host, watch = at_anns_turn(logins), {**HELLO, "wish": "watch"}
    for _watcher in range(MOST_WATCHERS):
        assert say(host, object(), watch)[0]["event"] == "welcome"
    assert say(host, STRANGER, watch) == [refusal("table-full"), None]


@pytest.mark.parametrize("move", [CHANCE, REROLL, UNDO, HINT])
def test_nobody_moves_for_another_seat(logins, move):
    host = logins.host(hints=True, wait_for=2)
    say(host, BOB, HELLO)
    say(host, CY, {**HELLO, "name": "Cy", "key": OTHER_KEY})
    host.propose(Reroll((1,)))
    assert is_declined(host, move)
    play_until(host, lambda: host.record.game.seat == 1)
    assert is_played(host, REROLL)
    assert is_declined(host, move, CY)
    assert is_played(host, move)


@pytest.mark.parametrize("action", [Fill("chance"), SideAction.TAKE_BACK, SideAction.HINT])
def test_the_hosts_own_player_does_not_move_for_a_joiner(logins, action):
    host = at_bobs_turn(logins, hints=True)
    assert is_played(host, REROLL)
    before = stored(host)
    host.propose(action)
    assert stored(host) == before


@pytest.mark.parametrize("move", [CHANCE, UNDO, HINT])
def test_a_watcher_never_moves_even_with_a_players_key(logins, move):
    host = at_bobs_turn(logins, hints=True)
    before = stored(host)
    say(host, STRANGER, {**HELLO, "wish": "watch"})
    assert say(host, STRANGER, offer(host, move)) == [refusal("malformed"), None]
    assert stored(host) == before


@pytest.mark.parametrize("offset", [-100, -1, 1, 2**70])
def test_a_move_for_another_position_is_declined(logins, offset):
    host = at_bobs_turn(logins)
    assert is_declined(host, CHANCE, at=len(host.record.log) + offset)
    assert is_played(host, CHANCE)


def test_a_move_that_is_sent_twice_is_made_once(logins):
    host = at_bobs_turn(logins)
    at = len(host.record.log)
    assert is_played(host, REROLL)
    assert is_declined(host, REROLL, at=at)


@pytest.mark.parametrize(
    "move",
    [
        {"score": "nowhere"},
        {"score": None},
        {"reroll": []},
        {"reroll": [1, 1]},
        {"reroll": [6]},
        {"roll": [6, 6, 6, 6, 6]},
        {"stand_in": True},
        {"return": True, "seat": 1},
        {"return": True},
    ],
    ids=str,
)
@pytest.mark.parametrize("hints", [False, True])
def test_an_illegal_move_in_turn_is_declined(logins, move, hints):
    host = at_bobs_turn(logins, hints=hints)
    assert is_declined(host, move)
    assert is_played(host, CHANCE)


def test_a_third_reroll_and_a_filled_box_are_declined(logins):
    host = at_bobs_turn(logins)
    assert [is_played(host, REROLL), is_played(host, REROLL)] == [True, True]
    assert is_declined(host, REROLL)
    assert is_played(host, CHANCE)
    play_until(host, lambda: host.record.game.seat == 1)
    assert is_declined(host, CHANCE)


def test_a_joiner_types_a_roll_when_the_dice_are_real(logins):
    host = at_anns_turn(logins, dice=RealDice(), hints=True)
    roll = {"roll": [6, 6, 6, 6, 5]}
    assert is_declined(host, roll)
    host.propose(Roll((1, 2, 3, 4, 6)))
    host.propose(first_box(host.record.game))
    assert is_declined(host, HINT)
    assert is_declined(host, {"roll": [7, 6, 6, 6, 6]})
    assert is_played(host, roll)


@pytest.mark.parametrize(("dice", "is_allowed"), [(HostDice(), False), (RealDice(), True)])
def test_a_record_that_rests_at_a_throw_takes_a_roll_only_of_real_dice(dice, is_allowed):
    table = Table()
    table.record = Record(new_header(STANDARD, [Seat("Ann"), Seat("Bob")], dice, False, None))
    for move in (Roll((1, 2, 3, 4, 6)), Fill("chance")):
        table.record.add(move)
    assert table.allows([1], Roll((6, 6, 6, 6, 6))) is is_allowed
    assert not table.allows([0], Roll((6, 6, 6, 6, 6)))


def test_a_hint_needs_hints_and_is_given_once_for_a_position(logins):
    assert is_declined(at_bobs_turn(logins), HINT)
    host = at_bobs_turn(logins, hints=True)
    assert is_played(host, HINT)
    assert is_declined(host, HINT)
    assert host.record.seats_that_took_hints == {1}


def test_a_joiner_takes_back_only_their_own_latest_choice(logins):
    assert is_declined(at_anns_turn(logins), UNDO)
    host = at_bobs_turn(logins)
    assert is_declined(host, UNDO)
    assert is_played(host, CHANCE)
    assert is_played(host, UNDO)
    assert is_played(host, CHANCE)
    host.propose(Reroll((1,)))
    assert is_declined(host, UNDO)


def test_a_take_back_never_withdraws_a_bots_question(logins):
    host = logins.host()
    say(host, BOB, {**HELLO, "bot": True})
    host.propose(Fill("chance"))
    host.propose(SideAction.TAKE_BACK)
    assert (host.record.game.seat, host.record.seats_that_took_back) == (1, set())


def test_only_the_host_ends_a_stand_ins_play(logins):
    host = at_bobs_turn(logins)
    assert is_played(host, REROLL)
    host.seat_computer()
    assert is_declined(host, {"return": True})
    assert is_declined(host, UNDO)
    assert say(host, BOB, {"wish": "seat-back"}) == []
    host.propose(Fill("chance"))
    assert {"return": True} in [message["move"] for message in sent_to(host, BOB)]
    assert is_played(host, CHANCE)


@pytest.mark.parametrize(
    ("dice", "secret"),
    [(SeededDice("open-sesame"), "open-sesame"), (ListedDice("12466" * 26), "1246612466")],
    ids=["seed", "faces"],
)
def test_fixed_dice_are_practice_and_their_source_is_never_sent(logins, dice, secret):
    host = logins.host(dice)
    heard = say(host, BOB, HELLO)
    host = logins.restarted(host)
    heard += say(host, BOB, HELLO) + say(host, STRANGER, {**HELLO, "wish": "watch"})
    play_until(host, lambda: host.is_over)
    heard += sent_to(host, BOB)
    headers = [message["header"] for message in heard if message["event"] == "start"]
    assert [(one["practice"], one["dice"]) for one in headers] == [(True, {"from": "host"})] * 3
    (ending,) = Path(os.environ["YAHTZ_TABLES"]).glob("*/*")
    assert secret not in json.dumps(heard) + ending.read_text() + stored(host)


def test_random_dice_are_no_practice(logins):
    assert at_anns_turn(logins, dice=SystemDice()).record.header.practice is False


def test_no_key_or_code_is_ever_sent(logins):
    host = at_bobs_turn(logins)
    heard = json.dumps(say(host, STRANGER, {**HELLO, "wish": "watch", "key": ""}))
    assert '"start"' in heard
    assert KEY not in heard
    assert HELLO["code"] not in heard


def test_the_hosts_finished_record_is_never_rewritten(logins):
    host = at_anns_turn(logins, hints=True)
    play_until(host, lambda: host.is_over)
    finished, file = stored(host), os.stat(host.store.seat.record)
    assert host.record.ended
    for move in (UNDO, CHANCE, HINT, {"stand_in": True}):
        assert is_declined(host, move)
    host.propose(SideAction.TAKE_BACK)
    host.seat_computer()
    host = logins.restarted(host)
    now = os.stat(host.store.seat.record)
    assert (stored(host), now.st_ino, now.st_mtime_ns) == (finished, file.st_ino, file.st_mtime_ns)


@pytest.mark.parametrize("seed", range(3))
def test_no_message_harms_the_host(logins, seed):
    chance, host = random.Random(seed), at_anns_turn(logins, hints=True)
    before = stored(host)
    wishes = ("rematch", "leave", "seat-back", "report-loss", "confirm-ending")
    shapes = [HELLO, offer(host, REROLL), offer(host, UNDO)]
    shapes += [{"wish": wish, "key": OTHER_KEY, "count": 1} for wish in wishes]
    for _trial in range(500):
        caller, message = object(), mutated(chance.choice(shapes), chance)
        if chance.random() < 0.5:
            say(host, caller, HELLO)
        say(host, caller, message if isinstance(message, dict) else {})
        host.disconnect(caller)
    assert stored(host) == record_text(host.record) == before
    events = [answer["event"] for answer in say(host, BOB, HELLO)]
    assert events == ["welcome", "presence", "start", "move"]


def test_a_take_back_leaves_a_stand_in_where_it_is(logins):
    host = at_bobs_turn(logins)
    host.seat_computer()
    host.propose(SideAction.TAKE_BACK)
    assert (host.record.game.seat, host.record.game.card.turns_taken) == (0, 0)
    assert host.record.game.seats[1].computer
    host.propose(Fill("chance"))
    assert host.record.game.cards[1].turns_taken == 1


def test_a_watcher_past_the_limit_is_refused_even_while_seats_are_free(logins):
    host, watch = logins.host(), {**HELLO, "wish": "watch"}
    for _watcher in range(MOST_WATCHERS):
        assert say(host, object(), watch)[0]["event"] == "welcome"
    assert say(host, STRANGER, watch) == [refusal("table-full"), None]


def test_a_stand_in_plays_on_for_one_who_asked_for_the_seat_and_left(logins):
    host = at_bobs_turn(logins)
    host.seat_computer()
    say(host, BOB, {"wish": "seat-back"})
    host.disconnect(BOB)
    host.propose(first_box(host.record.game))
    assert (host.record.game.seat, host.record.game.cards[1].turns_taken) == (0, 2)


def test_a_seat_in_a_lobby_keeps_its_key(logins):
    host = logins.host(wait_for=2)
    say(host, BOB, HELLO)
    say(host, BOB, {"wish": "rematch", "key": OTHER_KEY})
    assert [player.key for player in host.players] == [KEY]


def test_a_table_whose_seat_cannot_be_saved_closes_before_any_move(logins, monkeypatch):
    host = logins.host()
    monkeypatch.setattr(host.store, "take_seat", mock.Mock(side_effect=YahtzError("no room")))
    with pytest.raises(YahtzError, match="no room"):
        say(host, BOB, HELLO)
    assert sent_to(host, BOB)[-1] == refusal("table-closed")
    assert (host.record, host.store.is_table_open()) == (None, False)
