import json
import random
from pathlib import Path

import pytest

from tests.helpers.support import ALWAYS_STOP, SAMPLES, command, play, statements
from yahtz.errors import YahtzError
from yahtz.store.record_format import RecordText

FINISHED = (SAMPLES / "record-1-classic.jsonl").read_text()
LINES = FINISHED.splitlines(keepends=True)
UNFINISHED = "".join(LINES[:9])


def stored(data):
    Path("r").write_bytes(data.encode() if isinstance(data, str) else data)
    return "r"


def with_line(number, text):
    return "".join([*LINES[: number - 1], text + "\n", *LINES[number:9]])


def with_header(**changes):
    return with_line(1, json.dumps({**json.loads(LINES[0]), **changes}))


def test_the_sample_of_version_1_opens_whole():
    told = statements(command("replay", stored(FINISHED)).out)
    assert told == statements(play("2\n14\n0\n" * 26, *SAMPLE_GAME).out)
    assert told[-1].startswith("Final score: Zoé")


def test_version_1_keeps_a_first_yahtzee_for_each_player():
    lines = (SAMPLES / "record-1-two-yahtzees.jsonl").read_text().splitlines(keepends=True)
    both = ["A scores 50 in YAHTZEE.", "B scores 50 in YAHTZEE."]
    assert command("replay", stored("".join(lines))).starting("A scores", "B scores")[:2] == both
    for seat in command("review", "r", "--json").json["players"]:
        assert seat["score"] == 69 == pytest.approx(seat["par"] + seat["luck"] - seat["lost"])
    assert both[1] in play(ALWAYS_STOP, "resume", stored("".join(lines[:3]))).lines
    header, *moves = Path("r").read_text().splitlines(keepends=True)
    assert (json.loads(header)["version"], moves) == (5, lines[1:])
    assert command("replay", "r").starting("A scores", "B scores")[:2] == both


def test_the_sample_of_version_2_opens_whole():
    replayed = command("replay", SAMPLES / "record-2-standard.jsonl")
    assert replayed.starting("Ann takes") == ["Ann takes back a move.", "Ann takes a hint."]
    assert replayed.starting("Final") == ["Final score: Ann 23", "Final score: Good 258"]


@pytest.mark.parametrize("dice", [{"seed": "7", "game": 1}, {"faces": "12466" * 13}])
@pytest.mark.parametrize("version", [1, 2])
def test_fixed_dice_are_practice_whatever_the_flag_says(dice, version):
    header = {**json.loads(LINES[0]), "dice": dice, "practice": False, "version": version}
    result = play(ALWAYS_STOP, "resume", stored(json.dumps({**header, "seats": [{"name": "A"}]})))
    assert "This is a practice game: the dice are fixed." in result.lines
    assert command("scores", "--json").json == []


SAMPLE_GAME = ("--seed", "7", "--player", "Ann", "--player", "Zoé")


@pytest.mark.parametrize("kept", range(1, len(LINES[9]) - 1))
def test_a_cut_off_line_is_dropped(kept):
    whole = play(ALWAYS_STOP, "resume", stored(UNFINISHED)), Path("r").read_text()
    cut = play(ALWAYS_STOP, "resume", stored(UNFINISHED + LINES[9][:kept])), Path("r").read_text()
    assert cut == whole
    assert whole[0].status == 0


EDITED = {
    "crlf": UNFINISHED.replace("\n", "\r\n"),
    "mark": "\ufeff" + UNFINISHED,
    "utf-16": UNFINISHED.replace("\n", "\r\n").encode("utf-16"),
    "no last line end": UNFINISHED.rstrip(),
    "blank lines": UNFINISHED.replace("\n", "\n\n"),
    "zeros after a power cut": UNFINISHED + "\0" * 99,
}


