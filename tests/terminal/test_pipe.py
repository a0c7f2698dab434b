import codecs
import os
import random
import subprocess
from contextlib import suppress

import pexpect
import pytest
from pexpect.popen_spawn import PopenSpawn

from tests.helpers.support import ALWAYS_STOP, COUNT, HALT, WHICH, YAHTZ, play, spawn
from yahtz.terminal.lines import LineInput

ANN = ("--seed", "7", "--player", "Ann")
SCRIPT = "1\nZoé\n2\n14\n0\nq\ny\n"


def rolls(script):
    return play(script, *ANN).starting("Ann rolls")


@pytest.mark.parametrize("answer", ["1 4", "1,4", "4, 1", "1\n4", "  14  ", "# why\n\n#\n14"])
def test_the_ways_to_name_dice(answer):
    assert rolls(f"2\n{answer}\n") == ["Ann rolls: 6 6 5 6 5", "Ann rolls: 3 6 5 1 5"]


@pytest.mark.parametrize("answer", ["12", "1 4", "6", "-1", "²", "2.", "x", "02", "\x01"])
def test_a_bad_count_is_refused_and_asked_again(answer):
    result = play(f"{answer}\n2\n14\n", *ANN)
    assert len(result.starting("Please ")) == 1
    assert result.starting("Ann rolls") == rolls("2\n14\n")


@pytest.mark.parametrize("answer", ["11", "145", "16", "0", "a", "1x4", "²", ","])
def test_a_bad_choice_of_dice_is_refused_whole(answer):
    result = play(f"2\n{answer}\n23\n", *ANN)
    assert result.starting("Please ") == ["Please name 2 different dice out of 1 2 3 4 5."]
    assert result.starting("Ann rolls") == rolls("2\n23\n")


def test_five_dice_are_asked_for_and_a_means_all():
    assert f"{WHICH}A" in play("5\nA\n", *ANN).out
    assert rolls("5\nA\n") == rolls("5\n12345\n") != rolls("5\n")


@pytest.mark.parametrize("key", ["\x1b", "esc", "ESC", "q", "Q"])
def test_esc_asks_before_halting(key):
    result = play(f"{key}\nY\n", *ANN)
    assert (result.status, result.err) == (0, "")
    assert f"{HALT}Y" in result.lines


@pytest.mark.parametrize("answer", ["", "n", "q", "2", "maybe"])
def test_anything_but_y_goes_back_to_the_same_point(answer):
    assert rolls(f"2\n1\nq\n{answer}\n4\n") == rolls("2\n14\n")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((name, name) for name in ["AC/DC", "[/x]", "{0}", "{name}", "%s", "李雷", "q", "?", "#"]),
        ("\x1b[31mE\x07ve\u202e", "[31mEve"),
        ("x" * 50, "x" * 40),
    ],
)
def test_a_name_can_be_anything(typed, name):
    result = play(f"1\n{typed}\n{ALWAYS_STOP}", "--seed", "7")
    assert result.starting(f"Final score: {name} ")
    assert "\x1b" not in result.out


def test_a_name_of_control_characters_is_refused():
    assert play("1\n\x07\nAnn\n").starting("Please ") == ["Please type a name."]


def test_a_second_ann_is_told_apart():
    assert play("2\nAnn\nAnn\n0\n", "--seed", "7").starting("Ann (2) rolls")


@pytest.mark.parametrize(
    "data",
    [
        SCRIPT.replace("\n", "\r\n").encode(),
        SCRIPT.replace("\n", "\r").encode(),
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.rstrip().encode(),
        SCRIPT.encode() + b"\x1a",
        SCRIPT.rstrip().encode() + b"\x1a",
    ],
)
def test_every_way_to_save_a_script_gives_the_same_game(data):
    assert play(data, "--seed", "7") == play(SCRIPT, "--seed", "7")
    byte_by_byte = (bytes([byte]) for byte in data)
    lines, found = LineInput(None), []
    lines._receive = lambda: next(byte_by_byte, b"")
    with suppress(EOFError):
        while True:
            found.append(lines.read())
    assert list(filter(None, found)) == SCRIPT.splitlines()


