import hashlib
import signal

import click
import pytest

from tests.helpers.support import ALWAYS_STOP, COUNT, command, play
from tests.helpers.tables import code_of
from yahtz.cli import main, reports
from yahtz.dice import SystemDice

CHOICE = "Your choice (0-9, A or Q)? "


@pytest.fixture
def ask(monkeypatch):
    """Runs a guest's SSH command."""

    def run(name, asked, script=""):
        monkeypatch.setenv("SSH_ORIGINAL_COMMAND", asked)
        return play(script, "guest", name)

    return run


def test_guests_have_their_own_games_and_one_top_ten(ask, home):
    assert ask("Ann", "yahtz --player Ann", ALWAYS_STOP).status == 0
    assert ask("../Bob", "--player 'Bob B'", ALWAYS_STOP).status == 0
    ask("Ann", "--player Ann")
    assert [len(ask(name, "games --json").json) for name in ("Ann", "../Bob", "Cy")] == [2, 1, 0]
    assert "no unfinished game" in ask("../Bob", "resume").err
    assert {row["name"] for row in ask("Cy", "scores --json").json} == {"Ann"}
    assert len(list(home.glob("guests/*"))) == 2
    assert command("games", "--json").json == []


@pytest.mark.parametrize(
    "asked",
    [
        *("sh", "yahtz; sh", "'", "x" * 5000, "guest Bob", "library show", "help library"),
        *("--record x", "--record=x", "--scores x scores", "reveal --scores x", "--dice @x"),
        *("--dice=@x host", "join A --record x", "resume --scores x", "again --dice @x"),
    ],
    ids=lambda asked: asked[:20],
)
def test_a_guest_reaches_no_shell_and_no_file(ask, asked, home):
    (home.parent / "x").write_text("12345")
    result = ask("Ann", asked, ALWAYS_STOP)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert (home.parent / "x").read_text() == "12345"


@pytest.mark.parametrize("name", ["replay", "review", "resume"])
def test_a_guest_cannot_name_a_record(ask, name):
    play(ALWAYS_STOP, "--player", "Owner", "--record", "kept")
    assert "There is no game 'kept'" in ask("Ann", f"{name} kept").err


def test_a_guest_has_no_pager_and_no_library_file(ask, terminal):
    shown = terminal("guest", "Ann", SSH_ORIGINAL_COMMAND="manual coach", PAGER="echo paged")
    shown.see("THE COACH")
    assert "built-in pictures" in ask("Ann", "reveal", "6\n").out
    assert "--record" not in ask("Ann", "--help").out


def test_the_menu_plays_halts_resumes_and_reviews(monkeypatch):
    # Dice that never show five alike, so that the game has 13 turns.
    monkeypatch.setattr(SystemDice, "faces", lambda self, positions, *_: positions)
    result = play("x\n1\nq\ny\n7\n" + "0\n" * 13 + "8\n9\n0\n1\n4\nq\nq\n", "guest", "Ann")
    for expected in ("Please choose", "with it: 7 in the menu", "Ann scored", "Ann, classic"):
        assert expected in result.out
    assert "yahtz " not in result.out
    assert (result.status, result.err) == (0, "")


def test_guests_meet_at_a_table_through_their_menus(terminal):
    ann, bob = terminal("guest", "Ann"), terminal("guest", "Bob")
    ann.see(CHOICE)
    ann.send("521")
    bob.see(CHOICE)
    bob.press("6", "code? ")
    bob.press(code_of(ann) + "\r", "Waiting for Ann.")
    ann.see(COUNT)
    bob.press("qy", CHOICE)
    ann.see("Bob has left.")
    bob.send("7")
    ann.see("Bob is back.")


