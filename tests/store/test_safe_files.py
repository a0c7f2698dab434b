"""Whole writes, drafts and named locks."""

import errno
import fcntl
import os
import struct
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from tests.helpers.support import is_free_elsewhere, nothing_left_open
from yahtz.errors import YahtzError
from yahtz.files import safe
from yahtz.files.locks import Locks

DRAFT = ".yahtz-draft-0123456789abcdef.tmp"


@pytest.mark.parametrize("is_android", [False, True])
@pytest.mark.parametrize("before", [None, "old"])
def test_a_file_is_created_once_even_without_hard_links(monkeypatch, before, is_android):
    monkeypatch.setattr("os.link", mock.Mock(side_effect=OSError(errno.EPERM, "no links")))
    if is_android:
        monkeypatch.delattr("os.link")
    if before:
        Path("file").write_text(before)
    safe.create_whole("file", b"new")
    assert (os.listdir(), Path("file").read_text()) == (["file"], before or "new")


@pytest.mark.parametrize(("given", "mode"), [(None, 0o600), (0o644, 0o644)])
def test_a_replaced_file_keeps_its_mode_unless_given_one(given, mode):
    Path("file").touch(0o600)
    safe.replace_whole("file", b"new", mode=given)
    assert os.stat("file").st_mode & 0o777 == mode


def test_a_draft_is_left_for_as_long_as_its_writer_lives():
    with open(DRAFT, "wb", buffering=0) as draft:
        safe.lock(draft, 0)
        safe.remove_dead_drafts(".")
        assert os.listdir() == [DRAFT]
    safe.remove_dead_drafts(".")
    assert os.listdir() == []


def test_a_lock_is_held_from_taking_to_release_and_not_by_looking(home):
    path = home / "locks"
    with closing(Locks(str(path))) as locks:
        assert not locks.is_held_elsewhere("game")
        assert is_free_elsewhere(path, "game")
        for _again in range(2):
            assert locks.take("game")
            assert not locks.is_held_elsewhere("game")
            assert not is_free_elsewhere(path, "game")
            locks.release("game")
            assert is_free_elsewhere(path, "game")


def test_a_draft_is_safe_from_clearing_while_it_is_written(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: safe.remove_dead_drafts("."))
    safe.replace_whole("file", b"new")
    assert Path("file").read_text() == "new"


def test_a_record_does_not_take_the_name_of_a_fifo():
    os.mkfifo("fifo")
    with pytest.raises(YahtzError, match="already exists"):
        safe.check_name_is_free("fifo")


@nothing_left_open
def test_a_device_is_refused_and_closed():
    with pytest.raises(OSError, match="Not a regular file"):
        safe.open_regular(os.devnull)


def test_a_file_may_be_just_as_large_as_its_limit():
    Path("file").write_text("four")
    assert safe.read_limited("file", 4, "a test") == b"four"


def test_a_private_file_is_replaced_and_stays_private_where_chmod_is_refused(monkeypatch):
    Path("file").touch(0o600)
    monkeypatch.setattr("os.chmod", mock.Mock(side_effect=OSError(errno.EPERM, "no modes")))
    safe.replace_whole("file", b"new")
    assert (Path("file").read_text(), os.stat("file").st_mode & 0o777) == ("new", 0o600)


def test_the_askers_own_id_is_never_taken_for_a_locks_holder(monkeypatch):
    # SMB gives back the question, with the id that the kernel put in it.
    answer = struct.pack("hhqqi4x", fcntl.F_WRLCK, 0, 0, 1, os.getpid())
    with closing(Locks(os.path.abspath("locks"))) as locks:
        locks.take("another name")
        monkeypatch.setattr("sys.platform", "linux")
        monkeypatch.setattr("fcntl.fcntl", lambda *question: answer)
        assert locks.holder("game") == 0
