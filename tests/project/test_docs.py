"""Runs the commands that README.md and MANUAL.txt show."""

import os
import re
import shlex
from pathlib import Path

import pytest
from PIL import Image

from tests.helpers.support import ALWAYS_STOP, ROOT, YAHTZ, command, play, spawn

README, MANUAL = ((ROOT / name).read_text("utf-8") for name in ("README.md", "MANUAL.txt"))
# These wait for other people, and have tests of their own.
NEED_COMPANY = ("yahtz host", "yahtz join", "yahtz guest")
EXAMPLES = [
    line
    for line in [
        *re.findall(r"`(yahtz(?: [^`]*)?)`", README),
        *re.findall(r"^    ((?:printf .*\| )?yahtz .*)", MANUAL, re.MULTILINE),
    ]
    if not line.startswith(NEED_COMPANY)
]


@pytest.fixture
def what_the_examples_mention(tmp_path, monkeypatch):
    launcher = tmp_path / "yahtz"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(YAHTZ)} "$@"\n')
    launcher.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    Path("FOLDER").mkdir()
    for number in range(11):
        Image.new("RGB", (4, 3)).save(f"FOLDER/{number}.png")
    command("library", "build", "FOLDER", "-o", "mine.syi")
    play(ALWAYS_STOP, "--player", "Ann")
    play("", "--player", "Ann")


@pytest.mark.parametrize("line", dict.fromkeys(EXAMPLES))
@pytest.mark.slow
def test_an_example_runs(line, what_the_examples_mention):
    result = spawn("", "-c", line, program=["sh"])
    assert result.out
    assert result.err in ("", "yahtz: The input ended before the game did.\n")


def test_the_readme_shows_a_real_screen(terminal):
    arguments, screen = re.search(r"(?s)```\n\$ yahtz(.*?)\n(.*?)\n```", README).groups()
    game = terminal(*arguments.split(), NO_COLOR="1")
    assert game.see("(0-5)? ").rstrip().endswith(screen)


def test_the_manuals_contents_are_its_headings():
    headings = re.findall(r"^(\d+)\. ([A-Z ,]+)\n---", MANUAL, re.MULTILINE)
    contents = re.findall(r"(\d+)\. (\S+(?: \S+)*)", MANUAL[: MANUAL.index("\n---")])
    assert sorted((int(n), title.upper()) for n, title in contents[:-1]) == [
        (int(n), title) for n, title in headings
    ]
