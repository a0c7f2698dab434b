"""The folder in which the players of all accounts find each other's tables."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from yahtz.files.places import absolute

# Not /tmp, which is cleaned within days, nor TMPDIR, which can be private to each account.
USUAL_FOLDER = "/var/tmp"


def tables_folder() -> str:
    """Return the folder in which the players of shared tables find each other."""
    return os.environ.get("YAHTZ_TABLES") or USUAL_FOLDER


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


def table_files(
    prefix: str, owner: int | None, more_folders: Sequence[str] = ()
) -> Iterator[tuple[str, os.stat_result]]:
    """Yield the path and status of each entry of the tables' folder with this prefix and owner."""
    for folder in (tables_folder(), *more_folders):
        with suppress(OSError):
            for name in [name for name in os.listdir(folder) if name.startswith(prefix)]:
                with suppress(OSError):
                    found = os.lstat(path := os.path.join(folder, name))
                    if owner in (None, found.st_uid):
                        yield path, found
