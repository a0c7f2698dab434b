"""Turns a folder of photos into pictures. Only this module needs Pillow."""

import os
import re
import warnings
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from PIL import Image, ImageOps

from yahtz.errors import YahtzError, cause
from yahtz.names import clean_name
from yahtz.reveal.library import LONGEST_TEXT, TALLEST, WIDEST, Picture

# Pillow knows these formats, but would run another program for them, or cannot decode them.
EXCLUDED_FORMATS = {"EPS", "WMF", "MPEG", "BUFR", "GRIB", "HDF5"}
MOST_MEGAPIXELS = 250
BACKGROUND = "white"


@cache
def formats() -> dict[str, str]:
    """Return Pillow's format name for each readable file extension.

    HEIC is included if its plug-in is installed.
    """
    if find_spec("pillow_heif"):
        import_module("pillow_heif").register_heif_opener()
    endings = Image.registered_extensions().items()
    return {
        ending: name for ending, name in endings if name in Image.OPEN.keys() - EXCLUDED_FORMATS
    }


def is_negative(name: str) -> bool:
    """Return whether a file's name marks it as the picture for a negative percentage."""
    return name.casefold().startswith("negative")


def list_photos(folder: str) -> tuple[list[str], list[str]]:
    """Return the names of a folder's photos in level order, and of its other visible files."""
    try:
        names = [entry.name for entry in os.scandir(folder) if entry.is_file()]
    except OSError as error:
        raise YahtzError(f"Cannot read the folder {folder} ({cause(error)}).") from None
    # A Mac leaves a hidden `._1.jpg` beside each photo on a foreign disk.
    visible = sorted((name for name in names if not name.startswith(".")), key=_level_order)
    photos = [name for name in visible if os.path.splitext(name)[1].lower() in formats()]
    return photos, sorted(set(visible) - set(photos))


def read_photo(path: str, description: str) -> Picture:
    """Read a photo as a picture titled after its file name. Raise YahtzError if that fails."""
    try:
        image = _load_thumbnail(path)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise YahtzError(f"{path} is over {MOST_MEGAPIXELS} megapixels.") from None
    # Pillow's decoders raise all kinds of errors at a damaged file.
    except Exception as error:
        why = getattr(error, "strerror", None) or "it is damaged, or not a picture"
        raise YahtzError(f"Cannot read {path} ({why}).") from None
    stem = os.path.splitext(path)[0]
    title = clean_name(os.path.basename(stem).replace("_", " "))
    return Picture({"en": title}, {"en": description[:LONGEST_TEXT]}, *image.size, image.tobytes())


def _level_order(name: str) -> tuple[bool, list[str | int], str]:
    """Return a sort key that puts the negative picture first, and `2.jpg` before `10.jpg`."""
    stem = os.path.splitext(name)[0].casefold()
    parts = re.split("([0-9]+)", stem)
    numbered = [int(part) if index % 2 else part for index, part in enumerate(parts)]
    return not is_negative(name), numbered, name


def _load_thumbnail(path: str) -> Image.Image:
    """Load a photo as upright RGB, small enough for a library, with transparent parts white."""
    Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 1_000_000
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        warnings.simplefilter("error", Image.DecompressionBombWarning)
        with Image.open(path, formats=sorted(set(formats().values()))) as opened:
            # A JPEG can be decoded at an eighth of its size, which spares most of the memory.
            opened.draft("RGB", (2 * WIDEST, 2 * WIDEST))
            image = _convert_for_scaling(opened)
            image.thumbnail((2 * WIDEST, 2 * WIDEST))
            image = (ImageOps.exif_transpose(image) or image).convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", image.size, BACKGROUND), image).convert("RGB")
    flat.thumbnail((WIDEST, TALLEST), Image.Resampling.LANCZOS)
    return flat


def _convert_for_scaling(image: Image.Image) -> Image.Image:
    """Convert the image to a mode that Pillow can scale smoothly, if it is not in one."""
    if image.mode.startswith("I"):
        # Converting 16-bit grey directly would clip nearly all of it to white.
        return image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
    if image.mode in ("P", "1") or "transparency" in image.info:
        return image.convert("RGBA")
    return image
