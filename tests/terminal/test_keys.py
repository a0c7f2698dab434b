"""What real terminals and keyboards send, beyond plain keys."""

import fcntl
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pexpect
import pytest

from tests.helpers.support import ALWAYS_STOP, COUNT, HALT, YAHTZ, command, needs, play
from yahtz.terminal.key_reader import KeyReader, without_sequences
from yahtz.terminal.keys import DOWN, ENTER, ESC, OTHER_KEY, UP

ANN = ("--seed", "7", "--player", "Ann", "--rules", "standard")
REROLLED = "3 6 5 1 5"
MARK, UNMARK = "\x1b[?2004h", "\x1b[?2004l"


class Burst(KeyReader):
    def __init__(self, sent):
        super().__init__()
        self.sent = list(sent)

    def _receive(self, wait):
        if not self.sent and wait is None:
            raise EOFError
        return self.sent.pop(0) if self.sent else ""


def keys(sent):
    keyboard, found = Burst(sent), []
    while keyboard.has_input():
        found.append(keyboard.read())
    return [key for key in found if key]


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.mark.parametrize(
    "reply",
    [
        *("\x1b]11;rgb:0000/0000/0000\a", "\x1b]10;rgb:ff/ff/ff\x1b\\", "\x9d11;abc\x9c"),
        *("\x1bP>|XTerm(390)\x1b\\", "\x1bP1$r0\a1m\x1b\\", "\x1b_Gi=1;OK\x1b\\", "\x1b^abc\x18"),
        *("\x1bXabc\x1b\\", "\x1b[?62;22c", "\x1b[12;40R", "\x1b[?2004;1$y", "\x1b[4;2$y"),
        *("\x9b0n", "\x1b[I", "\x1b[<0;12;5M", "\x1b[M a1"),
    ],
)
def test_a_terminals_reply_is_no_key(reply):
    assert keys(f"1{reply}2") == ["1", "2"]


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ("\x1by", [ESC, "y"]),
        ("\x1bn\x1b", [ESC, "n", ESC]),
        ("\x1bOr\x1bOp\x1bOm\x1bOM", ["2", "0", "-", ENTER]),
        ("\x1b[2$a", [OTHER_KEY, "a"]),
        ("\x1b[97;5u1", [OTHER_KEY, "1"]),
        ("\x1b]cut short\x1b[A\x1b[1\x1bOB", [UP, DOWN]),
    ],
)
def test_keys_among_sequences(sent, expected):
    assert keys(sent) == expected


@pytest.mark.parametrize("prose", ["Meet me at 4, by the cafe", "ab", "1\x1b[Aq\ry", "1" * 5000])
def test_pasted_prose_is_refused_whole(terminal, prose):
    game = terminal(*ANN[:4])
    game.see(COUNT)
    assert game.press(pasted(prose), COUNT).count("Please ") == 1
    assert "scores" not in game.press(pasted("2, 1 4\r"), REROLLED)


def test_the_rest_of_a_pasted_number_goes_with_its_refusal(terminal):
    game = terminal(*ANN[:4])
    assert "scores" not in game.press(pasted("7 000 000") + "214", REROLLED)


def test_a_line_at_a_terminal_loses_its_sequences(terminal):
    game = terminal("--seed", "7", "--line")
    game.press("\x1bOq\r\x1b]11;rgb:00/00/00\aAnn\r", "\nAnn rolls")


def test_a_pasted_name_is_taken_but_not_a_paragraph(terminal):
    game = terminal("--seed", "7")
    game.press(pasted("1") + pasted("Dear Ann,\rHello"), "Please ")
    game.press(pasted("Zoé B") + "\r", "\nZoé B rolls")
    game.press("q", HALT)
    game.press(pasted("yes, and more"), HALT)


@pytest.mark.parametrize("ending", ["qy", "\x03", signal.SIGTERM])
def test_the_paste_mode_is_given_back(terminal, ending):
    game = terminal(*ANN)
    game.see(COUNT)
    game.send(ending) if isinstance(ending, str) else game.kill(ending)
    game.finish()
    assert 0 <= game.raw.rindex(MARK) < game.raw.rindex(UNMARK)


