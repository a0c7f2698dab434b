"""Small JSON files that are replaced whole: settings, progress and named saves."""

import errno
import json
import os
from collections.abc import Callable
from typing import TypeVar

from yahtz.errors import YahtzError
from yahtz.files.fields import Fields, Malformed, TooNew, check_stamp, parse_object, stamp
from yahtz.files.safe import (
    Notify,
    make_parent,
    name_for_bad,
    read_limited,
    replace_whole,
    sync_name,
)
from yahtz.language import _

T = TypeVar("T")
VERSION = 1
LARGEST_DOCUMENT = 2 << 20


class Damaged(YahtzError):
    pass


def read_document(path: str, kind: str, convert: Callable[[Fields], T]) -> T | None:
    """None if there is no such file."""
    if not os.path.exists(path):
        return None
    try:
        fields = parse_object(read_limited(path, LARGEST_DOCUMENT, f"a {kind} file"))
        check_stamp(fields, kind, VERSION)
        return convert(fields)
    except Malformed as error:
        failure = YahtzError if isinstance(error, TooNew) else Damaged
        raise failure(f"{path}: {error}.") from None


def read_or_set_aside(
    path: str, kind: str, convert: Callable[[Fields], T], notify: Notify
) -> T | None:
    """For a file that is about to be rewritten. One from a newer yahtz is still refused."""
    try:
        return read_document(path, kind, convert)
    except Damaged as error:
        kept = name_for_bad(path)
        try:
            os.rename(path, kept)
            sync_name(kept)
        except OSError:
            kept = path
        notify(f"{error} " + _("It is kept as {kept}.").format(kept=kept))
        return None


def write_document(path: str, kind: str, fields: Fields, durable: bool = True) -> None:
    make_parent(path)
    text = json.dumps({**stamp(kind, VERSION), **fields}) + "\n"
    if len(text) > LARGEST_DOCUMENT:
        raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
    replace_whole(path, text.encode(), durable)