@pytest.mark.parametrize(
    ("encoding", "name", "line"),
    [
        ("cp1250", "Łukasz", 2),
        ("cp850", "Zoé", 2),
        ("cp1252", "Zoé", 2),
        ("utf-16", "A", 1),
        ("utf-16-le", "A", 1),
    ],
)
def test_a_script_in_another_encoding_is_refused_unplayed(encoding, name, line):
    result = play(f"1\n{name}\n0\n".encode(encoding))
    assert (result.status, "name?" in result.out) == (1, False)
    assert result.err == f"yahtz: Line {line} is not UTF-8 text. Save the file as UTF-8.\n"


def test_a_name_is_utf_8_even_in_an_ascii_locale():
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert spawn(ALWAYS_STOP, "--player", "Zoé", env=ascii_only).starting("Final score: Zoé ")
    assert spawn("", "stats", "Zoé", "--json", env=ascii_only).json[0]["name"] == "Zoé"
    refused = spawn("", "--player", "Zo\udce9")
    assert (refused.status, "not UTF-8" in refused.err) == (2, True)


@pytest.mark.parametrize("answered", range(7))
def test_end_of_input_at_any_prompt_ends_the_program(answered):
    result = play("".join(SCRIPT.splitlines(keepends=True)[:answered]), "--seed", "7")
    assert (result.status, result.err) == (1, "yahtz: The input ended before the game did.\n")


def test_strict_names_the_refused_line():
    result = play("# start\n\n0\n9\n0\n", *ANN, "--strict")
    assert (result.status, result.err) == (1, "yahtz: Line 4 was refused, and --strict is on.\n")


def test_a_thousand_refusals_in_a_row_end_the_run():
    result = play("x\n" * 2000, *ANN)
    assert (result.status, len(result.starting("Please "))) == (1, 1000)
    assert play(("x\n" * 999 + "0\n") * 2 + "q\ny\n", *ANN).status == 0


def test_a_line_may_be_64_kib_and_no_more():
    assert play(" " * 65535 + "q\ny\n", *ANN).status == 0
    assert play(" " * 65536 + "q\ny\n", *ANN).err == "yahtz: Line 1 is longer than 64 KiB.\n"


@pytest.mark.slow
def test_no_bytes_give_a_traceback_or_a_hang():
    chance = random.Random(240)
    pieces = [bytes([byte]) for byte in b"0012345 ,qy?pa#\x1b\x1a\x01\r"]
    pieces += [b"\n"] * 14 + ["é李²\u2028\u0301".encode(), codecs.BOM_UTF8]
    statuses = set()
    for _ in range(250):
        opening = chance.choice([b"", b"1\nAnn\n", b"2\n", codecs.BOM_UTF16_LE])
        noise = chance.choice([chance.randbytes(200), b"".join(chance.choices(pieces, k=400))])
        result = play(opening + noise, "--seed", "7")
        statuses.add(result.status)
        assert result.err.count("\n") == result.status
        assert "\x1b" not in result.out
    assert statuses == {0, 1}


def test_a_program_can_converse():
    child = PopenSpawn([*YAHTZ, "--seed", "7"], encoding="utf-8", timeout=20)
    for prompt, answer in [("(1 or 2)? ", "1"), ("name? ", "Ann"), (COUNT, "q"), (HALT, "y")]:
        child.expect_exact(prompt)
        child.sendline(answer)
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def test_endless_zeros_are_refused():
    with open("/dev/zero") as zeros:
        done = subprocess.run(YAHTZ, stdin=zeros, capture_output=True, timeout=20)
    assert (done.returncode, done.stderr) == (1, b"yahtz: Line 1 is longer than 64 KiB.\n")


@pytest.mark.parametrize("arguments", [ANN, ["manual"], ["scores"], ["--help"]])
def test_a_closed_output_pipe_ends_it_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*YAHTZ, *arguments], input=b"0\n", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(("closing", "status"), [("<&-", 1), (">&-", 0), ("2>&-", 1)])
def test_a_missing_stream_gives_no_traceback(closing, status):
    result = spawn("", program=["sh", "-c", f'"$@" {closing}', "sh", *YAHTZ])
    assert result.status == status
    assert "Traceback" not in result.err


def test_an_ascii_output_marks_the_letters_that_it_lacks():
    result = spawn("1\nZoé李\n", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert result.starting("Zo?? rolls")
