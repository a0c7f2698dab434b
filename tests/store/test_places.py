import os
import sys

import pytest

from tests.helpers.ordinary_user import NOBODY, play_as_user
from tests.helpers.support import ALWAYS_STOP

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
