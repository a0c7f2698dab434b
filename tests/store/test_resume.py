import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tests.helpers.faults import disk_with, killed_at
from tests.helpers.ordinary_user import play_as_user
from tests.helpers.support import ALWAYS_STOP, COUNT, YAHTZ, command, play, spawn, statements

ANN = ("--player", "Ann")
TWO = ("--seed", "7", "--player", "Ann", "--player", "Bob", "--brief")
REMINDER = "Your last game is unfinished."


def games():
    return command("games", "--json").json


def top_ten():
    return [(row["name"], row["score"]) for row in command("scores", "--json").json]


@pytest.mark.parametrize("ending", ["\x03", "\x04", "\x1by", signal.SIGHUP, signal.SIGTERM])
def test_every_way_out_comes_back_to_the_same_point(terminal, ending):
    game = terminal(*TWO)
    game.see(COUNT)
    game.press("0", COUNT)
    before = game.press("214", COUNT)
    game.send(ending) if isinstance(ending, str) else game.kill(ending)
    game.finish()
    after = terminal("resume", "--brief").see(COUNT)
    assert after[after.index("Bob rolls") :] == before[before.index("Bob rolls") :]
    assert "Rolls left 1" in after


def test_a_copy_of_a_record_neither_shows_the_dice_to_come_nor_counts_twice():
    assert "yahtz resume" in play("0\n", *ANN).lines[-1]
    shutil.copy(games()[0]["file"], "copy")
    first, second = (play("5\na\n" * 60, "resume", *where) for where in ([], ["copy"]))
    assert statements(first.out)[0] == statements(second.out)[0]
    assert statements(first.out) != statements(second.out)
    assert len(top_ten()) == 1
    assert "was finished before" in second.out
    assert command("stats", "--json").json[0]["games"] == 1


def test_listed_dice_go_on_where_they_stopped():
    play("2\n12\n", "--dice", "11234 56 6", *ANN, "--record", "r")
    assert statements(play("1\n5\n", "resume", "r").out)[:2] == [
        "Ann rolls: 5 6 2 3 4",
        "Ann rolls: 5 6 2 3 6",
    ]


def test_a_game_whose_dice_ran_out_is_not_offered_and_hides_no_other(terminal):
    play("", "--player", "Bob")
    dead = terminal("--dice", "33456", *ANN)
    dead.see(COUNT)
    dead.send("0")
    assert dead.finish() == 1
    assert "It is saved" not in dead.everything
    assert REMINDER not in terminal().see("(1 or 2)? ")
    assert play(ALWAYS_STOP, "resume").starting("Final score: Bob")


def test_the_title_mentions_an_unfinished_game_only_at_a_terminal(terminal):
    assert REMINDER not in terminal().see("(1 or 2)? ")
    play("0\n", *ANN)
    title = terminal().see("(1 or 2)? ")
    assert f"{REMINDER} To go on with it: yahtz resume {games()[0]['handle']}\n" in title
    assert REMINDER not in play("").out
    play(ALWAYS_STOP, "resume")
    assert REMINDER not in terminal().see("(1 or 2)? ")


def test_games_played_at_once_keep_their_own_records():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    children = [subprocess.Popen([*YAHTZ, "--player", f"P{n}"], **pipes) for n in range(8)]
    for child in children:
        child.stdin.write("2\n14\n" * 60)
        child.stdin.flush()
    played = sorted(statements(child.communicate()[0]) for child in children)
    assert sorted(statements(command("replay", one["handle"]).out) for one in games()) == played


@pytest.mark.slow
def test_a_crash_around_the_last_move_enters_the_score_exactly_once(home, tmp_path):
    # An older twin of the entry must not be taken for the entry itself.
    faces = ("--dice", "12466" * 13, *ANN, "--scores", home / "TOPSCORE.DAT")
    play(ALWAYS_STOP, *faces)
    play("0\n" * 12, *faces, "--record", home / "r")
    shutil.copytree(home, tmp_path / "before")
    for calls in range(1, 100):
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "before", home)
        status = spawn("0\n", "resume", home / "r", program=killed_at(calls)).status
        play("0\n", "resume", home / "r")
        play("0\n", "resume", shutil.copy(tmp_path / "before/r", "copy"))
        assert top_ten() == [("Ann", 19)] * 2
        if status == 0:
            break
    assert calls > 6


def test_a_finished_game_is_not_resumed():
    play(ALWAYS_STOP, *ANN, "--record", "r")
    assert "is finished" in command("resume", "r").err
    assert "no unfinished game" in command("resume").err
    assert len(top_ten()) == 1


def test_piped_practice_leaves_nothing_behind(home):
    play("0\n", *TWO)
    play(ALWAYS_STOP, *TWO, "--record", "r")
    assert [path.name for path in home.iterdir()] == ["TOPSCORE.DAT"]


def test_a_named_record_is_found_by_resume_and_outlives_its_file():
    play("0\n", *ANN, "--record", "r")
    play("0\n", "resume", "r")
    assert [one["file"] for one in games()] == [str(Path("r").resolve())]
    played = play(ALWAYS_STOP, "resume").starting("Final")
    Path("r").unlink()
    assert command("replay").starting("Final") == played
    assert len(games()) == 1


@pytest.mark.parametrize(
    ("path", "message"), [("r", "already exists"), (".", "already exists"), ("a/b", "not exist")]
)
def test_record_overwrites_nothing(path, message):
    Path("r").write_text("precious")
    result = play(ALWAYS_STOP, *ANN, "--record", path)
    assert (result.status, result.out, Path("r").read_text()) == (1, "", "precious")
    assert message in result.err


def test_a_record_cannot_aim_the_top_scores_at_another_file():
    play("0\n", *TWO, "--scores", "table", "--record", "r")
    Path("table").write_text("precious")
    assert "no longer at" in play(ALWAYS_STOP, "resume", "r").err
    assert Path("table").read_text() == "precious"


@pytest.mark.parametrize("room", [240, 500])
def test_a_full_disk_is_mentioned_once_and_play_goes_on(room):
    result = spawn(ALWAYS_STOP, "--player", "A" * 40, preexec_fn=disk_with(room))
    assert (result.status, result.err.count("\n")) == (0, 1)
    assert "Cannot save to" in result.err
    play(ALWAYS_STOP, "resume")
    assert len(top_ten()) == 1


def test_a_read_only_home_is_mentioned_once_and_play_goes_on(host):
    (host / "home").chmod(0o555)
    result = play_as_user(ALWAYS_STOP, host / "bin/yahtz", host / "home", *ANN)
    assert (result.status, result.err.count("\n")) == (0, 1)
    assert "Cannot save to" in result.err
    assert (host / "bin/TOPSCORE.DAT").read_bytes().startswith(b"Ann")
