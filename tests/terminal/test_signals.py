"""A signal is only noted when it comes, and is acted on soon, where no change is half made."""

import fcntl
import os
import pty
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress

import pytest

from scripts.interrupts.changes import CHANGES
from scripts.interrupts.sweep import interrupt
from tests.helpers.support import ALWAYS_STOP, COUNT, ROOT, YAHTZ, command, play, spawn
from yahtz import signals
from yahtz.signals import CtrlC, Interrupted, act_on_signals, acting_on, noting_signals

ANN = ("--player", "Ann")
BY_CTRL_C = -signal.SIGINT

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
    assert game.finish() == BY_CTRL_C


@pytest.mark.parametrize("module", ["click", "yahtz.game"])
def test_ctrl_c_during_the_imports_is_quiet(module):
    assert spawn("", module, program=[sys.executable, "-c", CTRL_C_IN_AN_IMPORT]) == (
        BY_CTRL_C,
        "",
        "",
    )


@pytest.mark.parametrize("kind", CHANGES)
def test_a_change_is_whole_or_not_made_wherever_a_signal_comes(kind):
    first = 3 * list(CHANGES).index(kind)
    assert sum(interrupt(seed, kind) for seed in range(first, first + 3)) > 0


def signalled_in(function, *lines):
    """Return a yahtz that runs these lines just before each call of one of its functions."""
    module, _colon, name = function.partition(":")
    code = [
        f"import os, signal, {module} as module; from yahtz.__main__ import main",
        f"real = module.{name}",
        "def signalled(*arguments):",
        *(f"    {line}" for line in lines),
        "    return real(*arguments)",
        f"module.{name} = signalled",
        "main()",
    ]
    return [sys.executable, "-c", "\n".join(code)]


CTRL_C = "signal.raise_signal(signal.SIGINT)"


def saved_lines(home):
    return next(home.glob("games/*.jsonl")).read_text().splitlines()[1:]


def test_ctrl_c_in_a_correction_lets_it_finish(home):
    program = signalled_in("yahtz.record:Record.correct", CTRL_C)
    script = "11112 a\n22221 b\nfix Ann 1 11122 a\n33333 c\n"
    result = spawn(script, "--rules", "standard", "--real-dice", *ANN, program=program)
    assert (result.status, "It is saved." in result.out) == (BY_CTRL_C, True)
    assert saved_lines(home)[::2] == ['{"roll": [1, 1, 1, 2, 2]}', '{"roll": [2, 2, 2, 2, 1]}']


def test_computers_stop_between_two_moves(home):
    program = signalled_in("yahtz.play.narrator:Narrator.show_start", CTRL_C)
    result = spawn("0\n", "--computer", "good", program=program)
    assert (result.status, saved_lines(home)) == (BY_CTRL_C, [])


def test_a_search_is_cut_short(home):
    program = signalled_in("yahtz.solver.computer:Computer.choose", CTRL_C)
    result = spawn("0\n", "--computer", "good", program=program)
    assert (result.status, len(saved_lines(home))) == (BY_CTRL_C, 1)


def test_a_host_keeps_the_move_before_a_search_that_is_cut_short(terminal, person, home):
    program = signalled_in("yahtz.solver.computer:Computer.choose", CTRL_C)
    ann = terminal("host", *ANN, "--computer", "good", "--seed", "7", program=program)
    ann.expect(r"code: (\w+)")
    bob = person("Bob", "join", ann.match[1], "--player", "Bob")
    for one in (ann, bob):
        one.see(COUNT)
        one.send("0")
    assert ann.finish() == BY_CTRL_C
    bob.see("Good rolls")
    assert sum('"score"' in line for line in saved_lines(home)) == 2


def test_the_last_move_still_enters_the_top_ten():
    program = signalled_in("yahtz.play.narrator:Narrator.show_result", CTRL_C)
    assert spawn(ALWAYS_STOP, *ANN, program=program).status == BY_CTRL_C
    assert len(command("scores", "--json").json) == 1


def test_lines_that_were_read_ahead_are_not_played_after_ctrl_c():
    program = signalled_in("yahtz.play.narrator:Narrator.redraw", CTRL_C)
    result = spawn("p\np\np\n", *ANN, program=program)
    assert (result.status, result.out.count(COUNT + "p")) == (BY_CTRL_C, 1)


def test_a_long_history_is_not_read_to_its_end():
    for _game in range(3):
        play(ALWAYS_STOP, *ANN)
    program = signalled_in("yahtz.store.history:place_in_time", "print('read', flush=True)", CTRL_C)
    assert spawn("", "resume", program=program) == (BY_CTRL_C, "read\n", "")


def test_a_wait_for_the_top_ten_ends_and_the_score_is_not_lost(terminal, home):
    game = terminal(*ANN)
    game.see(COUNT)
    with open(home / "TOPSCORE.DAT", "r+b") as top_ten:
        fcntl.flock(top_ten, fcntl.LOCK_EX)
        game.send("0" * 30)
        while len([line for line in saved_lines(home) if "score" in line]) < 13:
            time.sleep(0.01)
        game.kill(signal.SIGINT)
        assert game.finish() == BY_CTRL_C
    assert "Cannot write" not in game.everything
    play(ALWAYS_STOP, "resume")
    assert len(command("scores", "--json").json) == 1


