"""The keys work when another program has left the kitty keyboard protocol on."""

import signal
import termios

import pytest

from tests.helpers.support import COUNT, HALT, WHICH, YAHTZ, play
from tests.terminal.test_keys import keys, pasted
from yahtz.terminal.keys import BACKSPACE, DOWN, ENTER, ESC, OTHER_KEY, PAGE_DOWN, UP

ANN = ("--seed", "7", "--player", "Ann")
REROLLED = "Ann rolls: 3 6 5 1 5"
BOTH_MODES = pytest.mark.parametrize(("flags", "enter"), [([], ""), (["--line"], "\r")])


def events(text):
    return "".join(f"\x1b[{event}" for event in text.split())


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ("27u 27;129u 27;65:1u 91;5u", [ESC] * 4),
        ("13u 57414;129u 109;5u 127u 104;5u", [ENTER] * 3 + [BACKSPACE] * 2),
        ("57399;129u 57408u 57412u 57416u", list("09-,")),
        ("1;129A 1;65:1B 6;129~ 57419u 57420u 57422u", [UP, DOWN, PAGE_DOWN] * 2),
        ("97u 97;2u 97;65u 97;66u 49;65u 32;2u", list("aAAa1 ")),
        ("47;2u 44:63;2u 38;2;49u 97;3;229u 0;;26446:101u", list("??1å李e")),
        ("49;1:1u 49;1:2u 49;1:3u", ["1", "1"]),
        ("117;5u 117;197u 1075::117;5u", ["\x15"] * 3),
        ("27;1:3u 99;5:3u 100;5:3u 1;1:3A 6;1:3~ 57441;2u 57442;5u 57358u", []),
        ("121;3u 121;9u 49;5u 45;2u 57376u 1;5A 1;129P 99;7u", [OTHER_KEY] * 8),
        ("?1u u 0;;27u 0;;55296u 0;;9999999u " + "9" * 5000 + "u", []),
        ("9999999u 55296u 3u 9999999;5u", [OTHER_KEY] * 4),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_events_become_ordinary_keys(sent, expected):
    assert keys(events(sent)) == expected


@BOTH_MODES
@pytest.mark.parametrize(("sent", "status"), [("99;5u", 130), ("99;133u", 130), ("100;5u", 1)])
def test_ctrl_c_and_ctrl_d_end_the_game(terminal, flags, enter, sent, status):
    game = terminal(*ANN, *flags)
    game.see(COUNT)
    game.send(events(sent) + enter)
    assert game.finish() == status
    assert termios.tcgetattr(game.child_fd)[3] & termios.ICANON
    assert "Traceback" not in game.everything


def test_ctrl_c_also_ends_the_script_that_started_the_game(terminal):
    script = terminal("-c", '"$@"; echo went on', "sh", *YAHTZ, *ANN, program=["sh"])
    script.see(COUNT)
    script.send(events("99;5u"))
    script.finish()
    assert "went on" not in script.everything


def test_ctrl_backslash_quits(terminal):
    game = terminal(*ANN)
    game.see(COUNT)
    game.send(events("92;5u"))
    game.finish()
    assert game.signalstatus == signal.SIGQUIT


@BOTH_MODES
def test_esc_halts_and_its_release_is_no_answer(terminal, flags, enter):
    game = terminal(*ANN, *flags)
    game.see(COUNT)
    game.press(events("27u 27;1:3u") + enter, HALT)
    game.press(events("121u") + enter, "Game halted")


@BOTH_MODES
def test_a_name_is_edited_and_the_keypad_plays(terminal, flags, enter):
    game = terminal("--seed", "7", *flags)
    game.press("1" + enter, "name? ")
    name = events("120u 117;5u 57441;2u 97;2u 97;2:3u 110u 120u 127u 110u")
    game.press(name + (enter or events("13u")), "Ann rolls")
    game.press(events("57401;129u") + enter, WHICH)
    game.press(events("57400;129u 57403;129u") + enter, REROLLED)


@BOTH_MODES
def test_ctrl_z_stops_the_game_and_fg_goes_on(terminal, flags, enter):
    shell = terminal("-i", program=["sh"], PS1="ready> ")
    shell.see("ready> ")
    shell.sendline(" ".join([*YAHTZ, *ANN, *flags]))
    shell.see(COUNT)
    shell.press(events("122;5u") + enter, "ready> ")
    shell.press("fg\r", COUNT)
    shell.press(f"2{enter}14{enter}", REROLLED)


def test_ctrl_c_ends_a_wait_at_a_table_with_line(terminal):
    host = terminal("host", "--player", "Ann", "--line")
    host.see("The code: ")
    host.send(events("99;5u") + "\r")
    assert host.finish() == 130


def test_a_paste_or_a_pipe_sends_no_signal(terminal):
    game = terminal(*ANN)
    game.see(COUNT)
    game.press(pasted(events("99;5u")), "Please ")
    assert play(events("99;5u") + "\n", *ANN).starting("Please ")
