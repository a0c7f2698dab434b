"""Reads and writes JSON that anyone may have edited, checking every value taken from it."""

import errno
import json
import os
from collections.abc import Callable
from typing import Any, TypeVar

from yahtz.errors import Notify, YahtzError
from yahtz.files.safe import (
    make_parent,
    open_regular,
    read_limited,
    replace_whole,
    sync_directory,
    unused_name,
)
from yahtz.language import _

T = TypeVar("T")
Fields = dict[str, Any]
# A document is a small JSON file that is replaced whole, such as the settings.
DOCUMENT_VERSION = 1
LARGEST_DOCUMENT = 2 << 20


class Malformed(ValueError):
    """Some data is not as it must be. The text says why, and is shown after the file's name."""


class TooNew(Malformed):
    """The data has a format version that this yahtz does not know."""

    def __init__(self, version: int) -> None:
        super().__init__(f"it is version {version}, which needs a newer yahtz")


def parse_object(text: str | bytes) -> Fields:
    """Parse a JSON object, and raise Malformed for anything else."""
    try:
        value = json.loads(text if isinstance(text, str) else text.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Malformed("this is not UTF-8 text; save the file as UTF-8") from None
    except (ValueError, RecursionError):
        raise Malformed("this is not JSON") from None
    if not isinstance(value, dict):
        raise Malformed("this is not a JSON object")
    return value


def field(fields: Fields, key: str, kind: type[T]) -> T:
    """Return the value under `key`. Raise Malformed unless it has exactly the type `kind`."""
    value = fields.get(key)
    # Not isinstance, for which true is a number.
    if type(value) is not kind:
        raise Malformed(f'"{key}" is missing or of the wrong kind')
    return value


def optional(fields: Fields, key: str, kind: type[T]) -> T | None:
    """Return the value under `key` as `field` does, or None if it is missing or null."""
    return None if fields.get(key) is None else field(fields, key, kind)


def items(fields: Fields, key: str, kind: type[T]) -> list[T]:
    """Return the list under `key`. Raise Malformed unless every item has the type `kind`."""
    values = field(fields, key, list)
    if any(type(value) is not kind for value in values):
        raise Malformed(f'"{key}" holds a value of the wrong kind')
    return values


def number(fields: Fields, key: str, least: int, most: int) -> int:
    """Return the integer under `key`. Raise Malformed unless it is from `least` to `most`."""
    value = field(fields, key, int)
    if not least <= value <= most:
        raise Malformed(f'"{key}" is not from {least} to {most}')
    return value


def stamp(kind: str, version: int) -> Fields:
    """Return the fields that name a file's format and version."""
    return {"format": f"yahtz-{kind}", "version": version}


def check_stamp(fields: Fields, kind: str, present: int) -> None:
    """Raise Malformed unless the fields name this format, in its present version."""
    if fields.get("format") != f"yahtz-{kind}":
        raise Malformed(f"this is not a yahtz {kind} file")
    version = field(fields, "version", int)
    if version > present:
        raise TooNew(version)
    if version < present:
        raise Malformed(f"there is no version {version}")


class Damaged(YahtzError):
    """A document is not in the form that its kind must have."""


def read_document(path: str, kind: str, convert: Callable[[Fields], T]) -> T | None:
    """Read a JSON file of this kind through `convert`. Return None if there is no file."""
    if not os.path.exists(path):
        return None
    try:
        fields = parse_object(read_limited(path, LARGEST_DOCUMENT, f"a {kind} file"))
        check_stamp(fields, kind, DOCUMENT_VERSION)
        return convert(fields)
    except Malformed as error:
        failure = YahtzError if isinstance(error, TooNew) else Damaged
        raise failure(f"{path}: {error}.") from None


def read_or_set_aside(
    path: str, kind: str, convert: Callable[[Fields], T], notify: Notify
) -> T | None:
    """Read a document as `read_document` does, but rename a damaged one and return None.

    That keeps its contents when the file is next written. One from a newer yahtz is still refused.
    """
    try:
        return read_document(path, kind, convert)
    except Damaged as error:
        kept = unused_name(path + ".bad")
        try:
            os.rename(path, kept)
            sync_directory(kept)
        except OSError:
            kept = path
        notify(f"{error} " + _("It is kept as {kept}.").format(kept=kept))
        return None


def is_someone_elses(path: str, kind: str) -> bool:
    """Return whether a file exists that is neither a document of this kind nor a damaged one."""
    try:
        with open_regular(path) as file:
            # A power cut can leave nothing but zeros.
            start = file.read(1024).strip(b"\0")
    except OSError:
        return os.path.lexists(path)
    return bool(start) and f'"yahtz-{kind}"'.encode() not in start


def write_document(path: str, kind: str, fields: Fields, durable: bool = True) -> None:
    """Replace a JSON file in the data directory, adding its format and version."""
    make_parent(path)
    text = json.dumps({**stamp(kind, DOCUMENT_VERSION), **fields}) + "\n"
    if len(text) > LARGEST_DOCUMENT:
        raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
    replace_whole(path, text.encode(), durable)
