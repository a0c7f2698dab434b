"""Kills, lost lines and upgrades, after each of which the game must still end well."""

import json
import os
import re
import resource
import shutil
import signal
from pathlib import Path

import pexpect
import pytest

from tests.helpers.faults import killed_at
from tests.helpers.support import COUNT, SAMPLES, spawn
from tests.helpers.tables import (
    AGAIN,
    FORGET,
    code_of,
    finish_game,
    home_of,
    play_out,
    play_rounds,
    records_in,
    run_as,
    seat_files,
)

pytestmark = pytest.mark.slow

SCORES = ("--scores", "top")


@pytest.fixture
def bots(bot):
    """Two bots have played some rounds of `standard`, and Ann, who hosts, is asked again."""

    def start(rounds):
        ann = bot("Ann", "host", "--rules", "standard", "--seed", "7", *SCORES)
        code = ann.until("table")["code"]
        bob = bot("Bob", "join", code, *SCORES)
        play_rounds(rounds, ann, bob)
        ann.asked()
        bob.until("roll", seat=0)
        return ann, bob, code

    return start


def record_of(name):
    (path,) = Path(home_of(name), "games").glob("*.jsonl")
    return path


def lose_lines(name, count, torn=""):
    lines = record_of(name).read_text().splitlines(keepends=True)
    record_of(name).write_text("".join(lines[:-count]) + torn)


def back_up(name):
    """Returns a function that puts this person's record and seat back as they are now."""
    copy = shutil.copytree(home_of(name), home_of(name) + ".copy")

    def restore():
        for folder in ("games", "tables"):
            shutil.copytree(Path(copy, folder), Path(home_of(name), folder), dirs_exist_ok=True)

    return restore


def assert_ended_well(end):
    """Both have the same finished record, each score is entered once, and no seat is left."""
    (record,) = records_in(home_of("Ann"))
    assert records_in(home_of("Bob")) == [record]
    assert "end" in json.loads(record.splitlines()[-1])
    rows = run_as("Ann", "scores", "--rules", "standard", *SCORES, "--json").json
    assert sorted((row["name"], row["score"]) for row in rows) == [
        (one["name"], one["score"]) for one in end["players"]
    ]
    assert seat_files("Ann") == seat_files("Bob") == []


@pytest.mark.parametrize(("count", "torn"), [(2, ""), (6, '{"ro')])
def test_play_goes_on_from_a_hosts_record_that_lost_lines(bots, bot, count, torn):
    ann, bob, _code = bots(3)
    ann.crash()
    bob.until("left", name="Ann")
    lose_lines("Ann", count, torn)
    ann = bot("Ann", "resume")
    for one in (ann, bob):
        assert one.until("lost")["count"] == count
    assert_ended_well(finish_game(ann, bob))
    assert len(ann.seen("lost")) == len(bob.seen("lost")) == 1


def test_people_and_watchers_are_told_how_many_moves_were_lost(table, person):
    ann, bob, code = table("--seed", "7")
    watcher = person("Cy", "join", code, "--watch")
    watcher.see("Waiting for Ann.")
    ann.send("0")
    bob.see(COUNT)
    watcher.see("Waiting for Bob.")
    ann.kill(signal.SIGKILL)
    ann.finish()
    lose_lines("Ann", 2)
    ann = person("Ann", "resume")
    for one in (ann, bob, watcher):
        assert "does not agree" not in one.see("The host's record lost 2 moves.")
    play_out(ann, bob)
    watcher.see("Final score: Bob")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits a running process")
def test_a_host_who_halts_on_a_full_disk_loses_only_the_unsaved_moves(bots, bot):
    ann, bob, _code = bots(2)
    room = record_of("Ann").stat().st_size
    resource.prlimit(ann.pid, resource.RLIMIT_FSIZE, (room, room))
    play_rounds(1, ann, bob)
    ann.asked()
    ann.send_signal(signal.SIGINT)
    ann.finish()
    bob.until("left", name="Ann")
    ann = bot("Ann", "resume")
    assert [one.until("lost")["count"] for one in (ann, bob)] == [4, 4]
    assert_ended_well(finish_game(ann, bob))


