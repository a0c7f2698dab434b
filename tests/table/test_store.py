"""What a login keeps on disk for a table: its seat, its record and the endings."""

import os
from pathlib import Path
from unittest import mock

import pytest

from tests.helpers.logins import (
    HELLO,
    KEY,
    first_box,
    say,
)
from tests.helpers.messages import (
    BOB,
    CY,
    CY_SITS,
    LOBBY,
    WELCOME,
    exchange,
    finished,
    hear,
)
from tests.helpers.support import new_record
from yahtz.errors import YahtzError
from yahtz.files.safe import is_locked
from yahtz.table.endings import find_ending
from yahtz.table.joiner import Refused
from yahtz.table.seats import read_seat, saved_seats, seats_of


def test_an_ending_is_kept_until_its_joiner_has_the_finished_game(logins):
    host, joiner = logins.host(), logins.joiner()
    exchange(host, joiner)
    say(host, joiner, {"wish": "confirm-ending"})
    assert not host.players[0].has_ending
    while not host.is_over:
        exchange(host, joiner)
        (joiner if host.record.game.seat else host).propose(first_box(host.record.game))
        if joiner.outbox:
            host.receive(joiner, joiner.outbox.pop(0))
    assert find_ending(KEY, os.geteuid())
    # A joiner on another account cannot remove the ending itself.
    with mock.patch.object(joiner.store, "_remove_sign_or_ending"):
        exchange(host, joiner)
    assert (host.players[0].has_ending, find_ending(KEY, os.geteuid())) == (True, None)


def test_a_joiner_whose_lobby_closed_gives_up_the_seat(logins):
    joiner = hear(logins.joiner(), WELCOME, LOBBY)
    with pytest.raises(Refused, match="closed"):
        joiner.find_no_host(is_table_open=False)
    assert not os.path.exists(joiner.store.seat.path)


def test_a_joiner_who_was_away_at_the_whole_game_gets_it_from_the_ending(logins):
    joiner = logins.joiner()
    host = finished(logins, HELLO)
    joiner.find_no_host(is_table_open=False)
    assert (joiner.is_closed, joiner.record.results()) == (True, host.record.results())


def test_a_seat_that_cannot_be_saved_leaves_nothing(logins, monkeypatch):
    monkeypatch.setattr("yahtz.table.store.put_up_sign", mock.Mock(side_effect=OSError(28, "Full")))
    with pytest.raises(YahtzError, match="cannot be saved"):
        logins.host()
    assert list(Path.home().rglob("tables/*.json")) == []


@pytest.mark.parametrize("names", ["[]", '[" "]'])
def test_a_seat_without_a_name_is_damaged(logins, names):
    store = logins.joiner().store
    path = Path(store.seat.path)
    path.write_text(path.read_text().replace('["Bob"]', names))
    with pytest.raises(YahtzError, match="a name is blank"):
        read_seat(store.saver.user, str(path))


def test_a_seat_with_unknown_rules_is_damaged(logins):
    store = logins.joiner().store
    path = Path(store.seat.path)
    path.write_text(path.read_text().replace('"standard"', '"chess"'))
    with pytest.raises(YahtzError, match="rules are unknown"):
        read_seat(store.saver.user, str(path))


def test_a_name_finds_its_own_seat_before_a_numbered_one(logins):
    bob = logins.joiner().store.seat
    second = bob._replace(names=("Bob (2)",))
    assert [seats_of(["bob"], seats) for seats in ([second, bob], [second])] == [[bob], [second]]


def test_seats_are_in_a_private_folder_that_is_cleared_of_drafts(logins):
    store = logins.joiner().store
    draft = Path(store.seat.path).with_name(".yahtz-draft-0123456789abcdef.tmp")
    draft.touch()
    assert saved_seats(store.saver.user, print) == [store.seat]
    assert (draft.parent.stat().st_mode & 0o777, draft.exists()) == (0o700, False)


def test_a_seat_that_is_forgotten_is_not_written_once_there_is_room(logins):
    store = logins.joiner().store
    with mock.patch("yahtz.table.store.write_document", side_effect=OSError(28, "Full")):
        store.save_seat(store.seat)
    store.forget_seat()
    store.saver.flush()
    assert not os.path.exists(store.seat.path)


@pytest.mark.parametrize("left", [None, ""], ids=["no record", "an empty one"])
def test_a_host_killed_before_its_record_was_written_opens_the_lobby_again(logins, left):
    host = logins.host()
    say(host, BOB, HELLO)
    record = Path(host.store.seat.record)
    record.unlink() if left is None else record.write_text(left)
    assert logins.restarted(host).lobby


def test_a_lobby_does_not_take_another_tables_record_for_its_own(logins):
    host, other = logins.host(), logins.host()
    say(other, BOB, HELLO)
    assert not host.store.seat._replace(record=other.store.seat.record).has_begun


def test_a_record_may_be_given_the_name_of_an_empty_file(logins):
    host = logins.host()
    record = Path(host.store.seat.record)
    record.parent.mkdir(exist_ok=True)
    record.touch()
    say(host, BOB, HELLO)
    assert host.record.header.id in record.read_text()


def test_a_host_whose_record_lacks_its_end_takes_that_from_the_ending(logins):
    host = finished(logins, HELLO)
    record = Path(host.store.seat.record)
    record.write_text("".join(record.read_text().splitlines(keepends=True)[:-3]))
    assert logins.restarted(host).record.results() == host.record.results()


def test_a_collected_ending_leaves_no_folder_and_a_rematch_frees_the_record(logins):
    host = finished(logins, HELLO)
    record = host.store.seat.record
    # This is all that a joiner on another account can remove.
    os.unlink(*Path(os.environ["YAHTZ_TABLES"]).glob("yahtz-ending-*/*"))
    say(host, BOB, {"wish": "confirm-ending"})
    host.offer_rematch(host.record)
    assert (os.listdir(os.environ["YAHTZ_TABLES"]), is_locked(record)) == ([], False)


def test_word_that_the_table_closed_never_replaces_a_finished_game(logins):
    host = finished(logins, HELLO)
    host.store.leave_endings([KEY, ""], None)
    assert find_ending(KEY, os.geteuid()).record
    assert not find_ending("", os.geteuid())


def test_only_a_confirmation_clears_an_ending(logins):
    host = finished(logins, HELLO)
    say(host, BOB, {"wish": "leave"})
    assert find_ending(KEY, os.geteuid())


def test_one_who_misses_a_game_that_begins_afresh_is_told_that_the_table_closed(logins):
    host = logins.host()
    say(host, BOB, HELLO)
    os.unlink(host.store.seat.record)
    say(logins.restarted(host), CY, CY_SITS)
    assert find_ending(KEY, os.geteuid()).record is None


def test_an_ending_that_is_no_longer_wanted_is_not_written_once_there_is_room(logins):
    store = logins.host().store
    with mock.patch("yahtz.table.endings.leave_ending", side_effect=OSError(28, "Full")):
        store.leave_endings([KEY], None)
    store.remove_ending(KEY)
    store.saver.flush()
    assert not find_ending(KEY, os.geteuid())


def test_a_table_says_when_another_game_has_its_records_name(logins):
    store, notices = logins.joiner().store, []
    store.saver.notify, store.seat = notices.append, store.seat._replace(record="a")
    Path("a").write_text("mine")
    store.save_record(new_record(shared=True), store.seat)
    assert notices == ["a already exists, so this game's record goes to the history."]
    assert Path("a").read_text() == "mine"
