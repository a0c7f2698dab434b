"""What each end of a table is told of who is there, and of moves that were lost."""

import pytest

from tests.helpers.logins import (
    CODE,
    HELLO,
    KEY,
    first_box,
    play_until,
    refusal,
    say,
    sent_to,
    stored,
)
from tests.helpers.messages import (
    BOB,
    CHANCE,
    CY,
    CY_SITS,
    LOBBY,
    ROLL,
    START,
    STRANGER,
    WELCOME,
    at_own_turn,
    exchange,
    finished,
    hear,
    moves,
    start,
)
from yahtz.dice import DiceRanOut, ListedDice
from yahtz.game import Roll
from yahtz.table.joiner import Refused, Watcher
from yahtz.table.play import TypedActions
from yahtz.table.protocol import News

WATCH = {**HELLO, "wish": "watch"}


def events(messages):
    return [message and message["event"] for message in messages]


def test_a_seat_that_moves_to_another_link_is_not_left_and_keeps_its_place(logins):
    host = logins.host(wait_for=3)
    say(host, BOB, HELLO)
    say(host, CY, CY_SITS)
    host.outbox.clear()
    host.receive(STRANGER, HELLO)
    assert events(sent_to(host, CY)) == ["back", "lobby"]
    assert [player.name for player in host.players] == ["Bob", "Cy"]


def test_a_newcomer_to_a_lobby_is_told_who_has_joined(logins):
    host = logins.host(wait_for=3)
    say(host, BOB, HELLO)
    assert {"event": "joins", "name": "Bob"} in say(host, STRANGER, WATCH)


def test_a_question_about_the_table_is_answered_and_hung_up(logins):
    assert events(say(logins.host(), STRANGER, {**HELLO, "wish": "ask"})) == ["free", None]


def test_only_a_connected_bot_counts_as_one(logins):
    host = logins.host()
    host.store.is_bot = True
    say(host, BOB, {**HELLO, "bot": True})
    assert (host.bots, host.away) == ({0, 1}, set())
    host.disconnect(BOB)
    assert (host.bots, host.away) == ({0}, {1})
    assert logins.restarted(host).away == {1}


def test_one_who_is_still_deciding_is_sent_away_by_an_early_start(logins):
    host = finished(logins, HELLO, CY_SITS)
    host.offer_rematch(host.record)
    assert say(host, CY, {"wish": "seat-back", "key": KEY}) == []
    assert say(host, BOB, {"wish": "move", "at": 0, "move": {"score": "chance"}}) == []
    say(host, BOB, {"wish": "rematch", "key": "ef" * 16})
    host.start_game()
    assert sent_to(host, CY)[-2:] == [refusal("table-closed"), None]


def test_the_rematch_begins_once_a_kept_place_is_given_up(logins):
    host = finished(logins, HELLO, CY_SITS)
    host.offer_rematch(host.record)
    host.disconnect(CY)
    say(host, BOB, {"wish": "rematch", "key": "ef" * 16})
    assert not host.record
    host.free_kept_places()
    assert [seat.name for seat in host.record.game.seats] == ["Ann", "Bob"]


@pytest.mark.parametrize("is_over", [False, True])
def test_the_game_is_sent_again_unless_both_ends_have_finished_it(logins, is_over):
    host = logins.host()
    say(host, BOB, HELLO)
    play_until(host, lambda: host.is_over or not is_over)
    assert ("start" in events(say(host, CY, {**HELLO, "finished": True}))) != is_over


def test_the_moves_before_the_dice_ran_out_are_sent(logins):
    host = logins.host(ListedDice("12346"))
    say(host, BOB, HELLO)
    with pytest.raises(DiceRanOut):
        host.propose(first_box(host.record.game))
    assert events(sent_to(host, BOB))[-2:] == ["move", "refused"]
    assert '"score"' in stored(host)


def test_everyone_hears_once_of_moves_that_the_host_lost(logins):
    host = logins.host()
    say(host, BOB, HELLO)
    loss = {"wish": "report-loss", "count": 2}
    assert [say(host, BOB, loss) for _twice in range(2)] == [[{"event": "lost", "count": 2}], []]


def test_a_watcher_hears_once_that_the_host_has_left_and_is_behind_until_it_returns():
    watcher = Watcher(CODE)
    assert not watcher.is_catching_up
    watcher.connect()
    assert watcher.is_catching_up
    hear(watcher, WELCOME, START)
    for _retry in range(2):
        watcher.find_no_host(is_table_open=True)
    assert (list(watcher.news), watcher.current_record) == ([(News.LEFT, "Ann")], None)


