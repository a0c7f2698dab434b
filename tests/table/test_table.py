import os
import signal
from pathlib import Path

import pytest

from tests.helpers.support import (
    ALWAYS_STOP,
    COUNT,
    HALT,
    WHICH,
    YAHTZ,
    command,
    plain,
    play,
)
from tests.helpers.tables import AGAIN, code_of, home_of, play_out, records_in, run_as, told

pytestmark = pytest.mark.slow


def test_a_whole_game_leaves_equal_records_and_each_score_once(table, tmp_path):
    scores = ("--scores", tmp_path / "top")
    ann, bob, _code = table("--seed", "7", *scores, joining=scores)
    play_out(ann, bob)
    for one in (ann, bob):
        one.see(AGAIN)
    for one in (ann, bob):
        one.send("n")
        assert one.finish() == 0
        assert "has left" not in one.everything
    for name in ("Ann", "Bob"):
        assert told(plain(ann.everything), name) == told(plain(bob.everything), name)
        assert len(run_as(name, "review", "--json").json["players"]) == 2
        assert not list(Path(home_of(name), "tables").iterdir())
    (record,) = records_in(home_of("Ann"))
    assert records_in(home_of("Bob")) == [record]
    assert "seed" not in record
    assert sorted(row["name"] for row in command("scores", *scores, "--json").json) == [
        "Ann",
        "Bob",
    ]
    assert os.listdir(os.environ["YAHTZ_TABLES"]) == []


def test_keys_out_of_turn_are_dropped_but_p_and_esc_work(table):
    ann, bob, _code = table("--seed", "7")
    assert "Rolls left" in bob.press("000p", "Stop now")
    bob.press("?", "until it is your turn")
    bob.press("\x1b", HALT)
    bob.press("n0i", "Subtotal")
    ann.send("0")
    assert "\a" in bob.see(COUNT)
    assert "Ann made the latest choice" in bob.press("-", COUNT)
    assert "Bob scores" not in bob.press("h", "Hints are off")


def test_each_sees_it_in_their_own_language(table, person):
    ann, _bob, code = table("--seed", "7")
    ann.press("214", COUNT)
    watcher = person("Cy", "join", code.lower(), "--watch", "--lang", "fr", "--brief")
    assert "3 6 5 1 5" in watcher.see("On attend Ann.")
    assert "6 6 5 6 5" not in watcher.everything


@pytest.mark.parametrize("how", ["qy", signal.SIGHUP, signal.SIGKILL])
@pytest.mark.parametrize("who", ["Ann", "Bob"])
def test_anyone_comes_back_to_the_same_dice(table, person, who, how):
    ann, bob, _code = table("--seed", "7")
    leaver, stayer = (ann, bob) if who == "Ann" else (bob, ann)
    if who == "Bob":
        ann.send("0")
        bob.see(COUNT)
    dice = told(leaver.press("214", COUNT), who)
    leaver.send(how) if how == "qy" else leaver.kill(how)
    stayer.see(f"{who} has left.")
    back = person(who, "resume")
    assert told(back.see(COUNT), who) == dice
    stayer.see(f"{who} is back.")
    play_out(back, stayer)
    for one in (back, stayer):
        one.see(AGAIN)
    assert records_in(home_of("Ann")) == records_in(home_of("Bob"))


@pytest.mark.parametrize("who", ["Ann", "Bob"])
@pytest.mark.parametrize("is_stopped", [False, True])
def test_resume_takes_the_seat_over_from_a_dead_connection(table, person, who, is_stopped):
    ann, bob, _code = table("--seed", "7")
    old, other = (ann, bob) if who == "Ann" else (bob, ann)
    if is_stopped:
        old.kill(signal.SIGSTOP)
    new = person(who, "resume")
    new.see("Take it over (y/N)? ")
    new.send("y")
    other.see(f"{who} is back.")
    old.finish()
    assert is_stopped or "has been taken over" in old.everything
    if who == "Ann":
        new.see(COUNT)
    play_out(*((new, bob) if who == "Ann" else (ann, new)))


def test_nothing_is_asked_while_the_host_is_away(table, person):
    ann, bob, _code = table("--seed", "7")
    ann.send("0")
    bob.see(COUNT)
    bob.press("2", WHICH)
    before = records_in(home_of("Bob"))
    ann.kill(signal.SIGKILL)
    bob.see("Ann has left.")
    away = bob.see("Waiting for Ann.") + bob.press("14?", "until it is your turn")
    assert COUNT not in away and WHICH not in away
    assert records_in(home_of("Bob")) == before
    ann = person("Ann", "resume")
    bob.see("Ann is back.")
    bob.see(COUNT)
    assert told(bob.press("214", COUNT), "Bob")
    ann.see("Bob rerolls dice 1 4.")


