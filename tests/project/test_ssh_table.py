"""Two ordinary accounts share a table through OpenSSH. Only this server knows the accounts."""

import os
import shutil
import signal
from pathlib import Path

import click
import pytest

from tests.helpers.installs import copy_source
from tests.helpers.ssh import ssh_server
from tests.helpers.support import COUNT, HALT, WHICH, command, needs
from tests.helpers.tables import AGAIN, code_of, records_in, told

pytestmark = pytest.mark.slow
ACCOUNTS = {"Ann": 61001, "Bob": 61002}
# The tests' own Python may lie where other accounts cannot read it.
PYTHON = "/usr/bin/python3"
NSS_WRAPPER = next(Path("/usr/lib").glob("*/libnss_wrapper.so"), None)
BOX = "which box? "


@pytest.fixture
def login(host, tmp_path, terminal):
    """Runs yahtz with `ssh -t`, as one of the accounts."""
    if os.getuid():
        pytest.skip("only root's sshd can log in other accounts")
    needs(NSS_WRAPPER, "nss_wrapper is not installed (Debian: libnss-wrapper)")
    needs(os.path.exists(PYTHON), f"there is no {PYTHON}")
    copy_source(host / "bin", "yahtz")
    shutil.copytree(Path(click.__file__).parent, host / "bin/click")
    launcher = host / "bin/play"
    launcher.write_text(f"#!{PYTHON}\nfrom yahtz.__main__ import main\nmain()\n")
    launcher.chmod(0o755)
    for name in ("TOPSCORE.DAT", "TOPSCORE.STD"):
        (host / "bin" / name).write_bytes(bytes(240))
        (host / "bin" / name).chmod(0o666)
    accounts = "sshd:*:61000:61000::/:/bin/false\n"
    for name, number in ACCOUNTS.items():
        (host / "home" / name).mkdir(0o700)
        os.chown(host / "home" / name, number, number)
        accounts += f"{name}:x:{number}:{number}::{host}/home/{name}:/bin/sh\n"
    (host / "passwd").write_text(accounts)
    (host / "group").write_text("players:x:61000:\n")
    settings = f"""
        AuthorizedKeysFile {host}/key
        SetEnv YAHTZ_TABLES={host}/home/tables LANG=C.UTF-8
    """
    wrapper = {
        "LD_PRELOAD": str(NSS_WRAPPER),
        "NSS_WRAPPER_PASSWD": f"{host}/passwd",
        "NSS_WRAPPER_GROUP": f"{host}/group",
    }
    with ssh_server(tmp_path, settings, **wrapper) as client:
        shutil.copy(tmp_path / "user.pub", host / "key")
        yield lambda name, line: terminal("-l", name, "-t", f"{launcher} {line}", program=client)


def test_a_whole_game_with_a_drop_at_every_kind_of_prompt(login, host):
    people = {"Ann": login("Ann", "host --rules standard --player Ann")}

    def drop(name):
        people[name].kill(signal.SIGKILL)
        people[name] = login(name, "resume")
        return people[name]

    code = code_of(people["Ann"])
    assert code_of(drop("Ann")) == code
    unnamed = login("Bob", f"join {code}")
    unnamed.see("what is your name? ")
    unnamed.kill(signal.SIGKILL)
    people["Bob"] = login("Bob", f"join {code} --player Bob")

    for name, other in (("Ann", "Bob"), ("Bob", "Ann")):
        dice = told(people[name].see(COUNT), name)[-1]
        for keys, prompt in (("p", COUNT), ("21", WHICH), ("0", BOX), ("q", HALT)):
            people[name].press(keys, prompt)
            assert told(drop(name).see(COUNT), name) == [dice]
            people[other].see(f"{name} is back.")
        drop(other).see(f"Waiting for {name}.")
        people[name].see(f"{other} is back.")
        # Keys that are typed during a wait are dropped, until the question is asked again.
        people[name].see(COUNT)
        people[name].send("x\r")

    for _turn in range(12):
        for name in ACCOUNTS:
            people[name].see(f"{name} rolls")
            people[name].see(COUNT)
            people[name].send("\r".join("abcdeftkumlz") + "\r")
            people[name].see(f"{name} scores")
    for one in people.values():
        one.see(AGAIN)
        one.kill(signal.SIGKILL)

    ann, bob = (records_in(host / "home" / name / ".local/share/yahtz") for name in ACCOUNTS)
    assert ann == bob
    assert '"end"' in ann[0]
    top_ten = command("scores", "--scores", host / "bin/TOPSCORE.STD", "--json").json
    assert sorted(row["name"] for row in top_ten) == ["Ann", "Bob"]
