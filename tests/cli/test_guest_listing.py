from pathlib import Path

import pytest

from tests.helpers.support import command, play


@pytest.mark.parametrize("asked", ["games", "games --json"])
def test_a_guest_is_not_told_where_records_lie(asked, home, monkeypatch):
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", "--player Ann")
    command("guest", "Ann")
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", asked)
    result = command("guest", "Ann")
    assert "Ann" in result.out
    assert str(home) not in result.out
    if "--json" in asked:
        assert [game["file"] for game in result.json] == [None]


def test_the_owner_is_told_where_a_record_lies():
    play("", "--player", "Ann")
    (game,) = command("games", "--json").json
    assert Path(game["file"]).is_file()