def test_a_finished_record_is_not_rewritten_by_a_host_that_lost_the_end(bots, bot):
    ann, bob, _code = bots(12)
    restore_ann = back_up("Ann")
    (seat,) = Path(home_of("Bob"), "tables").glob("*.json")
    saved_seat = seat.read_text()
    end = finish_game(ann, bob)
    finished = records_in(home_of("Bob"))
    restore_ann()
    seat.write_text(saved_seat)
    bot("Ann", "resume").until("ask", "end")
    assert bot("Bob", "resume").play_to_end() == end
    assert records_in(home_of("Bob")) == finished


def test_a_joiner_who_lost_lines_catches_up_before_being_asked(bots, bot):
    ann, bob, _code = bots(3)
    ann.take_turn()
    question = bob.asked()
    bob.crash()
    # What is left ends in a question that Bob has already answered.
    lose_lines("Bob", 4)
    bob = bot("Bob", "resume")
    assert bob.asked() == question
    bob.answer(reroll=[1, 2])
    assert ann.until("reroll", seat=1)["positions"] == [1, 2]
    assert_ended_well(finish_game(ann, bob))
    assert not ann.seen("lost") and not bob.seen("lost")


def send_the_last_move_to_a_stopped_host(ann, bob):
    ann.take_turn()
    bob.asked()
    ann.send_signal(signal.SIGSTOP)
    os.waitpid(ann.pid, os.WUNTRACED)
    bob.take_turn()
    bob.until("waiting", name="Ann")


@pytest.mark.parametrize("host_loses_the_end", [False, True])
def test_a_joiner_killed_at_the_last_move_needs_no_host(bots, bot, host_loses_the_end):
    ann, bob, _code = bots(12)
    restore_ann = back_up("Ann")
    send_the_last_move_to_a_stopped_host(ann, bob)
    bob.crash()
    ann.send_signal(signal.SIGCONT)
    end = ann.play_to_end()
    if host_loses_the_end:
        restore_ann()
        ann = bot("Ann", "resume")
        assert (ann.until("ask", "end"), ann.finish()) == (end, 0)
    bob = bot("Bob", "resume")
    assert (bob.until("ask", "waiting", "end"), bob.finish()) == (end, 0)
    assert_ended_well(end)


def test_a_host_killed_at_the_last_move_is_sent_it_again(bots, bot):
    ann, bob, _code = bots(12)
    send_the_last_move_to_a_stopped_host(ann, bob)
    ann.crash()
    ann = bot("Ann", "resume")
    end = ann.play_to_end()
    assert (bob.until("ask", "end"), bob.finish()) == (end, 0)
    assert_ended_well(end)


def test_one_who_left_after_their_last_turn_does_not_block_the_rematch(person, bot):
    ann = person("Ann", "host", "--player", "Ann", "--wait-for", "2", "--seed", "7")
    code = code_of(ann)
    bob = bot("Bob", "join", code)
    ann.see("Bob joins.")
    cy = person("Cy", "join", code, "--player", "Cy")
    for turn in range(13):
        ann.see(COUNT)
        ann.send("0")
        bob.take_turn()
        if turn == 12:
            ann.see("Waiting for Cy.")
            bob.crash()
            ann.see("Bob has left.")
        cy.see(COUNT)
        cy.send("0")
    for one in (ann, cy):
        one.see(AGAIN)
        one.send("y")
    assert "Bob" not in ann.see(COUNT)
    assert bot("Bob", "resume").play_to_end()["players"][1]["name"] == "Bob"
    (record,) = records_in(home_of("Bob"))
    assert record in records_in(home_of("Ann"))


