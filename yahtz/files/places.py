"""Where the data directory and the top-score files are."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from yahtz.errors import YahtzError

# Where uv and pipx keep what they run, for when a cache has lost its tag.
KNOWN_CACHES = ("/archive-v0", "/.cache/pipx", "/Caches/pipx", "/pipx/.cache", "/pipx/Cache")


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


def tables_folder() -> str:
    """Return the folder in which the players of shared tables find each other."""
    # Not TMPDIR, which macOS and some Linux systems make private to each account.
    return os.environ.get("YAHTZ_TABLES") or "/tmp"


def make_tables_folder() -> str:
    """Create the tables' folder so that every account can use it, and return its path."""

    def make(folder: str, mode: int) -> None:
        if not os.path.isdir(folder):
            make(os.path.dirname(folder), 0o755)
            with suppress(FileExistsError):
                os.mkdir(folder)
                # Unlike `mkdir`, this is not limited by the umask.
                os.chmod(folder, mode)

    make(absolute(tables_folder()), 0o1777)
    return tables_folder()


def table_files(prefix: str, owner: int | None) -> Iterator[tuple[str, os.stat_result]]:
    """Yield the path and status of each entry of the tables' folder with this prefix and owner."""
    with suppress(OSError):
        for name in os.listdir(tables_folder()):
            if name.startswith(prefix):
                with suppress(OSError):
                    found = os.lstat(path := os.path.join(tables_folder(), name))
                    if owner in (None, found.st_uid):
                        yield path, found


def score_paths(name: str) -> list[str]:
    """Return the places where a top-score file of this name may be, best first."""
    own = os.path.join(account_directory(), name)
    if os.environ.get("YAHTZ_HOME") or cached_program_directory():
        return [own]
    return [os.path.join(_program_directory(), name), own]


def cached_program_directory() -> str:
    """Return the program's folder if it is in a throwaway cache (uvx, pipx run), else ""."""
    if os.environ.get("YAHTZ_HOME"):
        return ""
    programs = _program_directory()
    # The environment itself is passed over, since uv tags even those that last.
    holder = os.path.dirname(os.path.dirname(programs))
    tags = (os.path.join(folder, "CACHEDIR.TAG") for folder in (holder, os.path.dirname(holder)))
    is_cached = holder.replace(os.sep, "/").endswith(KNOWN_CACHES) or any(map(os.path.exists, tags))
    return programs if is_cached else ""


def _program_directory() -> str:
    """Return the folder of the `yahtz` script that was started.

    A symlink is not followed, because its folder outlives a reinstall.
    """
    started = sys.argv[0]
    if os.path.basename(started) not in ("__main__.py", "-c", ""):
        return os.path.dirname(absolute(started))
    import sysconfig

    for_all = sysconfig.get_path("scripts")
    for_user = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    user_packages = sysconfig.get_path("purelib", sysconfig.get_preferred_scheme("user"))
    return for_user if __file__.startswith(user_packages + os.sep) else for_all
