"""Where files live."""

import os
import sys

from yahtz.errors import YahtzError
from yahtz.reach import guest

# Where uv and pipx keep what they run, for when a cache has lost its tag.
KNOWN_CACHES = ("/archive-v0", "/.cache/pipx", "/Caches/pipx", "/pipx/.cache", "/pipx/Cache")


def absolute(path: str) -> str:
    try:
        return os.path.abspath(path)
    except OSError:
        gone = f"Cannot find {path}, since the working directory is gone. Give a full path."
        raise YahtzError(gone) from None


def data_directory() -> str:
    """The player's own directory. It need not exist yet."""
    if not guest():
        return account_directory()
    from hashlib import sha256

    # A name is never a path. Its plain letters are there for the administrator.
    letters = "".join(c for c in guest() if c.isascii() and c.isalnum())
    digest = sha256(guest().encode()).hexdigest()[:12]
    return os.path.join(account_directory(), "guests", f"{letters}-{digest}".lstrip("-"))


def account_directory() -> str:
    """The account's directory for yahtz, which its guests' directories lie in."""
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


def data_path(*parts: str) -> str:
    return os.path.join(data_directory(), *parts)


def settings_path() -> str:
    return data_path("settings.json")


def last_game_path() -> str:
    """A note of the latest game, while it is unfinished."""
    return data_path("last-game")


def score_paths(name: str) -> list[str]:
    """The places for a top-score file, best first."""
    own = os.path.join(account_directory(), name)
    if os.environ.get("YAHTZ_HOME") or cached_program_directory():
        return [own]
    return [os.path.join(_program_directory(), name), own]


def cached_program_directory() -> str:
    """Empty unless yahtz runs from a cache that will be thrown away, as with uvx or pipx run."""
    if os.environ.get("YAHTZ_HOME"):
        return ""
    programs = _program_directory()
    # The environment itself is passed over, since uv tags even those that last.
    holder = os.path.dirname(os.path.dirname(programs))
    tags = (os.path.join(folder, "CACHEDIR.TAG") for folder in (holder, os.path.dirname(holder)))
    is_cached = holder.replace(os.sep, "/").endswith(KNOWN_CACHES) or any(map(os.path.exists, tags))
    return programs if is_cached else ""


def _program_directory() -> str:
    """Beside the `yahtz` that was started. A symlink is not followed: it outlives a reinstall."""
    started = sys.argv[0]
    if os.path.basename(started) not in ("__main__.py", "-c", ""):
        return os.path.dirname(absolute(started))
    import sysconfig

    for_all = sysconfig.get_path("scripts")
    for_user = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    user_packages = sysconfig.get_path("purelib", sysconfig.get_preferred_scheme("user"))
    return for_user if __file__.startswith(user_packages + os.sep) else for_all
