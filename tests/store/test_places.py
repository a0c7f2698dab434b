import os
import shutil
import sys

import pytest

from tests.helpers.ordinary_user import NOBODY, play_as_user
from tests.helpers.support import ALWAYS_STOP, SAMPLES
from tests.helpers.support import play as play_here
from yahtz.store.entries import unpack

DATA = "Library/Application Support" if sys.platform == "darwin" else ".local/share"


def play(host):
    result = play_as_user(ALWAYS_STOP, host / "bin/yahtz", host / "home", "--player", "Ann")
    assert result.status == 0, result.err
    assert result.starting("Final score: Ann")
    return result


def listed(host):
    rows = play_as_user("", host / "bin/yahtz", host / "home", "scores", "--json").json
    return [row["name"] for row in rows]


@pytest.fixture
def shared_table(host):
    table = host / "bin/TOPSCORE.DAT"
    table.write_bytes(bytes(240))
    table.chmod(0o664)
    if os.getuid() == 0:
        os.chown(table, 0, NOBODY)
    (host / "bin").chmod(0o555)
    return table


def test_the_table_lies_beside_a_symlink_not_its_target(host):
    (host / "bin/yahtz").symlink_to(host / "home/real")
    assert play(host).err == ""
    assert (host / "bin/TOPSCORE.DAT").read_bytes().startswith(b"Ann\0")
    assert not list((host / "home").rglob("TOPSCORE.DAT"))


def test_a_read_only_install_falls_back_to_the_data_directory(host):
    (host / "bin").chmod(0o555)
    fallback = host / "home" / DATA / "yahtz/TOPSCORE.DAT"
    assert play(host).err.endswith(f"Top scores go to {fallback}.\n")
    assert fallback.read_bytes().startswith(b"Ann\0")
    assert listed(host) == ["Ann"]


def test_a_read_only_table_falls_back_too(host, shared_table):
    shared_table.chmod(0o444)
    assert "Top scores go to" in play(host).err
    assert (listed(host), shared_table.read_bytes()) == (["Ann"], bytes(240))


def test_a_read_only_home_still_lets_the_game_be_played(host):
    (host / "bin").chmod(0o555)
    (host / "home").chmod(0o555)
    assert play(host).err.count("Top scores cannot be kept.") == 1


def test_a_group_writable_table_keeps_its_owner_and_mode(host, shared_table):
    before = shared_table.stat()
    assert play(host).err == ""
    after = shared_table.stat()
    assert (after.st_uid, after.st_gid, after.st_mode) == (before.st_uid, before.st_gid, 0o100664)
    assert shared_table.read_bytes().startswith(b"Ann\0")


def test_a_garbled_shared_table_is_kept_in_the_data_directory(host, shared_table):
    shared_table.write_bytes(b"garbled")
    play(host)
    assert (host / "home" / DATA / "yahtz/TOPSCORE.DAT.bad").read_bytes() == b"garbled"
    assert listed(host) == ["Ann"]


def play_from(script, monkeypatch):
    monkeypatch.delenv("YAHTZ_HOME")
    monkeypatch.setattr("sys.argv", [str(script)])
    assert play_here(ALWAYS_STOP, "--player", "Ann").err == ""
    return [row["name"] for row in play_here("", "scores", "--json").json]


@pytest.mark.parametrize("named_by", ["scripts/play", "uv"])
def test_the_top_ten_moves_out_of_an_environment_to_the_command(tmp_path, monkeypatch, named_by):
    programs, command = tmp_path / "environment/bin", tmp_path / "commands/yahtz"
    programs.mkdir(parents=True)
    command.parent.mkdir()
    shutil.copy(SAMPLES / "TOPSCORE.DAT", programs)
    shutil.copy(SAMPLES / "TOPSCORE.DAT", programs / "TOPSCORE.STD")
    before = [entry.name for entry in unpack((programs / "TOPSCORE.DAT").read_bytes())]
    if named_by == "uv":
        receipt = f'[tool]\nentrypoints = [{{ name = "yahtz", install-path = "{command}" }}]'
        (programs.parent / "uv-receipt.toml").write_text(receipt)
    else:
        monkeypatch.setenv("YAHTZ_COMMAND", str(command))
    assert sorted(play_from(programs / "yahtz", monkeypatch)) == sorted([*before, "Ann"])
    assert [path.suffix for path in programs.iterdir()] == [".moved"] * 2
    assert command.with_name("TOPSCORE.STD").read_bytes() == (SAMPLES / "TOPSCORE.DAT").read_bytes()
    assert command.with_name("TOPSCORE.DAT").read_bytes().count(b"Ann\0") == before.count("Ann") + 1
