import os

import pytest

from tests.helpers.support import ALWAYS_STOP, command, play, spawn


def completions(line):
    words = line.split(" ")
    asked = {
        "_YAHTZ_COMPLETE": "bash_complete",
        "COMP_WORDS": line,
        "COMP_CWORD": f"{len(words) - 1}",
    }
    result = spawn("", env={**os.environ, **asked})
    assert (result.status, result.err) == (0, "")
    return [answer.partition(",")[2] for answer in result.lines]


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_the_completion_script_is_no_game(shell, home):
    result = spawn("", env={**os.environ, "_YAHTZ_COMPLETE": f"{shell}_source"})
    assert "_yahtz_completion" in result.out
    assert not home.exists()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("yahtz --rules reveal advise --filled ch", ["chance-1", "chance-2"]),
        ("yahtz rev", ["reveal", "review"]),
        ("yahtz help ho", ["host"]),
        ("yahtz manual cla", ["classic"]),
        ("yahtz --rea", ["--real-dice"]),
        ("yahtz host --rules s", ["standard"]),
        ("yahtz advise --filled ones,fu", ["ones,full-house"]),
        ("yahtz advise --rules reveal --filled ch", ["chance-1", "chance-2"]),
    ],
)
def test_completion(line, expected):
    assert completions(line) == expected


def test_handles_are_completed():
    play("", "--player", "Ann")
    assert completions("yahtz resume g") == [command("games", "--json").json[0]["handle"]]


@pytest.mark.parametrize("words", [[], ["host"], ["library", "build"]])
def test_help_is_a_command_too(words):
    assert spawn("", "help", *words) == spawn("", *words, "--help")


def test_help_names_the_games_and_refuses_an_unknown_command():
    assert "standard  the board game" in spawn("", "help").out
    assert command("help", "nonsense").status == 2


@pytest.mark.parametrize("columns", [40, 80])
def test_games_shows_every_player_and_every_digit(terminal, columns):
    play(ALWAYS_STOP * 2, *(f"--player={name * 10}" for name in ("Ann", "Bob", "Cy", "Dora")))
    listed = terminal("games", size=(24, columns), NO_COLOR="1")
    listed.finish()
    for player in command("games", "--json").json[0]["players"]:
        assert f" {player['score']}" in listed.everything.partition(player["name"][:20])[2][:25]
    assert max(map(len, listed.everything.splitlines())) <= columns


@pytest.mark.parametrize(
    ("options", "at_questions", "in_reports"),
    [
        ("--hints", "", ""),
        ("--brief", " --brief", " --brief"),
        ("--line --lang en --no-color", " --line --lang en --no-color", " --lang en --no-color"),
    ],
)
def test_a_suggested_command_keeps_the_options_for_reading(options, at_questions, in_reports):
    ending = play("?\n" + ALWAYS_STOP, "--player", "Ann", "--player", "Bob", *options.split())
    assert ending.lines[-1] == f"Another game? yahtz again{at_questions}"
    assert "Full rules: yahtz manual classic" in ending.lines
    assert f"yahtz again{at_questions}" in play(ALWAYS_STOP, *options.split(), "again").lines[-1]
    stats = play("", "stats", *in_reports.split()).out
    assert " ".join(stats.split()).endswith(f"yahtz stats NAME{in_reports}")
