"""What earlier releases stored opens whole, and goes on in the present format."""

import json
import shutil
from pathlib import Path

import pytest

from tests.helpers.support import ALWAYS_STOP, SAMPLES, command, play, statements
from yahtz.record import VERSION
from yahtz.store.record_format import RecordText, read_record_file, record_text

RECORDS = sorted(SAMPLES.rglob("*.jsonl"))
VERSION_1 = (SAMPLES / "record-1-classic.jsonl").read_text().splitlines(keepends=True)


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_every_sample_record_is_the_same_game_once_it_is_written_again(path):
    old = read_record_file(str(path)).record()
    header, *moves = record_text(old).splitlines()
    new = RecordText("new", record_text(old).encode()).record()
    assert json.loads(header)["version"] == VERSION
    assert moves == path.read_text().splitlines()[1:] or path.stem == "record-4-away-undone"
    assert (new.game, new.header.practice) == (old.game, old.header.practice)


def opened(sample, lines):
    """Resume the first lines of a sample. Return the totals, who is away and who is asked."""
    Path("r").write_text("".join((SAMPLES / sample).read_text().splitlines(True)[:lines]))
    result = play("p\n", "resume", "r", "--brief")
    return result.lines[-3], result.starting("A computer"), result.lines[-2].partition(",")[0]


def test_a_take_back_of_version_4_still_reaches_past_stepping_away():
    # Ann scores 25 and then 18, Bob steps away, and undo takes back both his leaving and her 18.
    sample = (SAMPLES / "record-4-away-undone.jsonl").read_text()
    undo = sample.splitlines().index('{"undo": true}') + 1
    assert opened("record-4-away-undone.jsonl", undo) == ("Ann 25, Bob 30.", [], "Ann")


def test_a_stand_in_of_version_4_who_was_taken_back_keeps_nobody_out_of_the_stats(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(SAMPLES / "record-4-away-undone.jsonl", home / "games")
    assert [one["name"] for one in command("stats", "--json").json] == ["Ann", "Bob"]


def test_a_return_of_version_4_stands():
    assert opened("record-4-away.jsonl", 9) == ("Ann 55, Bob (with a computer) 40.", [], "Bob")


def test_a_game_of_version_4_that_was_cut_short_with_everyone_away_is_not_left_to_computers():
    moves = (SAMPLES / "record-4-away.jsonl").read_text().splitlines(True)[:7]
    Path("r").write_text("".join(moves) + '{"stand_in": true}\n')
    assert play("", "resume", "r").starting("A computer", "Ann,") == ["Ann, your dice? "]


def test_the_sample_of_version_5_has_bob_back_before_his_turn():
    assert opened("record-5-away.jsonl", 99)[1:] == ([], "Ann")
    assert play("ss\n", "resume", "r").starting("Bob, your dice?")


@pytest.mark.parametrize(("version", "second"), [(1, 50), (2, 100), (3, 100)])
def test_only_a_game_of_version_1_keeps_the_old_ruling_on_yahtzees(version, second):
    header, *moves = (SAMPLES / "record-1-two-yahtzees.jsonl").read_text().splitlines()[:5]
    Path("r").write_text(
        "\n".join([json.dumps({**json.loads(header), "version": version}), *moves])
    )
    scores = ["A scores 50 in YAHTZEE.", f"B scores {second} in YAHTZEE."]
    assert command("replay", "r").starting("A scores", "B scores") == scores


@pytest.mark.parametrize(
    ("version", "practice", "seed"), [(1, True, "ab" * 16), (2, False, "ab" * 16), (1, False, "7")]
)
def test_a_seed_that_a_player_chose_is_kept(version, practice, seed):
    dice = {"seed": seed, "game": 1}
    header = {**json.loads(VERSION_1[0]), "version": version, "dice": dice, "practice": practice}
    Path("r").write_text(json.dumps(header) + "\n")
    play("0\n", "resume", "r")
    stored = json.loads(Path("r").read_text().splitlines()[0])
    assert (stored["version"], stored["dice"], stored["practice"]) == (VERSION, dice, True)


def test_an_ordinary_game_of_version_1_loses_its_seed_and_still_counts():
    header = {**json.loads(VERSION_1[0]), "dice": {"seed": "ab" * 16, "game": 1}, "practice": False}
    Path("r").write_text(json.dumps(header) + "\n" + VERSION_1[1])
    assert statements(play(ALWAYS_STOP, "resume", "r").out)[0] == "Ann rolls: 6 6 5 6 5"
    assert "ab" * 16 not in Path("r").read_text()
    assert len(command("scores", "--json").json) == 2


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("cut", [0, 3])
def test_a_record_in_utf_16_becomes_utf_8(encoding, cut):
    data = ("\ufeff" + "".join(VERSION_1[:10])).encode(encoding)
    Path("r").write_bytes(data[: len(data) - cut])
    assert play(ALWAYS_STOP, "resume", "r").starting("Final score: Zoé")
    assert Path("r").read_text("utf-8").splitlines(keepends=True)[1:9] == VERSION_1[1:9]


def test_a_standard_game_of_version_1_gains_no_variant():
    Path("r").write_text(json.dumps({**json.loads(VERSION_1[0]), "rules": "standard"}) + "\n")
    assert play("x\n", "resume", "r").starting("Ann scores")
    assert "variant" not in Path("r").read_text()
