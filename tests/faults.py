"""Kills and full disks, for a child process."""

import resource
import sys

KILLER = """
import os, sys
from yahtz import cli
calls = int(sys.argv[1])
changes = ("write", "fsync", "link", "unlink", "truncate", "replace")
def count(frame, event, function):
    global calls
    if event == "c_call" and f"{os.sep}store{os.sep}" in frame.f_code.co_filename:
        owner = getattr(function, "__self__", None)
        on_a_file = owner is sys.modules["posix"] or hasattr(owner, "fileno")
        if on_a_file and function.__name__ in changes:
            calls -= 1
            if not calls:
                os.kill(os.getpid(), 9)
sys.setprofile(count)
sys.exit(cli.run(sys.argv[2:]))
"""


def killed_at(calls):
    """A yahtz that dies just before the Nth call by which it changes a file."""
    return [sys.executable, "-c", KILLER, calls]


def disk_with(room):
    """For `preexec_fn`: no file can grow past this many bytes."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
