"""Brings what earlier releases stored up to date. No other module knows of older formats."""

import codecs
import os
import re
from collections.abc import Sequence
from contextlib import suppress

from yahtz.files.json_files import Fields
from yahtz.files.places import is_in_cache, program_directory
from yahtz.record import VERSION
from yahtz.rules.base import Rules
from yahtz.rules.classic import CLASSIC_PER_PLAYER

FORMER_TABLES_FOLDER = "/tmp"
# The rules that only an old game can have, by their name and variant in a record's first line.
OLD_RULES: dict[tuple[str, str | None], Rules] = {
    (CLASSIC_PER_PLAYER.name, CLASSIC_PER_PLAYER.variant): CLASSIC_PER_PLAYER
}


def upgrade_record_bytes(data: bytes) -> bytes:
    """Return a record's file as UTF-8. Version 1.1 kept to UTF-16 if an editor had saved it so."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # A write that was cut off can leave half a character.
        return data.decode("utf-16", "ignore").encode()
    return data


def upgrade_header(fields: Fields) -> Fields:
    """Return the first line of a record as the present version would have it.

    Anything that is not an older first line is returned as it is, for the reader to judge.
    """
    version = fields.get("version")
    if type(version) is not int or not 1 <= version < VERSION:
        return fields
    # Version 2 lacks only the lines for a computer that stands in at a table.
    upgraded = {**fields, "version": VERSION}
    if version == 1 and fields.get("rules") == CLASSIC_PER_PLAYER.name:
        upgraded["variant"] = CLASSIC_PER_PLAYER.variant
    # Version 1 gave an ordinary game a random seed, from which its dice could be foreseen.
    dice = fields.get("dice")
    seed = str(dice.get("seed")) if isinstance(dice, dict) else ""
    if version == 1 and not fields.get("practice") and re.fullmatch("[0-9a-f]{32}", seed):
        upgraded["dice"] = {"from": "system"}
    return upgraded


def upgrade_seat(fields: Fields, path: str) -> Fields:
    """Return a saved seat with its rules and its time, which earlier seats lack."""
    terms = fields.get("terms")
    rules = terms.get("rules") if isinstance(terms, dict) else "classic"
    return {"rules": rules, "taken": int(os.path.getmtime(path)), **fields}


def former_tables_folders() -> list[str]:
    """Return the other folders in which version 1.1 may have left a table's ending."""
    return [] if os.environ.get("YAHTZ_TABLES") else [FORMER_TABLES_FOLDER]


def former_top_tens(paths: Sequence[str], is_in_use: bool) -> list[str]:
    """Return where earlier releases may have kept the top ten that now belongs at one of `paths`.

    They kept it beside the running script, even inside an environment that people erase freely.
    A cache is slow to search, so that is done only for a top ten that `is_in_use` and is new.
    """
    if os.environ.get("YAHTZ_HOME"):
        return []
    programs, name = program_directory(), os.path.basename(paths[0])
    if is_in_use and not os.path.exists(paths[0]) and is_in_cache(programs):
        # uvx and pipx give each release an environment of its own, beside the others.
        cache, _environment, folder = programs.rsplit(os.sep, 2)
        with suppress(OSError):
            return [os.path.join(cache, other, folder, name) for other in os.listdir(cache)]
    # A command may be a link that lies in the very folder that the script is run from.
    is_elsewhere = os.path.realpath(programs) != os.path.realpath(os.path.dirname(paths[0]))
    return [os.path.join(programs, name)] if is_elsewhere and len(paths) > 1 else []
