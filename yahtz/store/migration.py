"""Brings what earlier releases stored up to date. No other module knows of older formats."""

import codecs
import os
import re
from contextlib import suppress

from yahtz.files.json_files import Fields
from yahtz.record import VERSION
from yahtz.rules.base import Rules
from yahtz.rules.classic import CLASSIC_PER_PLAYER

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


def upgrade_seat(fields: Fields) -> Fields:
    """Return a saved seat with its rules. Before version 1.1, only a host's terms named them."""
    terms = fields.get("terms")
    rules = terms.get("rules") if isinstance(terms, dict) else "classic"
    return {"rules": rules, **fields}


def top_tens_left_in_cache(programs: str, name: str) -> list[str]:
    """Return the paths at which the first release may have left a top ten in a tool's cache.

    `programs` is the folder of the running script. uvx and pipx give each release an environment
    of its own, beside the others.
    """
    cache, _environment, folder = programs.rsplit(os.sep, 2)
    with suppress(OSError):
        return [os.path.join(cache, other, folder, name) for other in os.listdir(cache)]
    return []
