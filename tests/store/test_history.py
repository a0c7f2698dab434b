"""A game has one record, and its place in time is in that record."""

import os
import random
import shutil
from pathlib import Path

import pytest

from tests.helpers.faults import killed_at
from tests.helpers.support import ALWAYS_STOP, command, play, spawn

SHEET = ("--real-dice", "--rules", "standard", "--player", "Ann")
TURNS = "".join(f"12346 {letter}\n" for letter in "abcdeftkumlzx")


def games():
    return command("games", "--json").json


def names():
    return [game["players"][0]["name"] for game in games()]


def test_copying_and_touching_change_no_order_and_no_figure(home, monkeypatch):
    for number in range(12):
        play("1\n1\n0\n" * 30, "--player", "Ann", "--player", f"P{number}")
    before = [game["handle"] for game in games()], command("stats", "--json").json
    copy = shutil.copytree(home, home.with_name("copy"), copy_function=shutil.copy)
    (copy / "grades.json").unlink()
    for path in copy.glob("games/*"):
        os.utime(path, (random.Random(path.name).randrange(10**9),) * 2)
    monkeypatch.setenv("YAHTZ_HOME", str(copy))
    assert ([game["handle"] for game in games()], command("stats", "--json").json) == before
    assert [game["players"][1]["name"] for game in games()] == [f"P{11 - n}" for n in range(12)]


def test_correcting_an_old_sheet_does_not_make_it_the_latest():
    play(TURNS, *SHEET)
    play(ALWAYS_STOP, "--player", "Bob")
    assert "is now" in play("fix Ann 1 11146 ones\n", "resume", games()[1]["handle"]).out
    assert names() == ["Bob", "Ann"]
    assert "Bob scored" in command("review").out
    assert "Bob rolls" in command("again").out


def test_resume_opens_the_game_last_played_or_else_the_one_begun_last(home):
    for name in ("Ann", "Bob"):
        play("", "--player", name)
    play("0\n", "resume", games()[1]["handle"])
    assert names() == ["Bob", "Ann"]
    assert "Ann rolls" in command("resume").out
    (home / "last-game").unlink()
    assert "Bob rolls" in command("resume").out


@pytest.mark.parametrize("zone", ["AAA-9", "BBB+5"])
def test_times_are_shown_in_the_readers_zone(zone, monkeypatch):
    play("", "--player", "Ann")
    record = Path(games()[0]["file"])
    started = record.read_text().split('"started": "')[1].split('"')[0]
    record.write_text(record.read_text().replace(started, "2026-01-01T12:00:00+02:00"))
    shown = spawn("", "games", env={**os.environ, "TZ": zone}).out
    assert ("2026-01-01 19:00" if zone == "AAA-9" else "2026-01-01 05:00") in shown


@pytest.mark.parametrize("is_file_first", [False, True])
def test_a_correction_under_either_name_shows_under_both(is_file_first):
    play(TURNS, *SHEET, "--record", "r")
    ways = [games()[0]["handle"], "r"]
    first, second = reversed(ways) if is_file_first else ways
    play("fix Ann 1 11146 ones\n", "resume", first)
    play("fix Ann 2 22246 twos\n", "resume", second)
    for way in ways:
        told = command("replay", way).starting("Ann scores")[:2]
        assert told == ["Ann scores 3 in ONES.", "Ann scores 6 in TWOS."]
    assert len(games()) == 1


def test_a_named_file_that_has_come_to_differ_is_kept():
    play(TURNS, *SHEET, "--record", "r")
    stale = Path("r").read_text()
    play("fix Ann 1 11146 ones\n", "resume", "r")
    Path("r").write_text(stale)
    assert "kept as" in command("resume", "r").err
    assert Path("r.old").read_text() == stale
    assert "Ann scores 3 in ONES." in command("replay", "r").lines


def test_a_spoilt_copy_does_not_keep_the_historys_record_from_opening():
    play(TURNS, *SHEET, "--record", "r")
    sound = Path("r").read_text()
    Path("r").write_text(spoilt := sound.replace('"twos"', "twos"))
    Path("r").chmod(0o600)
    result = command("resume", games()[0]["handle"])
    assert (result.status, "kept as" in result.err) == (0, True)
    assert (Path("r").read_text(), Path("r.old").read_text()) == (sound, spoilt)
    assert Path("r").stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
def test_a_kill_during_a_correction_leaves_no_draft_once_the_game_is_opened(home):
    play(TURNS, *SHEET, "--record", "r")
    drafts = 0
    for calls in range(1, 100):
        fix = f"fix Ann 1 1{1 + calls % 2}346 ones\n"
        status = spawn(fix, "resume", "r", program=killed_at(calls)).status
        drafts += len(list(home.parent.rglob("*.tmp")))
        assert command("resume", "r").status == 0
        assert list(home.parent.rglob("*.tmp")) == []
        assert Path("r").read_text() == Path(games()[0]["file"]).read_text()
        if status == 0:
            break
    assert drafts


