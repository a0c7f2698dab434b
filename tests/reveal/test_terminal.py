import re
import shutil
import string
import time

import pexpect
import pytest

from tests.helpers.reveal_games import LETTERS, PERFECT, progress, store_progress
from tests.helpers.support import SAMPLES, plain, play

MENU = "Your choice (0-9)? "
MOVE = "Ann, your move? "
SETUP = "or Y to go on? "
ANY_KEY = "Press any key to go on. "
UP, DOWN = "\x1b[A", "\x1b[B"


@pytest.fixture
def start(terminal):
    """At the menu, for a player who has been through Setup."""

    def run(*flags, **settings):
        play("9\ny\n", "reveal", "--seed", "7")
        game = terminal("reveal", "--player", "Ann", *flags, **settings)
        game.see(MENU)
        return game

    return run


def test_setup_comes_up_by_itself_once_and_its_choices_persist(terminal):
    game = terminal("reveal")
    assert "(*) [E]nglish" in game.see(SETUP)
    assert "\x1b[38;5;28m (*) [S]ound" in game.everything
    assert "(*) [M]ute" in game.press("M", SETUP)
    assert "(*) [F]rançais" in game.press("f", "continuer ? ")
    assert "Veuillez taper l'une des lettres A F B M" in game.press("e", "continuer ? ")
    game.press("y20y", "Quitter (o/N) ? y")
    assert (game.finish(), "\a" in game.everything) == (0, False)
    assert "[M]uet" not in terminal("reveal").see("Votre choix")
    terminal().see("Combien de joueurs")
    terminal("--lang", "en").see("How many players")
    assert "How many players" in play("").out


def test_command_1_asks_before_it_drops_a_game(start):
    game = start()
    first = game.press("1", MOVE)
    game.press("\x1b", MENU)
    game.press("1", "Drop the game in progress (y/N)? ")
    assert game.press("n2", MOVE).endswith(first.removeprefix("1"))


def test_command_2_beeps_with_no_game(start):
    assert "\aNo game is in progress" in start().press("2", MENU).replace("\n", "")


def test_command_3_keeps_the_picture_in_view(start):
    game = start()
    shown = game.press("3\r", ANY_KEY)
    assert "Picture 1, 0% clear" in shown
    assert len(shown.split("\n")) <= 24
    assert game.expect_exact([MENU, pexpect.TIMEOUT], timeout=0.3) == 1
    assert "Please" not in game.press("x", MENU)


def test_command_4_waits_for_a_picture_that_was_earned(start, home):
    store_progress(home, level=3)
    game = start()
    game.press("4", "(0-2, or Q to go back)? ")
    assert "Please" in game.press("3", "go back)? ")
    assert "Picture 2: " in game.press("2", ANY_KEY)
    game.press(" 4q", "go back)? q")
    game.see(MENU)


@pytest.mark.parametrize(("keys", "number"), [("10", 10), ("1\r", 1), ("1\x7f7", 7)])
def test_command_4_offers_all_eleven_after_the_win(start, home, keys, number):
    store_progress(home, won=True)
    assert f"Picture {number}: " in start().press("4" + keys, ANY_KEY)


def test_commands_5_and_8(start, home):
    game = start()
    shutil.copy(SAMPLES / "TOPSCORE.DAT", home / "TOPSCORE.REV")
    assert re.search(r"1\. Zoé +\d+\n", game.press("5", MENU))
    assert "independent remake" in game.press("8", MENU)


def test_command_6_lists_libraries_or_takes_a_path(start, home):
    shutil.copy(SAMPLES / "library-1.syi", "mine.SYI")
    game = start()
    assert " 2  mine.SYI" in game.press("6", "goes back)? ")
    assert "No such file" in game.press("nothing\r", "goes back)? ")
    assert "library: mine.SYI" in game.press("2\r", MENU)
    assert "library: mine.SYI" in game.press("6\x1b", MENU)
    assert "library: library-1" in game.press(f"6'{SAMPLES}/library-1.syi'\r", MENU)
    assert progress(home)["library"] == str(SAMPLES / "library-1.syi")


def test_command_7_saves_and_loads(start):
    game = start()
    assert "no saves yet" in game.press("7l", MENU)
    assert "Saved as my game." in game.press("7smy game\r", MENU)
    assert "1  my game: level 1, 0%" in game.press("7l1\r", "Loaded my game.")


def test_command_0_asks(start):
    game = start()
    game.press("0n", MENU)
    game.press("\x1by", "Exit (y/N)? y")
    assert game.finish() == 0


