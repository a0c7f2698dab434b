"""A disk that fills and comes back, file systems with other rules, and paths that cannot be."""

import fcntl
import json
import os
import resource
import shutil
import signal
import stat
import sys
import time
from pathlib import Path
from unittest import mock

import pytest

from tests.helpers.reveal_games import CARD, LETTERS, progress, store_progress
from tests.helpers.support import ALWAYS_STOP, COUNT, SAMPLES, YAHTZ, command, needs, play, spawn
from yahtz.files import safe
from yahtz.reveal import progress as progress_store
from yahtz.signals import keep_trying
from yahtz.store import saved_game as record_file
from yahtz.store.top_ten import ScoreFile

ANN = ("--player", "Ann")
WITH_NO_ROOM = ["sh", "-c", 'ulimit -S -f 0; exec "$@"', "sh", *YAHTZ]


def give_room(game, room=resource.RLIM_INFINITY):
    needs(hasattr(resource, "prlimit"), "a running game's limits can be changed on Linux only")
    resource.prlimit(game.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))


def rerolls_saved():
    (game,) = command("games", "--json").json
    return Path(game["file"]).read_text().count("reroll")


@pytest.mark.parametrize("begun_full", [True, False])
@pytest.mark.parametrize("next_is_a_move", [True, False])
def test_once_there_is_room_everything_is_saved(terminal, begun_full, next_is_a_move):
    game = terminal(*ANN, program=WITH_NO_ROOM if begun_full else YAHTZ)
    game.see(COUNT)
    give_room(game, 0)
    game.press("214", COUNT)
    give_room(game)
    game.press(*(("214", COUNT) if next_is_a_move else ("qy", "It is saved")))
    assert rerolls_saved() == 1 + next_is_a_move


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_is_an_exit_too(terminal, number):
    game = terminal(*ANN, program=WITH_NO_ROOM)
    game.see(COUNT)
    game.press("214", COUNT)
    give_room(game)
    game.kill(number)
    game.finish()
    assert (game.signalstatus, rerolls_saved()) == (number, 1)


def test_if_there_never_is_the_halt_says_so(terminal):
    game = terminal(*ANN, program=WITH_NO_ROOM)
    game.press("214qy", "The game is not saved")
    assert game.finish() == 0
    assert "It is saved" not in game.everything


def test_reveal_saves_its_progress_at_the_exit(terminal, home):
    game = terminal("reveal", *ANN, "--brief", program=WITH_NO_ROOM)
    game.press("y1" + LETTERS, "Final score")
    status = game.see("library")
    give_room(game)
    game.send("0y")
    game.finish()
    assert f"Progress: level 1, {progress(home)['percent']}%" in status
    assert command("games", "--json").json[0]["finished"]


def test_reveal_takes_in_a_game_that_its_progress_missed(monkeypatch, home):
    def refuse(*arguments, **settings):
        raise OSError(28, "No space left on device")

    store_progress(home, level=3)
    with monkeypatch.context() as full:
        full.setattr(progress_store, "write_document", refuse)
        told = play(f"1\n{CARD}1\n{CARD}", "reveal", *ANN).starting("Progress")[-1]
    play("", "reveal")
    assert told == "Progress: level {level}, {percent}%".format_map(progress(home))
    assert not list(home.glob("*.ahead"))


@pytest.mark.parametrize("damage", [bytes(300), b"{}\n{}\n", b'{"end": 1}\n{"end": 1}\n'])
def test_a_damaged_record_hides_no_other(home, damage):
    play(ALWAYS_STOP, *ANN)
    play("", *ANN)
    (home / "games/20990101-000000-gffffff.jsonl").write_bytes(damage)
    assert "Ann scored" in command("review").out
    result = play(ALWAYS_STOP, "resume")
    assert result.status == 0
    assert "left out" in command("games").err


def test_a_new_name_is_synced_in_its_directory(monkeypatch, tmp_path):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda opened: synced.append(os.fstat(opened).st_mode))
    safe.replace_whole(str(tmp_path / "a"), b"a")
    safe.create_whole(str(tmp_path / "b"), b"b")
    record_file.RecordFile.create(str(tmp_path / "c"), "c").close()
    assert list(map(stat.S_ISDIR, synced)) == [False, True] * 3


@pytest.mark.slow
def test_endless_sixes_leave_a_record_that_opens():
    Path("sixes").write_text("6" * 120_000)
    result = play("0\n" * 25_000, *ANN, "--brief", "--dice", "@sixes", "--record", "long")
    assert "have run out" in result.err
    assert command("replay", "long", "--brief").out.count("Ann scores") == 20_000


def test_a_record_is_never_written_past_what_can_be_read(monkeypatch):
    monkeypatch.setattr(record_file, "LARGEST_RECORD", 600)
    assert "reached its limit" in play("1\n1\nundo\n" * 50, *ANN, "--record", "long").err
    assert os.path.getsize("long") < 600
    assert command("replay", "long").status == 0


