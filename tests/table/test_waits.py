"""Every wait says who, why and the way out, and each way out works."""

import os
import signal
import stat
from pathlib import Path

import pytest

from tests.helpers.support import COUNT, YAHTZ
from tests.helpers.tables import AGAIN, FORGET, code_of, home_of, records_in, run_as, seat_files

pytestmark = pytest.mark.slow

STAND_IN = "Let a computer play for Bob (y/N)? "


def reason(person, name):
    """Waits for the wait for `name`, and returns the words in brackets that explain it."""
    person.see(f"Waiting for {name}.")
    return " ".join(person.see(".)").split())


def handle_of(name):
    (game,) = run_as(name, "games", "--json").json
    return game["handle"]


def test_the_lobby_counts_the_seats_and_the_host_may_start_early(person):
    ann = person("Ann", "host", "--player", "Ann", "--wait-for", "3", "--rules", "standard")
    code = code_of(ann)
    ann.see("1 of 4 seated.")
    assert "S starts" not in ann.press("s?", "until it is your turn")
    bob = person("Bob", "join", code, "--player", "Bob")
    for one in (ann, bob):
        one.see("Ann's table, standard rules: 2 of 4 seated.")
    ann.see("S starts")
    assert "S starts" not in bob.press("s?", "until it is your turn")
    assert not records_in(home_of("Ann"))
    ann.press("s", COUNT)
    bob.see("Waiting for Ann.")
    (game,) = run_as("Bob", "games", "--json").json
    assert [one["name"] for one in game["players"]] == ["Ann", "Bob"]
    assert "is full" in run_as("Cy", "join", code, "--player", "Cy").err


def test_leaving_the_lobby_frees_the_seat(person):
    ann = person("Ann", "host", "--player", "Ann", "--wait-for", "2")
    bob = person("Bob", "join", code_of(ann), "--player", "Bob")
    for one in (ann, bob):
        one.see("2 of 3 seated.")
    bob.send("qy")
    assert bob.finish() == 0
    ann.see("1 of 3 seated.")
    assert seat_files("Bob") == []


def test_the_wait_says_whether_the_player_is_thinking_or_gone(table, person):
    ann, bob, code = table("--seed", "7")
    watcher = person("Cy", "join", code, "--watch")
    assert "Ann is thinking." in reason(watcher, "Ann")
    ann.send("0")
    assert "Bob is thinking. C lets a computer play" in reason(ann, "Bob")
    assert "Bob is thinking." in reason(watcher, "Bob")
    bob.kill(signal.SIGKILL)
    assert "Bob is gone. C lets a computer play" in reason(ann, "Bob")
    assert "Bob is gone." in (words := reason(watcher, "Bob")) and "computer" not in words
    person("Bob", "resume")
    for one in (ann, watcher):
        assert "Bob is thinking." in reason(one, "Bob")


def test_a_bot_is_told_whether_the_player_is_there(bot):
    ann = bot("Ann", "host", "--rules", "standard")
    code = ann.until("table")["code"]
    assert ann.until("lobby") == {
        "event": "lobby",
        "host": "Ann",
        "rules": "standard",
        "seated": 1,
        "seats": 2,
    }
    bob = bot("Bob", "join", code)
    ann.take_turn()
    assert ann.until("waiting", name="Bob")["here"] is True
    bob.crash()
    assert ann.until("waiting", name="Bob")["here"] is False


def test_a_computer_plays_only_once_the_host_confirms(table):
    ann, bob, _code = table("--seed", "7")
    bob.press("cy?", "until it is your turn")
    ann.press("0", "Waiting for Bob.")
    bob.see(COUNT)
    assert "top ten" in ann.press("c", STAND_IN)
    ann.press("n?", "until it is your turn")
    bob.press("214", COUNT)
    assert "A computer plays" not in ann.see("Bob rerolls dice 1 4.")


def test_a_player_who_returns_gets_the_seat_back_from_the_computer(table, person):
    ann, bob, _code = table("--seed", "7")
    ann.press("0", "Waiting for Bob.")
    bob.kill(signal.SIGKILL)
    ann.see("Bob is gone.")
    ann.press("c", STAND_IN)
    assert "A computer plays for Bob." in ann.press("y", COUNT).splitlines()
    assert "Waiting" not in ann.press("0", COUNT)
    bob = person("Bob", "resume")
    bob.see("Waiting for Ann.")
    ann.press("0", "Bob takes the seat back.")
    bob.see(f"Bob, {COUNT}")
    bob.send("214")
    ann.see("Bob rerolls dice 1 4.")


def test_a_player_who_stayed_takes_the_seat_back_with_b(table):
    ann, bob, _code = table("--seed", "7")
    ann.press("0", "Waiting for Bob.")
    bob.see(COUNT)
    ann.press("c", STAND_IN)
    ann.press("y", COUNT)
    bob.see("A computer plays for Bob.")
    assert "B takes your seat back" in reason(bob, "Ann")
    assert "Waiting" not in ann.press("0", COUNT)
    bob.see("Waiting for Ann.")
    bob.press("b", "yours again")
    # The request is sent before Bob's next key is read.
    bob.press("?", "until it is your turn")
    ann.press("i", "Subtotal")
    ann.press("0", "Bob takes the seat back.")
    assert "Bob takes the seat back." in bob.see(f"Bob, {COUNT}")


