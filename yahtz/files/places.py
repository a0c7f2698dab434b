"""Where the data directory and the top-score files are."""

import os
import re
import sys
import sysconfig
from contextlib import suppress

from yahtz.errors import YahtzError

# Where uv and pipx keep what they run, for when a cache has lost its tag.
KNOWN_CACHES = ("/archive-v0", "/.cache/pipx", "/Caches/pipx", "/pipx/.cache", "/pipx/Cache")
# The folder that holds the package. It is the root of a clone, if yahtz runs from one.
PACKAGE_PARENT = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))


def absolute(path: str) -> str:
    """Return an absolute path. Raise YahtzError if the working directory is gone."""
    try:
        return os.path.abspath(path)
    except OSError:
        gone = f"Cannot find {path}, since the working directory is gone. Give a full path."
        raise YahtzError(gone) from None


def account_directory() -> str:
    """Return the account's data directory, which also holds its guests' folders."""
    if home := os.environ.get("YAHTZ_HOME"):
        home = os.path.expanduser(home)
        return home if home.startswith("~") else absolute(home)
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
    elif sys.platform == "darwin":
        base = os.path.expanduser("~/Library/Application Support")
    else:
        base = os.environ.get("XDG_DATA_HOME", "")
        if not os.path.isabs(base):
            base = os.path.expanduser("~/.local/share")
    return os.path.join(base, "yahtz")


def score_paths(name: str) -> list[str]:
    """Return the places where a top-score file of this name may be, best first.

    The best is beside the command that people type, unless that lies in a throwaway cache.
    """
    own = os.path.join(account_directory(), name)
    if os.environ.get("YAHTZ_HOME"):
        return [own]
    programs = program_directory()
    if command := wrapper_command() or command_served_by(programs):
        return [os.path.join(os.path.dirname(command), name), own]
    return [own] if is_in_cache(programs) else [os.path.join(programs, name), own]


def wrapper_command() -> str:
    """Return the path of the script, such as scripts/play, that says it started yahtz, or ""."""
    return os.environ.get("YAHTZ_COMMAND", "")


def full_command() -> list[str]:
    """Return the words that start this yahtz, whatever the PATH."""
    if _is_run_as_module() and not wrapper_command():
        return [sys.executable, "-m", "yahtz"]
    return [absolute(wrapper_command() or sys.argv[0])]


def is_in_cache(programs: str) -> bool:
    """Return whether a folder of programs belongs to uvx or pipx run, which may erase it."""
    # The environment itself is passed over, since uv tags even those that last.
    holder = os.path.dirname(os.path.dirname(programs))
    tags = (os.path.join(folder, "CACHEDIR.TAG") for folder in (holder, os.path.dirname(holder)))
    return holder.replace(os.sep, "/").endswith(KNOWN_CACHES) or any(map(os.path.exists, tags))


def command_served_by(programs: str) -> str:
    """Return the command that people type, if these programs are only its environment, or ""."""
    return _command_installed_by_uv(programs) or _command_of_clone(programs)


def _command_of_clone(programs: str) -> str:
    """Return scripts/play for `python -m yahtz` in a clone, unless that Python has it installed."""
    play = os.path.join(PACKAGE_PARENT, "scripts", "play")
    if not (_is_run_as_module() and os.path.isfile(play)):
        return ""
    # A top ten that is there already may serve a command of any name.
    signs = ("yahtz", "yahtz.exe", "TOPSCORE.DAT")
    is_installed = any(os.path.exists(os.path.join(programs, name)) for name in signs)
    is_set_up_by_play = os.path.dirname(programs) == os.path.join(PACKAGE_PARENT, ".venv")
    return play if is_set_up_by_play or not is_installed else ""


def _is_run_as_module() -> bool:
    return os.path.basename(sys.argv[0]) in ("__main__.py", "-c", "")


def _command_installed_by_uv(programs: str) -> str:
    """Return the command that `uv tool install` made, if uvx is running that tool's own script."""
    receipt = os.path.join(os.path.dirname(programs), "uv-receipt.toml")
    with suppress(OSError, ValueError), open(receipt, encoding="utf-8") as file:
        if found := re.search(r"install-path = ([\"'])(.+?)\1", file.read()):
            return found[2]
    return ""


def program_directory() -> str:
    """Return the folder of the `yahtz` script that was started.

    A symlink is not followed, because its folder outlives a reinstall.
    """
    if not _is_run_as_module():
        return os.path.dirname(absolute(sys.argv[0]))
    for_all = sysconfig.get_path("scripts")
    for_user = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    user_packages = sysconfig.get_path("purelib", sysconfig.get_preferred_scheme("user"))
    return for_user if __file__.startswith(user_packages + os.sep) else for_all
