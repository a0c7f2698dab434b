"""Colour profiles and deep greys. Expected colours come from the standards' own formulas."""

import math
import struct
from itertools import product
from pathlib import Path
from unittest import mock

import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from yahtz.errors import YahtzError
from yahtz.reveal.photos import read_photo

register_heif_opener()
D50 = (0.9642, 1.0, 0.8249)
# Display P3's primaries as XYZ under D50, and its linear light as linear sRGB.
P3_PRIMARIES = (0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)
P3_TO_SRGB = (1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0983)
ORANGE = (200, 110, 60)


def linear(byte):
    value = byte / 255
    return value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4


def encoded(light):
    return 255 * (12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055)


def from_p3(colour):
    return [
        encoded(sum(part * linear(byte) for part, byte in zip(row, colour, strict=True)))
        for row in P3_TO_SRGB
    ]


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def xyz(numbers):
    return b"XYZ \0\0\0\0" + fixed(*numbers)


def curve(function):
    points = (round(65535 * function(byte)) for byte in range(256))
    return struct.pack(">4s4xI256H", b"curv", 256, *points)


def profile(kind, **tags):
    """Return an ICC profile. `kind` is its class, its colour space and its connection space."""
    tags["wtpt"] = xyz(D50)
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, data in tags.items():
        table += struct.pack(">4sII", name.encode(), start + len(body), len(data))
        body += data
    head = struct.pack(">I4xI12s12x4s28x", start + len(body), 0x02100000, kind, b"acsp")
    return (head + fixed(*D50)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def grey_inks():
    """Return a CMYK table where one ink prints grey of lightness 40, and more print black."""
    ramp = bytes(range(256))
    lightness = (255, 102, 0, 0, 0)
    corners = (bytes([lightness[sum(inks)], 128, 128]) for inks in product((0, 1), repeat=4))
    head = b"mft1\0\0\0\0" + bytes([4, 3, 2, 0]) + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1)
    return head + 4 * ramp + b"".join(corners) + 3 * ramp


P3 = profile(
    b"mntrRGB XYZ ",
    **{f"{name}XYZ": xyz(primary) for name, primary in zip("rgb", P3_PRIMARIES, strict=True)},
    **{f"{name}TRC": curve(linear) for name in "rgb"},
)
LINEAR_GREY = profile(b"mntrGRAYXYZ ", kTRC=curve(lambda byte: byte / 255))
GREY_INKS = profile(b"prtrCMYKLab ", A2B0=grey_inks())


def colour_of(name):
    return list(read_photo(name, "").pixels[:3])


def saved(mode, colour, name, **how):
    """Return the colour that a plain picture has after it is saved and read."""
    Image.new(mode, (64, 64), colour).save(name, **how)
    return colour_of(name)


def near(colour):
    return pytest.approx(list(colour), abs=3)


@pytest.mark.parametrize("ending", ["jpg", "png", "tif", "webp", "avif", "heic"])
def test_display_p3_is_as_vivid_as_it_was_taken(ending):
    assert from_p3(ORANGE) != near(ORANGE)
    how = {} if ending == "tif" else {"quality": 100}
    assert saved("RGB", ORANGE, f"a.{ending}", icc_profile=P3, **how) == near(from_p3(ORANGE))


def test_a_palette_follows_its_profile():
    assert saved("P", ORANGE, "a.png", icc_profile=P3) == near(from_p3(ORANGE))


def test_a_profile_keeps_transparency():
    on_white = [(part + 255) / 2 for part in from_p3(ORANGE)]
    assert saved("RGBA", (*ORANGE, 128), "a.png", icc_profile=P3) == near(on_white)


@pytest.mark.parametrize(
    ("mode", "colour", "name", "how"),
    [
        ("L", 51, "a.jpg", {}),
        ("L", 51, "a.png", {"transparency": 0}),
        ("LA", (51, 255), "a.png", {}),
        ("I;16", 51 * 257, "a.png", {}),
        ("F", 0.2, "a.tif", {}),
    ],
)
def test_a_grey_profile(mode, colour, name, how):
    assert saved(mode, colour, name, icc_profile=LINEAR_GREY, **how) == near([encoded(0.2)] * 3)


