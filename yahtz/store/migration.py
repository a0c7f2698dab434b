"""Brings what earlier releases stored up to date. No other module knows of older formats."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from yahtz.files import places
from yahtz.files.json_files import Fields, items
from yahtz.game import ComeBack, SideAction
from yahtz.record import VERSION, Record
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
    upgraded = {**fields, "version": VERSION}
    if version == 1 and fields.get("rules") == CLASSIC_PER_PLAYER.name:
        upgraded["variant"] = CLASSIC_PER_PLAYER.variant
    # Version 1 gave an ordinary game a random seed, from which its dice could be foreseen.
    dice = fields.get("dice")
    seed = str(dice.get("seed")) if isinstance(dice, dict) else ""
    if version == 1 and not fields.get("practice") and re.fullmatch("[0-9a-f]{32}", seed):
        upgraded["dice"] = {"from": "system"}
    return upgraded


def has_old_stand_ins(first_line: Fields, lines: Iterable[bytes]) -> bool:
    """Return whether this is a record of version 4 in which someone stepped away from a keyboard.

    Only these have lines that must go through `upgrade_line`.
    """
    is_old = first_line.get("version") == 4 and not first_line.get("shared")
    return is_old and any(b'"stand_in"' in line for line in lines)


def upgrade_line(record: Record, fields: Fields) -> Iterator[Fields]:
    """Yield the lines that now do what one line did. Add each before taking the next."""
    if fields == {"undo": True}:
        # Stepping away was no choice, so a take-back reached past it.
        while (choice := record.last_choice()) and choice.move is SideAction.STAND_IN:
            yield fields
    if "end" in fields:
        # A stand-in was noted even if all its moves had been taken back.
        for result, seat in zip(items(fields, "end", dict), record.game.seats, strict=False):
            result["stand_in"] = seat.had_stand_in
    yield fields


def seat_people_if_all_are_away(record: Record) -> None:
    """Mend a record of version 4 that was cut short before someone's return had been saved."""
    if record.seats_away == record.header.people and not record.game.over:
        for seat in record.seats_away:
            record.add(ComeBack(seat))


def upgrade_seat(fields: Fields, path: str) -> Fields:
    """Return a saved seat with its rules and its time, which earlier seats lack."""
    terms = fields.get("terms")
    rules = terms.get("rules") if isinstance(terms, dict) else "classic"
    return {"rules": rules, "taken": int(os.path.getmtime(path)), **fields}


def former_tables_folders() -> list[str]:
    """Return the other folders in which version 1.1 may have left a table's ending."""
    return [] if os.environ.get("YAHTZ_TABLES") else [FORMER_TABLES_FOLDER]


def former_top_tens(path: str, is_in_use: bool) -> list[str]:
    """Return where an earlier version may have kept the top ten that now belongs at `path`.

    It was beside the running script. Only places with no command of their own are returned, since
    any other is still in use. A cache is slow to search, so that is done only for a top ten that
    `is_in_use` and is new.
    """
    if os.environ.get("YAHTZ_HOME"):
        return []
    programs, (folder, name) = places.program_directory(), os.path.split(path)
    if is_in_use and not os.path.exists(path) and places.is_in_cache(programs):
        # uvx and pipx give each release an environment of its own, beside the others.
        cache, _environment, programs_name = programs.rsplit(os.sep, 2)
        with suppress(OSError):
            return [os.path.join(cache, other, programs_name, name) for other in os.listdir(cache)]
    return [os.path.join(programs, name)] if _is_environment_of(programs, folder) else []


def _is_environment_of(programs: str, folder: str) -> bool:
    """Return whether these programs were installed just to serve the command in `folder`."""
    if wrapper := places.wrapper_command():
        return wrapper == os.path.normpath(os.path.join(programs, "../../scripts/play"))
    is_elsewhere = os.path.realpath(programs) != os.path.realpath(folder)
    return is_elsewhere and bool(places.command_served_by(programs))
