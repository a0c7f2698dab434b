"""Turns a folder of photos into pictures. Only this module uses Pillow."""

import math
import os
import re
import warnings
from array import array
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps
from PIL import TiffImagePlugin as tiff

from yahtz.errors import YahtzError, cause
from yahtz.names import clean_name
from yahtz.reveal.library import LONGEST_TEXT, PICTURES, TALLEST, WIDEST, Picture

# Pillow knows these formats, but would run another program for them, or cannot decode them.
EXCLUDED_FORMATS = {"EPS", "WMF", "MPEG", "BUFR", "GRIB", "HDF5"}
MOST_MEGAPIXELS = 250
BACKGROUND = "white"
# A search stops at either limit, since it may have been given a whole disk.
MOST_FOLDERS, MOST_FILES = 5_000, 100_000
WHITE_8_BIT, WHITE_12_BIT, WHITE_16_BIT = 255, 4095, 65535
# These are values of the TIFF tags SampleFormat and PhotometricInterpretation.
SIGNED, WHITE_IS_ZERO = 2, 0


class Search(NamedTuple):
    """Holds what was found in a folder. Files are named relative to that folder."""

    photos: list[str]
    other_files: list[str]
    unreadable_folders: list[str]
    stopped_early: bool


@cache
def formats() -> dict[str, str]:
    """Return Pillow's format name for each readable file extension.

    HEIC is included if its plug-in is installed.
    """
    if find_spec("pillow_heif"):
        import_module("pillow_heif").register_heif_opener()
    endings, readable = Image.registered_extensions(), Image.OPEN.keys() - EXCLUDED_FORMATS
    return {ending: name for ending, name in endings.items() if name in readable}


def is_negative(name: str) -> bool:
    """Return whether a file's name marks it as the picture for a negative percentage."""
    return os.path.basename(name).casefold().startswith("negative")


def find_photos(folder: str) -> Search:
    """Find a folder's photos in level order, and its subfolders' too if it has too few.

    The folder's own photos come first, then each subfolder's in order of name. Hidden files,
    hidden folders and links to folders are left out.
    """
    found = Search([], [], [], stopped_early=False)

    def note_unreadable(error: OSError) -> None:
        if error.filename == folder:
            raise YahtzError(f"Cannot read the folder {folder} ({cause(error)}).") from None
        found.unreadable_folders.append(os.path.relpath(error.filename, folder))

    for searched, (path, subfolders, names) in enumerate(os.walk(folder, onerror=note_unreadable)):
        if searched >= MOST_FOLDERS or len(found.photos) + len(found.other_files) >= MOST_FILES:
            return found._replace(stopped_early=True)
        inside = os.path.relpath(path, folder) if searched else ""
        for name in sorted(_visible(names), key=_level_order):
            # Opening a named pipe would wait for ever.
            if os.path.isfile(os.path.join(path, name)):
                is_photo = os.path.splitext(name)[1].lower() in formats()
                (found.photos if is_photo else found.other_files).append(os.path.join(inside, name))
        if not searched and len(found.photos) >= PICTURES:
            break
        subfolders[:] = sorted(_visible(subfolders), key=_natural_order)
    return found


def read_photo(path: str, description: str) -> Picture:
    """Read a photo as a picture titled after its file name. Raise YahtzError if that fails."""
    try:
        image = _load_thumbnail(path)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise YahtzError(f"{path} is over {MOST_MEGAPIXELS} megapixels.") from None
    except MemoryError:
        raise YahtzError(f"There is not enough memory to read {path}.") from None
    # Pillow's decoders raise all kinds of errors at a damaged file.
    except Exception as error:
        why = getattr(error, "strerror", None) or "it is damaged, or not a picture"
        raise YahtzError(f"Cannot read {path} ({why}).") from None
    stem = os.path.splitext(path)[0]
    title = clean_name(os.path.basename(stem).replace("_", " "))
    return Picture({"en": title}, {"en": description[:LONGEST_TEXT]}, *image.size, image.tobytes())


def _visible(names: list[str]) -> list[str]:
    """Return the names that are not hidden, as the `._1.jpg` that a Mac leaves by a photo is."""
    return [name for name in names if not name.startswith(".")]


