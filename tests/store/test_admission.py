"""Who enters the top ten, what the others are told, and when the game counts as finished."""

import errno
import os
from pathlib import Path

import pytest

from tests.helpers.support import ALWAYS_STOP, command, play

TWO = ("--player", "Ann", "--player", "Bob")
PRACTICE = ("--seed", "7", "--scores", "top")
HINTED = "A game with a hint stays out of the top ten."
ENTERED_BEFORE = "This game was finished before, or had a hint or a bot, so it cannot enter."


def entered():
    return sorted(row["name"] for row in command("scores", "--scores", "top", "--json").json)


def reasons(result):
    ending = result.out.partition("Final score")[2].splitlines()
    return [line for line in ending if "stays out" in line or "cannot enter" in line]


def finished():
    return [game["finished"] for game in command("games", "--json").json]


@pytest.fixture
def fixed_dice(monkeypatch):
    """For games that are not practice. Every roll is 1 2 3 4 5."""
    monkeypatch.setattr("yahtz.dice.SystemDice.faces", lambda self, positions, *_: positions)


@pytest.mark.parametrize("script", ["h\n", "0\nh\n"], ids=["Ann", "Bob"])
def test_a_hint_bars_everyone_at_the_keyboard(script):
    result = play(script + ALWAYS_STOP, *TWO, *PRACTICE, "--hints")
    assert (entered(), reasons(result)) == ([], [HINTED])


@pytest.mark.parametrize(
    ("script", "barred", "admitted"),
    [
        ("", [], ["Ann", "Bob"]),
        ("0\nundo\n", ["Ann"], ["Bob"]),
        ("0\n0\nundo\n", ["Bob"], ["Ann"]),
        ("0\n0\nundo\nundo\n", ["Ann", "Bob"], []),
    ],
)
def test_each_who_took_back_a_move_is_named(script, barred, admitted):
    result = play(script + ALWAYS_STOP, *TWO, *PRACTICE)
    told = [f"{name} took back a move, and stays out of the top ten." for name in barred]
    assert (entered(), reasons(result)) == (admitted, told)


def test_a_computer_stays_out_without_a_word():
    result = play(ALWAYS_STOP, "--player", "Ann", "--computer", "easy", *PRACTICE)
    assert (entered(), reasons(result)) == (["Ann"], [])


@pytest.mark.parametrize(("then", "told"), [("", ENTERED_BEFORE), ("h\n", HINTED)])
def test_a_copy_of_a_finished_game_is_given_one_reason(then, told):
    play("0\n", *TWO, *PRACTICE, "--record", "game")
    Path("copy").write_bytes(Path("game").read_bytes())
    play(ALWAYS_STOP, "resume", "game")
    result = play(then + ALWAYS_STOP, "resume", "copy", "--hints")
    assert (entered(), reasons(result)) == (["Ann", "Bob"], [told])


@pytest.mark.parametrize("script", ["", "h\n"], ids=["with scores", "with none"])
def test_a_game_stays_open_only_while_it_has_scores_to_enter(script, home, fixed_dice, monkeypatch):
    def refuse(path, *arguments, real=os.open, **settings):
        if "TOPSCORE" in str(path):
            raise OSError(errno.EIO, "Input/output error")
        return real(path, *arguments, **settings)

    with monkeypatch.context() as broken:
        broken.setattr(os, "open", refuse)
        assert "cannot be kept" in play(script + ALWAYS_STOP, *TWO, "--hints").err
    assert finished() == [bool(script)]
    play("", "resume")
    assert finished() == [True]
    assert len(command("scores", "--json").json) == (0 if script else 2)


def test_a_guests_computer_is_not_taken_for_a_false_name(monkeypatch, fixed_dice):
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", "--player Ann --computer easy")
    result = play(ALWAYS_STOP, "guest", "Ann")
    assert (bool(result.starting("Final score")), "own name" in result.out) == (True, False)


def test_computers_alone_are_shown_no_top_ten(fixed_dice):
    play(ALWAYS_STOP, "--player", "Ann")
    result = play("0\n", "--computer", "easy")
    assert (bool(result.starting("Final score")), "Ann" in result.out) == (True, False)
