"""The main help puts the everyday things first, and says how to get more."""

import pytest

from tests.helpers.support import command
from yahtz.cli import guest, main


@pytest.fixture(params=["owner", "guest"])
def is_guest(request):
    return request.param == "guest"


@pytest.fixture
def shown(is_guest, monkeypatch):
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", "--help")
    monkeypatch.setenv("COLUMNS", "80")
    return command("guest", "Ann") if is_guest else command("--help")


def test_everyday_commands_and_options_come_first(shown):
    order = ["resume", "host", "--rules", "--computer", "--real-dice", "advise", "--seed", "--json"]
    places = [shown.out.index(f"\n  {name} ") for name in order]
    assert places == sorted(places)


def test_every_command_is_listed_once_and_in_full(shown, is_guest):
    for name in guest.COMMANDS if is_guest else main.COMMAND_MODULES:
        (line,) = shown.starting(f"  {name} ")
        assert line.endswith(".")
        assert not line.endswith("...")


def test_it_fits_80_columns_and_ends_with_the_way_to_more(shown, is_guest):
    program = "ssh -t ACCOUNT@HOST yahtz" if is_guest else "yahtz"
    assert max(map(len, shown.lines)) < 80
    assert shown.lines[-3].startswith(f"  {program} help COMMAND ")
    assert shown.lines[-2].startswith(f"  {program} manual ")


@pytest.mark.parametrize("name", ["advise", "host"])
def test_a_range_is_not_given_as_a_formula(name):
    assert "<=" not in command("help", name).out


def test_resume_says_that_it_reopens_a_game_with_real_dice():
    assert "reopen" in command("help", "resume").out
