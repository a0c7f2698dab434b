import errno
import os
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


SAMPLE = (SAMPLES / "TOPSCORE.DAT").read_bytes()
SAMPLE_NAMES = [entry.name for entry in unpack(SAMPLE)]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a folder of programs, and runs yahtz as if from there."""
    monkeypatch.delenv("YAHTZ_HOME")

    def use(folder):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        monkeypatch.setattr("sys.argv", [str(tmp_path / folder / "yahtz")])
        return tmp_path / folder

    return use


def names():
    return [row["name"] for row in play_here("", "scores", "--json").json]


@pytest.mark.parametrize("named_by", ["scripts/play", "uv"])
def test_the_top_ten_moves_out_of_an_environment_to_the_command(install, monkeypatch, named_by):
    command, programs = install("scripts") / "play", install(".venv/bin")
    for name in ("TOPSCORE.DAT", "TOPSCORE.STD"):
        (programs / name).write_bytes(SAMPLE)
    (programs / "TOPSCORE.DAT.moved").write_text("an earlier backup")
    if named_by == "uv":
        receipt = f'[tool]\nentrypoints = [{{ name = "yahtz", install-path = "{command}" }}]'
        (programs.parent / "uv-receipt.toml").write_text(receipt)
    else:
        monkeypatch.setenv("YAHTZ_COMMAND", str(command))
    assert play_here(ALWAYS_STOP, "--player", "Ann").err == ""
    assert sorted(names()) == sorted([*SAMPLE_NAMES, "Ann"])
    assert command.with_name("TOPSCORE.STD").read_bytes() == SAMPLE
    assert {path.name: path.read_bytes() for path in programs.iterdir()} == {
        "TOPSCORE.DAT.moved": b"an earlier backup",
        "TOPSCORE.DAT.moved1": SAMPLE,
        "TOPSCORE.STD.moved": SAMPLE,
    }


@pytest.mark.parametrize("folder", ["bin", ".venv/bin", "uv/archive-v0/one/bin"])
def test_a_wrapper_leaves_the_installed_games_top_ten_alone(install, monkeypatch, folder):
    wrapper = install("club") / "play"
    install(folder)
    play_here(ALWAYS_STOP, "--player", "Ann")
    monkeypatch.setenv("YAHTZ_COMMAND", str(wrapper))
    play_here(ALWAYS_STOP, "--player", "Bob")
    assert names() == ["Bob"]
    monkeypatch.delenv("YAHTZ_COMMAND")
    assert names() == ["Ann"]


def test_scores_from_uvx_follow_their_player_to_an_install_once(install):
    install("uv/archive-v0/one/bin")
    play_here(ALWAYS_STOP, "--player", "Ann")
    programs = install("bin")
    assert names() == ["Ann"]
    (programs / "TOPSCORE.DAT").unlink()
    assert names() == []
    install("uv/archive-v0/one/bin")
    assert names() == ["Ann"]


def test_private_scores_do_not_go_to_a_servers_top_ten(host, shared_table):
    shared_table.chmod(0o444)
    play(host)
    shared_table.chmod(0o664)
    assert listed(host) == []


def test_a_top_ten_that_uv_left_beside_its_command_is_not_moved(install):
    programs = install("tool/bin")
    (programs / "TOPSCORE.DAT").write_bytes(SAMPLE)
    receipt = f'[tool]\nentrypoints = [{{ name = "yahtz", install-path = "{programs}/yahtz" }}]'
    (programs.parent / "uv-receipt.toml").write_text(receipt)
    assert (names(), os.listdir(programs)) == (SAMPLE_NAMES, ["TOPSCORE.DAT"])


def test_scores_reads_the_file_that_the_game_wrote_where_access_is_no_guide(install, monkeypatch):
    programs, real_open = install("Program Files"), os.open

    def open_as_windows_does(path, flags, mode=0o777):
        if os.path.dirname(path) == str(programs) and flags & os.O_CREAT:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real_open(path, flags, mode)

    monkeypatch.setattr("os.open", open_as_windows_does)
    assert "Top scores go to" in play_here(ALWAYS_STOP, "--player", "Ann").err
    assert names() == ["Ann"]


@pytest.mark.parametrize(
    ("folder", "files", "kept_in"),
    [
        (".venv/bin", ["yahtz", "TOPSCORE.DAT"], "scripts"),
        ("bin", [], "scripts"),
        ("bin", ["yahtz"], "bin"),
        ("bin", ["dice", "TOPSCORE.DAT"], "bin"),
    ],
)
def test_python_m_in_a_clone_shares_a_commands_top_ten(
    install, monkeypatch, tmp_path, folder, files, kept_in
):
    (install("scripts") / "play").touch()
    programs = install(folder)
    for name in files:
        (programs / name).write_bytes(SAMPLE)
    monkeypatch.setattr("sys.argv", [str(tmp_path / "yahtz/__main__.py")])
    monkeypatch.setattr("yahtz.files.places.PACKAGE_PARENT", str(tmp_path))
    monkeypatch.setattr("yahtz.files.places.program_directory", lambda: str(programs))
    play_here(ALWAYS_STOP, "--player", "Ann")
    assert list(tmp_path.rglob("TOPSCORE.DAT")) == [tmp_path / kept_in / "TOPSCORE.DAT"]
    assert sorted(names()) == sorted(["Ann", *(SAMPLE_NAMES if "TOPSCORE.DAT" in files else [])])
