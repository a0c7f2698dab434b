import errno
import random
import signal
import struct
import subprocess
from pathlib import Path
from unittest import mock

import pytest

from tests.helpers.faults import disk_with, killed_at
from tests.helpers.support import ALWAYS_STOP, SAMPLES, YAHTZ, command, play, spawn
from yahtz.files.safe import lock
from yahtz.store import top_ten as score_file
from yahtz.store.receipt import Receipt

OLD = (SAMPLES / "TOPSCORE.DAT").read_bytes()
ANN = ("--player", "Ann")
SCORES_69 = ("--dice", "11111" + "12466" * 12, *ANN)


def names(*arguments):
    return [row["name"] for row in command("scores", "--json", *arguments).json]


def test_the_file_is_created_at_the_start_and_again_after_it_is_erased(home):
    for _twice in range(2):
        play("")
        assert (home / "TOPSCORE.DAT").read_bytes() == bytes(240)
        (home / "TOPSCORE.DAT").unlink()


def test_a_file_erased_during_the_game_still_gets_the_score(home, terminal):
    game = terminal(*ANN)
    game.see("(0-5)? ")
    (home / "TOPSCORE.DAT").unlink()
    game.press("0" * 30, "TOP TEN")
    assert names() == ["Ann"]


def test_practice_stays_out_unless_a_file_is_named():
    assert "practice" in play(ALWAYS_STOP, *SCORES_69).out
    play(ALWAYS_STOP, *SCORES_69, "--scores", "mine")
    assert (names(), names("--scores", "mine")) == ([], ["Ann"])


def test_a_halted_game_scores_nothing():
    play("0\nq\ny\n", *ANN)
    assert names() == []


def test_only_the_new_entry_is_marked():
    play(ALWAYS_STOP, *SCORES_69, "--scores", "mine")
    lines = play(ALWAYS_STOP, *SCORES_69, "--scores", "mine").starting(" 1.", " 2.")
    assert [line.split() for line in lines] == [
        ["1.", "Ann", "69"],
        ["2.", "Ann", "69", "<", "new"],
    ]


@pytest.mark.slow
def test_thirty_games_that_finish_at_once_leave_the_right_ten():
    games = []
    for number in random.Random(30).sample(range(30), 30):
        faces = "11111" * (number + 1) + "12466" * 12
        line = [*YAHTZ, "--brief", "--dice", faces, "--player", f"P{number}", "--scores", "t"]
        game = subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        game.stdin.write(b"0\n" * (number + 12))
        games.append((game, number + 13))
    for game, turns in games:
        while turns:
            turns -= b" rolls: " in game.stdout.readline()
    for game, _turns in games:
        game.stdin.write(b"0\n")
    for game, _turns in games:
        game.communicate()
        assert game.returncode == 0
    table = [
        (row["name"], row["score"]) for row in command("scores", "--scores", "t", "--json").json
    ]
    assert table == [(f"P{number}", 69 + 100 * number) for number in range(29, 19, -1)]


@pytest.mark.parametrize("start", [OLD, None], ids=["existing", "first run"])
@pytest.mark.slow
def test_a_kill_at_any_point_leaves_a_whole_table(tmp_path, start):
    before = ["Zoé", "李雷", "AC/DC"] if start else []
    seen = []
    for calls in range(1, 500):
        table = tmp_path / f"table{calls}"
        if start:
            table.write_bytes(start)
        status = spawn(ALWAYS_STOP, *SCORES_69, "--scores", table, program=killed_at(calls)).status
        seen.append(names("--scores", table))
        assert seen[-1] in (before, [*before, "Ann"])
        if status != -signal.SIGKILL:
            break
    assert (status, seen[0], seen[-2]) == (0, before, [*before, "Ann"])


@pytest.mark.parametrize("room", [0, 1, 24, 80, 239])
def test_a_full_disk_leaves_the_old_table(tmp_path, room):
    table = tmp_path / "table"
    table.write_bytes(OLD)
    first_place = ("--dice", "11111" * 5 + "12466" * 12, *ANN, "--scores", table)
    result = spawn(ALWAYS_STOP, *first_place, preexec_fn=disk_with(room))
    assert (result.status, table.read_bytes()) == (0, OLD)
    assert "Final score: Ann 469" in result.lines
    assert f"Cannot write {table}" in result.err