@pytest.mark.parametrize(("typed", "language"), [("２１４", "en"), ("é&'", "fr")])
def test_other_keyboards_digits(terminal, typed, language):
    terminal(*ANN, "--lang", language).press(typed, REROLLED)
    assert REROLLED in play(f"{typed[0]}\n{typed[1:]}\n", *ANN, "--lang", language).out


def test_in_french_the_top_row_is_always_digits_and_still_takes_back(terminal):
    game = terminal("--real-dice", "--player", "Ann", "--lang", "fr")
    game.press("12345\r-\r", "reprend un coup")
    game.press("--&(-\r", "6 6 1 5 6")
    game.press("1\r3\r-\r", "6 6 6 5 6")
    game.press("à\r&&&(( à\r", "marque 25")
    assert "Please" in play("é\n", *ANN).out


def test_an_accent_is_the_same_however_it_was_typed():
    for name in ("Zo\u00e9", "Zoe\u0301"):
        play(f"1\n{name}\n{ALWAYS_STOP}")
    assert [(row["name"], row["games"]) for row in command("stats", "--json").json] == [("Zoé", 2)]


@pytest.mark.parametrize(
    ("environment", "escapes"),
    [({"TERM": "vt100"}, False), ({"TERM": "xterm-mono"}, False), ({"TERM": "vte"}, True)],
)
def test_a_terminal_without_colour_gets_no_codes(terminal, environment, escapes):
    game = terminal("reveal", *ANN[:4], **environment)
    game.press("y3", "Picture 1")
    assert ("\x1b" in game.everything) == escapes