def test_a_new_option_or_command_is_closed_to_guests_until_it_is_listed(ask, monkeypatch):
    @click.command()
    @click.option("--export")
    def scores(export):
        print("exported to", export)

    monkeypatch.setattr(reports, "scores", scores)
    monkeypatch.setattr(reports, "backup", scores, raising=False)
    monkeypatch.setitem(main.COMMAND_MODULES, "backup", "reports")
    assert command("backup", "--export", "x").out == "exported to x\n"
    assert ask("Ann", "scores").out == "exported to None\n"
    assert "--export" not in ask("Ann", "scores --help").out
    for asked in ("scores --export x", "backup"):
        assert ask("Ann", asked)[:2] == (2, "")


def test_a_guest_is_shown_only_what_they_may_use(ask):
    shown = ask("Ann", "--help").out
    assert shown.startswith("Usage: ssh -t ")
    assert ("  resume " in shown, "  library " in shown) == (True, False)
    assert command("--help").out.startswith("Usage: yahtz ")
    assert "  library " in command("--help").out


def test_a_guest_names_games_by_their_handles(ask):
    for name in ("Ann", "Bob", "Cy"):
        ask("Ann", f"--player {name}")
    for game in ask("Ann", "games --json").json:
        assert f"{game['players'][0]['name']} rolls" in ask("Ann", f"replay {game['handle']}").out
    assert "no game" in ask("Ann", "replay g").err


def test_a_guests_folder_keeps_the_name_that_it_was_released_with(ask, home):
    ask("Zoé B", "--player Zoé")
    digest = hashlib.sha256("Zoé B".encode()).hexdigest()[:12]
    assert [folder.name for folder in home.glob("guests/*")] == [f"ZoB-{digest}"]


def test_a_guest_enters_the_top_ten_only_under_their_own_name(ask):
    result = ask("Ann", "--player ann --player Ann --player Bob", ALWAYS_STOP)
    assert "only under your own name, Ann." in result.out
    assert {row["name"] for row in ask("Ann", "scores --json").json} == {"ann", "Ann (2)"}


def test_the_result_stays_in_view_and_ctrl_c_comes_back_to_the_menu(terminal):
    menu = terminal("guest", "Ann")
    menu.see(CHOICE)
    menu.press("1", COUNT)
    assert "Play the classic game" not in menu.press("\x03", CHOICE)
    assert "Play the classic game" in menu.press("?", CHOICE)


def test_a_guest_forgets_a_game_from_the_menu(ask, monkeypatch):
    ask("Ann", "--player Ann")
    (game,) = ask("Ann", "games --json").json
    assert "no game" in ask("Bob", f"games --forget {game['handle']}").err
    assert "The game is forgotten." in ask("Ann", "", f"g\nf\n{game['handle']}\n").lines
    assert ask("Ann", "games --json").json == []


@pytest.mark.parametrize("who", ["Ann", "Bob"])
def test_a_returning_guest_is_told_that_a_friend_is_waiting(terminal, who):
    guests = {"Ann": terminal("guest", "Ann", SSH_ORIGINAL_COMMAND="host --player Ann")}
    joining = f"join {code_of(guests['Ann'])} --player Bob"
    guests["Bob"] = terminal("guest", "Bob", SSH_ORIGINAL_COMMAND=joining)
    guests["Bob"].see("Waiting for Ann.")
    guests["Ann"].see(COUNT)
    leaver = guests.pop(who)
    leaver.send("qy")
    leaver.finish()
    (friend,) = guests.values()
    back = terminal("guest", who)
    assert "A friend is waiting" in back.see(CHOICE)
    back.send("t")
    friend.see(f"{who} is back.")
    for one in (back, friend):
        one.kill(signal.SIGKILL)
        one.finish()
    assert "A friend is waiting" not in terminal("guest", who).see(CHOICE)


def test_a_guest_is_never_shown_the_servers_paths(ask, home):
    ask("Ann", "--player Ann", ALWAYS_STOP)
    (record,) = home.glob("guests/*/games/*")
    finished = ask("Ann", f"resume {record.stem.rpartition('-')[2]}")
    record.write_text("junk")
    for result in (finished, ask("Ann", "games"), ask("Ann", "replay")):
        assert result.err
        assert "/" not in result.err
