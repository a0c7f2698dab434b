"""What earlier releases stored opens whole, and goes on in the present format."""

import json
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
    assert moves == path.read_text().splitlines()[1:]
    assert (new.game, new.header.practice) == (old.game, old.header.practice)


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
