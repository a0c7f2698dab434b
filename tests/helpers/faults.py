"""Kills and full disks, for a child process."""

import resource
import sys

KILLER = """
import os, sys
from yahtz import cli
calls = int(sys.argv[1])
changes = ("write", "fsync", "link", "unlink", "truncate", "replace", "rename")
def is_a_file(owner):
    return owner is sys.modules["posix"] or (hasattr(owner, "fileno") and owner.fileno() > 2)
def count(frame, event, function):
    global calls
    if event == "c_call" and function.__name__ in changes:
        ours = frame.f_globals.get("__name__", "").startswith("yahtz.")
        if ours and is_a_file(getattr(function, "__self__", None)):
            calls -= 1
            if not calls:
                os.kill(os.getpid(), 9)
sys.setprofile(count)
sys.exit(cli.run(sys.argv[2:]))
"""


def killed_at(calls):
    """A yahtz that dies just before the Nth call by which any of its modules changes a file."""
    return [sys.executable, "-c", KILLER, calls]


def disk_with(room):
    """For `preexec_fn`: no file can grow past this many bytes."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
