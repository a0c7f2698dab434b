"""The picture game's named saves, a file to each."""

import glob
import hashlib
import os
from typing import NamedTuple

from yahtz.dice import SystemDice
from yahtz.errors import YahtzError, skipped_file_notice
from yahtz.files.json_files import Fields, Malformed, field, optional, read_document, write_document
from yahtz.files.places import data_path
from yahtz.files.safe import Notify
from yahtz.names import clean_name, name_key
from yahtz.store.progress import Progress, progress_fields, read_progress
from yahtz.store.records.format import RecordText, record_text
from yahtz.store.records.record import VERSION, Record


class Save(NamedTuple):
    name: str
    progress: Progress
    practice: bool
    card: Record | None


def save_path(name: str) -> str:
    """Named by a hash, so that a name is never a path. Case plays no part."""
    return data_path("saves", hashlib.sha256(name_key(name).encode()).hexdigest()[:16] + ".json")


def write_save(save: Save) -> None:
    fields = {
        "name": save.name,
        **progress_fields(save.progress),
        "practice": save.practice,
        "record": save.card and record_text(save.card),
    }
    write_document(save_path(save.name), "save", fields)


def all_saves(notify: Notify) -> list[Save]:
    saves = []
    for path in glob.glob(os.path.join(glob.escape(data_path("saves")), "*.json")):
        try:
            if save := read_document(path, "save", _save):
                saves.append(save)
        except YahtzError as error:
            notify(skipped_file_notice(error))
    return sorted(saves, key=lambda save: save.name.casefold())


def _save(fields: Fields) -> Save:
    text, card = optional(fields, "record", str), None
    if text is not None:
        try:
            card = RecordText("its record", text.encode(errors="replace")).record()
        except YahtzError as error:
            raise Malformed(str(error).removesuffix(".")) from None
        if not card.header.rules.has_levels or card.ended:
            raise Malformed("its record is not a game of reveal in play")
        if card.header.version == 1 and not card.header.practice:
            # Its seed would deal the same rolls at every load.
            card.header = card.header._replace(dice=SystemDice(), version=VERSION)
    name = clean_name(field(fields, "name", str)) or "?"
    return Save(name, read_progress(fields), field(fields, "practice", bool), card)
