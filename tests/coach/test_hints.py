import io
import re
from pathlib import Path

import pytest

from tests.helpers.support import (
    ALWAYS_STOP,
    COUNT,
    WHICH,
    command,
    new_record,
    plain,
    play,
    statements,
)
from yahtz.coach import hints
from yahtz.game import Roll, Seat, new_game
from yahtz.rules.base import Card
from yahtz.rules.classic import CLASSIC
from yahtz.rules.standard import STANDARD
from yahtz.solver.keeps import PossibleScores
from yahtz.terminal.screen import Screen

ANN = ("--player", "Ann")
MOVE = "your move? "


def best_keys(shown):
    """The keys of the first move in the latest hint."""
    keys = re.findall(r"best .* press (.*)", shown)[-1]
    keys = re.sub(r"Backspace(?: x(\d))?", lambda back: "\x7f" * int(back[1] or 1), keys)
    return re.sub("then|[ ,]", "", keys)


def test_a_hint_gives_the_keys_and_the_costs():
    result = play("h\n", *ANN, "--hints", "--dice", "61666")
    advice = command("advise", "61666", "--json").json["options"]
    start = result.lines.index(f"Ann, {COUNT}h")
    *_reason, best, second, third, outlook, _question = result.lines[start + 1 :]
    rows = [" ".join(line.split()) for line in (best, second, third)]
    assert f"about {advice[0]['expected']:.0f} points" in outlook
    assert rows[0] == "best keep 6 6 6 6 press 1 then 2"
    for row, option in zip(rows[1:], advice[1:3], strict=True):
        assert row.startswith(f"{advice[0]['expected'] - option['expected']:.1f} points worse")


@pytest.mark.parametrize("rules", ["classic", "standard", "reveal"])
@pytest.mark.slow
def test_pressing_what_the_hints_say_gives_nothing_away(terminal, rules):
    game = terminal("--rules", rules, *ANN, "--hints", "--seed", "4", "--record", "game")
    game.send("y1" if rules == "reveal" else "")
    prompt = r"(\(0-5\)|which box|your move)\? $"
    while not game.expect([rf"(?s)Ann rolls:.*?{prompt}", "Final score"]):
        game.press("h", "Hint:")
        game.expect(prompt)
        game.send(best_keys(plain(game.before).replace("then Enter", "then !")).replace("!", "\r"))
    assert "Please" not in game.everything
    goal = "percentage" if rules == "reveal" else "points"
    (ann,) = command("review", "game", "--for", goal, "--json").json["players"]
    assert ann["lost"] == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("pressed", ["2", "22", "21", "3", "345"])
def test_the_keys_allow_for_what_was_already_pressed(terminal, pressed):
    game = terminal(*ANN, "--hints", "--dice", "61266 33")
    game.see(COUNT)
    game.press(pressed + "h", "Hint:")
    assert "Please" not in game.press(best_keys(game.see(WHICH)), "Ann rolls: 6 3 3 6 6")


def test_the_keys_allow_for_hidden_dice(terminal):
    game = terminal("reveal", *ANN, "--hints", "--dice", "61266 33")
    game.press("y1" + "12h", "Hint:")
    shown = game.see(MOVE)
    assert "180 to 220" not in shown
    game.press(best_keys(shown), "Ann rolls: 6 3 3 6 6")


def test_a_line_cannot_be_taken_back_so_only_moves_with_that_count_are_listed():
    result = play("1\nh\n", *ANN, "--hints", "--dice", "61266")
    assert re.findall("press (.*)", result.out) == ["2", "3", "1"]


def test_without_the_flag_h_says_how_and_costs_nothing():
    result = play("h\n" + ALWAYS_STOP, *ANN, "--strict")
    assert "--hints" in result.out
    assert (result.status, len(command("scores", "--json").json)) == (0, 1)


@pytest.mark.parametrize(("script", "entries"), [("", 2), ("h\n", 0)])
def test_only_a_hint_that_is_taken_keeps_the_game_out_of_the_top_ten(script, entries):
    result = play(script + ALWAYS_STOP, *ANN, "--player", "Bob", "--hints")
    assert ("A game with a hint stays out" in result.out) == (not entries)
    assert len(command("scores", "--json").json) == entries


def test_halting_does_not_wash_a_hint_out():
    play("h\n", *ANN, "--hints")
    assert "Hint:" in play("h\n" + ALWAYS_STOP, "resume").out
    assert command("scores", "--json").json == []
    assert statements(command("replay").out)[-1].startswith("Final score")


@pytest.mark.parametrize("script", ["1\nh\nq\n7\ns\nmine\n", "1\nq\n7\ns\nmine\n2\nh\nq\n"])
def test_nor_does_a_save_from_after_the_hint_or_before_it(script):
    play(script, "reveal", *ANN, "--hints")
    result = play("7\nl\nmine\ny\n2\n" + "\n".join("abcdeftkzulxw\n"), "reveal")
    assert "a hint" in result.out[result.out.index("Final score") :]
    assert command("scores", "--rules", "reveal", "--json").json == []


def test_resume_can_turn_hints_on():
    play("", *ANN)
    assert "Hint:" in play("h\n", "resume", "--hints").out


def test_in_classic_the_key_for_any_box_is_0(terminal):
    game = terminal(*ANN, "--hints", "--dice", "66612 66662 66662")
    game.press("00h", "Hint:")
    assert re.search(r"score 24 in SIXES +press 0\n", game.see(COUNT))


def test_a_hint_is_on_disk_before_the_next_key(terminal):
    game = terminal("--player", "Ann", "--hints", "--record", "game")
    game.press("h", "Hint:")
    assert Path("game").read_text().endswith('{"hint": true}\n')


def hint_lines(rows, brief=False):
    record = new_record()
    record.add(Roll((4, 2, 4, 2, 3)))
    screen = Screen(output := io.StringIO(), print, "en", brief, color=False)
    screen.is_terminal = True
    hints.show_hint(screen, record, lambda move: "keys", rows)
    screen.flush()
    return output.getvalue().splitlines()


def test_a_hint_fills_the_rows_below_the_board_and_no_more():
    whole = len(hint_lines(99))
    assert [len(hint_lines(rows)) for rows in range(2, whole + 1)] == list(range(2, whole + 1))


def test_a_hint_is_whole_where_there_is_no_board_to_keep_in_view():
    assert (hint_lines(1), hint_lines(2, brief=True)) == (hint_lines(99), hint_lines(99, True))


@pytest.mark.parametrize(("turns_left", "goal"), [(1, "tie"), (2, "win")])
def test_a_move_is_for_a_tie_only_if_the_last_turn_can_do_no_better(turns_left, goal):
    filled = dict.fromkeys((box for box in STANDARD.boxes if box not in ("ones", "chance")), 0)
    own = Card({**filled, **({"ones": 0} if turns_left == 1 else {})}, turns_left)
    game = new_game(STANDARD, [Seat("Ann"), Seat("Bob")])
    game = game._replace(cards=(own, Card({"chance": 30}, 0)))
    assert hints._purpose(game) == f"That is your best way to {goal}."


def test_a_last_turn_that_can_earn_another_is_played_to_win():
    game = new_game(CLASSIC, [Seat("Ann"), Seat("Bob")])
    own = Card(dict.fromkeys(CLASSIC.boxes, 0) | {"yahtzee": 50}, 1)
    best = max(score.gain for score in PossibleScores(CLASSIC, own).scores)
    game = game._replace(cards=(own, Card({"sixes": own.total + best}, 0)))
    assert hints._purpose(game) == "That is your best way to win."
