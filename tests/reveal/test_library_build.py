import os
import sys
from pathlib import Path

import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from tests.helpers.support import command, play, spawn
from yahtz.reveal import photos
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


def taken(result):
    return [line.split(": ")[1] for line in result.starting("[")]


def add_photos(*names):
    for name in names:
        Path("photos", name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (4, 3)).save(Path("photos", name))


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
    assert taken(result) == [f"{number}.png" for number in range(1, 202, 20)]
    assert "Took 11 of the 201" in result.out


def test_a_spare_photo_stands_in_for_a_damaged_one(folder):
    (folder / "11.png").rename(folder / "12.png")
    (folder / "11.png").write_bytes((folder / "1.png").read_bytes())
    (folder / "3.png").write_bytes(b"")
    (folder / "4.TXT").write_bytes("Un café".encode("utf-8-sig"))
    result = build()
    assert (result.status, "Cannot read photos/3.png" in result.err) == (0, True)
    assert taken(result) == [f"{number}.png" for number in range(1, 13) if number != 3]
    assert Library("mine.syi").picture(2).description == {"en": "Un café"}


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
def test_a_damaged_photo_is_skipped_though_none_is_spare(folder, kept):
    (folder / "7.png").write_bytes((folder / "7.png").read_bytes()[:kept])
    result = build()
    assert result.status == 0
    assert taken(result) == ["built-in", *(f"{n}.png" for n in range(1, 12) if n != 7)]
    assert "Skipped a photo. Cannot read photos/7.png" in result.err
    assert "Found 10 to use, so 1 of the pictures is built-in." in result.out


def test_a_damaged_negative_does_not_make_another_photo_the_gloomy_one():
    add_photos("1.png")
    Path("photos/negative.png").write_text("junk")
    assert taken(build())[:3] == ["built-in", "1.png", "built-in"]


def test_with_no_usable_photo_the_old_library_stays(folder):
    build()
    before = Path("mine.syi").read_bytes()
    for photo in folder.iterdir():
        photo.write_text("junk")
    result = build()
    assert (result.status, Path("mine.syi").read_bytes()) == (1, before)
    assert "None of the pictures in photos can be read." in result.err


def test_albums_follow_the_folders_own_photos_in_natural_order():
    names = ["z.png", "day 2/9.png", "day 2/10.png", "day 2/x/1.png", "Day 10/1.png"]
    add_photos(*names, "negatives/1.png", ".trash/1.png", "day 2/.thumbnails/1.png")
    Path("photos/day 2/9.txt").write_text("A beach.")
    result = build()
    assert taken(result)[:8] == ["built-in", *names, "negatives/1.png", "built-in"]
    assert "5 came from subfolders." in result.out
    assert Library("mine.syi").picture(2)[:2] == ({"en": "9"}, {"en": "A beach."})


def test_albums_are_left_alone_when_the_folder_has_enough(folder):
    add_photos("album/1.png")
    result = build()
    assert ("album" in result.out, "Took" in result.out) == (False, False)


@pytest.mark.parametrize(("own", "spread"), [(8, [0, 20, 40]), (10, [0]), (0, range(0, 41, 4))])
def test_a_big_album_does_not_crowd_out_the_folders_own_photos(own, spread):
    names = [f"{number}.png" for number in range(own)]
    add_photos(*names, *(f"album/{number}.png" for number in range(41)))
    assert taken(build()) == names + [f"album/{number}.png" for number in spread]


def test_links_that_loop_and_pipes_are_passed_over():
    add_photos("album/1.png")
    Path("photos/album/up").symlink_to("..")
    Path("photos/album/self.png").symlink_to("self.png")
    os.mkfifo("photos/album/pipe.png")
    result = build()
    assert (taken(result)[1:3], result.err) == (["album/1.png", "built-in"], "")


def test_an_unreadable_album_is_named_and_skipped(monkeypatch):
    add_photos("locked/1.png", "open/1.png")
    scandir = os.scandir

    def refuse(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    result = build()
    assert taken(result)[1] == "open/1.png"
    assert "folders that cannot be read: locked." in result.err


@pytest.mark.parametrize(("limit", "most"), [("MOST_FOLDERS", 3), ("MOST_FILES", 2)])
def test_the_search_of_a_big_tree_stops_and_says_so(monkeypatch, limit, most):
    monkeypatch.setattr(photos, limit, most)
    add_photos("a/1.png", "b/1.png", "c/1.png")
    result = build()
    assert taken(result)[1:4] == ["a/1.png", "b/1.png", "built-in"]
    assert "too big to search" in result.err


def test_command_6_given_a_folder_says_how_to_build_a_library(folder):
    result = play("6\nphotos\nq\n", "reveal")
    assert f'yahtz library build "{folder.absolute()}" -o mine.syi' in result.err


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


def test_a_description_that_is_not_utf_8_is_named(folder):
    (folder / "4.txt").write_bytes("Un café".encode("cp1252"))
    result = build()
    assert (result.status, "4.txt, line 1, is not UTF-8" in result.err) == (1, True)
