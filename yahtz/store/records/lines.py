"""The lines of a record, as JSON and back. MANUAL.txt describes them."""

import datetime
import re
from collections.abc import Sequence

from yahtz.dice import DiceSource, HostDice, ListedDice, RealDice, SeededDice, SystemDice
from yahtz.files.fields import (
    Fields,
    Malformed,
    check_stamp,
    field,
    items,
    number,
    optional,
    stamp,
)
from yahtz.game import COMPUTERS, Action, Aside, Fill, Reroll, Roll, Seat
from yahtz.names import clean_name
from yahtz.rules import RULE_SETS
from yahtz.store.records.record import VERSION, Header, Record, Result

UNFIXED_DICE = {"system": SystemDice(), "players": RealDice(), "host": HostDice()}


def record_text(record: Record) -> str:
    moves = "".join(move_line(step.move) for step in record.log)
    end = end_line(record.results()) if record.ended else ""
    return _line(header_fields(record.header)) + moves + end


def header_fields(header: Header) -> Fields:
    return {
        **stamp("record", header.version),
        "id": header.id,
        "started": header.started.isoformat(),
        "rules": header.rules.name,
        "seats": [seat._asdict() for seat in header.seats],
        "dice": header.dice.stored(),
        "practice": header.practice,
        "scores": header.scores,
        **({"level": header.level, "percent": header.percent} if header.rules.has_levels else {}),
        **({"shared": True} if header.shared else {}),
    }


def move_fields(move: Action) -> Fields:
    if isinstance(move, Aside):
        return {move.value: True}
    if isinstance(move, Roll):
        return {"roll": move.dice}
    return {"reroll": move.positions} if isinstance(move, Reroll) else {"score": move.box}


def move_line(move: Action) -> str:
    return _line(move_fields(move))


def end_line(results: Sequence[Result]) -> str:
    return _line({"end": [result._asdict() for result in results]})


def read_header(fields: Fields) -> Header:
    check_stamp(fields, "record", VERSION)
    game_id, rules_name = field(fields, "id", str), field(fields, "rules", str)
    # The id names a file, so it must not be able to hold a path.
    if not re.fullmatch("[0-9a-f]{16}", game_id):
        raise Malformed('"id" is not 16 hexadecimal digits')
    if not (rules := RULE_SETS.get(rules_name)):
        raise Malformed(f'"rules" is none of {", ".join(RULE_SETS)}')
    seats = tuple(map(_seat, items(fields, "seats", dict)))
    if not 1 <= len(seats) <= rules.most_seats:
        raise Malformed(f'"seats" does not hold 1 to {rules.most_seats} players')
    if rules.has_levels and seats[0].computer:
        raise Malformed(f"{rules.name} has no computer seats")
    version, dice = fields["version"], read_dice(field(fields, "dice", dict))
    level, percent = read_standing(fields) if rules.has_levels else (1, 0)
    return Header(
        game_id,
        _time(field(fields, "started", str)),
        rules.as_first_released() if version == 1 else rules,
        seats,
        dice,
        field(fields, "practice", bool) or (dice.fixed and not _is_own_seed(version, dice)),
        optional(fields, "scores", str),
        level,
        percent,
        version,
        bool(optional(fields, "shared", bool)),
    )


def read_standing(fields: Fields) -> tuple[int, int]:
    return number(fields, "level", 1, 10), number(fields, "percent", -100, 100)


def read_move(fields: Fields) -> Action:
    if fields.keys() == {"roll"}:
        return Roll(tuple(items(fields, "roll", int)))
    if fields.keys() == {"reroll"}:
        return Reroll(tuple(items(fields, "reroll", int)))
    if fields.keys() == {"score"}:
        return Fill(optional(fields, "score", str))
    for aside in Aside:
        if fields.keys() == {aside.value} and fields[aside.value] is True:
            return aside
    raise Malformed("this is not a move")


def read_results(fields: Fields, header: Header) -> list[Result]:
    results = [
        Result(
            number(one, "score", 0, 10**7),
            number(one, "yahtzees", 0, 10**5),
            field(one, "bonus", bool),
        )
        for one in items(fields, "end", dict)
    ]
    if len(results) != len(header.seats):
        raise Malformed('"end" does not hold a result for each seat')
    return results


def _line(fields: Fields) -> str:
    import json

    return json.dumps(fields) + "\n"


def _seat(fields: Fields) -> Seat:
    if not (name := clean_name(field(fields, "name", str))):
        raise Malformed("a name is blank")
    if (computer := optional(fields, "computer", str)) not in (None, *COMPUTERS):
        raise Malformed(f'"computer" is none of {", ".join(COMPUTERS)}')
    return Seat(name, computer)


def _time(text: str) -> datetime.datetime:
    try:
        return datetime.datetime.fromisoformat(text)
    except ValueError:
        raise Malformed('"started" is not a date and time') from None


def _is_own_seed(version: int, dice: DiceSource) -> bool:
    """In version 1, an ordinary game drew 32 hexadecimal digits at random for its seed."""
    seed = dice.seed if isinstance(dice, SeededDice) else ""
    return version == 1 and bool(re.fullmatch("[0-9a-f]{32}", seed))


def read_dice(fields: Fields) -> DiceSource:
    if "from" in fields:
        if not (source := UNFIXED_DICE.get(field(fields, "from", str))):
            raise Malformed(f'"from" is none of {", ".join(UNFIXED_DICE)}')
        return source
    if "faces" not in fields:
        return SeededDice(field(fields, "seed", str), number(fields, "game", 1, 10**9))
    if field(fields, "faces", str).strip("123456"):
        raise Malformed('"faces" holds more than the digits 1 to 6')
    return ListedDice(fields["faces"])
