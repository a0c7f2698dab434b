import sys
from pathlib import Path

import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from tests.helpers.support import command, play, spawn
from yahtz.reveal.library import Library

RED, BLUE = (255, 0, 0), (0, 0, 255)
register_heif_opener()


@pytest.fixture
def folder():
    Path("photos").mkdir()
    for number in range(1, 12):
        Image.new("RGB", (40, 30), (20 * number,) * 3).save(f"photos/{number}.png")
    return Path("photos")


def build():
    return command("library", "build", "photos", "-o", "mine.syi")


def built_from(folder, image, name, **how):
    """What this image becomes, as level 1."""
    (folder / "2.png").unlink()
    image.save(folder / name, **how)
    assert build().status == 0
    picture = Library("mine.syi").picture(1)
    return Image.frombytes("RGB", (picture.width, picture.height), picture.pixels)


def near(colour):
    return pytest.approx(colour, abs=6)


def test_pictures_go_in_natural_order_and_strays_are_passed_over(folder):
    for stray in (".DS_Store", "._1.jpg", "Thumbs.db"):
        (folder / stray).write_text("junk")
    (folder / "more.jpg").mkdir()
    (folder / "3.txt").write_text("Our dog,\nasleep.")
    result = build()
    assert [line.split(": ")[1] for line in result.starting("[")] == [
        f"{n}.png" for n in range(1, 12)
    ]
    assert result.lines[10] == "[11/11] Level 10: 11.png"
    assert result.err == "yahtz: Skipped, as not pictures that Pillow reads: Thumbs.db.\n"
    library = Library("mine.syi")
    assert [library.picture(level).pixels[0] for level in range(11)] == list(range(20, 221, 20))
    assert library.picture(2).description == {"en": "Our dog, asleep."}


def test_a_file_called_negative_is_level_0(folder):
    (folder / "5.png").rename(folder / "Negative.PNG")
    assert build().lines[0].endswith("Level 0 (negative): Negative.PNG")


@pytest.mark.parametrize(
    ("mode", "colour", "name", "expected"),
    [
        ("RGB", RED, "2.JPG", RED),
        ("RGB", RED, "2.WebP", RED),
        ("RGB", RED, "2.gif", RED),
        *(("RGB", RED, f"2.{ending}", RED) for ending in ("avif", "tif", "BMP", "HEIC")),
        ("CMYK", (0, 255, 255, 0), "2.jpeg", RED),
        ("L", 100, "2.jpg", (100,) * 3),
        ("1", 1, "2.png", (255,) * 3),
        ("I;16", 100 * 257, "2.png", (100,) * 3),
        ("RGBA", (0, 0, 0, 0), "2.png", (255,) * 3),
        ("LA", (0, 128), "2.png", (127,) * 3),
    ],
)
def test_every_kind_of_picture(folder, mode, colour, name, expected):
    made = built_from(folder, Image.new(mode, (960, 600), colour), name)
    assert (made.size, made.getpixel((9, 9))) == ((320, 200), near(expected))


def test_a_gifs_transparent_colour(folder):
    made = built_from(folder, Image.new("P", (9, 9), 0), "2.gif", transparency=0)
    assert made.getpixel((4, 4)) == (255, 255, 255)


@pytest.mark.parametrize(("name", "size"), [("2.jpg", (8660, 5774)), ("2.png", (900, 600))])
@pytest.mark.slow
def test_a_phones_photo_is_turned_upright(folder, name, size):
    photo, turned = Image.new("RGB", size, BLUE), Image.Exif()
    photo.paste(RED, (0, 0, size[0] // 2, size[1]))
    turned[0x0112] = 6
    made = built_from(folder, photo, name, exif=turned)
    assert made.size == (160, 240)
    assert (made.getpixel((80, 10)), made.getpixel((80, 230))) == (near(RED), near(BLUE))


def test_many_photos_are_spread_over_the_levels(folder):
    for number in range(12, 202):
        (folder / f"{number}.png").write_bytes((folder / "1.png").read_bytes())
    result = build()
    taken = [line.split(": ")[1] for line in result.starting("[")]
    assert taken == [f"{number}.png" for number in range(1, 202, 20)]
    assert "Took 11 of the 201" in result.out


def test_a_spare_photo_stands_in_for_a_damaged_one(folder):
    (folder / "11.png").rename(folder / "12.png")
    (folder / "11.png").write_bytes((folder / "1.png").read_bytes())
    (folder / "3.png").write_bytes(b"")
    (folder / "4.TXT").write_bytes("Un café".encode("utf-16"))
    result = build()
    assert (result.status, "11.png takes its place" in result.err) == (0, True)
    assert Library("mine.syi").picture(3).description == {"en": "Un café"}


def test_few_photos_come_first_and_the_built_in_ones_fill_up(folder):
    for number in range(3, 12):
        (folder / f"{number}.png").unlink()
    assert "9 of the pictures are built-in" in build().out
    own = [Library("mine.syi").picture(n) != Library().picture(n) for n in range(11)]
    assert own == [False, True, True] + [False] * 8
    Path("empty").mkdir()
    assert "no pictures in empty" in command("library", "build", "empty", "-o", "a.syi").err


def test_a_library_loaded_by_its_path_stays_in_the_list(folder):
    command("library", "build", folder, "-o", folder / "far.syi")
    play("6\nphotos/far.syi\n6\n1\n", "reveal")
    assert " 2  far.syi" in play("6\n", "reveal").lines


@pytest.mark.parametrize("kept", [0, 60])
def test_a_damaged_picture_is_named_and_the_old_library_stays(folder, kept):
    build()
    before = Path("mine.syi").read_bytes()
    (folder / "7.png").write_bytes((folder / "7.png").read_bytes()[:kept])
    result = build()
    assert (result.status, Path("mine.syi").read_bytes()) == (1, before)
    assert "Cannot read photos/7.png" in result.err


def test_the_output_never_replaces_another_kind_of_file(folder):
    assert "is not a library" in command("library", "build", folder, "-o", folder / "1.png").err
    assert "Cannot write" in command("library", "build", folder, "-o", "no/such.syi").err
    assert "Cannot read the folder" in command("library", "build", "none", "-o", "a.syi").err


def test_without_pillow_it_says_how_to_install_it_and_still_plays(folder):
    build()
    bare = [
        sys.executable,
        "-c",
        "import sys; sys.modules['PIL'] = None; import yahtz.__main__ as entry; entry.main()",
    ]
    result = spawn("", "library", "build", folder, "-o", "a.syi", program=bare)
    assert (result.status, "[pictures]" in result.err) == (1, True)
    assert spawn("6\nmine.syi\n3\n", "reveal", program=bare).err == ""


def test_a_missing_output_folder_is_refused_before_any_work(folder):
    result = command("library", "build", folder, "-o", "nowhere/mine.syi")
    assert (result.status, result.out) == (1, "")
    assert "Cannot write nowhere/mine.syi" in result.err
