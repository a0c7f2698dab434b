"""`yahtz library build`: a library from the player's own pictures."""

import os
from importlib.util import find_spec

from yahtz.errors import YahtzError, cause
from yahtz.files.safe import open_regular, replace_whole
from yahtz.names import printable
from yahtz.reveal.library import MAGIC, PICTURES, pack
from yahtz.ui.terminal.screen import GOOD, Screen

NEEDS_PILLOW = (
    "Building a library needs Pillow. In yahtz's source folder run: pip install '.[pictures]' "
    "(with pipx: pipx inject yahtz pillow)."
)


def build_library(screen: Screen, folder: str, output: str) -> None:
    if not find_spec("PIL"):
        raise YahtzError(NEEDS_PILLOW)
    from yahtz.reveal.photos import read_photo, sort_folder

    photos, others = sort_folder(folder)
    if strays := [name for name in others if not name.endswith(".txt")]:
        screen.notice(f"Skipped, as not JPEG, PNG, GIF or WebP: {_some(strays)}.")
    _check_count(folder, photos)
    try:
        _check_output(output)
        pictures = []
        for level, name in enumerate(photos):
            which = f"Level {level}" if level else "Level 0 (negative)"
            screen.say(f"[{level + 1:2}/{PICTURES}] {which}: {printable(name)}")
            screen.flush()
            pictures.append(read_photo(os.path.join(folder, name)))
        replace_whole(os.path.realpath(output), pack(pictures))
    except OSError as error:
        raise YahtzError(f"Cannot write {output} ({cause(error)}).") from None
    screen.say(f"Wrote {printable(output)}.", GOOD)
    screen.explain("To play for it, start yahtz reveal and choose command 6.")


def _check_count(folder: str, photos: list[str]) -> None:
    if len(photos) == PICTURES:
        return
    if len(photos) < PICTURES:
        remedy = f"Add {PICTURES - len(photos)} more (JPEG, PNG, GIF or WebP)."
    else:
        remedy = f"Move {len(photos) - PICTURES} out; the last are {_some(photos[PICTURES:])}."
    needs = f"A library needs {PICTURES} pictures, the negative one first"
    raise YahtzError(f"{needs}, and {folder} has {len(photos)}. {remedy}")


def _check_output(path: str) -> None:
    """A library may be built again, but `-o photos/1.jpg` must not destroy a photo."""
    os.stat(os.path.dirname(os.path.realpath(path)))
    if os.path.exists(path):
        with open_regular(path) as file:
            if file.read(len(MAGIC)) not in (MAGIC, b""):
                raise YahtzError(f"{path} exists and is not a library. Give -o another name.")


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")
