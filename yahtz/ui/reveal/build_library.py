"""`yahtz library build`: a library from the player's own pictures."""

import os
from importlib.util import find_spec
from io import BytesIO

from yahtz.errors import YahtzError, cause
from yahtz.files.places import absolute
from yahtz.files.safe import open_regular, read_limited, replace_whole
from yahtz.names import printable
from yahtz.reveal.library import MAGIC, PICTURES, Library, Picture, pack
from yahtz.ui.terminal.lines import read_lines
from yahtz.ui.terminal.screen import GOOD, Screen

LARGEST_DESCRIPTION = 1 << 20
NEEDS_PILLOW = (
    "Building a library needs Pillow. In yahtz's source folder run: pip install '.[pictures]' "
    "(with pipx: pipx inject yahtz pillow pillow-heif)."
)


def build_library(screen: Screen, folder: str, output: str) -> None:
    """Write a library of the pictures in a folder, saying which goes to each level."""
    if not find_spec("PIL"):
        raise YahtzError(NEEDS_PILLOW)
    from yahtz.reveal.photos import is_negative, list_photos

    absolute(output)
    photos, others = list_photos(folder)
    if strays := [name for name in others if not name.lower().endswith(".txt")]:
        screen.notice(f"Skipped, as not pictures that Pillow reads: {_first_few(strays)}.")
    if any(name.lower().endswith((".heic", ".heif")) for name in strays):
        screen.notice("HEIC needs the package pillow-heif, which the extra 'pictures' installs.")
    if not photos:
        raise YahtzError(
            f"There are no pictures in {folder}. The folders inside it are not searched."
        )
    if len(photos) > PICTURES:
        # A phone may keep one photo in two formats.
        photos = list({os.path.splitext(name)[0]: name for name in photos}.values())
    chosen = _photo_for_each_level(photos, is_negative(photos[0]))
    try:
        _check_output(output)
        pictures = []
        for level, name in enumerate(chosen):
            which = f"Level {level}" if level else "Level 0 (negative)"
            screen.say(f"[{level + 1:2}/{PICTURES}] {which}: {printable(name or 'built-in')}")
            screen.flush()
            own = name and _read_or_replace(screen, folder, level, chosen, photos)
            pictures.append(own or Library().picture(level))
        replace_whole(os.path.realpath(output), pack(pictures))
    except OSError as error:
        raise YahtzError(f"Cannot write {output} ({cause(error)}).") from None
    if len(photos) > PICTURES:
        screen.explain(f"Took {PICTURES} of the {len(photos)} pictures, spread evenly by name.")
    elif missing := PICTURES - len(photos):
        screen.explain(f"The folder has {len(photos)}, so {missing} of the pictures are built-in.")
    screen.say(f"Wrote {printable(output)}.", GOOD)
    screen.explain("To play for it, start yahtz reveal and choose command 6.")


def _photo_for_each_level(photos: list[str], has_negative: bool) -> list[str]:
    """Return a file name for each level, or "" where the built-in picture is used."""
    if len(photos) >= PICTURES:
        return [photos[level * (len(photos) - 1) // (PICTURES - 1)] for level in range(PICTURES)]
    # With few photos, none is spent on the gloomy picture unless it is named for that.
    own = photos if has_negative else ["", *photos]
    return own + [""] * (PICTURES - len(own))


def _read_or_replace(
    screen: Screen, folder: str, level: int, chosen: list[str], photos: list[str]
) -> Picture:
    """Read a level's photo. If it is unreadable, put the nearest unused one in `chosen`."""
    from yahtz.reveal.photos import read_photo

    while True:
        path = os.path.join(folder, name := chosen[level])
        try:
            return read_photo(path, _description(os.path.splitext(path)[0]))
        except YahtzError as error:
            place = photos.index(name)
            photos.remove(name)
            spare = [(abs(n - place), one) for n, one in enumerate(photos) if one not in chosen]
            if not spare:
                raise YahtzError(f"{error} Replace or remove it, and build again.") from None
            chosen[level] = min(spare)[1]
            screen.notice(f"{error} {chosen[level]} takes its place.")


def _description(stem: str) -> str:
    """Return the text file beside a photo as one line, for --brief to read out."""
    for path in filter(os.path.isfile, (stem + ".txt", stem + ".TXT")):
        text = BytesIO(read_limited(path, LARGEST_DESCRIPTION, "a description"))
        return " ".join(" ".join(read_lines(text.read, 3 * LARGEST_DESCRIPTION)).split())
    return ""


def _check_output(path: str) -> None:
    """Raise YahtzError if the output would overwrite anything but a library, such as a photo."""
    os.stat(os.path.dirname(os.path.realpath(path)))
    if os.path.exists(path):
        with open_regular(path) as file:
            if file.read(len(MAGIC)) not in (MAGIC, b""):
                raise YahtzError(f"{path} exists and is not a library. Give -o another name.")


def _first_few(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")