def test_a_sheet_that_was_moved_gets_the_corrections_made_under_its_new_name():
    play(TURNS, *SHEET, "--record", "r")
    os.rename("r", "moved")
    play("fix Ann 1 11146 ones\n", "resume", "moved")
    assert "Ann scores 3 in ONES." in command("replay", games()[0]["handle"]).lines
    assert Path("moved").read_text() == Path(games()[0]["file"]).read_text()


def test_an_unfinished_copy_of_a_finished_sheet_is_a_game_of_its_own():
    play(TURNS, *SHEET, "--record", "r")
    Path("copy").write_text("".join(Path("r").read_text().splitlines(keepends=True)[:3]))
    result = play("66612 sixes\n", "resume", "copy")
    assert (result.starting("Ann scores"), "kept as" in result.err) == (
        ["Ann scores 18 in SIXES."],
        False,
    )
    assert "Ann scores 6 in SIXES." in command("replay", "r").lines


def test_listing_the_games_clears_a_draft_that_a_kill_left(home):
    play("", "--player", "Ann")
    draft = home / "games" / ".yahtz-draft-0123456789abcdef.tmp"
    draft.touch()
    assert (names(), draft.exists()) == (["Ann"], False)


def test_a_player_named_end_does_not_end_a_record():
    play("", "--player", "end", "--real-dice")
    assert "end scores 21" in play("66612 0\n", "resume").out


def test_a_practice_game_in_the_history_is_no_part_of_the_stats(terminal):
    terminal("--seed", "7", "--player", "Ann").press("0" * 30, "Final score")
    assert [(game["practice"], game["finished"]) for game in games()] == [(True, True)]
    assert command("stats", "--json").json == []


def test_a_finished_game_needs_no_link_to_its_named_file(home):
    play(ALWAYS_STOP, "--player", "Ann", "--record", "r")
    assert [path.suffix for path in (home / "games").iterdir()] == [".jsonl"]


def test_an_unfinished_sheet_from_elsewhere_goes_on(home):
    play(TURNS[:16], *SHEET, "--record", "r")
    shutil.rmtree(home)
    assert "Ann scores 18 in SIXES." in play("sixes 18\n", "resume", "r").lines


def test_a_copy_cannot_enter_once_its_game_has_been_pushed_off_the_top_ten(home):
    play("", "--player", "Ann", "--record", "r")
    shutil.copy("r", "copy")
    play(ALWAYS_STOP, "resume", "r")
    (home / "TOPSCORE.DAT").unlink()
    assert "finished before" in play(ALWAYS_STOP, "resume", "copy").out
    assert command("scores", "--json").json == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [('"yahtzees": ', '"yahtzees": 1', "do not lead to this end"), ("}]}\n", "\n", "line")],
)
def test_an_end_that_is_wrong_or_broken_is_not_taken_for_a_cut(old, new, fault):
    play(ALWAYS_STOP, "--player", "Ann", "--record", "r")
    *moves, end = Path("r").read_text().splitlines(keepends=True)
    Path("r").write_text("".join(moves) + end.replace(old, new))
    assert fault in command("replay", "r").err


def test_an_end_cannot_come_before_the_last_turn():
    play("", "--player", "Ann", "--record", "r")
    with open("r", "a") as record:
        record.write('{"end": [{"score": 0, "yahtzees": 0, "bonus": false}]}\n')
    assert "do not lead to this end" in command("replay", "r").err


def test_scores_names_another_top_ten_for_a_resumed_game():
    play("", "--player", "Ann", "--scores", "first")
    play(ALWAYS_STOP, "resume", "--scores", "second")
    rows = (command("scores", "--scores", name, "--json").json for name in ("first", "second"))
    assert list(map(len, rows)) == [0, 1]


def test_a_sheet_that_a_correction_reopens_goes_on_as_one_game():
    play("12346 0\n" * 13, "--real-dice", "--player", "Ann", "--record", "r")
    # A second Yahtzee earns an extra turn.
    play("fix Ann 1 66666\nfix Ann 2 66666\n", "resume", "r")
    assert [game["finished"] for game in games()] == [False]
    play("12346\n", "resume", "r")
    assert Path("r").read_text() == Path(games()[0]["file"]).read_text()
    play("0\n", "resume", "r")
    assert [game["finished"] for game in games()] == [True]


def test_an_empty_file_in_the_history_is_no_game(home):
    play("", "--player", "Ann")
    Path(games()[0]["file"]).write_text("")
    assert command("games", "--json") == (0, "[]\n", "")


def test_a_correction_spares_another_game_that_has_taken_the_sheets_name():
    play(TURNS, *SHEET, "--record", "r")
    handle = games()[0]["handle"]
    os.unlink("r")
    play("", "--player", "Bob", "--record", "r")
    bobs = Path("r").read_text()
    assert "is now" in play("fix Ann 1 11146 ones\n", "resume", handle).out
    assert Path("r").read_text() == bobs


def test_a_look_at_a_finished_sheet_from_elsewhere_adds_nothing_to_the_history(home):
    play(TURNS, *SHEET, "--record", "r")
    shutil.rmtree(home)
    assert (command("resume", "r").status, games()) == (0, [])