def test_a_second_ctrl_c_ends_a_game_at_once_and_restores_the_terminal(terminal):
    program = signalled_in("yahtz.record:Record.add", CTRL_C, CTRL_C, "print('went on')")
    game = terminal(*ANN, program=program)
    assert (game.finish(), "went on" in game.everything) == (BY_CTRL_C, False)
    assert termios.tcgetattr(game.child_fd)[3] & termios.ICANON


def blocked_output(kind):
    """Return both ends of a stopped terminal or a full pipe, ours first."""
    if kind == "terminal":
        ours, theirs = pty.openpty()
        termios.tcflow(theirs, termios.TCOOFF)
        return ours, theirs
    ours, theirs = os.pipe()
    os.set_blocking(theirs, False)
    with suppress(BlockingIOError):
        while True:
            os.write(theirs, b"x" * 4096)
    os.set_blocking(theirs, True)
    return ours, theirs


@pytest.mark.parametrize("kind", ["terminal", "pipe"])
@pytest.mark.parametrize(
    ("arguments", "function", "number", "status"),
    [
        (ANN, "terminal.device:wait_until_writable", signal.SIGINT, BY_CTRL_C),
        (ANN, "terminal.device:wait_until_writable", signal.SIGTERM, -signal.SIGTERM),
        (["games"], "terminal.device:wait_until_writable", signal.SIGINT, BY_CTRL_C),
        (["scores"], "draw.top_ten:left", signal.SIGINT, BY_CTRL_C),
    ],
)
def test_blocked_output_holds_up_no_signal(kind, arguments, function, number, status):
    play(ALWAYS_STOP, *ANN)
    once = ["if not os.getenv('SENT'):", "    os.environ['SENT'] = '1'"]
    program = signalled_in(f"yahtz.{function}", *once, f"    signal.raise_signal({int(number)})")
    ends = blocked_output(kind)
    done = subprocess.run([*program, *arguments], input=b"", stdout=ends[1], timeout=20)
    assert done.returncode == status
    for end in ends:
        os.close(end)


def test_output_is_written_in_pieces_that_a_pipe_with_little_room_takes():
    ours, theirs = blocked_output("pipe")
    os.read(ours, 4096)
    program = signalled_in("yahtz.play.narrator:Narrator.show_result", CTRL_C)
    computers = [*program, "--computer", "good", "--computer", "good"]
    assert (
        subprocess.run(computers, input=b"0\n", stdout=theirs, timeout=20).returncode == BY_CTRL_C
    )
    os.close(ours)
    os.close(theirs)


def test_a_signal_that_the_user_ignores_stays_ignored(terminal):
    game = terminal("-c", 'trap "" HUP; exec "$@"', "sh", *YAHTZ, *ANN, program=["sh"])
    game.see(COUNT)
    game.kill(signal.SIGHUP)
    game.press("qy", "Game halted")
    assert game.finish() == 0


def test_ctrl_c_is_raised_once_so_that_closing_runs_to_its_end():
    steps = []
    with pytest.raises(KeyboardInterrupt), noting_signals():
        signal.raise_signal(signal.SIGINT)
        steps.append("change finished")
        with pytest.raises(CtrlC):
            act_on_signals()
        act_on_signals()
        steps.append("closed")
    assert (steps, signals.is_leaving()) == (["change finished", "closed"], False)


def test_another_signal_is_passed_on_to_its_former_handler():
    passed_on = []
    former = signal.signal(signal.SIGTERM, lambda *_: passed_on.append(True))
    with pytest.raises(SystemExit, match="143"), noting_signals():
        signal.raise_signal(signal.SIGTERM)
        with pytest.raises(Interrupted) as raised:
            act_on_signals()
    signal.signal(signal.SIGTERM, former)
    assert (raised.type, passed_on) == (Interrupted, [True])


def test_a_take_over_is_acted_on_first_and_each_action_only_once():
    done = []
    numbers = [signal.SIGUSR1, signal.SIGCONT, signal.SIGWINCH]
    with noting_signals(), acting_on({n: lambda n=n: done.append(n) for n in numbers}):
        for number in reversed(numbers):
            signal.raise_signal(number)
        assert (done, signals.is_leaving()) == ([], True)
        act_on_signals()
        act_on_signals()
        assert not signals.is_leaving()
    assert (done[0], sorted(done)) == (signal.SIGUSR1, numbers)


def test_only_one_module_installs_handlers():
    sources = (ROOT / "yahtz").rglob("*.py")
    installers = {one.name for one in sources if "signal.signal(" in one.read_text()}
    assert installers == {"signals.py", "__main__.py"}


def test_a_guest_still_sees_the_menu_after_ctrl_c_in_the_output_of_a_report():
    once = ["if b'No games' in bytes(arguments[1]):", f"    {CTRL_C}"]
    program = signalled_in("yahtz.terminal.device:Output._write_some", *once)
    result = spawn("g\n?\nq\n", "guest", "Ann", program=program)
    assert (result.status, result.out.count("YAHTZ: Ann"), "No games" in result.out) == (
        0,
        2,
        False,
    )
