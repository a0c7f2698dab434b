"""Nothing that is someone else's is deleted, moved or written over."""

import os
import shutil
from pathlib import Path

import pytest

from tests.helpers.support import ALWAYS_STOP, COUNT, SAMPLES, command, play
from tests.helpers.tables import finish_game

ANN = ("--player", "Ann")
DRAFT = ".yahtz-draft-0123456789abcdef.tmp"


def test_only_our_own_drafts_are_cleared():
    theirs = ["accounts.20261231.tmp", "a.20261231.tmp", DRAFT + ".txt", "my" + DRAFT]
    for name in (*theirs, DRAFT):
        Path(name).write_text("figures")
    play("", *ANN, "--record", "a")
    play("", "resume", "a")
    assert sorted(os.listdir()) == sorted([*theirs, "a", "yahtz"])


def test_the_picture_game_clears_only_its_own_marks(home):
    home.mkdir()
    (home / "plans.ahead").write_text("mine")
    play("1\nAnn\na\n", "reveal")
    assert (home / "plans.ahead").read_text() == "mine"


def test_scores_does_not_take_a_file_of_another_kind():
    Path("notes").write_text("mine")
    result = play(ALWAYS_STOP, *ANN, "--scores", "notes")
    assert result == (1, "", "yahtz: notes is not a top-score file, and is left as it is.\n")
    assert (Path("notes").read_text(), list(Path().glob("notes.*"))) == ("mine", [])


def test_scores_takes_an_empty_file():
    Path("new").touch()
    assert command("scores", "--scores", "new", "--json").json == []
    assert play(ALWAYS_STOP, *ANN, "--scores", "new").err == ""
    assert not list(Path().glob("new.*"))
    assert command("scores", "--scores", "new", "--json").json[0]["name"] == "Ann"


def test_a_record_cannot_lead_a_score_into_an_empty_file():
    play("", *ANN, "--scores", "top")
    Path("top").write_text("")
    assert "no longer at" in play(ALWAYS_STOP, "resume").err
    assert Path("top").read_text() == ""


def write_caches():
    """Run the commands that write last-game, grades.json and libraries.json."""
    assert play(ALWAYS_STOP, *ANN).err == command("stats").err == ""
    assert play(f"6\n{SAMPLES / 'library-1.syi'}\n", "reveal", *ANN).status == 0


@pytest.mark.parametrize("name", ["grades.json", "last-game", "libraries.json"])
@pytest.mark.parametrize("theirs", ['{"Ann": "A+"}', "chess, 1-0\n"])
def test_a_file_with_the_name_of_a_cache_is_left(home, name, theirs):
    home.mkdir()
    (home / name).write_text(theirs)
    write_caches()
    assert (home / name).read_text() == theirs


@pytest.mark.parametrize("name", ["grades.json", "last-game", "libraries.json"])
def test_a_cache_that_a_power_cut_blanked_is_written_again(home, name):
    home.mkdir()
    (home / name).write_bytes(bytes(50))
    write_caches()
    assert b"\0" not in (home / name).read_bytes()


def test_our_own_list_of_libraries_grows():
    for name in ("one.syi", "two.syi", "three.syi"):
        Path("elsewhere").mkdir(exist_ok=True)
        play(f"6\n{shutil.copy(SAMPLES / 'library-1.syi', f'elsewhere/{name}')}\n", "reveal", *ANN)
    listed = play("6\n", "reveal", *ANN).out
    assert "one.syi" in listed and "two.syi" in listed


def test_a_correction_spares_a_file_that_has_taken_the_records_name(terminal):
    sheet = terminal(*ANN, "--real-dice", "--record", "a")
    sheet.press("66612 0\r", "scores 21")
    os.rename("a", "b")
    Path("a").write_text("mine")
    sheet.press("fix Ann 1 66611\r", "Another file has taken its name")
    assert Path("a").read_text() == "mine"


@pytest.mark.slow
def test_a_table_spares_a_game_that_has_taken_its_records_name(bot, terminal):
    ann = bot("Ann", "host")
    code = ann.until("table")["code"]
    bob = bot("Bob", "join", code, "--record", "a")
    bob.until("start")
    bob.crash()
    os.unlink("a")
    terminal(*ANN, "--record", "a").see(COUNT)
    solo = Path("a").read_text()
    finish_game(ann, bob := bot("Bob", "join", code))
    assert "already exists, so this game's record goes to the history" in bob.stderr.read()
    assert Path("a").read_text() == solo
