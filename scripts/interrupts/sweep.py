"""Turns a seed into one case of the sweep: a change, a signal, and the call at which it comes."""

import json
import random
import signal
import tempfile
from functools import cache
from pathlib import Path

from scripts.interrupts.changes import CHANGES, State
from scripts.interrupts.victim import Plan

SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGKILL)
# Half of the cases aim at these, which change memory or files, and make few of the calls.
CHANGING = ("yahtz.record", "yahtz.store.", "yahtz.files.", "yahtz.table.", "yahtz.reveal.")


def interrupt(seed: int, kind: str | None = None) -> bool:
    """Run one case, and return whether its signal was sent. Raise AssertionError at a fault.

    The seeds take the kinds of change in turn, unless `kind` names one. At a table the calls vary
    a little from run to run, so the chosen one may never come.
    """
    kind = kind or list(CHANGES)[seed % len(CHANGES)]
    chance, change, (calls, allowed) = random.Random(seed), CHANGES[kind], _rehearse(kind)
    aims_at = CHANGING if chance.random() < 0.5 else "yahtz."
    module = chance.choice(sorted(name for name in calls if name.startswith(aims_at)))
    number, call = chance.choice(SIGNALS), chance.randint(1, calls[module])
    with tempfile.TemporaryDirectory() as folder:
        sent = Path(folder, "sent")
        try:
            state = change.play(Path(folder), Plan(change.turns, str(sent), number, module, call))
            for part, held in state.items():
                assert held in [one[part] for one in allowed], f"{part} are half changed: {held}"
        except AssertionError as fault:
            where = f"{kind}, {number.name} at call {call} of {module}"
            raise AssertionError(f"{where}: {fault}") from None
        return sent.exists()


@cache
def _rehearse(kind: str) -> tuple[dict[str, int], list[State]]:
    """Make a change undisturbed. Return each module's count of calls, and the allowed states."""
    with tempfile.TemporaryDirectory() as folder:
        change, counts = CHANGES[kind], Path(folder, "counts")
        allowed = change.allowed_states(Path(folder), Plan(change.turns, str(counts)))
        return json.loads(counts.read_text()), allowed