def test_a_failed_sync_leaves_the_old_table(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "table").write_bytes(OLD)
    monkeypatch.setattr("os.fsync", fail)
    assert "No space" in play(ALWAYS_STOP, *SCORES_69, "--scores", tmp_path / "table").err
    assert (tmp_path / "table").read_bytes() == OLD


FOREIGN = {
    "short": OLD[:239],
    "long": OLD + b"\0",
    "noise": random.Random(0).randbytes(240),
    "text": b"x" * 240,
    "out of order": OLD[24:48] + OLD[:24] + OLD[48:],
    "hole": bytes(24) + OLD[:216],
    "bad date": struct.pack("<20sHH", b"Ann", 1, 0xFFFF) + bytes(216),
    "broken name": struct.pack("<20sHH", b"A\0n", 1, 0x2071) + bytes(216),
    "no name": struct.pack("<20sHH", b"", 1, 0x2071) + bytes(216),
}


@pytest.mark.parametrize("contents", FOREIGN.values(), ids=FOREIGN)
def test_a_foreign_file_is_kept_under_another_name(home, contents):
    home.mkdir()
    (home / "TOPSCORE.DAT").write_bytes(contents)
    (home / "TOPSCORE.DAT.bad").write_bytes(b"an earlier one")
    assert "is not a top-score file" in command("scores").err
    result = play(ALWAYS_STOP, *ANN)
    assert result.status == 0
    assert result.err.endswith(f"It is kept as {home}/TOPSCORE.DAT.bad1.\n")
    assert (home / "TOPSCORE.DAT.bad1").read_bytes() == contents
    assert (home / "TOPSCORE.DAT.bad").read_bytes() == b"an earlier one"
    assert names() == ["Ann"]


@pytest.mark.parametrize("path", [".", "/dev/null", "missing/table"])
def test_an_unusable_named_file_is_refused_before_play(path):
    result = play(ALWAYS_STOP, *ANN, "--scores", path)
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith(f"yahtz: Cannot write {path} (")


def test_a_lock_that_is_never_released_does_not_stop_play(home, monkeypatch):
    play("")
    monkeypatch.setattr(score_file, "LOCK_TIMEOUT", 0.01)
    with open(home / "TOPSCORE.DAT") as holder:
        assert lock(holder, 0)
        result = play(ALWAYS_STOP, *ANN)
    assert result.status == 0
    assert "Locked by another program" in result.err


def test_a_top_ten_that_cannot_be_written_is_still_shown(home, monkeypatch):
    home.mkdir()
    (home / "TOPSCORE.DAT").write_bytes(OLD)
    monkeypatch.setattr(score_file, "LOCK_TIMEOUT", 0.01)
    with open(home / "TOPSCORE.DAT") as holder:
        assert lock(holder, 0)
        assert play(ALWAYS_STOP, *ANN).starting(" 1.")[0].split()[:3] == ["1.", "Zoé", "301"]


def test_scores_in_the_data_directory_are_not_marked_as_copied_by_play_there(home):
    for _twice in range(2):
        play(ALWAYS_STOP, *ANN)
    assert [path.name for path in home.glob("TOPSCORE*")] == ["TOPSCORE.DAT"]


def test_a_reader_waits_for_a_game_that_is_writing(monkeypatch):
    with open("top", "wb", buffering=0) as writer:
        lock(writer, 0)
        monkeypatch.setattr("time.sleep", lambda seconds: (writer.write(OLD), writer.close()))
        assert len(score_file.read_entries("top")) == 3


def test_a_damaged_file_is_left_whole_if_its_copy_cannot_be_made(home, monkeypatch):
    home.mkdir()
    (home / "TOPSCORE.DAT").write_text("damaged")
    monkeypatch.setattr("os.fsync", mock.Mock(side_effect=OSError(errno.ENOSPC, "Full")))
    play("")
    assert [path.read_text() for path in home.glob("TOPSCORE*")] == ["damaged"]


def test_a_game_that_entered_just_before_a_crash_stays_entered(home):
    play("", *ANN, "--record", "game")
    for copy in ("one", "two"):
        Path(copy).write_bytes(Path("game").read_bytes())
    with mock.patch.object(Receipt, "mark_entered"):
        play(ALWAYS_STOP, "resume", "game")
    play(ALWAYS_STOP, "resume", "one")
    (home / "TOPSCORE.DAT").unlink()
    play(ALWAYS_STOP, "resume", "two")
    assert names() == []
