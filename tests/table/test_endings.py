"""The finished records that a host leaves for joiners who were away."""

import errno
import json
import os
import shutil
import stat
import time
from pathlib import Path
from unittest import mock

import pytest

from tests.helpers.support import SAMPLES, command
from yahtz.game import SideAction
from yahtz.store.record_format import read_record_file, record_text
from yahtz.table import endings
from yahtz.table.endings import SECONDS_KEPT, Ending, find_ending, leave_ending, remove_ending

KEY, OTHER_KEY = "ab" * 16, "cd" * 16
# The SHA-256 of KEY. A later release must look for an ending under the same name.
FILE_NAME = "d2f9fa9d99bb30b2b67fc6b0ea2694f345c0961596e0fd82561010b4f7570c2d"
RECORD, ENDING = SAMPLES / "record-3-table.jsonl", SAMPLES / "ending-1.json"
SOUND = json.loads(ENDING.read_text())
LINES = SOUND["record"].splitlines(keepends=True)
DAMAGED = {
    "cut off": ENDING.read_bytes()[:500],
    "zeros": bytes(100),
    "not UTF-8": b"\xff",
    "no object": b"[]",
    "another format": {"format": "yahtz-ticket"},
    "a later version": {"version": 2},
    "the host's seat": {"seat": 0},
    "no such seat": {"seat": 2},
    "no record": {"record": None},
    "a surrogate": {"record": "\ud800"},
    "unfinished": {"record": "".join(LINES[:9])},
    "against the rules": {"record": "".join(LINES[:2] + LINES[1:])},
}


def tables():
    return Path(os.environ["YAHTZ_TABLES"])


def leave(key=KEY):
    """Leave the sample game for a key, and return the folder that holds it."""
    before = set(tables().glob("*"))
    leave_ending(key, Ending(read_record_file(str(RECORD)).record(), 1))
    (folder,) = set(tables().glob("*")) - before
    return folder


def find(key=KEY):
    return find_ending(key, os.geteuid())


def put(data, folder="yahtz-ending-0"):
    (tables() / folder).mkdir(parents=True)
    (tables() / folder / FILE_NAME).write_bytes(data)


def make_old(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)


def test_only_the_key_finds_an_ending():
    (file,) = leave().iterdir()
    assert (find().seat, find().record.game.over, find().record.ended) == (1, True, False)
    assert [find(key) for key in (OTHER_KEY, KEY[:-1], "", file.name)] == [None] * 4
    assert KEY not in f"{file} {file.read_text()}"


def test_a_closed_table_leaves_an_ending_with_no_record():
    assert find() is None
    leave_ending(KEY, Ending(None))
    assert find() == Ending(None)


def test_another_accounts_ending_is_not_read_removed_or_swept():
    make_old(folder := leave(), 2 * SECONDS_KEPT)
    with mock.patch("os.geteuid", return_value=os.geteuid() + 1):
        assert find() is None
        remove_ending(KEY, os.geteuid())
        leave(OTHER_KEY)
    assert (folder / FILE_NAME).exists()


@pytest.mark.parametrize("umask", [0o000, 0o077])
def test_other_accounts_can_read_an_ending_but_not_list_its_folder(umask):
    former = os.umask(umask)
    try:
        folder = leave()
    finally:
        os.umask(former)
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (tables(), folder, folder / FILE_NAME)]
    assert modes == [0o1777, 0o733, 0o644]


@pytest.mark.parametrize("damage", DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_ending_is_passed_over(damage, monkeypatch):
    put(damage if isinstance(damage, bytes) else json.dumps({**SOUND, **damage}).encode())
    assert find() is None
    put(ENDING.read_bytes(), "yahtz-ending-1")
    listdir = os.listdir
    monkeypatch.setattr(os, "listdir", lambda folder: sorted(listdir(folder)))
    assert find().record.game.over


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_an_ending_that_is_no_file_is_passed_over(make):
    (tables() / "yahtz-ending-0").mkdir(parents=True)
    make(tables() / "yahtz-ending-0" / FILE_NAME)
    assert find() is None


def test_old_endings_are_swept_and_nothing_else():
    old, recent, unrelated = leave(), leave(OTHER_KEY), tables() / "yahtz-ending-2026"
    unrelated.mkdir()
    make_old(recent, SECONDS_KEPT - 3600)
    for path in (old, unrelated):
        make_old(path, SECONDS_KEPT + 3600)
    new = leave("ef" * 16)
    assert set(tables().iterdir()) == {recent, unrelated, new}


def test_removing_an_ending_leaves_the_others():
    leave()
    other = leave(OTHER_KEY)
    remove_ending(KEY, os.geteuid())
    assert list(tables().iterdir()) == [other]


def test_a_full_disk_leaves_no_folder_behind(monkeypatch):
    monkeypatch.setattr(endings, "replace_whole", mock.Mock(side_effect=OSError(errno.ENOSPC, "x")))
    with pytest.raises(OSError, match="x"):
        leave()
    assert list(tables().iterdir()) == []


@pytest.mark.parametrize("call", ["chmod", "rename"])
def test_a_kill_leaves_no_ending_that_only_its_host_can_read(call):
    real = getattr(os, call)

    def killed(path, *more):
        if Path(path).parent == tables():
            raise SystemExit
        real(path, *more)

    with mock.patch.object(os, call, killed), pytest.raises(SystemExit):
        leave()
    assert find() is None
    make_old(*tables().iterdir(), SECONDS_KEPT + 3600)
    assert [leave()] == list(tables().iterdir())


def test_the_sample_of_an_ending_opens_whole():
    put(ENDING.read_bytes())
    record, seat = find()
    record.ended = True
    assert (seat, record_text(record)) == (1, record_text(read_record_file(str(RECORD)).record()))
    assert record_text(record).splitlines()[1:] == RECORD.read_text().splitlines()[1:]


def test_the_sample_of_a_tables_record_opens_whole():
    record = read_record_file(str(RECORD)).record()
    assert (record.header.shared, record.ended) == (True, True)
    moves = [step.move for step in record.log]
    assert all(one in moves for one in set(SideAction) - {SideAction.HINT})
    replayed = command("replay", RECORD)
    assert (replayed.status, replayed.err) == (0, "")
    assert {"Ann takes back a move.", "A computer plays for Bob."} <= set(replayed.lines)
    assert replayed.starting("Final") == ["Final score: Ann 73", "Final score: Bob 130"]


def test_the_stats_leave_out_the_seat_that_a_computer_played(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(RECORD, home / "games" / "1-g000000.jsonl")
    assert [(one["name"], one["games"]) for one in command("stats", "--json").json] == [("Ann", 1)]


def test_an_ending_that_version_1_left_in_tmp_is_still_found(monkeypatch, tmp_path):
    put(ENDING.read_bytes())
    monkeypatch.setattr("yahtz.store.migration.FORMER_TABLES_FOLDER", str(tables()))
    monkeypatch.setattr("yahtz.table.folder.USUAL_FOLDER", str(tmp_path))
    monkeypatch.delenv("YAHTZ_TABLES")
    assert find().record.game.over
