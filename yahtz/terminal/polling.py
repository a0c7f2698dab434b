"""Waits for file descriptors in a way that never sleeps through a signal."""

import os
import select
import signal
from collections.abc import Sequence
from functools import cache


def wait_until_ready(
    readers: Sequence[int], writers: Sequence[int] = (), timeout: float | None = None
) -> set[int]:
    """Wait as `select` does, and return the readers that are ready. Windows cannot do this.

    Python runs a signal's handler only between its own steps, so a signal that came just before a
    plain `select` would be left until that returned.
    """
    alarm = _signal_pipe()
    while alarm in (ready := select.select([*readers, alarm], writers, [], timeout)[0]):
        os.read(alarm, 1024)
    return set(ready)


@cache
def _signal_pipe() -> int:
    """Return a descriptor that becomes readable whenever a signal arrives."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    return reader
