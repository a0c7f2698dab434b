"""People and bots at a shared table, each with a home of their own."""

import json
import os
import re
import subprocess
from pathlib import Path

from tests.helpers.support import YAHTZ

AGAIN = "Another game at this table (y/N)? "


def home_of(name):
    return str(Path(os.environ["HOME"], name))


def code_of(host):
    host.expect(r"yahtz join (\w{8})")
    return host.match[1]


def records_in(home):
    return sorted(path.read_text() for path in Path(home).glob("games/*.jsonl"))


def told(text, name):
    return re.findall(rf"^{name} (?:rolls: |scores ).*", text, re.MULTILINE)


class BotProcess(subprocess.Popen):
    def __init__(self, name, *arguments):
        line = [*YAHTZ, *map(str, arguments), "--json", "--player", name]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        super().__init__(line, env={**os.environ, "YAHTZ_HOME": home_of(name)}, text=True, **pipes)
        self.events = []

    def until(self, *kinds):
        for line in self.stdout:
            self.events.append(json.loads(line))
            if self.events[-1]["event"] in kinds:
                return self.events[-1]
        raise AssertionError(f"no {kinds} after {self.events[-3:]}: {self.stderr.read()}")

    def answer(self, **move):
        print(json.dumps(move), file=self.stdin, flush=True)

    def take_turn(self):
        self.answer(score=self.until("ask")["choices"][0]["box"])