@pytest.mark.parametrize("way_back", ["join", "resume"])
def test_ctrl_c_just_as_the_table_fills_keeps_the_seat(bot, way_back):
    ann = bot("Ann", "host", "--rules", "standard", "--wait-for", "2")
    code = ann.until("table")["code"]
    bob = bot("Bob", "join", code)
    bob.until("lobby")
    # While Bob is stopped, the game is dealt without his hearing of it.
    bob.send_signal(signal.SIGSTOP)
    cy = bot("Cy", "join", code)
    ann.asked()
    bob.send_signal(signal.SIGINT)
    bob.send_signal(signal.SIGCONT)
    bob.finish()
    bob = bot("Bob", *(["join", code] if way_back == "join" else ["resume"]))
    assert bob.until("start")["seats"] == [1]
    finish_game(ann, bob, cy)
    assert records_in(home_of("Ann")) == records_in(home_of("Bob"))


@pytest.mark.parametrize("who", ["Ann", "Bob"])
def test_a_table_that_never_began_is_listed_and_hides_no_game(person, bot, who):
    spawn("0\n", "--player", "Solo", env={**os.environ, "YAHTZ_HOME": home_of(who)})
    ann = bot("Ann", "host", "--wait-for", "2")
    bob = bot("Bob", "join", ann.until("table")["code"])
    bob.until("lobby")
    ann.crash()
    bob.crash()
    game, seat = run_as(who, "games", "--json").json
    assert (game["begun"], seat["begun"], seat["shared"]) == (True, False, True)
    assert "not begun" in run_as(who, "games").starting(seat["handle"])[0]
    person(who, "resume").see(f"Solo, {COUNT}")
    assert bot(who, "resume", seat["handle"]).until("table", "waiting")


def test_a_bots_question_stays_open_while_the_host_is_away(bots, bot):
    ann, bob, _code = bots(1)
    ann.take_turn()
    bob.asked()
    ann.crash()
    bob.until("left", name="Ann")
    bob.answer(reroll=[1, 4])
    assert not bob.until("waiting", name="Ann")["here"]
    ann = bot("Ann", "resume")
    assert bob.until("ask", "reroll")["event"] == "reroll"
    assert_ended_well(finish_game(ann, bob))


def test_what_kills_leave_among_the_seats_is_cleared(person):
    leftovers = set()
    # This makes the top ten, so that every call below is about the seat.
    run_as("Ann")
    for calls in range(1, 30):
        ann = person("Ann", "host", "--player", "Ann", program=killed_at(calls))
        if has_opened := ann.expect_exact(["The code", pexpect.EOF]) == 0:
            ann.kill(signal.SIGKILL)
        ann.finish()
        leftovers.update(Path(name).suffix for name in seat_files("Ann"))
        assert run_as("Ann", "games").status == 0
        assert {Path(name).suffix for name in seat_files("Ann")} <= {".json"}
        if has_opened:
            break
    assert leftovers == {".json", ".tmp"}


def test_a_joiner_killed_in_the_lobby_is_told_that_the_table_is_over(bot):
    ann = bot("Ann", "host", "--wait-for", 2)
    code = ann.until("table")["code"]
    bob = bot("Bob", "join", code)
    bob.until("lobby")
    bob.crash()
    ann.until("left")
    finish_game(ann, bot("Cy", "join", code), bot("Dora", "join", code))
    assert "closed the table" in run_as("Bob", "resume").err
    assert seat_files("Bob") == []


