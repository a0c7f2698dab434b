"""Plays through a real OpenSSH server on 127.0.0.1, with throwaway keys."""

import grp
import os
import re
import shlex
import signal
import sys
import time
from pathlib import Path

import pytest
from pexpect.popen_spawn import PopenSpawn

from tests.helpers.installs import checkout, run
from tests.helpers.ordinary_user import NOBODY, play_as_user
from tests.helpers.ssh import ssh_server
from tests.helpers.support import ALWAYS_STOP, COUNT, HALT, ROOT, YAHTZ, command, spawn, statements

pytestmark = pytest.mark.slow
REMOTE_YAHTZ = shlex.join(YAHTZ)


@pytest.fixture
def ssh(tmp_path, home):
    """The client's command line, ready for flags and a remote command."""
    settings = f"""
        AuthorizedKeysFile {tmp_path}/user.pub
        SetEnv HOME={home.parent} YAHTZ_HOME={home} LANG=C.UTF-8
    """
    with ssh_server(tmp_path, settings) as client:
        yield client


def test_with_a_terminal(ssh, terminal):
    game = terminal("-t", REMOTE_YAHTZ, program=ssh)
    game.see("(1 or 2)? ")
    game.press("1Zoé\r", COUNT)
    game.press("\x1b[A\x1b", HALT)
    game.press("n214" + "0" * 30, "Final score: Zoé")
    assert game.finish() == 0
    assert "●" in game.everything
    assert command("scores", "--json").json[0]["name"] == "Zoé"


def test_without_a_terminal(ssh):
    game = PopenSpawn([*ssh, "-T", REMOTE_YAHTZ], encoding="utf-8", timeout=20)
    for prompt, answer in [("(1 or 2)? ", "1"), ("name? ", "Ann")]:
        game.expect_exact(prompt)
        game.sendline(answer)
    while game.expect_exact([COUNT, "Final score: Ann"]) == 0:
        assert game.before.isascii()
        game.sendline("0")
    assert game.wait() == 0
    assert command("scores", "--json").json[0]["name"] == "Ann"


def test_a_dropped_connection_loses_nothing(ssh, terminal):
    game = terminal("-t", f"{REMOTE_YAHTZ} --player Ann", program=ssh)
    game.see(COUNT)
    before = game.press("214", COUNT)
    game.kill(signal.SIGKILL)
    while "in play" in command("games").out:
        time.sleep(0.02)
    game = terminal("-t", f"{REMOTE_YAHTZ} resume", program=ssh)
    assert game.see(COUNT).endswith(before.removeprefix("2\nAnn, which dice (1-5)? 1 4\n"))
    game.press("0" * 30, "Final score: Ann")


def test_the_manuals_recipe_for_a_shared_host(ssh, host, tmp_path):
    manual = (ROOT / "MANUAL.txt").read_text()
    recipe = re.search(r"^    APP=.*\n((?:    .*\n)+)", manual, re.MULTILINE)[1]
    group = grp.getgrgid(os.getgid() if os.getuid() else NOBODY).gr_name
    settings = {"APP": str(host / "app"), "BIN": str(host / "bin"), "GROUP": group}
    settings["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    run("sh", "-ec", recipe, cwd=checkout(tmp_path / "source"), env={**os.environ, **settings})
    (host / "bin").chmod(0o555)

    remote = spawn(ALWAYS_STOP, f"env -u YAHTZ_HOME {host}/bin/yahtz --player Ann", program=ssh)
    local = play_as_user(ALWAYS_STOP, host / "bin/yahtz", host / "home", "--player", "Bob")
    assert (remote.status, remote.err, local.status, local.err) == (0, "", 0, "")
    table = command("scores", "--scores", host / "bin/TOPSCORE.DAT", "--json").json
    assert {row["name"] for row in table} == {"Ann", "Bob"}


def test_the_manuals_recipe_for_guests(ssh, terminal, tmp_path):
    recipe = re.search(r"^    (restrict,.*) ssh-ed25519", (ROOT / "MANUAL.txt").read_text(), re.M)
    keys = tmp_path / "user.pub"
    options = recipe[1].replace("/usr/local/bin/yahtz", REMOTE_YAHTZ)
    keys.write_text(f"{options} {keys.read_text()}")
    menu = terminal(program=ssh)
    menu.see("YAHTZ: Ann")
    menu.press("1", COUNT)
    menu.press("qy", "7 in the menu")
    menu.send("q")
    assert menu.finish() == 0
    assert spawn(ALWAYS_STOP, "yahtz resume", program=ssh).status == 0
    assert spawn("", "scores --json", program=ssh).json[0]["name"] == "Ann"
    refusal = spawn("", "--", "yahtz --nonsense", program=ssh).err
    advice = re.search("See '(.*)'", refusal)[1].replace("ACCOUNT@HOST", ssh[-1]).split()
    assert advice[0] == "ssh"
    typed = terminal(*advice[1:], program=ssh[:-1])
    typed.see("Usage: ssh -t ACCOUNT@HOST yahtz")
    assert typed.finish() == 0
    assert spawn("", "cat /etc/passwd", program=ssh).status == 2


def test_a_guest_takes_over_the_game_that_a_dead_link_still_holds(ssh, terminal, tmp_path):
    keys = tmp_path / "user.pub"
    keys.write_text(f'restrict,pty,command="{REMOTE_YAHTZ} guest Ann" {keys.read_text()}')
    lost = terminal(program=ssh)
    lost.see("YAHTZ: Ann")
    lost.press("1", COUNT)
    dice = statements(lost.press("214", COUNT))[-1:]
    # The server hears nothing from a stopped client, as from one whose network has gone.
    lost.kill(signal.SIGSTOP)
    back = terminal(program=ssh)
    back.see("YAHTZ: Ann")
    back.press("7", "Take it over (y/N)? ")
    assert statements(back.press("y", COUNT)) == dice
    back.press("0", COUNT)
