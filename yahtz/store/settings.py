"""What the player chose in Setup, and the picture libraries that they have loaded."""

from contextlib import suppress
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.files.json_files import (
    Fields,
    field,
    is_someone_elses,
    items,
    optional,
    read_document,
    read_or_set_aside,
    write_document,
)
from yahtz.language import LANGUAGES
from yahtz.store.saver import Saver
from yahtz.user import User


class Settings(NamedTuple):
    # None follows the locale.
    language: str | None = None
    sound: bool = True


def load_settings(saver: Saver) -> Settings | None:
    """Return the stored settings, or None if there are none. A damaged file is set aside."""
    path = _path(saver.user, "settings")
    return read_or_set_aside(path, "settings", _read_settings, saver.notify)


def save_settings(saver: Saver, settings: Settings) -> None:
    path = _path(saver.user, "settings")
    saver.save(path, lambda: write_document(path, "settings", settings._asdict()))


def stored_settings(user: User) -> Settings:
    """Return the stored settings, or the defaults if there is any fault in their file."""
    with suppress(YahtzError):
        return read_document(_path(user, "settings"), "settings", _read_settings) or Settings()
    return Settings()


def known_libraries(user: User) -> list[str]:
    """Return the paths of the libraries that the user has loaded before."""
    with suppress(YahtzError):
        path = _path(user, "libraries")
        return read_document(path, "libraries", lambda fields: items(fields, "paths", str)) or []
    return []


def remember_libraries(saver: Saver, loaded: list[str]) -> None:
    """Add libraries to the list that command 6 offers."""
    path, known = _path(saver.user, "libraries"), known_libraries(saver.user)
    paths = list(dict.fromkeys(known + loaded))
    if paths != known and not is_someone_elses(path, "libraries"):
        saver.save(path, lambda: write_document(path, "libraries", {"paths": paths}))


def _path(user: User, kind: str) -> str:
    return user.path(f"{kind}.json")


def _read_settings(fields: Fields) -> Settings:
    language = optional(fields, "language", str)
    return Settings(language if language in LANGUAGES else None, field(fields, "sound", bool))
