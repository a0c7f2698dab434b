"""What the player can reach. A guest has no shell and no files, only a few commands."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from yahtz.language import _

_guest = ""
_menu: Mapping[str, str] = {}


@contextmanager
def as_guest(name: str, menu: Mapping[str, str]) -> Iterator[None]:
    """`menu` gives the key of each command in the guest's menu, if that is in use."""
    global _guest, _menu
    _guest, _menu = name, menu
    try:
        yield
    finally:
        _guest, _menu = "", {}


def guest() -> str:
    """The guest's name. Empty for a player with an account."""
    return _guest


def spelled(command: str) -> str:
    """How to tell this player to run a command, such as `resume --hints`."""
    if command in _menu:
        return _("{key} in the menu").format(key=_menu[command])
    return f"{program_name()} {command}".rstrip()


def program_name() -> str:
    return "ssh -t HOST" if _guest else "yahtz"
