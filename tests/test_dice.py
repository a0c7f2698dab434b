import json
import random
from collections import Counter
from itertools import pairwise, product
from pathlib import Path

import pytest

from tests.helpers.support import play
from yahtz.dice import ALL_POSITIONS, SeededDice, SystemDice


def throw(source, seat=0, turn=0, roll=0, positions=ALL_POSITIONS):
    return source.faces(positions, (seat, turn, roll), 0)


def chi_square(outcomes, kinds):
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_seeds_give_the_dice_they_always_gave():
    assert throw(SeededDice("7")) == (6, 6, 5, 6, 5)
    assert throw(SeededDice("7"), seat=1) == (4, 3, 2, 4, 5)
    assert throw(SeededDice("Zoé 李", 3), seat=5, turn=12, roll=2) == (4, 4, 2, 3, 4)
    assert throw(SeededDice("")) == (5, 2, 5, 4, 3)


def test_a_die_does_not_depend_on_which_others_are_thrown():
    source = SeededDice("x")
    for turn in range(20):
        assert throw(source, turn=turn, positions=(2, 5)) == throw(source, turn=turn)[1::3]


def test_earlier_choices_do_not_change_later_turns():
    stopped = play("0\n", "--seed", "s", "--player", "A").starting("A rolls")
    rerolled = play("5\na\n1\n3\n", "--seed", "s", "--player", "A").starting("A rolls")
    assert (stopped[0], stopped[1]) == (rerolled[0], rerolled[3])


def test_the_dice_are_fair_and_independent():
    """Each limit is passed by fair dice 999 times in 1,000, and the seeds are fixed."""
    places = list(product(range(2), range(13), range(3)))
    sources = [SeededDice(str(seed)) for seed in range(400)]
    rolls = [throw(source, *place) for source in sources for place in places]
    faces = [face for roll in rolls for face in roll]
    assert chi_square(faces, 6) < 20.5
    assert chi_square(list(pairwise(faces))[::2], 36) < 66.6
    for distance in (1, 3, 39, len(places)):
        pairs = [(a[0], b[0]) for a, b in zip(rolls, rolls[distance:], strict=False)]
        assert chi_square(pairs, 36) < 66.6
    assert chi_square([roll[:3] for roll in rolls], 216) < 284.8


def test_the_systems_dice_are_fair_and_owe_nothing_to_their_place(monkeypatch):
    monkeypatch.setattr("os.urandom", random.Random(6).randbytes)
    rolls = [throw(SystemDice()) for _ in range(4000)]
    assert chi_square([roll[:2] for roll in rolls], 36) < 66.6


def test_a_record_holds_only_the_dice_that_were_thrown():
    shown = play("", "--player", "Ann", "--record", "r").starting("Ann rolls: ")
    header, roll = map(json.loads, Path("r").read_text().splitlines())
    assert header["dice"] == {"from": "system"}
    assert shown == ["Ann rolls: " + " ".join(map(str, roll["roll"]))]


def test_listed_dice_fill_a_reroll_from_left_to_right():
    result = play("2\n41\n", "--dice", "2 2,2\n22 16", "--player", "A")
    assert result.starting("A rolls") == ["A rolls: 2 2 2 2 2", "A rolls: 1 2 2 6 2"]


def test_running_out_of_dice_is_an_error():
    result = play("0\n", "--dice", "123456", "--player", "A")
    assert (result.status, result.err) == (1, "yahtz: The dice given with --dice have run out.\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_dice_file_from_any_editor(tmp_path, encoding):
    (tmp_path / "d").write_bytes("# dés\r\n1,2,3\r\n\r\n4 5\x1a".encode(encoding))
    result = play("", "--dice", f"@{tmp_path}/d", "--player", "A")
    assert result.starting("A rolls") == ["A rolls: 1 2 3 4 5"]


@pytest.mark.parametrize(
    "text", ["1;2;3;4;6", '"1","2","3"\n"4","6",""\n,,', "#mine\n12346", '"# 5";\n123 # 55\n4\t6']
)
def test_a_dice_file_from_a_spreadsheet_or_with_comments(tmp_path, text):
    (tmp_path / "d").write_text(text)
    result = play("", "--dice", f"@{tmp_path}/d", "--player", "A")
    assert result.starting("A rolls") == ["A rolls: 1 2 3 4 6"]


@pytest.mark.parametrize(
    ("contents", "message"),
    [(b"123\n457\n", "line 2: '7' is not a face"), (b"", "no dice"), (b"1" * (2 << 20), "1 MiB")],
    ids=["stray", "empty", "huge"],
)
def test_a_bad_dice_file_is_refused_with_the_cause(tmp_path, contents, message):
    (tmp_path / "d").write_bytes(contents)
    result = play("", "--dice", f"@{tmp_path}/d")
    assert (result.status, result.out) == (1, "")
    assert message in result.err


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_dice_file_that_is_not_utf_8_is_refused(tmp_path, encoding):
    (tmp_path / "d").write_bytes("# dés\n12345".encode(encoding))
    result = play("", "--dice", f"@{tmp_path}/d", "--player", "A")
    assert (result.status, result.out) == (1, "")
    assert result.err.endswith("d, line 1, is not UTF-8 text. Save the file as UTF-8.\n")
