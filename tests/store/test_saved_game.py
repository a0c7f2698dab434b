"""A game's file: who may hold it, and what a refused write leaves."""

import errno
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from tests.helpers.logins import first_box
from tests.helpers.support import is_free_elsewhere, new_record, nothing_left_open
from yahtz.errors import YahtzError
from yahtz.files import safe
from yahtz.game import Roll
from yahtz.rules.standard import STANDARD
from yahtz.store import history
from yahtz.store.admission import GameScores
from yahtz.store.saved_game import PlayedElsewhere, RecordFile, SavedGame
from yahtz.store.saver import Saver
from yahtz.store.top_ten import ScoreFile, TopTen
from yahtz.user import User

NO_ROOM = OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def saver(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    with closing(Saver(User(), print, at_terminal=True)) as opened:
        yield opened


def play_turns(record, count):
    for _turn in range(count):
        record.add(Roll((1, 2, 3, 4, 6)))
        record.add(first_box(record.game))


def last_game(home):
    return (home / history.LAST_GAME).read_text()


@nothing_left_open
@pytest.mark.parametrize("take", [RecordFile.open, lambda path: RecordFile.create(path, "text")])
def test_a_file_that_another_game_has_locked_is_left_alone(take, monkeypatch):
    monkeypatch.setattr(safe, "LOCK_TIMEOUT", 0)
    with open("game", "wb", buffering=0) as held:
        safe.lock(held, 0)
        with pytest.raises(PlayedElsewhere, match=r"^game is being played elsewhere\."):
            take("game")
    assert Path("game").read_text() == ""


@pytest.mark.parametrize("existed", [False, True])
def test_a_first_write_that_fails_leaves_the_name_as_it_was(existed, monkeypatch):
    def write_part(file, data):
        file.write(data[:2])
        raise NO_ROOM

    monkeypatch.setattr(safe, "write_all", write_part)
    if existed:
        Path("game").touch()
    with pytest.raises(OSError, match="No space"):
        RecordFile.create("game", "text")
    assert [path.read_text() for path in Path().iterdir()] == [""] * existed


@pytest.mark.parametrize("write", [RecordFile.append, RecordFile.replace])
def test_a_read_only_record_is_never_written(write, monkeypatch):
    Path("game").write_text("old")
    # A file's mode does not stop root.
    monkeypatch.setattr("yahtz.files.safe.can_write", lambda path: False)
    with closing(RecordFile.open("game")) as file, pytest.raises(PermissionError):
        write(file, "new")
    assert Path("game").read_text() == "old"


def test_the_last_game_is_the_one_that_last_asked_or_ended(saver, home):
    first, second = (SavedGame.start(saver, new_record()) for _game in range(2))
    first.record.add(Roll((1, 2, 3, 4, 6)))
    first.save()
    assert last_game(home) == first.listing.name
    saver.at_terminal = False
    play_turns(second.record, 13)
    second.record.ended = True
    second.save()
    assert last_game(home) == second.listing.name


def test_a_game_that_is_running_is_not_offered_as_unfinished(saver):
    saved = SavedGame.start(saver, new_record())
    play_turns(saved.record, 1)
    saved.save()
    assert history.last_game_if_unfinished(saver.user) is None
    saved.release()
    assert history.last_game_if_unfinished(saver.user) == saved.listing


def test_a_game_stays_locked_until_the_disk_has_all_of_it(saver):
    saved = SavedGame.start(saver, new_record(), "game")
    play_turns(saved.record, 1)
    with mock.patch.object(safe, "write_all", side_effect=NO_ROOM):
        saved.release()
    assert safe.is_locked("game")
    saver.save("scores", mock.Mock(side_effect=[NO_ROOM, NO_ROOM, None]))
    saved.release()
    assert safe.is_locked("game")
    saved.release()
    assert (safe.is_locked("game"), Path("game").read_text().count("\n")) == (False, 3)


def test_a_record_that_takes_anothers_place_is_on_disk_at_once(saver):
    saved, other = SavedGame.start(saver, new_record(), "game"), new_record()
    saved.replace_record(other)
    assert other.header.id in Path("game").read_text()


@pytest.mark.parametrize(("number", "tries_again"), [(errno.ENOSPC, True), (errno.EIO, False)])
def test_a_score_waits_for_another_try_only_if_room_is_lacking(saver, number, tries_again):
    saved = SavedGame.start(saver, new_record())
    play_turns(saved.record, 13)
    scores = GameScores(saved, TopTen(saver.user, STANDARD, None, print))
    with mock.patch.object(ScoreFile, "write", side_effect=OSError(number, "refused")):
        scores.enter()
        assert saver.flush() != tries_again


def test_a_name_that_another_game_takes_before_the_lock_comes_is_left_alone(monkeypatch):
    monkeypatch.setattr(safe, "lock", lambda *arguments: Path("game").write_text("theirs"))
    with pytest.raises(YahtzError, match="already exists"):
        RecordFile.create("game", "ours")
    assert Path("game").read_text() == "theirs"


def test_a_games_handle_is_locked_until_the_game_is_let_go(saver, home):
    saved = SavedGame.start(saver, new_record())
    assert not is_free_elsewhere(home / "locks", saved.listing.name)
    saved.release()
    assert is_free_elsewhere(home / "locks", saved.listing.name)
