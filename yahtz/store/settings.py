"""What the player chose in Setup, and the picture libraries that they have loaded."""

from contextlib import suppress
from typing import NamedTuple

from yahtz.errors import YahtzError
from yahtz.files.json_files import (
    Fields,
    field,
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


class SettingsStore:
    """The `Store` that writes the settings and the list of libraries."""

    def __init__(self, saver: Saver) -> None:
        self._saver = saver
        # The contents that each kind of file is still to be given.
        self._unsaved: dict[str, Fields] = {}
        saver.add(self)

    def load(self) -> Settings | None:
        """Return the stored settings, or None if there are none. A damaged file is set aside."""
        path = _path(self._saver.user, "settings")
        return read_or_set_aside(path, "settings", _read_settings, self._saver.notify)

    def save(self, settings: Settings) -> None:
        self._unsaved["settings"] = settings._asdict()
        self._saver.flush()

    def remember_library(self, path: str) -> None:
        """Add a library to the list that command 6 offers."""
        known = self._unsaved.get("libraries", {}).get("paths") or known_libraries(self._saver.user)
        if path not in known:
            self._unsaved["libraries"] = {"paths": [*known, path]}
            self._saver.flush()

    @property
    def path(self) -> str:
        return _path(self._saver.user, next(iter(self._unsaved)))

    @property
    def has_unsaved_data(self) -> bool:
        return bool(self._unsaved)

    def flush(self) -> None:
        for kind, fields in list(self._unsaved.items()):
            write_document(_path(self._saver.user, kind), kind, fields)
            del self._unsaved[kind]

    def close(self) -> None:
        """Do nothing, since no file is kept open."""


def stored_settings(user: User) -> Settings:
    """Return the stored settings, or the defaults if there is any fault in their file."""
    with suppress(YahtzError):
        return read_document(_path(user, "settings"), "settings", _read_settings) or Settings()
    return Settings()


def known_libraries(user: User) -> list[str]:
    """Return the paths of the libraries that the user has loaded before."""
    with suppress(YahtzError):
        return read_document(_path(user, "libraries"), "libraries", _read_paths) or []
    return []


def _path(user: User, kind: str) -> str:
    return user.path(f"{kind}.json")


def _read_paths(fields: Fields) -> list[str]:
    return items(fields, "paths", str)


def _read_settings(fields: Fields) -> Settings:
    language = optional(fields, "language", str)
    return Settings(language if language in LANGUAGES else None, field(fields, "sound", bool))
