"""Takes values out of JSON that anyone may have edited."""

from typing import Any, TypeVar

T = TypeVar("T")
Fields = dict[str, Any]


class Malformed(ValueError):
    """Its text says what is wrong, to follow the name of the file."""


class TooNew(Malformed):
    def __init__(self, version: int) -> None:
        super().__init__(f"it is version {version}, which needs a newer yahtz")


def parse_object(text: str | bytes) -> Fields:
    import json

    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise Malformed("this is not JSON") from None
    if not isinstance(value, dict):
        raise Malformed("this is not a JSON object")
    return value


def field(fields: Fields, key: str, kind: type[T]) -> T:
    value = fields.get(key)
    # Not isinstance, for which true is a number.
    if type(value) is not kind:
        raise Malformed(f'"{key}" is missing or of the wrong kind')
    return value


def optional(fields: Fields, key: str, kind: type[T]) -> T | None:
    return None if fields.get(key) is None else field(fields, key, kind)


def items(fields: Fields, key: str, kind: type[T]) -> list[T]:
    values = field(fields, key, list)
    if any(type(value) is not kind for value in values):
        raise Malformed(f'"{key}" holds a value of the wrong kind')
    return values


def number(fields: Fields, key: str, least: int, most: int) -> int:
    value = field(fields, key, int)
    if not least <= value <= most:
        raise Malformed(f'"{key}" is not from {least} to {most}')
    return value


def stamp(kind: str, version: int) -> Fields:
    return {"format": f"yahtz-{kind}", "version": version}


def check_stamp(fields: Fields, kind: str, newest: int) -> None:
    if fields.get("format") != f"yahtz-{kind}":
        raise Malformed(f"this is not a yahtz {kind} file")
    version = field(fields, "version", int)
    if version > newest:
        raise TooNew(version)
    if version < 1:
        raise Malformed(f"there is no version {version}")