@pytest.mark.parametrize("name", ["a.jpg", "a.tif"])
def test_a_cmyk_profile(name):
    grey = encoded(((40 + 16) / 116) ** 3)
    assert saved("CMYK", (255, 0, 0, 0), name, icc_profile=GREY_INKS) == near([grey] * 3)


@pytest.mark.parametrize(
    "bad", [b"junk", P3[:200], LINEAR_GREY, GREY_INKS], ids=["junk", "cut", "grey", "cmyk"]
)
@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.tif"])
def test_a_damaged_or_unsuitable_profile_is_ignored(name, bad):
    assert saved("RGB", ORANGE, name, icc_profile=bad) == near(ORANGE)


@pytest.mark.parametrize(
    ("mode", "value", "expected"),
    [
        ("F", 0.4, 102),
        ("F", 0.0, 0),
        ("F", 102.0, 102),
        ("F", 102.0 * 257, 102),
        ("I", 102, 102),
        ("I", 102 * 257, 102),
        ("I;16", 102 * 257, 102),
        ("I;16B", 102 * 257, 102),
        ("I;16", 20 * 257, 20),
        ("I;16", 1638, 102),
    ],
)
def test_a_deep_grey_tiff(mode, value, expected):
    assert saved(mode, value, "a.tif") == [expected] * 3


def test_a_dark_16_bit_png_stays_dark():
    assert saved("I;16", 10 * 257, "a.png") == [10] * 3


@pytest.mark.parametrize("odd", [math.nan, math.inf, 5000.0, -5000.0])
def test_one_odd_value_does_not_spoil_a_float_tiff(odd):
    image = Image.new("F", (64, 64), 0.4)
    image.putpixel((30, 30), odd)
    image.save("a.tif")
    assert colour_of("a.tif") == [102] * 3


@pytest.mark.parametrize(
    ("bits", "photometric", "sample_format", "row", "expected"),
    [
        (12, 1, 1, bytes.fromhex("666666"), 102),
        (16, 0, 1, struct.pack("<2H", 26214, 26214), 153),
        (16, 1, 2, struct.pack("<2h", 13107, 13107), 102),
    ],
    ids=["12 bits", "white is zero", "signed"],
)
def test_a_tiff_that_pillow_cannot_write(bits, photometric, sample_format, row, expected):
    tags = {256: 2, 257: 1, 258: bits, 262: photometric, 273: 8, 279: len(row), 339: sample_format}
    entries = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items())
    head = struct.pack("<2sHI4sH", b"II", 42, 12, row, len(tags))
    Path("a.tif").write_bytes(head + entries + bytes(4))
    assert colour_of("a.tif") == [expected] * 3


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
def test_an_uncompressed_tiff_on_its_side_comes_out_upright(mode):
    image = Image.new(mode, (60, 40), "white")
    image.paste("black", (0, 0, 30, 40))
    image.save("side.tif", tiffinfo={274: 6})
    picture = read_photo("side.tif", "")
    half = len(picture.pixels) // 2
    assert (picture.width, picture.height) == (40, 60)
    assert (set(picture.pixels[:half]), set(picture.pixels[half:])) == ({0}, {255})


def test_a_large_lab_tiff_has_the_colours_of_a_small_one():
    colours = []
    for side in (20, 2000):
        Image.new("LAB", (side, side), (128, 170, 170)).save("lab.tif")
        colours.append(read_photo("lab.tif", "").pixels[:3])
    assert colours[0] == colours[1] != b"\xff\xff\xff"


def test_a_photo_too_big_for_memory_is_not_called_damaged(monkeypatch):
    Image.new("RGB", (9, 9)).save("a.png")
    monkeypatch.setattr(Image.Image, "thumbnail", mock.Mock(side_effect=MemoryError))
    with pytest.raises(YahtzError, match="not enough memory"):
        read_photo("a.png", "")
