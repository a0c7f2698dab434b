import json
import random
import re
import zlib
from itertools import pairwise
from pathlib import Path

import pytest

from tests.helpers.support import SAMPLES, command, plain
from yahtz.reveal.library import HEAD, MAGIC, Library, Picture, pack
from yahtz.reveal.mosaic import mosaic

SAMPLE = (SAMPLES / "library-1.syi").read_bytes()


def crafted(**changes):
    """A file with a true checksum, whose first picture is described wrongly."""
    length = HEAD.unpack_from(SAMPLE)[3]
    index = json.loads(SAMPLE[HEAD.size :][:length])
    index["pictures"][0].update(changes)
    text = json.dumps(index).encode()
    body = text + SAMPLE[HEAD.size + length :]
    return HEAD.pack(MAGIC, 1, zlib.crc32(body), len(text)) + body


def test_the_sample_of_version_1_opens_whole():
    library = Library(str(SAMPLES / "library-1.syi"))
    for level in range(11):
        words = {"en": f"Grey {level}"}, {"en": "A grey square.", "fr": "Un carré gris."}
        assert library.picture(level) == Picture(*words, 4, 4, bytes([20 * level]) * 48)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not made by"),
        (SAMPLE[:-1], "damaged or cut short"),
        (SAMPLE[:99] + b"?" + SAMPLE[100:], "damaged or cut short"),
        (SAMPLE[:8] + b"\2" + SAMPLE[9:], "version 2, which needs a newer yahtz"),
        (SAMPLE + bytes(4 << 20), "larger than 4 MiB"),
        (crafted(width=100_000), '"width" is not from 1 to 320'),
        (crafted(width=3), "picture 0 is damaged"),
        (crafted(title=None), '"title" is missing'),
        (pack([Picture({}, {}, 1, 1, bytes(9_000_000))] * 11), "picture 0 is damaged"),
        (pack([Picture({}, {}, 1, 1, b"rgb")] * 3), "3 pictures, not 11"),
    ],
    ids=range(10),
)
def test_a_bad_library_is_refused_with_the_cause(data, cause):
    Path("bad.syi").write_bytes(data)
    result = command("library", "show", "bad.syi", "--level", "0")
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err


def test_escape_codes_in_a_title_never_reach_the_terminal():
    Path("a.syi").write_bytes(crafted(title={"en": "\x1b[2Jx"}))
    assert command("library", "show", "a.syi", "--level", "0").lines[-1].endswith(": [2Jx")


@pytest.mark.parametrize("level", range(11))
@pytest.mark.slow
def test_each_ten_percent_is_sharper_than_the_last(level):
    picture = Library().picture(level)
    grids = [mosaic(picture, 75, 42, clarity) for clarity in range(0, 101, 10)]
    dots = [[value for row in grid for dot in row for value in dot] for grid in grids]
    blur = [sum((a - b) ** 2 for a, b in zip(one, dots[-1], strict=True)) for one in dots]
    assert all(before > after for before, after in pairwise(blur))
    assert len({dot for row in grids[0] for dot in row}) <= 8


@pytest.mark.parametrize("size", [(1, 1), (320, 1), (1, 240), (100, 100), (320, 240), (90, 240)])
@pytest.mark.parametrize("window", [(24, 80), (24, 40), (60, 200), (3, 5)])
@pytest.mark.slow
def test_a_picture_fits_the_window_in_its_proportions(terminal, size, window):
    noise = random.Random(1).randbytes(3 * size[0] * size[1])
    Path("a.syi").write_bytes(pack([Picture({}, {}, *size, noise)] * 11))
    shown = terminal("library", "show", "a.syi", size=window)
    assert shown.finish() == 0
    *rows, _caption, _end = re.sub(r"\x1b\[[0-9;]*m", "", shown.everything).split("\r\n")
    wide, high = len(rows[0]), len(rows)
    assert wide == window[1] or high == max(1, window[0] - 3)
    assert wide <= window[1]
    assert abs(wide * size[1] - 2 * high * size[0]) <= 2 * max(size)


@pytest.mark.parametrize(
    ("environment", "codes"),
    [
        ({"COLORTERM": "truecolor"}, {"2"}),
        ({}, {"5"}),
        ({"NO_COLOR": "1"}, set()),
        ({"TERM": "dumb"}, set()),
    ],
)
def test_colours_suit_the_terminal(terminal, environment, codes):
    shown = terminal("library", "show", **environment)
    shown.finish()
    assert set(re.findall(r"\[[34]8;(\d)", shown.everything)) == codes
    assert plain(shown.everything).isascii() == (not codes)


def test_brief_gives_the_title_and_a_sentence():
    shown = command("library", "show", SAMPLES / "library-1.syi", "--level", "3", "--brief")
    assert shown.out == "Picture 3: Grey 3. A grey square.\n"