def test_a_stand_in_is_known_only_while_it_has_the_seat(logins):
    host, joiner = logins.host(), logins.joiner()
    exchange(host, joiner)
    host.propose(first_box(host.record.game))
    exchange(host, joiner)
    assert not joiner.has_stand_in
    host.seat_computer()
    exchange(host, joiner)
    assert joiner.has_stand_in
    joiner.disconnect()
    assert not joiner.has_stand_in


def test_nobody_leaves_an_unfinished_game_whose_host_is_only_away(logins):
    for table in (Watcher(CODE), logins.joiner()):
        hear(table, WELCOME, LOBBY).find_no_host(is_table_open=True)
        hear(table, WELCOME, START).find_no_host(is_table_open=True)
        assert not table.is_closed


def test_a_watcher_who_leaves_is_sent_no_more(logins):
    host = logins.host()
    say(host, STRANGER, WATCH)
    host.disconnect(STRANGER)
    assert not host.knows(STRANGER)


def test_a_watcher_does_not_wait_at_a_finished_game_whose_sign_is_still_up(logins):
    host = finished(logins, HELLO)
    watcher = hear(Watcher(CODE), *say(host, STRANGER, WATCH))
    with pytest.raises(Refused, match="closed"):
        watcher.find_no_host(is_table_open=True)


def test_a_table_that_has_closed_seats_nobody(logins):
    host = logins.host()
    host.close_table()
    assert say(host, BOB, HELLO) == [refusal("table-full"), None]


def test_a_watcher_in_a_rematchs_lobby_waits_for_a_host_who_is_away(logins):
    host = finished(logins, HELLO)
    watcher = hear(Watcher(CODE), *say(host, STRANGER, WATCH), LOBBY)
    watcher.find_no_host(is_table_open=True)
    assert not watcher.is_closed


def test_another_game_in_place_of_an_unfinished_one_loses_its_moves():
    watcher = hear(Watcher(CODE), WELCOME, START, *moves(ROLL, CHANCE), start(id="f" * 16))
    assert list(watcher.news) == [(News.LOST, 2)]


def test_a_proposal_is_not_sent_again_to_a_game_that_went_another_way(logins):
    joiner = at_own_turn(logins)
    joiner.propose(first_box(joiner.record.game))
    joiner.disconnect()
    joiner.connect()
    hear(joiner, WELCOME, {**START, "moves": 3}, *moves(ROLL, {"score": "ones"}, ROLL))
    assert [message["wish"] for message in joiner.outbox] == ["sit", "report-loss"]


def test_the_rest_of_a_line_is_dropped_if_another_move_took_its_place(logins):
    record = at_own_turn(logins).record
    roll, fill = (step.move for step in record.log[:2])
    assert TypedActions(2, (roll, fill)).rest(record) == (fill,)
    assert TypedActions(2, (Roll((6,) * 5), fill)).rest(record) == ()


def test_a_wish_to_leave_that_crosses_the_start_of_the_game_keeps_the_seat(logins):
    host = logins.host()
    say(host, BOB, HELLO)
    assert (say(host, BOB, {"wish": "leave"}), host.away) == ([], set())


def test_a_stranger_cannot_take_the_place_of_one_who_is_deciding(logins):
    host = finished(logins, HELLO)
    host.offer_rematch(host.record)
    assert say(host, CY, CY_SITS) == [refusal("table-full"), None]


def test_nobody_is_said_to_have_left_before_the_host_is_known():
    watcher = Watcher(CODE)
    watcher.find_no_host(is_table_open=True)
    assert not watcher.news


def test_no_place_is_kept_for_one_who_drops_out_of_a_first_lobby(logins):
    host = logins.host(wait_for=2)
    say(host, BOB, HELLO)
    host.disconnect(BOB)
    assert (host.lobby.seated, host.places_kept) == (1, 0)


def test_a_watcher_is_told_if_the_host_has_lost_the_end_of_a_game(logins):
    host = finished(logins, HELLO)
    *opening, first = say(host, STRANGER, WATCH)[:3]
    watcher = hear(Watcher(CODE), *say(host, CY, WATCH), *opening, {**first, "moves": 0})
    assert list(watcher.news) == [(News.LOST, len(host.record.log))]
