"""A signal is acted on at once, whenever it comes."""

import signal
import sys

import pytest

from tests.helpers.support import spawn

# A thread takes the signal, so the main thread's wait is not interrupted. That is just how it is
# when the signal comes between Python's last look for one and the start of the wait.
UNNOTICED_CTRL_C = """
import signal, threading, time
from yahtz.__main__ import main

def press_ctrl_c():
    signal.sigwait([signal.SIGUSR2])
    time.sleep(0.2)
    signal.pthread_kill(threading.get_ident(), signal.SIGINT)

signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])
threading.Thread(target=press_ctrl_c, daemon=True).start()
main()
"""
CTRL_C_IN_AN_IMPORT = """
import sys
from yahtz.__main__ import main

class Finder:
    def find_spec(self, name, *more):
        if name == sys.argv[1]:
            raise KeyboardInterrupt

sys.meta_path.insert(0, Finder())
main()
"""


@pytest.mark.parametrize(
    ("flags", "waiting"), [([], "(0-5)? "), (["--line"], "(0-5)? "), (["host"], "table is full")]
)
def test_ctrl_c_just_before_a_wait_ends_it(terminal, flags, waiting):
    game = terminal(*flags, "--player", "Ann", program=[sys.executable, "-c", UNNOTICED_CTRL_C])
    game.see(waiting)
    game.kill(signal.SIGUSR2)
    assert game.finish() == 130


@pytest.mark.parametrize("module", ["click", "yahtz.game"])
def test_ctrl_c_during_the_imports_is_quiet(module):
    assert spawn("", module, program=[sys.executable, "-c", CTRL_C_IN_AN_IMPORT]) == (130, "", "")
