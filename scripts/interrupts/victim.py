"""Runs yahtz with repeatable dice, and lets it signal itself at a chosen call.

Calls are counted for each of yahtz's modules, from when `START_COUNTING` arrives. A return from a
built-in function counts too, since that is the instant just after a write.
"""

import atexit
import json
import os
import signal
import sys
from collections import Counter
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from yahtz.__main__ import main
from yahtz.dice import SeededDice, SystemDice
from yahtz.rules.base import Rules

# yahtz itself pays no heed to this signal.
START_COUNTING = signal.SIGURG


class Plan(NamedTuple):
    """How long games are, and which signal is sent at which call. With no module, none is."""

    turns: int
    # This file is created just before the signal is sent. If none is to be, it gets the counts.
    report: str = os.devnull
    signal_number: int = 0
    module: str = ""
    call: int = 0


def run(plan: Plan) -> None:
    """Run yahtz with the rest of the command line, under this plan."""
    calls = Counter[str]()

    def count(frame: FrameType, event: str, argument: object) -> None:
        module = frame.f_globals.get("__name__", "")
        if event in ("call", "c_return") and module.startswith("yahtz."):
            calls[module] += 1
            if (module, calls[module]) == (plan.module, plan.call):
                Path(plan.report).touch()
                os.kill(os.getpid(), plan.signal_number)

    if not plan.module:
        atexit.register(lambda: Path(plan.report).write_text(json.dumps(calls)))
    signal.signal(START_COUNTING, lambda number, frame: sys.setprofile(count))
    SystemDice.faces = SeededDice("interrupts").faces  # type: ignore[method-assign, assignment]
    Rules.turns = plan.turns  # type: ignore[method-assign, assignment]
    main()


if __name__ == "__main__":
    run(Plan(*json.loads(sys.argv.pop(1))))