def test_the_host_does_not_wait_for_a_player_who_is_away_at_the_end(table, person):
    # Ann's second Yahtzee gives her the game's last turn.
    ann, bob, _code = table("--dice", "66666" + "12346" + "55555" + "12346" * 24)
    for _turn in range(13):
        ann.send("0")
        bob.see(COUNT)
        bob.send("0")
        ann.see(COUNT)
    bob.kill(signal.SIGKILL)
    ann.see("Bob has left.")
    ann.press("0", "Luck or skill")
    assert "Waiting" not in ann.see(AGAIN)
    ann.send("n")
    assert ann.finish() == 0
    bob = person("Bob", "resume")
    bob.see("Final score: Bob")
    assert bob.finish() == 0
    assert records_in(home_of("Ann")) == records_in(home_of("Bob"))


def test_the_table_waits_for_a_host_killed_before_the_game(person):
    ann = person("Ann", "host", "--wait-for", "2", "--rules", "standard", "--computer", "good")
    ann.see("Player 1, what is your name? ")
    ann.sendline("Ann")
    code = code_of(ann)
    bob = person("Bob", "join", code)
    bob.see("Player 2, what is your name? ")
    bob.press("Ann\r", "Ann (2) joins.")
    ann.kill(signal.SIGKILL)
    bob.see("Ann has left.")
    ann = person("Ann", "resume")
    assert code_of(ann) == code
    bob.see("Ann is back.")
    person("Cy", "join", code, "--player", "Cy")
    ann.see(COUNT)
    seats = run_as("Ann", "games", "--json").json[0]["players"]
    assert [seat["name"] for seat in seats] == ["Ann", "Ann (2)", "Cy", "Good"]


def test_another_game_for_those_who_stay(table):
    ann, bob, _code = table("--seed", "7")
    play_out(ann, bob)
    for one in (bob, ann):
        one.see(AGAIN)
        one.send("y")
    ann.see(COUNT)
    play_out(ann, bob)
    for one, key in ((ann, "y"), (bob, "n")):
        one.see(AGAIN)
        one.send(key)
    ann.see("Nobody else stays")
    assert (ann.finish(), bob.finish()) == (0, 0)
    assert len(set(records_in(home_of("Bob")))) == 2
    assert records_in(home_of("Ann")) == records_in(home_of("Bob"))


def test_a_hint_is_announced_and_bars_only_its_taker(table, tmp_path):
    scores = ("--scores", tmp_path / "top")
    ann, bob, _code = table("--hints", "--seed", "7", *scores, joining=scores)
    ann.send("0")
    bob.see(COUNT)
    bob.press("hh", "Hint:")
    ann.see("Bob takes a hint.")
    bob.send("0")
    assert "hint" not in ann.see(COUNT)
    bob.see("Waiting for Ann.")
    play_out(ann, bob)
    for one in (ann, bob):
        one.see(AGAIN)
    assert [row["name"] for row in command("scores", *scores, "--json").json] == ["Ann"]


def test_each_types_their_own_real_dice(person):
    ann = person("Ann", "host", "--player", "Ann", "--real-dice")
    bob = person("Bob", "join", code_of(ann), "--player", "Bob")
    ann.see("Ann, your dice? ")
    ann.send("33322 0\r")
    bob.see("Bob, your dice? ")
    bob.send("12345\r0\r")
    ann.see("Bob scores 45 in LARGE STRAIGHT.")
    # Only a game at one keyboard can be corrected.
    ann.see("Ann, your dice? ")
    ann.press("o\r", "Please give the faces")


def test_the_code_and_the_name_do_not_give_a_taken_seat(table, person):
    ann, bob, code = table()
    bob.kill(signal.SIGKILL)
    ann.see("Bob has left.")
    for typed, message in [(code, "is full"), ("AAAAAAAA", "No table here")]:
        refused = run_as("Eve", "join", typed, "--player", "Bob")
        assert (refused.status, refused.err.count("\n")) == (1, 1)
        assert message in refused.err
    (record,) = Path(home_of("Bob"), "games").iterdir()
    assert "no seat" in run_as("Eve", "resume", record).err
    assert code.lower() not in " ".join(os.listdir(os.environ["YAHTZ_TABLES"])).lower()
    person("Bob", "join", code)
    ann.see("Bob is back.")