@pytest.mark.parametrize("flags", [(), ("--line",)])
def test_a_move_is_saved_while_the_prompt_waits(terminal, flags):
    game = terminal(*ANN, *flags)
    game.see(COUNT)
    give_room(game, 1)
    game.press("2\r14\r", "Cannot save")
    game.see(COUNT)
    time.sleep(0.1)
    give_room(game)
    assert keep_trying(lambda: rerolls_saved() == 1, seconds=10)


def test_locks_suit_nfs_and_smb(monkeypatch):
    real_flock, real_open, locked = fcntl.flock, os.open, {}

    def flock(descriptor, how):
        writable = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE != os.O_RDONLY
        assert writable or how & fcntl.LOCK_SH
        real_flock(descriptor, how)

    def open_unless_locked(path, flags, mode=0o777):
        descriptor = real_open(path, flags, mode)
        if str(path).endswith(".jsonl"):
            locked[path] = True
            real_flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
            real_flock(descriptor, fcntl.LOCK_UN)
        return descriptor

    monkeypatch.setattr(fcntl, "flock", flock)
    monkeypatch.setattr(os, "open", open_unless_locked)
    play("", *ANN)
    for result in (command("games"), play(ALWAYS_STOP, "resume"), command("scores")):
        assert (result.status, result.err) == (0, "")
    assert locked


@pytest.mark.parametrize("cache", ["uv/archive-v0", ".cache/pipx", "tagged"])
def test_a_top_ten_in_a_cache_moves_to_the_data_directory(monkeypatch, home, cache):
    old, new = (home.parent / cache / name / "bin" for name in ("old", "new"))
    for programs in (old, new):
        programs.mkdir(parents=True)
    (home.parent / "tagged").mkdir(exist_ok=True)
    (home.parent / "tagged/CACHEDIR.TAG").touch()
    shutil.copy(SAMPLES / "TOPSCORE.DAT", old)
    monkeypatch.delenv("YAHTZ_HOME")
    monkeypatch.setattr(sys, "argv", [str(new / "yahtz")])
    assert play(ALWAYS_STOP, *ANN).err == ""
    assert not list(new.iterdir())
    shutil.rmtree(old.parent)
    assert len(command("scores", "--json").json) == 4


def test_the_data_directory_is_private_and_never_a_tilde(monkeypatch, home):
    monkeypatch.setenv("YAHTZ_HOME", "~/mine")
    play("", *ANN)
    assert stat.S_IMODE(os.stat("mine").st_mode) == 0o700
    monkeypatch.setattr(os.path, "expanduser", str)
    result = play(ALWAYS_STOP, *ANN)
    assert (result.status, "no home directory" in result.err) == (0, True)
    assert not os.path.exists("~")


@pytest.mark.parametrize("arguments", ["--help", "--version", "help", "library", "manual", ""])
def test_output_to_a_full_device(arguments):
    needs(os.path.exists("/dev/full"), "there is no /dev/full")
    result = spawn("", *arguments.split(), program=["sh", "-c", '"$@" >/dev/full', "sh", *YAHTZ])
    assert result == (1, "", "yahtz: Cannot write the output (No space left on device).\n")


def test_a_stored_path_that_the_locale_cannot_spell(home):
    store_progress(home, library="/李.syi", game="李.jsonl")
    (home / "libraries.json").write_text(
        json.dumps({"format": "yahtz-libraries", "version": 1, "paths": ["/李.syi"]})
    )
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = spawn("6\nq\n3\n", "reveal", env=ascii_only)
    assert (result.status, "built-in pictures stand in" in result.err) == (0, True)


@pytest.mark.parametrize(
    "arguments", ["--record x", "--scores x", "host --record x", "reveal", "library build . -o x"]
)
def test_a_relative_path_in_a_deleted_directory(arguments, tmp_path):
    os.chdir(tmp_path)
    tmp_path.rmdir()
    result = play("6\nx.syi\nq\n", *arguments.split())
    assert "working directory is gone" in result.err


def test_a_fifo_in_place_of_a_file_hangs_nothing(home):
    home.mkdir()
    for name in ("reveal.lock", "last-game", "libraries.json"):
        os.mkfifo(home / name)
    assert spawn("6\nq\n", "reveal").status == 0


def test_a_mac_is_asked_to_flush_its_drive(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda opened, request: calls.append(request))
    safe.replace_whole(str(tmp_path / "a"), b"a", durable=False)
    assert calls == []
    safe.replace_whole(str(tmp_path / "a"), b"a")
    assert calls == [51, 51]


def test_running_out_of_memory_is_said(monkeypatch):
    play(ALWAYS_STOP, *ANN)
    monkeypatch.setattr("yahtz.record.Record.add", mock.Mock(side_effect=MemoryError))
    assert command("replay")[::2] == (1, "yahtz: There is not enough memory for that.\n")


def test_a_score_that_a_full_disk_refused_is_entered_at_the_exit(monkeypatch):
    real_write, failures = ScoreFile.write, [OSError(28, "No space left on device")]

    def write(file, ranking):
        if failures:
            raise failures.pop()
        real_write(file, ranking)

    monkeypatch.setattr(ScoreFile, "write", write)
    assert "No space left" in play(ALWAYS_STOP, *ANN).err
    assert [row["name"] for row in command("scores", "--json").json] == ["Ann"]
    assert command("games", "--json").json[0]["finished"]
