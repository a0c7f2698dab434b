"""People and bots at a shared table, each with a home of their own."""

import json
import os
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.helpers.support import COUNT, YAHTZ, spawn

AGAIN = "Another game at this table (y/N)? "
FORGET = "Forget this game for good (y/N)? "
# Seconds for which a bot may leave a test waiting.
DEADLINE = 20


def home_of(name):
    return str(Path(os.environ["HOME"], name))


def code_of(host):
    host.expect(r"(?:The code:|yahtz join) ([A-Z2-9]{8})")
    return host.match[1]


def records_in(home):
    return sorted(path.read_text() for path in Path(home).glob("games/*.jsonl"))


def told(text, name):
    return re.findall(rf"^{name} (?:rolls: |scores ).*", text, re.MULTILINE)


def seat_files(name):
    return sorted(path.name for path in Path(home_of(name), "tables").glob("*"))


def run_as(name, *arguments):
    return spawn("", *arguments, env={**os.environ, "YAHTZ_HOME": home_of(name)})


def play_out(first, second):
    """Two people stop every turn at once. It is the turn of `first`, and none is an extra one."""
    # News of the table repeats a question, so read past any that are still unread.
    first.press("i", "Subtotal")
    first.see(COUNT)
    first.send("0")
    while second.expect_exact([COUNT, "Final score"]) == 0:
        second.send("0")
        first, second = second, first


def play_rounds(count, *bots):
    for _round in range(count):
        for one in bots:
            one.take_turn()


def finish_game(*bots):
    """Lets the bots play to the end, whoever's turn it is, and returns the result they agree on."""
    with ThreadPoolExecutor(len(bots)) as pool:
        first, *others = pool.map(BotProcess.play_to_end, bots)
    assert others == [first] * len(others)
    return first


class BotProcess(subprocess.Popen):
    def __init__(self, name, *arguments):
        line = [*YAHTZ, *map(str, arguments), "--json", "--player", name]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        super().__init__(line, env={**os.environ, "YAHTZ_HOME": home_of(name)}, text=True, **pipes)
        self.events = []
        # The `ask` event that has been read and not yet answered.
        self.question = None

    def until(self, *kinds, **fields):
        """Returns the next event of one of these kinds that has these fields."""
        # Killing the bot ends its output, and so the wait.
        deadline = threading.Timer(DEADLINE, self.kill)
        deadline.start()
        try:
            for line in self.stdout:
                self.events.append(event := json.loads(line))
                if event["event"] == "ask":
                    self.question = event
                if event["event"] in kinds and fields.items() <= event.items():
                    return event
            errors = self.stderr.read()
        finally:
            deadline.cancel()
        raise AssertionError(f"no {kinds} {fields} after {self.events[-3:]}: {errors}")

    def seen(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def asked(self):
        """Returns the open question, and waits for one if there is none."""
        return self.question or self.until("ask")

    def answer(self, **move):
        self.question = None
        print(json.dumps(move), file=self.stdin, flush=True)

    def take_turn(self):
        self.answer(score=self.asked()["choices"][0]["box"])

    def play_to_end(self):
        while (event := self.question or self.until("ask", "end"))["event"] == "ask":
            self.take_turn()
        assert self.finish() == 0
        return event

    def crash(self):
        self.kill()
        self.finish()

    def finish(self):
        return self.wait(DEADLINE)