def test_a_stopped_watcher_holds_up_nobody_and_a_pipes_lines_wait(person):
    ann = person("Ann", "host", "--player", "Ann", "--seed", "7")
    code = code_of(ann)
    watcher = person("Cy", "join", code, "--watch")
    watcher.see("watching")
    watcher.kill(signal.SIGSTOP)
    bob = person(
        "Bob", "-c", 'yes 0 | "$@"', "sh", *YAHTZ, "join", code, "--player=Bob", program=["sh"]
    )
    while ann.expect_exact([COUNT, AGAIN]) == 0:
        ann.send("0")
        bob.expect_exact(["Waiting for Ann", "Final score"])
    assert bob.finish() == 0
    watcher.kill(signal.SIGCONT)
    watcher.see("Final score: Bob")


def test_friends_who_share_an_account_each_get_their_own_seat_back(terminal):
    ann = terminal("host", "--player", "Ann")
    bob = terminal("join", code_of(ann), "--player", "Bob")
    bob.see("Waiting for Ann.")
    assert "Ann, Bob. Add --player" in command("resume").err
    bob.kill(signal.SIGKILL)
    ann.see("Bob has left.")
    terminal("resume")
    ann.see("Bob is back.")


def test_leaving_an_empty_table_leaves_nothing_to_resume(person):
    ann = person("Ann", "host", "--player", "Ann")
    code_of(ann)
    ann.send("qy")
    assert ann.finish() == 0
    assert "no unfinished game" in run_as("Ann", "resume").err


@pytest.mark.parametrize(
    "flags", [["--rules", "reveal"], ["--wait-for", "5", "--computer", "easy"], ["--wait-for", "0"]]
)
def test_a_table_that_cannot_be_is_refused(flags):
    assert command("host", *flags).status == 2


def test_without_unix_sockets_it_says_so(monkeypatch):
    monkeypatch.delattr("socket.AF_UNIX")
    for arguments in (["host"], ["join", "AAAAAAAA"]):
        result = play(ALWAYS_STOP, *arguments)
        assert (result.status, result.err.count("\n")) == (1, 1)
        assert "Unix sockets" in result.err


def test_halting_just_as_the_table_fills_keeps_the_seat(person):
    ann = person("Ann", "host", "--player", "Ann", "--wait-for", "2")
    code = code_of(ann)
    bob = person("Bob", "join", code, "--player", "Bob")
    bob.see("Bob joins.")
    assert "already have a seat" in run_as("Bob", "join", code, "--player", "Bob").err
    bob.press("q", HALT)
    person("Cy", "join", f"To join: yahtz join {code}", "--player", "Cy")
    bob.see("Cy joins.")
    ann.see(COUNT)
    bob.press("y", "yahtz resume")
    person("Bob", "resume").see("Waiting for Ann.")


def test_a_table_that_closes_is_not_waited_for(person):
    ann = person("Ann", "host", "--player", "Ann", "--real-dice")
    code = code_of(ann)
    assert "real dice" in run_as("Bot", "join", code, "--player", "Bot", "--json").err
    bob, watcher = person("Bob", "join", code), person("Cy", "join", code, "--watch")
    bob.see("name? ")
    watcher.see("watching")
    ann.press("?", "your turn")
    ann.send("qy\r")
    ann.finish()
    bob.press("Bob\r", "closed the table")
    watcher.see("closed the table")


def test_one_record_name_for_two_players_loses_neither(table):
    table("--record", "same", joining=("--record", "same"))
    assert len(records_in(home_of("Bob"))) == 1


def test_erasing_the_record_forgets_the_seat(table):
    _ann, bob, _code = table()
    bob.press("qy", "yahtz resume")
    next(Path(home_of("Bob"), "games").iterdir()).unlink()
    assert "no unfinished game" in run_as("Bob", "resume").err


def test_a_table_that_cannot_be_opened_leaves_no_seat(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("YAHTZ_TABLES", "file/tables")
    assert "Cannot open a table" in command("host", "--player", "Ann").err
    assert command("games", "--json").json == []


def test_people_are_told_to_keep_the_code_off_the_command_line(person):
    ann = person("Ann", "host", "--player", "Ann")
    code = code_of(ann)
    assert f"join {code}" not in ann.everything
    bob = person("Bob", "join", "--player", "Bob")
    bob.see("code? ")
    bob.press(code + "\r", "Waiting for Ann.")