def test_force_color(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[31mPlease" in play("9\n", *ANN).out
    assert "\x1b" not in play("", *ANN, "--no-color").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in play("", *ANN).out


def test_non_blocking_streams_are_waited_for():
    (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
    fcntl.fcntl(their_output, getattr(fcntl, "F_SETPIPE_SZ", fcntl.F_GETFD), 4096)
    for descriptor in (their_input, their_output):
        os.set_blocking(descriptor, False)
    with subprocess.Popen([*YAHTZ, *ANN[:4]], stdin=their_input, stdout=their_output) as game:
        os.close(their_input)
        os.close(their_output)
        with open(our_input, "rb", buffering=0) as screen, open(our_output, "w") as keyboard:
            shown = screen.read(4096)
            time.sleep(0.1)
            print(ALWAYS_STOP, file=keyboard, flush=True)
            time.sleep(0.1)
            shown += screen.readall()
    assert (game.returncode, shown.decode()) == (0, play(ALWAYS_STOP, *ANN[:4]).out)


@pytest.mark.parametrize("locale", [{"LANG": "C"}, {"LC_ALL": "C"}, {"TERM": "vt100"}])
def test_pastes_are_marked_wherever_escape_codes_work(terminal, locale):
    game, dumb = terminal(*ANN[:4], **locale), terminal(*ANN[:4], TERM="dumb")
    for one in (game, dumb):
        one.see(COUNT)
    assert (MARK in game.raw, MARK in dumb.raw) == (True, False)


@pytest.mark.parametrize(
    "pieces",
    [
        ("\x1b", "[A"),
        ("\x1b", "OA"),
        ("\x1b", "[1;5C"),
        ("\x1b[", "A"),
        ("\x1b[1", "5~"),
        ("\x1bO", "r"),
    ],
)
def test_the_tail_of_a_split_sequence_is_not_played(pieces):
    # An empty piece is a wait that times out.
    found = keys_in_time([*pieces[0], "", *pieces[1], "1"])
    assert [key for key in found if key not in (ESC, OTHER_KEY)] == ["1"]


@pytest.mark.parametrize("opener", "]PX^_")
def test_alt_with_the_start_of_a_reply_is_like_any_alt_key(opener):
    assert keys_in_time(["\x1b", opener, "", "1", "\x1b", "[", "A"]) == [ESC, opener, "1", UP]
    assert without_sequences(f"Ann\x1b{opener}ie") == "Annie"


def test_a_line_typed_straight_after_such_an_alt_key_is_kept(terminal):
    game = terminal("--seed", "7")
    game.see("(1 or 2)? ")
    game.press("1Ann\x1b_ie\r", "\nAnnie rolls")


def test_a_long_line_is_sent_to_the_screen_only_once(terminal):
    game = terminal("--real-dice", "--player", "Ann")
    game.see("your dice? ")
    assert game.press("w" * 500 + "\r", "Please").count("w") < 600


@pytest.fixture(scope="module")
def latin_1(tmp_path_factory):
    """The environment of a Latin-1 terminal, with UTF-8 mode on as in Python 3.15."""
    needs(sys.version_info >= (3, 11), "Python 3.10 cannot tell what UTF-8 mode hides")
    needs(os.path.exists("/usr/share/i18n/locales/en_GB"), "the sources of locales are missing")
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "en_GB", "-f", "ISO-8859-1", folder / "en_GB"], check=True)
    return {"LOCPATH": str(folder), "LC_CTYPE": "en_GB", "PYTHONUTF8": "1"}


@pytest.mark.parametrize("flags", [[], ["--line"], ["--player", b"Zo\xe9"]])
def test_a_latin_1_terminal_is_read_and_written_in_latin_1(latin_1, flags):
    arguments = [*YAHTZ[1:], *map(os.fsdecode, flags)]
    with pexpect.spawn(YAHTZ[0], arguments, env={**os.environ, **latin_1}) as game:
        if "--player" not in flags:
            game.expect_exact("(1 or 2)? ")
            game.send(b"1\rZo\xe9\r")
        game.expect_exact(b"Zo\xe9, how many")
        assert game.before.replace(b"\xe9", b"").isascii()


def test_a_key_that_follows_a_lone_esc_is_still_a_key():
    assert keys_in_time(["\x1b", "", "O", "", "\x1b", "", "y"]) == [ESC, "O", ESC, "y"]


def keys_in_time(sent):
    keyboard, found = Burst(sent), []
    with suppress(EOFError):
        while True:
            found.append(keyboard.read())
    return [key for key in found if key]


def test_an_arrow_split_by_a_quarter_of_a_second_fills_no_box(terminal):
    game = terminal("reveal", *ANN[:4])
    game.press("y1", "your move? ")
    game.press("\x1b", "Your choice")
    assert "scores" not in game.press("[A2", "your move? ")
    assert "Please" not in game.everything


@pytest.mark.parametrize("flags", [(), ("--line",)])
@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Bn\x1b[De", "Ben"),
        ("Bn\x1bOD\x1bOD\x1b[Ce\x1b[Fny", "Benny"),
        ("xen\x1b[H\x1b[3~B", "Ben"),
        ("Ann Smyth \x17Smith", "Ann Smith"),
    ],
)
def test_a_line_can_be_edited(terminal, flags, typed, name):
    game = terminal("--seed", "7", *flags)
    game.see("(1 or 2)? ")
    game.press(f"1\r{typed}\r", f"\n{name} rolls")


def test_erasing_a_word_keeps_the_text_after_the_cursor(terminal):
    game = terminal("--seed", "7")
    game.see("(1 or 2)? ")
    game.press("1Jo Smyth Jr" + "\x1b[D" * 3 + "\x17Smith\r", "\nJo Smith Jr rolls")


@pytest.mark.parametrize("ending", ["qy", "\x03", signal.SIGTERM])
def test_only_colours_and_the_paste_mode_are_asked_of_a_terminal(terminal, ending):
    game = terminal("--player", "Ann")
    game.see(COUNT)
    game.kill(signal.SIGCONT)
    game.see(COUNT)
    game.send(ending) if isinstance(ending, str) else game.kill(ending)
    game.finish()
    assert set(re.findall(r"\x1b(?!\[[\d;]*m)[^a-z]*.", game.raw)) == {MARK, UNMARK}