@pytest.mark.parametrize("data", EDITED.values(), ids=EDITED)
def test_an_editor_does_no_harm(data):
    clean = play(ALWAYS_STOP, "resume", stored(UNFINISHED)), command("replay", "r")
    assert (play(ALWAYS_STOP, "resume", stored(data)), command("replay", "r")) == clean


REFUSED = [
    ("", "line 1: this is not JSON"),
    ('{"a": 1}\n', "line 1: this is not a yahtz record file"),
    (with_header(version=6), "line 1: it is version 6, which needs a newer yahtz"),
    (with_header(id="../../x"), 'line 1: "id" is not'),
    (with_header(rules="chess"), 'line 1: "rules" is none of'),
    (with_header(seats=[]), 'line 1: "seats" does not hold'),
    (with_header(dice={"faces": "1"}), "line 2: the faces in the first line have run out"),
    (with_line(3, "{oops"), "line 3: this is not JSON"),
    (with_line(3, "[" * 100_000), "line 3: this is not JSON"),
    (with_line(3, '{"reroll": [true]}'), 'line 3: "reroll" holds a value of the wrong kind'),
    (with_line(3, '{"reroll": [1, 1]}'), "line 3: a reroll names different dice"),
    (with_line(3, '{"score": "yahtzee"}'), "line 3: these dice cannot go to yahtzee"),
    (with_line(3, LINES[1].strip()), "line 3: no dice were picked up"),
    (with_line(2, '{"roll": [6, 6, 6, 6, 6]}'), "line 2: these are not the dice"),
    (UNFINISHED + LINES[-1], "line 10: the moves do not lead to this end"),
    (UNFINISHED + "junk", "line 10: this is not JSON"),
    (FINISHED + LINES[1], f"line {len(LINES) + 1}: nothing may follow the end"),
    (UNFINISHED.encode().replace(b"Ann", b"A\xffn"), "line 1: this is not UTF-8"),
]


@pytest.mark.parametrize("verb", ["resume", "replay"])
@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_record_is_refused_and_left_alone(verb, data, cause):
    before = Path(stored(data)).read_bytes()
    result = play(ALWAYS_STOP, verb, "r")
    assert (result.status, result.out, Path("r").read_bytes()) == (1, "", before)
    assert result.err.startswith(f"yahtz: r, {cause}")


@pytest.mark.parametrize("verb", ["resume", "replay"])
def test_what_is_too_large_or_no_file_is_refused(verb):
    with open("huge", "wb") as huge:
        huge.truncate(1 << 30)
    assert "larger than 4 MiB" in command(verb, "huge").err
    assert "Not a regular file" in command(verb, "/dev/zero").err
    assert "no file or game 'nothing'" in command(verb, "nothing").err


def test_escape_codes_in_a_stored_name_never_reach_the_screen():
    record = with_header(seats=[{"name": "A\x1b[2Jn"}, {"name": "B\ud800"}])
    assert command("replay", stored(record)).starting("A[2Jn rolls", "B rolls")


@pytest.mark.slow
def test_no_damage_gives_anything_but_a_record_or_a_refusal():
    chance = random.Random(3)
    scraps = [b"null", b"true", b"[]", b"{}", b"-1", b"1e999", b"9" * 5000, b'""', b"\n", b"\xff"]
    opened = 0
    for _round in range(3000):
        data = bytearray(chance.choice([FINISHED, UNFINISHED]).encode())
        for _change in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            scrap = chance.choice([*scraps, b"", chance.randbytes(1), data[at // 2 : at]])
            data[at : at + chance.choice([0, 1, 1, 4, 30])] = scrap
        try:
            text = RecordText("r", bytes(data))
            assert text.record().results() == text.summary().results
            opened += 1
        except YahtzError as error:
            assert str(error).startswith("r, line ")
    assert 0 < opened < 300


@pytest.mark.parametrize("line", ['{"hint": false}', '{"undo": 1}'])
def test_a_hint_or_take_back_must_be_true(line):
    assert "line 3" in command("replay", stored(with_line(3, line))).err
