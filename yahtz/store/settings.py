"""What the player chose in Setup, and the libraries that they have loaded."""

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
from yahtz.files.places import data_path, settings_path
from yahtz.files.safe import Notify
from yahtz.language import LANGUAGES


class Settings(NamedTuple):
    # None follows the locale.
    language: str | None = None
    sound: bool = True


def load_settings(notify: Notify) -> Settings | None:
    return read_or_set_aside(settings_path(), "settings", _settings, notify)


def stored_settings() -> Settings:
    """No fault in the settings keeps another game from starting."""
    with suppress(YahtzError):
        return read_document(settings_path(), "settings", _settings) or Settings()
    return Settings()


def save_settings(settings: Settings) -> None:
    write_document(settings_path(), "settings", settings._asdict())


def libraries_path() -> str:
    return data_path("libraries.json")


def known_libraries() -> list[str]:
    with suppress(YahtzError):
        return read_document(libraries_path(), "libraries", _paths) or []
    return []


def remember_library(path: str) -> None:
    if path not in (known := known_libraries()):
        write_document(libraries_path(), "libraries", {"paths": [*known, path]})


def _paths(fields: Fields) -> list[str]:
    return items(fields, "paths", str)


def _settings(fields: Fields) -> Settings:
    language = optional(fields, "language", str)
    return Settings(language if language in LANGUAGES else None, field(fields, "sound", bool))
