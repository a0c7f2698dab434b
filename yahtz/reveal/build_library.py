"""`yahtz library build`: a library from the player's own pictures."""

import os

from yahtz.errors import YahtzError, trying_to
from yahtz.files.safe import open_regular, read_limited, replace_whole
from yahtz.names import printable
from yahtz.reveal.library import MAGIC, PICTURES, Library, Picture, pack
from yahtz.reveal.photos import find_photos, is_negative, read_photo
from yahtz.terminal.lines import decode_lines
from yahtz.terminal.screen import GOOD, Screen

LARGEST_DESCRIPTION = 1 << 20


def build_library(screen: Screen, folder: str, output: str) -> None:
    """Write a library of the pictures in a folder, saying which goes to each level."""
    photos = _list_photos(screen, folder)
    with trying_to(f"write {output}"):
        _check_output(output)
        taken, skipped = _read_photos(screen, folder, photos)
        if not taken:
            raise YahtzError(f"None of the pictures in {folder} can be read.")
        names = [name for name in photos if name in taken]
        # With few photos, none is spent on the gloomy picture unless it is named for that.
        first_level = 0 if len(names) == PICTURES or is_negative(names[0]) else 1
        chosen = dict(enumerate(names, first_level))
        pictures = []
        for level in range(PICTURES):
            name = chosen.get(level)
            which = f"Level {level}" if level else "Level 0 (negative)"
            screen.say(f"[{level + 1:2}/{PICTURES}] {which}: {printable(name or 'built-in')}")
            pictures.append(taken[name] if name else Library().picture(level))
        replace_whole(os.path.realpath(output), pack(pictures))
    if summary := _summary(names, len(photos) - skipped):
        screen.explain(summary)
    screen.say(f"Wrote {printable(output)}.", GOOD)
    screen.explain("To play for it, start yahtz reveal and choose command 6.")


def _list_photos(screen: Screen, folder: str) -> list[str]:
    """Return the photos to choose from, in level order, and say what was passed over."""
    photos, others, unreadable, stopped_early = find_photos(folder)
    if strays := [name for name in others if not name.lower().endswith(".txt")]:
        screen.notice(f"Skipped, as not pictures that Pillow reads: {_first_few(strays)}.")
    if any(name.lower().endswith((".heic", ".heif")) for name in strays):
        screen.notice("HEIC needs the package pillow-heif, which the extra 'pictures' installs.")
    if unreadable:
        screen.notice(f"Skipped, as folders that cannot be read: {_first_few(unreadable)}.")
    if stopped_early:
        screen.notice(f"{folder} is too big to search to the end. Try a folder inside it.")
    if not photos:
        raise YahtzError(f"Found no pictures in {folder} or the folders inside it.")
    if len(photos) > PICTURES:
        # A phone may keep one photo in two formats.
        return list({os.path.splitext(name)[0]: name for name in photos}.values())
    return photos


def _choose(photos: list[str]) -> list[int]:
    """Return the places in the list of up to 11 photos, preferring the folder's own."""
    if len(photos) <= PICTURES:
        return list(range(len(photos)))
    own = sum(not os.path.dirname(name) for name in photos)
    kept = own if own < PICTURES else 0
    wanted, span = PICTURES - kept, len(photos) - kept - 1
    return [*range(kept), *(kept + step * span // max(wanted - 1, 1) for step in range(wanted))]


def _read_photos(screen: Screen, folder: str, photos: list[str]) -> tuple[dict[str, Picture], int]:
    """Read up to 11 photos, and return them by name with a count of those skipped.

    An unreadable photo gets a notice, and the nearest unused one takes its place.
    """
    chosen = _choose(photos)
    spare = set(range(len(photos))) - set(chosen)
    taken, skipped = {}, 0
    for wanted in chosen:
        for _distance, place in sorted((abs(one - wanted), one) for one in {wanted, *spare}):
            spare.discard(place)
            path = os.path.join(folder, photos[place])
            description = _description(os.path.splitext(path)[0])
            try:
                taken[photos[place]] = read_photo(path, description)
                break
            except YahtzError as error:
                screen.notice(f"Skipped a photo. {error}")
                skipped += 1
    return taken, skipped


def _summary(taken: list[str], available: int) -> str:
    """Return how many pictures were taken and from where, or "" if a folder had just 11."""
    sentences = []
    if available > PICTURES:
        sentences.append(f"Took {PICTURES} of the {available} pictures, spread evenly by name.")
    elif missing := PICTURES - len(taken):
        built_in = f"{missing} of the pictures {'is' if missing == 1 else 'are'} built-in"
        sentences.append(f"Found {len(taken)} to use, so {built_in}.")
    if inside := sum(bool(os.path.dirname(name)) for name in taken):
        sentences.append(f"{inside} came from subfolders.")
    return " ".join(sentences)


def _description(stem: str) -> str:
    """Return the text file beside a photo as one line, for --brief to read out."""
    for path in filter(os.path.isfile, (stem + ".txt", stem + ".TXT")):
        lines = decode_lines(read_limited(path, LARGEST_DESCRIPTION, "a description"), path)
        return " ".join(" ".join(lines).split())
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
