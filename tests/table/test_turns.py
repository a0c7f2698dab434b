"""Take-backs at a table, and what each person there sees."""

import re
import signal

import pytest

from tests.helpers.support import COUNT, plain
from tests.helpers.tables import AGAIN, code_of, home_of, play_out, records_in, run_as, told

pytestmark = pytest.mark.slow

TAKE_BACK = "Take it back (y/N)? "
SCORES = ("--scores", "top")


@pytest.mark.parametrize("who", ["Ann", "Bob"])
@pytest.mark.parametrize("is_own_turn", [True, False])
def test_a_take_back_returns_to_the_same_dice_and_bars_only_its_taker(table, who, is_own_turn):
    ann, bob, _code = table("--seed", "7", *SCORES, joining=SCORES)
    taker, other = (ann, bob) if who == "Ann" else (bob, ann)
    if who == "Bob":
        ann.send("0")
        bob.see(COUNT)
    dice = told(plain(taker.everything), who)[-1]
    if is_own_turn:
        taker.press("214", COUNT)
    else:
        taker.press("0", "Waiting for")
        other.see(COUNT)
    assert f"keeps {who} out of the top ten" in taker.press("-", TAKE_BACK)
    assert told(taker.press("y", COUNT), who) == [dice]
    other.see(f"{who} takes back a move.")
    assert COUNT not in other.see(f"Waiting for {who}.")
    play_out(taker, other)
    for one in (ann, bob):
        one.see(AGAIN)
    assert records_in(home_of("Ann")) == records_in(home_of("Bob"))
    rows = run_as("Ann", "scores", *SCORES, "--json").json
    assert [row["name"] for row in rows] == ["Bob" if who == "Ann" else "Ann"]


def test_a_take_back_is_refused_before_any_choice_and_after_anothers(table):
    ann, bob, _code = table("--seed", "7")
    ann.press("-", "there is none to take back")
    bob.press("-", "there is none to take back")
    ann.send("0")
    bob.see(COUNT)
    bob.press("214", COUNT)
    ann.see("Bob rerolls dice 1 4.")
    before = records_in(home_of("Ann"))
    ann.press("-", "Bob made the latest choice")
    assert records_in(home_of("Ann")) == before


@pytest.mark.parametrize("who", ["Ann", "Bob"])
def test_a_choice_made_during_the_confirmation_stands(table, who):
    ann, bob, _code = table("--seed", "7", *SCORES, joining=SCORES)
    taker, other = (ann, bob) if who == "Ann" else (bob, ann)
    if who == "Bob":
        ann.send("0")
        bob.see(COUNT)
    taker.press("0", "Waiting for")
    other.see(COUNT)
    taker.press("-", TAKE_BACK)
    other.press("214", COUNT)
    taker.press("y", "rerolls dice 1 4.")
    other.send("0")
    taker.see(COUNT)
    assert "takes back" not in ann.everything + bob.everything


def test_a_computers_turn_does_not_prevent_a_take_back(table):
    ann, bob, _code = table("--seed", "7", "--computer", "easy")
    ann.send("0")
    dice = told(bob.see(COUNT), "Bob")
    bob.press("0", "Waiting for Ann.")
    ann.see(COUNT)
    assert told(bob.press("-", COUNT), "Bob") == dice
    ann.see("Bob takes back a move.")


@pytest.mark.parametrize("bot_hosts", [False, True])
def test_a_bot_never_has_a_question_withdrawn(person, bot, bot_hosts):
    if bot_hosts:
        robot = bot("Robot", "host", "--seed", "7")
        ann = person("Ann", "join", robot.until("table")["code"], "--player", "Ann")
        robot.take_turn()
    else:
        ann = person("Ann", "host", "--player", "Ann", "--seed", "7")
        robot = bot("Robot", "join", code_of(ann))
    ann.see(COUNT)
    ann.press("0", "Waiting for Robot.")
    robot.asked()
    ann.press("-", "Robot is a bot")
    robot.answer(reroll=[1, 4])
    assert "takes back" not in ann.see("Robot rerolls dice 1 4.")


def test_with_three_seats_your_card_and_last_score_stay_on_the_screen(person):
    ann = person(
        "Ann", "host", "--player", "Ann", "--wait-for", "2", "--rules", "standard", "--seed", "7"
    )
    code = code_of(ann)
    bob = person("Bob", "join", code, "--player", "Bob")
    ann.see("Bob joins.")
    cy = person("Cy", "join", code, "--player", "Cy")
    for one, name, following in ((ann, "Ann", "Bob"), (bob, "Bob", "Cy"), (cy, "Cy", "Ann")):
        one.see(COUNT)
        text = one.press("z\r", f"Waiting for {following}.") + one.see(".)\r\n")
        # The cursor has the last of the 24 rows.
        rows = text.splitlines()[-23:]
        assert max(map(len, rows)) <= 80
        points, box = re.search(rf"{name} scores (\d+) in (.*)\.", text).groups()
        assert any(name in row and following in row for row in rows), rows
        assert any(re.search(rf"{box} .*\b{points}\b", row) for row in rows), rows
        assert any(re.search(rf"{name} .*{points} in {box}", row) for row in rows), rows


def test_a_watcher_follows_the_rematch(table, person):
    ann, bob, code = table("--seed", "7")
    watcher = person("Cy", "join", code, "--watch")
    watcher.see("Waiting for Ann.")
    play_out(ann, bob)
    watcher.see("Final score: Bob")
    for one in (ann, bob):
        one.see(AGAIN)
        one.send("y")
    assert told(watcher.see("Ann is thinking."), "Ann") == told(ann.see(COUNT), "Ann") != []
    play_out(ann, bob)
    watcher.see("Final score: Bob")
    ann.see(AGAIN)
    ann.send("n")
    watcher.see("The host has closed the table.")
    assert watcher.finish() == 0


def test_a_second_alice_is_called_alice_2_everywhere(person):
    host = person("First", "host", "--player", "Alice", "--seed", "7", *SCORES)
    second = person("Second", "join", code_of(host), "--player", "Alice", *SCORES)
    host.see("Alice (2) joins.")
    host.see(COUNT)
    host.press("0", "Waiting for Alice (2).")
    second.see(f"Alice (2), {COUNT}")
    second.kill(signal.SIGKILL)
    host.see("Alice (2) has left.")
    host.see("Alice (2) is gone.")
    second = person("Second", "resume")
    second.see("This is the seat of Alice (2).")
    second.see(f"Alice (2), {COUNT}")
    host.see("Alice (2) is back.")
    play_out(second, host)
    for one in (host, second):
        one.see(AGAIN)
        assert "Final score: Alice (2)" in one.everything
    rows = run_as("Second", "scores", *SCORES, "--json").json
    assert sorted(row["name"] for row in rows) == ["Alice", "Alice (2)"]
    host.press("y", "Waiting for Alice (2).")
    second.send("y")
    host.see(COUNT)
    host.send("0")
    second.see(f"Alice (2), {COUNT}")
    for game in run_as("Second", "games", "--json").json:
        assert [one["name"] for one in game["players"]] == ["Alice", "Alice (2)"]


def test_no_take_back_is_suggested_when_a_bot_has_been_asked(person, bot):
    ann = person("Ann", "host", "--player", "Ann", "--rules", "standard", "--line")
    bot("Robot", "join", code_of(ann))
    ann.see(COUNT)
    assert "A slip?" not in ann.press("z\r", "Waiting for Robot.")