def _level_order(name: str) -> tuple[bool, tuple[list[str | int], str], str]:
    """Return a sort key that puts the negative picture first, and `2.jpg` before `10.jpg`."""
    return not is_negative(name), _natural_order(os.path.splitext(name)[0].casefold()), name


def _natural_order(name: str) -> tuple[list[str | int], str]:
    """Return a sort key that ignores case and compares runs of digits as numbers."""
    parts = re.split("([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def _load_thumbnail(path: str) -> Image.Image:
    """Load a photo as upright sRGB, small enough for a library, with transparent parts white."""
    Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 1_000_000
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        warnings.simplefilter("error", Image.DecompressionBombWarning)
        # Given a path, Pillow maps an uncompressed TIFF into memory, and garbles one on its side.
        with (
            open(path, "rb") as file,
            Image.open(file, formats=sorted(set(formats().values()))) as opened,
        ):
            # A JPEG can be decoded at an eighth of its size, which spares most of the memory.
            opened.draft("RGB", (2 * WIDEST, 2 * WIDEST))
            image = _convert_for_scaling(opened)
            image.thumbnail((2 * WIDEST, 2 * WIDEST))
            image = _convert_to_srgb(ImageOps.exif_transpose(image) or image, opened)
    flat = Image.alpha_composite(Image.new("RGBA", image.size, BACKGROUND), image).convert("RGB")
    flat.thumbnail((WIDEST, TALLEST), Image.Resampling.LANCZOS)
    return flat


def _convert_for_scaling(image: Image.Image) -> Image.Image:
    """Convert the image to a mode that Pillow can scale smoothly, if it is not in one."""
    if image.mode.startswith(("I", "F")):
        return _reduce_to_8_bits(image)
    if image.mode in ("P", "1", "LAB") or "transparency" in image.info:
        return image.convert("RGBA")
    return image


def _reduce_to_8_bits(image: Image.Image) -> Image.Image:
    """Scale deep grey to 0-255. Pillow's own conversion would only clip it to that range."""
    grey = image.convert("F")
    white: float = WHITE_16_BIT
    tags = image.tag_v2 if isinstance(image, tiff.TiffImageFile) else None
    if tags and tags[tiff.BITSPERSAMPLE][0] <= 16:
        # Cameras also store 12 bits in 16. Read as 16, such a picture would be all but black.
        if not grey.point(lambda value: value - WHITE_12_BIT).convert("L").getbbox():
            white = WHITE_12_BIT
        elif SIGNED in tags.get(tiff.SAMPLEFORMAT, ()):
            white = WHITE_16_BIT // 2
    elif tags or image.mode == "F":
        white = _estimate_white(grey)
    reduced = grey.point(lambda value: value * (WHITE_8_BIT / white) + 0.5).convert("L")
    # Pillow inverts such a TIFF only if it has 8 bits or fewer.
    if tags and tags.get(tiff.PHOTOMETRIC_INTERPRETATION) == WHITE_IS_ZERO:
        return ImageOps.invert(reduced)
    return reduced


def _estimate_white(grey: Image.Image) -> float:
    """Return the value that stands for white in 32-bit grey, which has no fixed range."""
    sample = array("f", grey.resize((100, 100), Image.Resampling.NEAREST).tobytes())
    values = sorted(value for value in sample if 0 < value < math.inf) or [1.0]
    # The brightest hundredth is left out, so that a glint cannot darken all the rest.
    bright = values[len(values) * 99 // 100]
    usual = (1, WHITE_8_BIT, WHITE_12_BIT, WHITE_16_BIT)
    return next((white for white in usual if white / 16 < bright <= white), bright)


def _convert_to_srgb(image: Image.Image, original: Image.Image) -> Image.Image:
    """Return the image as RGBA, in the colours that the original's embedded profile gives it."""
    plain = image.convert("RGBA")
    if profile := original.info.get("icc_profile"):
        # A profile describes the channels that the file had, without their transparency.
        is_grey = Image.getmodebase(original.mode) == "L"
        colours = image if image.mode == "CMYK" else plain.convert("L" if is_grey else "RGB")
        # If the profile is damaged, slightly wrong colours are better than no photo.
        with suppress(ImageCms.PyCMSError, TypeError):
            srgb = ImageCms.createProfile("sRGB")
            if made := ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB"):
                made.putalpha(plain.getchannel("A"))
                return made
    return plain