def test_a_host_killed_after_offering_a_rematch_leaves_nobody_waiting(table):
    ann, bob, _code = table("--seed", "7")
    play_out(ann, bob)
    ann.see(AGAIN)
    ann.press("y", "Waiting for Bob.")
    ann.kill(signal.SIGKILL)
    bob.see(AGAIN)
    bob.press("y", "closed the table")
    bob.finish()
    for name in ("Ann", "Bob"):
        assert "no unfinished game" in run_as(name, "resume").err


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux limits a running process")
def test_the_last_move_is_not_sent_until_it_is_saved(bots):
    ann, bob, _code = bots(12)
    ann.take_turn()
    bob.asked()
    limit = resource.prlimit(ann.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(ann.pid, resource.RLIMIT_FSIZE, (record_of("Ann").stat().st_size, limit[1]))
    bob.take_turn()
    ann.until("waiting", name="room on the disk")
    assert seat_files("Bob")
    assert '"end"' not in record_of("Bob").read_text()
    resource.prlimit(ann.pid, resource.RLIMIT_FSIZE, limit)
    assert bob.until("end") and bob.finish() == ann.finish() == 0
    assert records_in(home_of("Ann")) == records_in(home_of("Bob"))


def test_a_seat_that_cannot_be_saved_is_not_taken(bot):
    ann = bot("Ann", "host")
    code = ann.until("table")["code"]
    Path(home_of("Bob")).mkdir()
    Path(home_of("Bob"), "tables").write_text("in the way")
    assert "seat cannot be saved" in bot("Bob", "join", code).until("error")["reason"]
    finish_game(ann, bot("Cy", "join", code))


def test_a_joiner_whose_ending_has_expired_is_told_and_may_forget_the_game(bots, person):
    ann, bob, _code = bots(12)
    ann.take_turn()
    bob.asked()
    before_the_end = back_up("Bob")
    finish_game(ann, bob)
    before_the_end()
    piped = run_as("Bob", "resume")
    assert piped.status == 1
    assert re.search("That table cannot be found. .* yahtz games --forget g", piped.err)
    back = person("Bob", "resume")
    assert "over 30 days ago" in back.see(FORGET)
    back.press("n", "Waiting for Ann.")
    assert len(records_in(home_of("Bob"))) == len(seat_files("Bob")) == 1
    back.press("f", FORGET)
    back.press("y", "The game is forgotten.")
    assert (back.finish(), records_in(home_of("Bob")), seat_files("Bob")) == (0, [], [])


def test_a_joiner_who_collects_an_ending_deletes_it(bots, bot):
    ann, bob, _code = bots(12)
    send_the_last_move_to_a_stopped_host(ann, bob)
    bob.crash()
    ann.send_signal(signal.SIGCONT)
    ann.play_to_end()
    tables = Path(os.environ["YAHTZ_TABLES"])
    assert len(list(tables.glob("*/*"))) == 1
    bot("Bob", "resume").play_to_end()
    assert list(tables.iterdir()) == []


@pytest.mark.parametrize("order", [("Ann", "Bob"), ("Bob", "Ann")])
def test_a_table_halted_by_the_last_release_resumes_and_finishes(terminal, home, order):
    shutil.copytree(SAMPLES / "home-2", home)
    for path in home.glob("tables/*.json"):
        seat = json.loads(path.read_text())
        if seat["owner"] is not None:
            path.write_text(json.dumps({**seat, "owner": os.geteuid()}))
    paths = [path for path in home.glob("games/*") if '"shared": true' in path.read_text()]
    moves = paths[0].read_text().splitlines()[1:]
    people = {}
    for name in order:
        people[name] = terminal("resume", "--player", name)
        # A table of that release has no sign until its host is back, which withdraws the offer.
        for_bob = "Waiting for Ann." if "Ann" in people else FORGET
        people[name].see(COUNT if name == "Ann" else for_bob)
    ann, bob = people["Ann"], people["Bob"]
    if order[0] == "Ann":
        ann.see("Bob is back.")
    else:
        bob.see("Ann is back.")
    play_out(ann, bob)
    for one in (ann, bob):
        one.see(AGAIN)
        one.send("n")
        assert one.finish() == 0
    first, second = (path.read_text().splitlines() for path in paths)
    assert first == second
    assert first[1 : len(moves) + 1] == moves
    assert "end" in json.loads(first[-1])
    assert not list(home.glob("tables/*"))