def test_a_seat_that_a_computer_played_stays_out_of_the_top_ten_and_stats(table, person):
    # Fixed dice would keep everyone out of the stats.
    scores = ("--scores", "top")
    ann, bob, _code = table(*scores, joining=scores)
    bob.kill(signal.SIGKILL)
    ann.see("Bob has left.")
    ann.press("i", "Subtotal")
    while (seen := ann.expect_exact([COUNT, "Waiting for Bob.", AGAIN])) != 2:
        if seen == 1:
            ann.press("c", STAND_IN)
        ann.send("y" if seen == 1 else "0")
    bob = person("Bob", "resume")
    bob.see("A computer played for Bob, who stays out of the top ten.")
    assert bob.finish() == 0
    assert [row["name"] for row in run_as("Bob", "scores", *scores, "--json").json] == ["Ann"]
    for name in ("Ann", "Bob"):
        assert [row["name"] for row in run_as(name, "stats", "--json").json] == ["Ann"]


def test_f_forgets_a_game_whose_host_is_gone(table):
    ann, bob, _code = table()
    ann.kill(signal.SIGKILL)
    bob.see("Ann has left.")
    words = reason(bob, "Ann")
    assert words.startswith("(Play goes on by itself when the host returns. F forgets this game.")
    bob.press("f", FORGET)
    bob.press("n?", "until it is your turn")
    assert records_in(home_of("Bob"))
    bob.press("f", FORGET)
    bob.press("y", "The game is forgotten.")
    assert bob.finish() == 0
    assert "resume" not in bob.before
    assert run_as("Bob", "games", "--json").json == seat_files("Bob") == []


def test_the_question_about_forgetting_is_withdrawn_when_the_host_returns(table, person):
    ann, bob, _code = table()
    ann.kill(signal.SIGKILL)
    bob.see("F forgets")
    bob.press("f", FORGET)
    person("Ann", "resume")
    bob.see("Ann is thinking.")
    bob.press("y?", "until it is your turn")
    assert records_in(home_of("Bob"))


def test_a_watcher_waits_only_for_a_host_who_can_return(table, person):
    ann, _bob, code = table()
    watcher = person("Cy", "join", code, "--watch")
    watcher.see("Waiting for Ann.")
    ann.kill(signal.SIGKILL)
    watcher.see("when the host returns")
    ann = person("Ann", "resume")
    watcher.see("Ann is back.")
    ann.kill(signal.SIGKILL)
    ann.finish()
    assert run_as("Ann", "games", "--forget", handle_of("Ann")).status == 0
    watcher.see("The host has closed the table.")
    watcher.finish()


def test_games_forget_asks_first_at_a_terminal(table, person):
    _ann, bob, _code = table()
    handle = handle_of("Bob")
    assert run_as("Bob", "games", "--forget", handle).status == 1
    bob.send("qy")
    bob.finish()
    for key, games_left in (("n", 1), ("y", 0)):
        asking = person("Bob", "games", "--forget", handle)
        assert "Ann 0, Bob 0" in asking.see(FORGET)
        asking.send(key)
        assert asking.finish() == 0
        assert len(records_in(home_of("Bob"))) == len(seat_files("Bob")) == games_left
    assert "no unfinished game" in run_as("Bob", "resume").err


def test_a_host_who_forgets_releases_joiners_who_wait_or_come_later(person, bot):
    ann = bot("Ann", "host", "--wait-for", "2")
    code = ann.until("table")["code"]
    bob, cy = person("Bob", "join", code, "--player", "Bob"), bot("Cy", "join", code)
    bob.see("Waiting for Ann.")
    cy.until("start")
    cy.crash()
    ann.crash()
    bob.see("Ann has left.")
    handle = handle_of("Ann")
    assert run_as("Ann", "games", "--forget", handle, "--json").json == {"forgotten": handle}
    bob.see("The host has closed the table.")
    bob.finish()
    assert "closed the table" in bot("Cy", "resume").until("error")["reason"]
    assert seat_files("Ann") == seat_files("Bob") == seat_files("Cy") == []


def test_a_table_that_never_began_can_be_forgotten(bot):
    ann = bot("Ann", "host")
    ann.until("table")
    ann.crash()
    assert run_as("Ann", "games", "--forget", handle_of("Ann")).status == 0
    assert run_as("Ann", "games", "--json").json == seat_files("Ann") == []


def test_a_bot_that_cannot_join_gets_an_error_event(bot):
    ann = bot("Ann", "host")
    code = ann.until("table")["code"]
    bot("Bob", "join", code).until("start")
    for typed, why in ((code, "is full"), ("AAAAAAAA", "No table here")):
        late = bot("Cy", "join", typed)
        assert why in late.until("error")["reason"]
        assert (late.finish(), len(late.events), late.stdout.read()) == (1, 1, "")
        assert why in late.stderr.read()


def test_a_nested_tables_folder_is_open_to_all_under_a_strict_umask(person, monkeypatch):
    folder = Path(os.environ["HOME"], "one", "two", "tables")
    monkeypatch.setenv("YAHTZ_TABLES", str(folder))
    strict = ["sh", "-c", 'umask 077; exec "$@"', "sh", *YAHTZ]
    ann = person("Ann", "host", "--player", "Ann", program=strict)
    code = code_of(ann)
    (socket,) = filter(Path.is_socket, folder.iterdir())
    paths = (folder.parent.parent, folder.parent, folder, socket)
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o755, 0o755, 0o1777, 0o666]
    person("Bob", "join", code, "--player", "Bob").see("Waiting for Ann.")
