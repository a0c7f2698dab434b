"""Endings: the finished record that a host leaves for each joiner, in case they were away.

Each lies in a folder that other accounts can change but not list, under a hash of the seat's key,
so only the key's holder can read it or delete it. An empty file means that the table closed
unfinished.
"""

import hashlib
import json
import os
import re
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.files.json_files import Malformed, check_stamp, field, number, parse_object, stamp
from yahtz.files.safe import read_limited, replace_whole, sync_directory
from yahtz.record import LARGEST_RECORD, Record
from yahtz.store.migration import former_tables_folders
from yahtz.store.record_format import RecordText, record_text
from yahtz.table.folder import make_tables_folder, table_files

PREFIX, DRAFT_PREFIX = "yahtz-ending-", "yahtz-draft-"
# Matches the whole name of each folder that is made here. No other folder is ever removed.
OWN_FOLDER = f"({PREFIX}|{DRAFT_PREFIX})[0-9a-f]{{16}}"
FOLDER_MODE = 0o733
SECONDS_KEPT = 30 * 24 * 3600


class Ending(NamedTuple):
    """A finished game and the joiner's seat in it. A closed table has no record."""

    record: Record | None
    seat: int = 0


def leave_ending(key: str, ending: Ending) -> None:
    """Leave an ending for the holder of this key, and remove this account's old ones."""
    sweep_endings()
    text = ending.record and record_text(ending.record)
    fields = {**stamp("ending", 1), "seat": ending.seat, "record": text}
    tables, name = make_tables_folder(), os.urandom(8).hex()
    # The folder gets its real name last, so that no ending is found before others can read it.
    os.mkdir(draft := os.path.join(tables, DRAFT_PREFIX + name), 0o700)
    try:
        data = json.dumps(fields).encode() if text else b""
        replace_whole(os.path.join(draft, _file_name(key)), data, mode=0o644)
        os.chmod(draft, FOLDER_MODE)
        os.rename(draft, folder := os.path.join(tables, PREFIX + name))
    except OSError:
        shutil.rmtree(draft, ignore_errors=True)
        raise
    sync_directory(folder)


def find_ending(key: str, owner: int | None) -> Ending | None:
    """Return the ending that the account `owner` left for this key, if there is a sound one."""
    for path in _paths(key, owner):
        with suppress(YahtzError, Malformed):
            if not (data := read_limited(path, 2 * LARGEST_RECORD, "a record")):
                return Ending(None)
            check_stamp(fields := parse_object(data), "ending", 1)
            text = field(fields, "record", str).encode(errors="replace")
            record = RecordText(path, text).record()
            # The reader's own copy ends only once their score is in their top ten.
            record.ended = False
            if record.game.over:
                return Ending(record, number(fields, "seat", 1, len(record.header.seats) - 1))
    return None


def remove_ending(key: str, owner: int | None) -> None:
    """Delete the ending for this key. Only the host's account can remove its folder too."""
    for path in _paths(key, owner):
        with suppress(OSError):
            os.unlink(path)
            os.rmdir(os.path.dirname(path))


def sweep_endings() -> None:
    """Remove this account's old endings, and the folders of those that have been collected."""
    for path, found in table_files("yahtz-", os.geteuid(), former_tables_folders()):
        if not re.fullmatch(OWN_FOLDER, os.path.basename(path)):
            continue
        if time.time() - found.st_mtime > SECONDS_KEPT:
            shutil.rmtree(path, ignore_errors=True)
        elif stat.S_IMODE(found.st_mode) == FOLDER_MODE:
            with suppress(OSError):
                os.rmdir(path)


def _paths(key: str, owner: int | None) -> Iterator[str]:
    """Yield the path of each file that this account has left for this key."""
    for folder, found in table_files(PREFIX, owner, former_tables_folders()):
        with suppress(OSError):
            if os.lstat(path := os.path.join(folder, _file_name(key))).st_uid == found.st_uid:
                yield path


def _file_name(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
