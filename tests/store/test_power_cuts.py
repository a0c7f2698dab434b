"""What is synced to the disk, and when: all that a power cut must not lose, and no more."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers.logins import first_box
from tests.helpers.support import ALWAYS_STOP, command, new_record, play
from yahtz.files import safe
from yahtz.store.saved_game import SavedGame
from yahtz.store.saver import Saver
from yahtz.user import User


@pytest.fixture
def synced(monkeypatch):
    """The inode of each file or folder that is synced, in order."""
    inodes = []
    monkeypatch.setattr("os.fsync", lambda descriptor: inodes.append(os.fstat(descriptor).st_ino))
    return inodes


def inode(path):
    return os.stat(path).st_ino


@pytest.mark.parametrize("is_shared", [False, True])
@pytest.mark.parametrize("at_terminal", [False, True])
def test_a_record_is_synced_at_a_persons_question_and_at_a_tables_end(
    synced, at_terminal, is_shared
):
    record, moments = new_record(is_shared), set()
    with closing(Saver(User(), print, at_terminal)) as saver:
        saved = SavedGame.start(saver, record, "game")
        while not (game := record.game).over:
            record.add(record.forced_move(game) if game.to_roll else first_box(game))
            synced.clear()
            saved.save()
            if inode("game") in synced:
                moments.add("end" if record.game.over else "roll" if game.to_roll else "score")
    assert ("roll" in moments, "score" in moments) == (at_terminal, False)
    assert at_terminal or ("end" in moments) == is_shared
    assert inode("game") in synced


def test_a_tables_record_is_synced_before_anyone_is_told_of_it(synced):
    with closing(Saver(User(), print, at_terminal=True)) as saver:
        SavedGame.start(saver, new_record(shared=True), "game")
        assert inode("game") in synced


@pytest.mark.parametrize("path", ["name", "folder/name"])
@pytest.mark.parametrize("write", [safe.create_whole, safe.replace_whole])
def test_a_new_file_is_synced_and_then_its_folder(synced, write, path):
    os.mkdir("folder")
    write(path, b"text")
    assert synced == [inode(path), inode(Path(path).parent)]


def test_a_damaged_top_ten_is_safe_in_its_copy_before_it_is_emptied(synced, home):
    home.mkdir()
    (home / "TOPSCORE.DAT").write_text("damaged")
    play(ALWAYS_STOP, "--player", "Ann")
    assert synced[:3] == [inode(home / name) for name in ("TOPSCORE.DAT.bad", "", "TOPSCORE.DAT")]


def test_damaged_settings_stay_set_aside(synced, home):
    command("reveal")
    (home / "settings.json").write_text("damaged")
    synced.clear()
    command("reveal")
    assert (synced[0], (home / "settings.json.bad").read_text()) == (inode(home), "damaged")