@pytest.mark.parametrize("keys", [DOWN * 8, UP * 3, DOWN + UP * 3, DOWN * 18])
def test_the_arrows_step_through_the_commands(start, keys):
    assert "independent remake" in start().press("\r " + keys + "\r", "--help")


def test_every_other_key_is_refused_at_the_menu_and_in_the_game(start):
    game, keys = start(), set(string.ascii_letters + string.punctuation + "²é") - set("qQpPhH?")
    for key in keys:
        assert "\nPlease " in game.press(key, MENU)
    game.press("1", MOVE)
    for key in (keys | set("06789")) - set(LETTERS + LETTERS.upper() + "rRsSiI"):
        assert "\nPlease " in game.press(key, MOVE)
    assert "hides a die" in game.press("?", MOVE)


@pytest.mark.parametrize("flag", ["--color", "--no-color", "--brief"])
@pytest.mark.parametrize("keys", ["14r", "14\r", "\r1424\x7f4R", "r41\r"])
@pytest.mark.slow
def test_hiding_and_rolling(start, keys, flag):
    game = start("--dice", "12345 66", flag)
    shown = game.press("1" + keys, "Ann rolls: 6 2 3 6 5") + game.see(MOVE)
    assert "Please" not in shown
    assert re.search(r"Rolls left +1", shown)


def test_a_hidden_die_is_redrawn_in_place_unless_something_came_between(start):
    game = start("--seed", "7")
    game.press("1", MOVE)
    assert "\x1b[5A" in game.press("1", MOVE + "1 ")
    game.press("?", MOVE + "1 ")
    assert "GRAND TOTAL" in game.press("4", MOVE + "1 4 ")


@pytest.mark.parametrize("key", ["s", DOWN, "\x1b[6~"])
def test_the_picture_keys(start, key):
    game = start()
    game.press("1", MOVE)
    assert "0% clear" in game.press(key, ANY_KEY)
    assert "Ann scores" not in game.press("a", MOVE)


def test_keys_typed_ahead_are_not_lost_to_a_picture(start):
    game = start("--dice", PERFECT)
    game.send("1s" + LETTERS + "0y")
    assert game.finish() == 0
    assert "Final score: Ann 395" in game.everything


def test_a_level_change_interrupts_and_the_game_goes_on(start, home):
    store_progress(home, level=2, percent=-99)
    game = start()
    faces = re.search(r"Ann rolls: (.*)", game.press("1", MOVE))[1]
    missing = next(face for face in range(1, 7) if str(face) not in faces)
    assert "Down from level 2 to level 1" in game.press(LETTERS[missing - 1], ANY_KEY)
    time.sleep(0.6)
    assert "The negative picture: " in game.press("\r", ANY_KEY)
    assert re.search(r"Turns left +12", game.press(" ", MOVE))


@pytest.mark.parametrize("flag", ["--color", "--no-color"])
def test_the_last_result_and_the_game_screen_fit_24_rows(start, flag):
    game = start("--dice", PERFECT, flag)
    game.press("1abcd", "Ann scores 20")
    game.see(MOVE)
    shown = game.press("e", MOVE)
    assert "BONUS." in shown
    assert len(shown[shown.index("Ann scores") :].split("\n")) <= 24


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("flag", ["--color", "--no-color"])
def test_no_drawing_wraps_at_40_columns(terminal, flag, language):
    flags = ("--player", "Ann", "--dice", PERFECT, flag, "--lang", language)
    game = terminal("reveal", *flags, size=(24, 40))
    game.see("? ")
    game.send("y83581?" + LETTERS + "0y")
    assert game.finish() == 0
    lines = plain(game.everything).replace("\a", "").split("\n")
    assert max(len(line) for line in lines if not re.search(r"\? \w$", line)) <= 40


def test_a_loaded_game_takes_lines_or_keys_by_its_own_dice(start):
    play("1\n12346 a\nq\n7\ns\nreal\n", "reveal", "--player", "Ann", "--real-dice")
    play("1\nq\n7\ns\nfixed\n", "reveal", "--player", "Ann", "--seed", "7")
    game = start()
    game.press("7lreal\r2", "Ann, your dice? ")
    assert "Please" not in game.press("66612 sixes\r", "Ann scores 18 in SIXES.")
    game = start("--real-dice")
    game.press("7\rl\rfixed\r2\r", MOVE)
    game.press("f", "Ann scores 18 in SIXES.")
