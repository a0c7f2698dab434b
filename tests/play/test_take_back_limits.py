"""When a move can no longer be taken back, and who is asked to pay for it."""

import json
from pathlib import Path

import pytest

from tests.helpers.support import ALWAYS_STOP, COUNT, command, play

TWO = ("--player", "Ann", "--player", "Bob")
PRICE = "Take it back (y/N)? "
UNDO = '{"undo": true}\n'


@pytest.mark.parametrize("verb", ["resume", "replay"])
@pytest.mark.parametrize("when", ["before any choice", "after the last"])
def test_a_record_with_a_take_back_out_of_play_is_refused(verb, when):
    play(ALWAYS_STOP, *TWO, "--seed", "7", "--record", "game")
    lines = Path("game").read_text().splitlines(keepends=True)
    kept = lines[:2] if when == "before any choice" else lines[:-1]
    Path("edited").write_text("".join([*kept, UNDO]))
    result = command(verb, "edited")
    assert (result.status, result.out) == (1, "")
    assert f"line {len(kept) + 1}: there is no move to take back" in result.err


def test_each_player_is_asked_once_by_name(terminal):
    game = terminal(*TWO, "--seed", "7", "--scores", "top")
    game.see(COUNT)
    game.press("0", COUNT)
    game.press("0", COUNT)
    for name in ("Bob", "Ann"):
        assert f"keeps {name} out of the top ten" in game.press("-", PRICE)
        assert f"{name} takes back a move." in game.press("y", COUNT)
    game.press("0", COUNT)
    assert "top ten" not in game.press("-", "Ann takes back a move.")


def test_nobody_is_asked_in_a_game_that_cannot_enter(terminal):
    game = terminal(*TWO, "--seed", "7")
    game.see(COUNT)
    game.press("0", COUNT)
    assert "top ten" not in game.press("-", "Ann takes back a move.")


def test_real_dice_may_be_typed_differently_after_a_take_back():
    result = play("66612\nundo\n12345\n0\n", "--player", "Ann", "--real-dice")
    assert result.starting("Ann scores", "Please") == ["Ann scores 45 in LARGE STRAIGHT."]


@pytest.mark.parametrize("face", [2, 4])
def test_a_record_cannot_change_a_die_up_or_down_by_a_take_back(face):
    play("", "--player", "Ann", "--record", "game")
    header = Path("game").read_text().splitlines()[0]
    moves = [{"roll": [1] * 5}, {"reroll": [1]}, {"roll": [3, 1, 1, 1, 1]}, {"undo": True}]
    moves += [{"reroll": [1]}, {"roll": [face, 1, 1, 1, 1]}]
    Path("edited").write_text("\n".join([header, *map(json.dumps, moves), ""]))
    assert "line 7: these are not the dice" in command("resume", "edited").err
